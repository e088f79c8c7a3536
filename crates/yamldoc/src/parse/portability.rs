//! Asks saphyr, a strict YAML 1.2 reader, whether it would take what upstream takes.

use diagnostics::Diagnostics;
use saphyr_parser::Parser;

use crate::joined::Joined;
use crate::rules;

pub(crate) fn check_portability(joined: &Joined, out: &mut Diagnostics) {
    let text = joined.text();
    let Some(error) = Parser::new_from_str(text).find_map(Result::err) else { return };
    // saphyr counts characters.
    let at = text.char_indices().nth(error.marker().index()).map_or(text.len(), |(at, _)| at);
    let (message, help) = if error.info().contains("comment") {
        ("a comment needs a space before it".to_owned(), "add a space before the `#`")
    } else {
        (error.info().to_owned(), "indent continued lines further than their key, and use no tabs")
    };
    let message = format!("editors and other YAML 1.2 tools will refuse this file: {message}");
    out.report(&rules::UNPORTABLE_YAML, joined.word_at(at), message).with_help(help);
}
