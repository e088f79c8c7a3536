//! Keeps from libyaml-safer the input that it would panic on, or refuse without saying where.

use diagnostics::Diagnostics;
use libyaml_safer::EventData;

use super::builder::MAX_DEPTH;
use super::{Stop, explain, yaml};
use crate::joined::Joined;
use crate::rules;

pub(super) fn refuse_control_characters(
    joined: &Joined,
    out: &mut Diagnostics,
) -> Result<(), Stop> {
    // Without a branch for each byte, this is vectorised.
    let is_plain = |byte: u8| (b' '..=b'~').contains(&byte) | (byte == b'\n');
    if joined.text().bytes().fold(true, |all, byte| all & is_plain(byte)) {
        return Ok(());
    }
    let is_refused = |c: char| match c {
        '\t' | '\n' | '\r' | '\u{85}' => false,
        _ => c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}'),
    };
    let Some((at, found)) = joined.text().char_indices().find(|&(_, c)| is_refused(c)) else {
        return Ok(());
    };
    let message = format!("control character U+{:04X} is not allowed in YAML", u32::from(found));
    out.report(&rules::SYNTAX_ERROR, joined.span(at..at + found.len_utf8()), message)
        .set_help("remove it; text copied from a terminal often brings colour codes along");
    Err(Stop)
}

/// The scanner panics on `[!4, 8]`, and only a scanner can tell whether a `!` starts a tag.
///
/// So each suspect `!` is replaced by a backquote, which may stand in any text or comment but can
/// start no token. If that copy parses, no suspect was a tag.
pub(super) fn refuse_tag_before_comma(
    text: &str,
    joined: &Joined,
    out: &mut Diagnostics,
) -> Result<(), Stop> {
    let suspects = suspects(text);
    if suspects.is_empty() {
        return Ok(());
    }
    let is_suspect = |at: usize| suspects.binary_search(&at).is_ok();
    let probe: String =
        text.char_indices().map(|(at, c)| if is_suspect(at) { '`' } else { c }).collect();
    let mut depth = 0_usize;
    for event in yaml::events(&probe) {
        match event.map(|event| event.data) {
            Ok(EventData::SequenceStart { .. } | EventData::MappingStart { .. }) => depth += 1,
            Ok(EventData::SequenceEnd | EventData::MappingEnd) => depth -= 1,
            Ok(_) => {}
            Err(error) => {
                let at = error.problem_mark().map(|mark| mark.index as usize);
                let Some(tag) = at.filter(|&at| is_suspect(at)).map(|at| joined.word_at(at)) else {
                    return Err(explain::syntax_error(&error, joined, out));
                };
                let message = format!("`{}` is read as a tag, and has no value", tag.text());
                out.report(&rules::SYNTAX_ERROR, tag, message)
                    .set_help("remove the `!`, or quote the value");
                return Err(Stop);
            }
        }
        // The real parse stops here too, having read no further than the probe.
        if depth > MAX_DEPTH {
            break;
        }
    }
    Ok(())
}

/// Offsets of each `!` from which a tag could run up to a comma, in order.
fn suspects(text: &str) -> Vec<usize> {
    let is_tag_char = |c: char| c.is_ascii_alphanumeric() || "-_;/?:@&=+$.%!~*'()".contains(c);
    let mut found = Vec::new();
    let (mut run_end, mut verbatim_end) = (0, 0);
    for (at, _) in text.match_indices('!') {
        let end_of = |from: usize, allowed: &dyn Fn(char) -> bool| {
            text.len() - text[from..].trim_start_matches(allowed).len()
        };
        let is_suspect = if text[at..].starts_with("!<") {
            verbatim_end =
                verbatim_end.max(end_of(at + 2, &|c| is_tag_char(c) || ",[]".contains(c)));
            text[verbatim_end..].starts_with(">,")
        } else {
            if at >= run_end {
                run_end = end_of(at, &is_tag_char);
            }
            text[run_end..].starts_with(',')
        };
        if is_suspect {
            found.push(at);
        }
    }
    found
}
