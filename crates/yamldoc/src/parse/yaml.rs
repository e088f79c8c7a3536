//! Feeds libyaml's events to the builder.

use std::borrow::Cow;
use std::io::BufReader;
use std::ops::Range;

use libyaml_safer::{Encoding, Event, EventData, MappingStyle, Parser, ScalarStyle, SequenceStyle};

use super::builder::{Builder, Kind, Properties};
use super::{Stop, explain, guard};
use crate::document::Style;
use crate::rules;

pub(super) fn parse(builder: &mut Builder<'_>) -> Result<(), Stop> {
    let (joined, text) = (builder.joined, builder.joined.text());
    guard::refuse_control_characters(joined, builder.out)?;
    // libyaml-safer panics on a block scalar that the end of the input cuts off.
    let terminated = match text.ends_with(['\n', '\r']) {
        true => Cow::Borrowed(text),
        false => Cow::Owned(format!("{text}\n")),
    };
    guard::refuse_tag_before_comma(&terminated, joined, builder.out)?;

    let mut documents = 0;
    for event in events(&terminated) {
        let event = event.map_err(|error| explain::syntax_error(&error, joined, builder.out))?;
        let start = (event.start_mark.index as usize).min(text.len());
        let range = start..(event.end_mark.index as usize).min(text.len());
        match event.data {
            EventData::DocumentStart { .. } if documents == 1 => {
                let message = "`---` starts a second document, but the file may hold only one";
                builder
                    .out
                    .report(&rules::SYNTAX_ERROR, joined.word_at(start), message)
                    .set_help("remove this `---`; it may stand only on the very first line");
                return Err(Stop);
            }
            EventData::DocumentStart { .. } => documents += 1,
            EventData::Alias { anchor } => builder.alias(range, &anchor)?,
            EventData::Scalar { anchor, tag, mut value, style, .. } => {
                let (style, range) = match style {
                    ScalarStyle::Plain => (Style::Plain, range),
                    ScalarStyle::Literal | ScalarStyle::Folded => {
                        let ends_at_added_newline = event.end_mark.index as usize > text.len();
                        (
                            Style::Block,
                            finish_block_scalar(text, range, &mut value, ends_at_added_newline),
                        )
                    }
                    _ => (Style::Quoted, range),
                };
                builder.scalar(range, Properties { anchor, tag }, value, style)?;
            }
            EventData::SequenceStart { anchor, tag, style, .. } => {
                let style = if style == SequenceStyle::Flow { Style::Flow } else { Style::Block };
                builder.open(Kind::List, range, Properties { anchor, tag }, style)?;
            }
            EventData::MappingStart { anchor, tag, style, .. } => {
                let style = match style {
                    MappingStyle::Flow if text[range.clone()].ends_with('{') => Style::Flow,
                    MappingStyle::Flow => Style::BarePair,
                    _ => Style::Block,
                };
                builder.open(Kind::Map, range, Properties { anchor, tag }, style)?;
            }
            EventData::SequenceEnd | EventData::MappingEnd => builder.close(range.end)?,
            EventData::StreamStart { .. }
            | EventData::DocumentEnd { .. }
            | EventData::StreamEnd => {}
        }
    }
    Ok(())
}

/// The events of a text that has passed the guards. They end after the first error.
pub(super) fn events(text: &str) -> impl Iterator<Item = Result<Event, libyaml_safer::Error>> {
    let mut parser = Parser::new();
    // In pieces, since the parser widens whatever it is handed to four bytes a character.
    parser.set_input(BufReader::new(text.as_bytes()));
    parser.set_encoding(Encoding::Utf8);
    let mut ended = false;
    std::iter::from_fn(move || {
        let event = (!ended).then(|| parser.parse())?;
        ended =
            event.as_ref().is_ok_and(|event| event.data == EventData::StreamEnd) || event.is_err();
        Some(event)
    })
}

/// Takes the added newline back out of the value, and trailing blank lines out of the range.
fn finish_block_scalar(
    text: &str,
    range: Range<usize>,
    value: &mut String,
    ends_at_added_newline: bool,
) -> Range<usize> {
    let written = &text[range.clone()];
    let header = written.split(['\n', '#']).next().unwrap_or_default();
    let keeps_blank_lines = header.contains('+');
    let last_line = written.rsplit('\n').next().unwrap_or_default();
    let is_content = !last_line.trim_matches(' ').is_empty() || value.ends_with(" \n");
    if ends_at_added_newline && (is_content || keeps_blank_lines) && value.ends_with('\n') {
        value.pop();
    }
    let kept = match keeps_blank_lines {
        true => written.strip_suffix('\n').unwrap_or(written).trim_end_matches('\r'),
        false => written.trim_end(),
    };
    range.start..range.start + kept.len()
}
