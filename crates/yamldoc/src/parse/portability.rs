//! Asks saphyr, a strict YAML 1.2 reader, whether it would take what upstream takes.

use diagnostics::{Diagnostics, Edit, Fix, Safety, Source};
use saphyr_parser::Parser;

use super::gaps;
use crate::{Document, rules};

pub(crate) fn check_portability(document: &Document, out: &mut Diagnostics) {
    let (joined, text) = (document.joined(), document.joined().text());
    let Some(error) = Parser::new_from_str(text).find_map(Result::err) else { return };
    // saphyr counts characters.
    let at = text.char_indices().nth(error.marker().index()).map_or(text.len(), |(at, _)| at);
    let at = joined.word_at(at);
    let (message, help, fix) = if error.info().contains("comment") {
        let fix = parted_comments(document, at.source());
        ("a comment needs a space before it", "add a space before the `#`", fix)
    } else {
        (error.info(), "indent continued lines further than their key, and use no tabs", None)
    };
    let message = format!("editors and other YAML 1.2 tools will refuse this file: {message}");
    out.report(&rules::UNPORTABLE_YAML, at, message).set_help(help).set_fix(fix);
}

/// saphyr stops at the first glued comment, so the fix takes in all of that file.
fn parted_comments(document: &Document, file: &Source) -> Option<Fix> {
    let (joined, text) = (document.joined(), document.joined().text());
    let comments = gaps::lines(text, document.nodes())
        .filter_map(|line| Some(line.start + text[line].find('#')?));
    let glued = comments.filter(|&at| text[..at].ends_with(|c: char| !c.is_whitespace()));
    let edits: Vec<Edit> = glued
        .map(|at| joined.span(at..at + 1))
        .filter(|mark| mark.source() == file && mark.text() == "#")
        .map(|mark| Edit::insert(mark.range().start, " "))
        .collect();
    (!edits.is_empty()).then(|| Fix::new(Safety::Safe, "add a space before each glued `#`", edits))
}
