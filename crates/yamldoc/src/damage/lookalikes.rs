//! Characters that look like a space or a quote, or like nothing, but are text to a parser.

use diagnostics::{Diagnostics, Edit, Fix, Safety, Span};

use crate::document::{Content, Style};
use crate::joined::Joined;
use crate::{Document, rules};

/// What a character is called, and what was meant by it.
fn meaning(c: char) -> Option<(&'static str, &'static str)> {
    Some(match c {
        '\u{a0}' | '\u{202f}' => ("a non-breaking space", " "),
        '\u{2000}'..='\u{200a}' | '\u{3000}' => ("a typographic space", " "),
        '\u{200b}' | '\u{2060}' | '\u{feff}' => ("an invisible character", ""),
        '–' | '—' | '−' => ("a typographic dash", "-"),
        '，' => ("a full-width comma", ","),
        '“' | '”' => ("a curly quote", "\""),
        '‘' | '’' => ("a curly quote", "'"),
        _ => return None,
    })
}

/// One finding for each file, with a fix for all of its places. Without a document, quoted text
/// cannot be told from the rest.
pub(crate) fn report(joined: &Joined, document: Option<&Document>, out: &mut Diagnostics) {
    let text = joined.text();
    if text.is_ascii() {
        return;
    }
    let parts: Vec<(usize, &str)> = match document {
        Some(document) => {
            let plain = document.nodes().iter().filter(|data| {
                data.style == Style::Plain && matches!(data.content, Content::Scalar(..))
            });
            plain
                .map(|data| {
                    (
                        data.range.start as usize,
                        &text[data.range.start as usize..data.range.end as usize],
                    )
                })
                .collect()
        }
        None => text
            .split_inclusive('\n')
            .scan(0, |start, line| {
                *start += line.len();
                Some((*start - line.len(), line.split('#').next().unwrap_or(line)))
            })
            .collect(),
    };
    let places: Vec<Span> = (parts
        .into_iter()
        .flat_map(|(start, part)| suspects(part).map(move |range| (start, range))))
    .map(|(start, (at, c))| joined.span(start + at..start + at + c.len_utf8()))
    .collect();
    places.chunk_by(|a, b| a.source() == b.source()).for_each(|in_file| report_file(in_file, out));
}

/// Between two words a space of any kind is harmless, and so are quotes in prose.
fn suspects(part: &str) -> impl Iterator<Item = (usize, char)> {
    let is_in_prose = |c: char| c.is_alphanumeric() || ".)".contains(c);
    let mut is_quote_open = false;
    part.char_indices().filter(move |&(at, c)| {
        let (before, after) = (&part[..at], &part[at + c.len_utf8()..]);
        match meaning(c) {
            None => false,
            Some((_, "")) => true,
            Some((_, " ")) => !(before.ends_with(is_in_prose) && after.starts_with(is_in_prose)),
            Some((_, "-")) => starts_value(before),
            Some((_, ",")) => {
                before.ends_with(|c: char| c.is_ascii_digit())
                    && after.trim_start().starts_with(|c: char| c.is_ascii_digit())
            }
            Some(_) if is_quote_open => std::mem::take(&mut is_quote_open),
            Some(_) => {
                is_quote_open = starts_value(before) && closes_value(after);
                is_quote_open
            }
        }
    })
}

fn starts_value(before: &str) -> bool {
    before.trim_end_matches(' ').chars().next_back().is_none_or(|last| ":,-[{".contains(last))
}

/// Whether the next curly quote, if there is one, ends the value rather than a word of it.
fn closes_value(inside: &str) -> bool {
    inside.split_once(['“', '”', '‘', '’']).is_none_or(|(_, rest)| {
        rest.trim_start().chars().next().is_none_or(|next| ":,]}".contains(next))
    })
}

fn report_file(places: &[Span], out: &mut Diagnostics) {
    let meanings = places.iter().filter_map(|place| {
        let c = place.text().chars().next()?;
        Some((place, c, meaning(c)?))
    });
    let Some((first, c, (name, meant))) = meanings.clone().next() else { return };
    let others = match places.len() - 1 {
        0 => String::new(),
        more => format!("; the file has {more} more of the kind"),
    };
    let help = match meant {
        "" => "remove it".to_owned(),
        " " => "type a plain space instead".to_owned(),
        quote => format!("type a plain `{quote}` instead"),
    };
    let edits = meanings.map(|(place, _, (_, meant))| Edit::replace(place.range(), meant));
    out.report(
        &rules::LOOKALIKE_CHARACTER,
        first,
        format!("{name} (U+{:04X}) is read as a letter{others}", u32::from(c)),
    )
    .set_help(help)
    .set_fix(Fix::new(Safety::Unsafe, "use the plain characters", edits));
}
