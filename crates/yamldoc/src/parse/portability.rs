//! Asks saphyr, a strict YAML 1.2 reader, whether it would take what upstream takes.

use gfxspec_diagnostics::{Diagnostics, Edit, Fix, Safety, Source};
use saphyr_parser::Parser;

use super::{everyday, gaps};
use crate::{Document, rules};

const REFUSED: &str = "editors and other YAML 1.2 tools will refuse this file";

pub(crate) fn check_portability(document: &Document, out: &mut Diagnostics) {
    let text = document.joined().text();
    if everyday::is_everyday(text) {
        return;
    }
    let Some(error) = Parser::new_from_str(text).find_map(Result::err) else { return };
    // saphyr counts characters.
    let offset = text.char_indices().nth(error.marker().index()).map_or(text.len(), |(at, _)| at);
    let at = document.joined().word_at(offset);
    if error.info().contains("comment") {
        let message = format!("{REFUSED}: a comment needs a space before it");
        out.report(&rules::UNPORTABLE_YAML, &at, message)
            .set_help("add a space before the `#`")
            .set_fix(parted_comments(document, at.source()));
    } else {
        out.report(&rules::UNPORTABLE_YAML, &at, format!("{REFUSED}: {}", error.info()))
            .set_help("indent continued lines further than their key, and use no tabs");
    }
}

/// saphyr stops at the first glued comment, so the fix takes in all of that file.
fn parted_comments(document: &Document, file: &Source) -> Option<Fix> {
    let text = document.joined().text();
    let mut edits = Vec::new();
    for line in gaps::lines(text, document.nodes()) {
        let Some(column) = text[line.clone()].find('#') else { continue };
        let at = line.start + column;
        let is_glued = text[..at].ends_with(|c: char| !c.is_whitespace());
        let mark = document.joined().span(at..at + 1);
        // A `#` that a template put in is not there to be changed.
        if is_glued && mark.source() == file && mark.text() == "#" {
            edits.push(Edit::insert(mark.range().start, " "));
        }
    }
    if edits.is_empty() {
        return None;
    }
    Some(Fix::new(Safety::Safe, "add a space before each glued `#`", edits))
}
