//! Feeds libyaml's events to the builder.

use std::io::{BufReader, Read};

use gfxspec_diagnostics::Diagnostics;
use libyaml_safer::{Encoding, Event, EventData, MappingStyle, Parser, ScalarStyle, SequenceStyle};

use super::builder::{Builder, Kind, Properties};
use super::{Stop, explain, guard};
use crate::document::Style;
use crate::joined::Joined;
use crate::rules;

pub(super) fn parse(builder: &mut Builder<'_>) -> Result<(), Stop> {
    let joined = builder.joined;
    guard::check(joined, builder.out)?;
    let mut has_document = false;
    for event in events(joined.text()) {
        let event = event.map_err(|error| explain::syntax_error(&error, joined, builder.out))?;
        if matches!(event.data, EventData::DocumentStart { .. }) {
            if has_document {
                return Err(report_second_document(&event, joined, builder.out));
            }
            has_document = true;
        }
        feed(builder, event)?;
    }
    Ok(())
}

pub(super) fn report_second_document(
    event: &Event,
    joined: &Joined,
    out: &mut Diagnostics,
) -> Stop {
    let message = "`---` starts a second document, but the file may hold only one";
    out.report(&rules::SYNTAX_ERROR, joined.word_at(event.start_mark.index as usize), message)
        .set_help("remove this `---`; it may stand only on the very first line");
    Stop
}

pub(super) fn feed(builder: &mut Builder<'_>, event: Event) -> Result<(), Stop> {
    let text = builder.joined.text();
    let start = event.start_mark.index as usize;
    let end = event.end_mark.index as usize;
    // An event may reach into the newline that was added.
    let mut range = start.min(text.len())..end.min(text.len());
    match event.data {
        EventData::Alias { anchor } => builder.alias(range, &anchor),
        EventData::Scalar { anchor, tag, mut value, style, .. } => {
            let style = match style {
                ScalarStyle::Plain => Style::Plain,
                ScalarStyle::Literal | ScalarStyle::Folded => Style::Block,
                _ => Style::Quoted,
            };
            if style == Style::Block {
                let written = &text[range.clone()];
                if end > text.len() {
                    take_back_added_newline(written, &mut value);
                }
                range.end = range.start + without_trailing_blanks(written).len();
            }
            builder.scalar(range, Properties { anchor, tag }, value, style)
        }
        EventData::SequenceStart { anchor, tag, style, .. } => {
            let style = if style == SequenceStyle::Flow { Style::Flow } else { Style::Block };
            builder.open(Kind::List, range, Properties { anchor, tag }, style)
        }
        EventData::MappingStart { anchor, tag, style, .. } => {
            let style = match style {
                MappingStyle::Flow if text[range.clone()].ends_with('{') => Style::Flow,
                MappingStyle::Flow => Style::BarePair,
                _ => Style::Block,
            };
            builder.open(Kind::Map, range, Properties { anchor, tag }, style)
        }
        EventData::SequenceEnd | EventData::MappingEnd => builder.close(range.end),
        EventData::StreamStart { .. }
        | EventData::DocumentStart { .. }
        | EventData::DocumentEnd { .. }
        | EventData::StreamEnd => Ok(()),
    }
}

/// The events of a text that has passed the guards. They end after the first error.
pub(super) fn events(text: &str) -> impl Iterator<Item = Result<Event, libyaml_safer::Error>> {
    let mut parser = Parser::new();
    // libyaml-safer panics on a block scalar that the end of the input cuts off.
    let last_newline = if text.ends_with(['\n', '\r']) { "" } else { "\n" };
    // In pieces, since the parser widens whatever it is handed to four bytes a character.
    parser.set_input(BufReader::new(text.as_bytes().chain(last_newline.as_bytes())));
    parser.set_encoding(Encoding::Utf8);
    let mut has_ended = false;
    std::iter::from_fn(move || {
        if has_ended {
            return None;
        }
        let event = parser.parse();
        has_ended = match &event {
            Ok(event) => event.data == EventData::StreamEnd,
            Err(_) => true,
        };
        Some(event)
    })
}

/// For a block scalar that ends the file, `written` so, whose `value` may now end in a newline
/// that the user did not write.
fn take_back_added_newline(written: &str, value: &mut String) {
    let last_line = written.rsplit('\n').next().unwrap_or_default();
    let is_content = !last_line.trim_matches(' ').is_empty() || value.ends_with(" \n");
    if (is_content || keeps_blank_lines(written)) && value.ends_with('\n') {
        value.pop();
    }
}

/// A block scalar's text, without the blank lines after it that are no part of its value.
fn without_trailing_blanks(written: &str) -> &str {
    if !keeps_blank_lines(written) {
        return written.trim_end();
    }
    written.strip_suffix('\n').unwrap_or(written).trim_end_matches('\r')
}

/// Whether a block scalar starts with `|+` or `>+`.
fn keeps_blank_lines(written: &str) -> bool {
    let header = written.split(['\n', '#']).next().unwrap_or_default();
    header.contains('+')
}
