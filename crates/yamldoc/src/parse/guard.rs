//! Keeps from libyaml-safer the input that it would panic on, or refuse without saying where.

use gfxspec_diagnostics::Diagnostics;
use libyaml_safer::EventData;

use super::builder::MAX_DEPTH;
use super::{Stop, explain, yaml};
use crate::joined::Joined;
use crate::rules;

pub(super) fn check(joined: &Joined, out: &mut Diagnostics) -> Result<(), Stop> {
    refuse_control_characters(joined, out)?;
    refuse_tag_before_comma(joined, out)
}

fn refuse_control_characters(joined: &Joined, out: &mut Diagnostics) -> Result<(), Stop> {
    if is_printable_ascii(joined.text()) {
        return Ok(());
    }
    let Some((at, found)) = joined.text().char_indices().find(|&(_, c)| is_refused(c)) else {
        return Ok(());
    };
    let message = format!("control character U+{:04X} is not allowed in YAML", u32::from(found));
    out.report(&rules::SYNTAX_ERROR, joined.span(at..at + found.len_utf8()), message)
        .set_help("remove it; text copied from a terminal often brings colour codes along");
    Err(Stop)
}

/// Nearly every file is, so this is asked first.
fn is_printable_ascii(text: &str) -> bool {
    // With `&=` and `|` there is no branch for each byte, and the loop is vectorised.
    let mut is_all_printable = true;
    for byte in text.bytes() {
        is_all_printable &= (b' '..=b'~').contains(&byte) | (byte == b'\n');
    }
    is_all_printable
}

fn is_refused(character: char) -> bool {
    match character {
        '\t' | '\n' | '\r' | '\u{85}' => false,
        '\u{fffe}' | '\u{ffff}' => true,
        _ => character.is_control(),
    }
}

/// The scanner panics on `[!4, 8]`, and only a scanner can tell whether a `!` starts a tag.
///
/// So each suspect `!` is replaced by a backquote, which may stand in any text or comment but can
/// start no token. If that copy parses, no suspect was a tag.
fn refuse_tag_before_comma(joined: &Joined, out: &mut Diagnostics) -> Result<(), Stop> {
    let text = joined.text();
    let suspects = suspects(text);
    if suspects.is_empty() {
        return Ok(());
    }
    let mut probe = text.to_owned();
    for &at in &suspects {
        probe.replace_range(at..at + 1, "`");
    }
    let mut depth = 0_usize;
    for event in yaml::events(&probe) {
        match event.map(|event| event.data) {
            Ok(EventData::SequenceStart { .. } | EventData::MappingStart { .. }) => depth += 1,
            Ok(EventData::SequenceEnd | EventData::MappingEnd) => depth -= 1,
            Ok(_) => {}
            Err(error) => return Err(report_probe_error(&error, &suspects, joined, out)),
        }
        // The real parse stops here too, having read no further than the probe.
        if depth > MAX_DEPTH {
            break;
        }
    }
    Ok(())
}

fn report_probe_error(
    error: &libyaml_safer::Error,
    suspects: &[usize],
    joined: &Joined,
    out: &mut Diagnostics,
) -> Stop {
    if let Some(mark) = error.problem_mark()
        && suspects.contains(&(mark.index as usize))
    {
        let tag = joined.word_at(mark.index as usize);
        let message = format!("`{}` is read as a tag, and has no value", tag.text());
        out.report(&rules::SYNTAX_ERROR, tag, message)
            .set_help("remove the `!`, or quote the value");
        return Stop;
    }
    explain::syntax_error(error, joined, out)
}

/// Offsets of each `!` from which a tag could run up to a comma, in order.
fn suspects(text: &str) -> Vec<usize> {
    let mut found = Vec::new();
    // A run of `!` shares one end, which would be quadratic to find for each.
    let mut run_end = 0;
    let mut verbatim_end = 0;
    for (at, _) in text.match_indices('!') {
        let is_suspect = if text[at..].starts_with("!<") {
            verbatim_end = verbatim_end.max(end_of_run(text, at + 2, is_verbatim_tag_char));
            text[verbatim_end..].starts_with(">,")
        } else {
            if at >= run_end {
                run_end = end_of_run(text, at, is_tag_char);
            }
            text[run_end..].starts_with(',')
        };
        if is_suspect {
            found.push(at);
        }
    }
    found
}

fn end_of_run(text: &str, from: usize, belongs: fn(char) -> bool) -> usize {
    text.len() - text[from..].trim_start_matches(belongs).len()
}

fn is_tag_char(character: char) -> bool {
    character.is_ascii_alphanumeric() || "-_;/?:@&=+$.%!~*'()".contains(character)
}

/// Within `!<...>`.
fn is_verbatim_tag_char(character: char) -> bool {
    is_tag_char(character) || ",[]".contains(character)
}
