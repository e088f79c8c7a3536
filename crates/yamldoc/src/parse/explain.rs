//! Turns libyaml's account of a syntax error into one that names the cause and the remedy.

use gfxspec_diagnostics::{Diagnostics, Span};
use gfxspec_words::shortened;
use libyaml_safer::{Error, Mark};

use super::Stop;
use crate::joined::Joined;
use crate::rules::SYNTAX_ERROR;

pub(super) fn syntax_error(error: &Error, joined: &Joined, out: &mut Diagnostics) -> Stop {
    let context = error.context().unwrap_or_default();
    let at = match fault_mark(error) {
        Some(mark) => word_at(joined, mark),
        None => joined.main().start(),
    };
    let (message, help) = wording(error.problem(), context, &shortened(at.text(), 60));
    let found = out.report(&SYNTAX_ERROR, &at, message);
    if let Some(help) = help {
        found.set_help(help);
    }
    if let Some(mark) = error.context_mark() {
        let start = word_at(joined, mark);
        if start.range().start != at.range().start {
            found.add_related(start, context_label(context));
        }
    }
    Stop
}

fn fault_mark(error: &Error) -> Option<Mark> {
    // For these the fault is where the construct starts; the scanner only notices later.
    let starts_at_fault = is_about_name(error.context().unwrap_or_default())
        || error.problem() == "could not find expected ':'"
        || error.problem() == "found unexpected end of stream";
    if starts_at_fault {
        error.context_mark().or(error.problem_mark())
    } else {
        error.problem_mark()
    }
}

fn word_at(joined: &Joined, mark: Mark) -> Span {
    joined.word_at(mark.index as usize)
}

fn is_about_name(context: &str) -> bool {
    context.contains("anchor") || context.contains("alias")
}

/// The message, and the help if libyaml's `problem` is a known one. `word` stands at the fault.
fn wording(problem: &str, context: &str, word: &str) -> (String, Option<&'static str>) {
    let found =
        if word.is_empty() { "the end of the file".to_owned() } else { format!("`{word}`") };
    let (message, help) = match problem {
        _ if word == "\t" || problem.contains("tab character") => {
            ("a tab cannot indent YAML".to_owned(), "use spaces")
        }
        "found character that cannot start any token" => {
            (format!("{found} starts with a character that YAML reserves"), "quote the value")
        }
        "mapping values are not allowed in this context" => (
            "a `:` cannot start a mapping here".to_owned(),
            "check the indentation, and that the line above has its `:`; quote a value that holds `: `",
        ),
        "block sequence entries are not allowed in this context" => (
            "a `-` cannot start a list here".to_owned(),
            "put the list on the next line, or write `[a, b]`",
        ),
        "could not find expected ':'" => (
            format!("{found} stands where a key should, but has no `: `"),
            "add `: `, or indent the line further",
        ),
        "did not find expected key" | "did not find expected '-' indicator" => (
            format!("{found} does not belong to the block that it stands in"),
            "line it up with its siblings, and check for a stray bracket or quote",
        ),
        "did not find expected ',' or ']'" => (
            format!("expected `,` or `]`, found {found}"),
            "add the missing comma, or close the list",
        ),
        "did not find expected ',' or '}'" => (
            format!("expected `,` or `}}`, found {found}"),
            "add the missing comma, or close the mapping",
        ),
        "did not find expected node content" => (
            format!("expected a value, found {found}"),
            "check for a doubled comma or an unclosed bracket",
        ),
        "found unexpected end of stream" => {
            ("this quote is never closed".to_owned(), "add the closing quote")
        }
        "found unknown escape character" => (
            "unknown escape in double quotes".to_owned(),
            "use single quotes, in which a backslash is itself, or double the backslash",
        ),
        "did not find expected <document start>" => (
            format!("{found} stands after the end of the document"),
            "indent every top-level key alike, and remove any text above the first",
        ),
        _ if is_about_name(context) => (
            format!("{found} is not a valid anchor or alias"),
            "a name has only letters, digits, `_` and `-`; quote text that starts with `*` or `&`",
        ),
        _ => return (format!("{problem} at {found}"), None),
    };
    (message, Some(help))
}

fn context_label(context: &str) -> &'static str {
    match context {
        "while parsing a flow sequence" | "while parsing a flow mapping" => "opened here",
        "while parsing a block mapping" | "while parsing a block collection" => {
            "the block starts here"
        }
        _ => "the value starts here",
    }
}
