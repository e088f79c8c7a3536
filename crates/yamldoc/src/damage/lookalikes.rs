//! Characters that look like a space or a quote, or like nothing, but are text to a parser.

use std::ops::Range;

use gfxspec_diagnostics::{Diagnostics, Edit, Fix, Safety, Span};

use crate::document::Data;
use crate::joined::Joined;
use crate::{Document, rules};

struct Lookalike {
    character: char,
    /// What it is called.
    name: &'static str,
    /// What was meant by it.
    meant: &'static str,
}

impl Lookalike {
    fn of(character: char) -> Option<Self> {
        let (name, meant) = match character {
            '\u{a0}' | '\u{202f}' => ("a non-breaking space", " "),
            '\u{2000}'..='\u{200a}' | '\u{3000}' => ("a typographic space", " "),
            '\u{200b}' | '\u{2060}' | '\u{feff}' => ("an invisible character", ""),
            '–' | '—' | '−' => ("a typographic dash", "-"),
            '，' => ("a full-width comma", ","),
            '“' | '”' => ("a curly quote", "\""),
            '‘' | '’' => ("a curly quote", "'"),
            _ => return None,
        };
        Some(Self { character, name, meant })
    }

    /// The one that stands at a place in the user's file. One that a template put in does not.
    fn at(place: &Span) -> Option<Self> {
        Self::of(place.text().chars().next()?)
    }
}

/// One finding for each file, with a fix for all of its places. Without a document, quoted text
/// cannot be told from the rest.
pub(crate) fn report(joined: &Joined, document: Option<&Document>, out: &mut Diagnostics) {
    let text = joined.text();
    if text.is_ascii() {
        return;
    }
    let places = match document {
        Some(document) => in_nodes(joined, document.nodes()),
        None => in_parts(joined, lines_without_comments(text)),
    };
    report_at(&places, out);
}

pub(crate) fn report_at(places: &[Span], out: &mut Diagnostics) {
    for in_one_file in places.chunk_by(|a, b| a.source() == b.source()) {
        report_file(in_one_file, out);
    }
}

/// The places of those in plain scalars.
pub(crate) fn in_nodes(joined: &Joined, nodes: &[Data]) -> Vec<Span> {
    let plain = nodes.iter().filter(|data| data.is_plain_scalar());
    in_parts(joined, plain.map(Data::offsets).collect())
}

fn in_parts(joined: &Joined, parts: Vec<Range<usize>>) -> Vec<Span> {
    let mut places = Vec::new();
    for part in parts {
        for suspect in suspects(&joined.text()[part.clone()]) {
            places.push(joined.span(part.start + suspect.start..part.start + suspect.end));
        }
    }
    places
}

fn lines_without_comments(text: &str) -> Vec<Range<usize>> {
    let mut lines = Vec::new();
    let mut start = 0;
    for line in text.split_inclusive('\n') {
        let length = line.find('#').unwrap_or(line.len());
        lines.push(start..start + length);
        start += line.len();
    }
    lines
}

/// The lookalikes of `part` that stand where they would change its meaning.
fn suspects(part: &str) -> Vec<Range<usize>> {
    let mut suspects = Vec::new();
    let mut is_quote_open = false;
    for (start, character) in part.char_indices() {
        let Some(lookalike) = Lookalike::of(character) else { continue };
        let end = start + character.len_utf8();
        let before = &part[..start];
        let after = &part[end..];
        let is_suspect = match lookalike.meant {
            "" => true,
            // Between two words a space of any kind is harmless.
            " " => !(before.ends_with(is_in_prose) && after.starts_with(is_in_prose)),
            "-" => starts_value(before),
            "," => before.ends_with(is_digit) && after.trim_start().starts_with(is_digit),
            _ if is_quote_open => {
                is_quote_open = false;
                true
            }
            // So are quotes in prose, which do not enclose the whole value.
            _ => {
                is_quote_open = starts_value(before) && closes_value(after);
                is_quote_open
            }
        };
        if is_suspect {
            suspects.push(start..end);
        }
    }
    suspects
}

fn is_in_prose(character: char) -> bool {
    character.is_alphanumeric() || ".)".contains(character)
}

fn is_digit(character: char) -> bool {
    character.is_ascii_digit()
}

fn starts_value(before: &str) -> bool {
    let before = before.trim_end_matches(' ');
    before.is_empty() || before.ends_with([':', ',', '-', '[', '{'])
}

/// Whether the next curly quote, if there is one, ends the value rather than a word of it.
fn closes_value(inside: &str) -> bool {
    let Some((_, rest)) = inside.split_once(['“', '”', '‘', '’']) else { return true };
    let rest = rest.trim_start();
    rest.is_empty() || rest.starts_with([':', ',', ']', '}'])
}

fn report_file(places: &[Span], out: &mut Diagnostics) {
    let mut first = None;
    let mut edits = Vec::new();
    for place in places {
        let Some(lookalike) = Lookalike::at(place) else { continue };
        edits.push(Edit::replace(place.range(), lookalike.meant));
        first.get_or_insert((place, lookalike));
    }
    let Some((place, lookalike)) = first else { return };
    let code = u32::from(lookalike.character);
    let mut message = format!("{} (U+{code:04X}) is read as a letter", lookalike.name);
    if places.len() > 1 {
        message += &format!("; the file has {} more of the kind", places.len() - 1);
    }
    let help = match lookalike.meant {
        "" => "remove it".to_owned(),
        " " => "type a plain space instead".to_owned(),
        plain => format!("type a plain `{plain}` instead"),
    };
    out.report(&rules::LOOKALIKE_CHARACTER, place, message).set_help(help).set_fix(Fix::new(
        Safety::Unsafe,
        "use the plain characters",
        edits,
    ));
}
