//! The marks that merges and web pages leave on a text.

use gfxspec_diagnostics::{Rule, Source};

use crate::rules::{MERGE_CONFLICT, PASTED_TEXT};

const GET_THE_FILE: &str = "download the file itself; on GitHub that is the `Raw` button";

pub(super) const INDENTATION_IS_LOST: &str =
    "this looks pasted from a web page: its indentation is lost";

/// Lines that code hosts and chat pages put around a file.
const FURNITURE: [&str; 8] =
    ["Skip to content", "Navigation Menu", "Blame", "Raw", "Copy", "Copy code", "Sign in", "yaml"];

pub(super) struct Sign {
    pub(super) rule: &'static Rule,
    pub(super) line: usize,
    pub(super) message: &'static str,
    pub(super) help: &'static str,
}

/// A line that is not blank, without the blanks at its end.
#[derive(Clone, Copy)]
struct Line<'a> {
    number: usize,
    text: &'a str,
}

/// The first kind of damage that the text shows, the surest first.
pub(super) fn sign(source: &Source) -> Option<Sign> {
    let mut lines = Vec::new();
    for (index, line) in source.text().lines().enumerate() {
        let text = line.trim_end();
        if !text.is_empty() {
            lines.push(Line { number: index + 1, text });
        }
    }
    let mut content = lines.clone();
    content.retain(|line| !line.text.trim_start().starts_with('#') && line.text != "---");

    conflict(&lines)
        .or_else(|| html(&lines))
        .or_else(|| fence(&lines))
        .or_else(|| bars(&lines))
        .or_else(|| line_numbers(&lines))
        .or_else(|| furniture(&content))
        .or_else(|| lost_indentation(&content))
}

fn pasted(line: &Line<'_>, message: &'static str, help: &'static str) -> Sign {
    Sign { rule: &PASTED_TEXT, line: line.number, message, help }
}

fn conflict(lines: &[Line<'_>]) -> Option<Sign> {
    let marker = lines.iter().find(|line| line.is_conflict_marker())?;
    Some(Sign {
        rule: &MERGE_CONFLICT,
        line: marker.number,
        message: "the file still holds a merge conflict",
        help: "keep one side, and remove the `<<<<<<<`, `=======` and `>>>>>>>` lines",
    })
}

fn html(lines: &[Line<'_>]) -> Option<Sign> {
    let first = lines.first()?;
    if !first.starts_with_tag("<!doctype") && !first.starts_with_tag("<html") {
        return None;
    }
    Some(pasted(first, "this is a web page, not the file that the page shows", GET_THE_FILE))
}

fn fence(lines: &[Line<'_>]) -> Option<Sign> {
    let fence = lines.iter().find(|line| line.text.starts_with("```"))?;
    let message = "this looks pasted from a web page or a chat: it has a Markdown fence";
    Some(pasted(fence, message, "remove the lines of backquotes"))
}

/// A table's rows, or its cells run together into one line.
fn bars(lines: &[Line<'_>]) -> Option<Sign> {
    let rows: Vec<&Line<'_>> = lines.iter().filter(|line| line.is_table_row()).collect();
    let is_table = rows.len() >= 2 && rows.len() >= lines.len() / 3;
    let line = if is_table {
        rows[0]
    } else if lines.len() <= 3 {
        lines
            .iter()
            .find(|line| line.text.matches(" | ").count() >= 2 && line.text.contains(':'))?
    } else {
        return None;
    };
    let message = "this looks pasted from a web page: `|` stands between its lines";
    Some(pasted(line, message, GET_THE_FILE))
}

fn line_numbers(lines: &[Line<'_>]) -> Option<Sign> {
    let [first, second, third] = lines.first_chunk()?;
    let start = first.leading_number()?;
    if second.leading_number()? != start + 1 || third.leading_number()? != start + 2 {
        return None;
    }
    let message = "this looks pasted from a web page: its lines start with their numbers";
    Some(pasted(first, message, GET_THE_FILE))
}

fn furniture(content: &[Line<'_>]) -> Option<Sign> {
    const MOST_LINES: usize = 200;
    let [first, second] = content.first_chunk()?;
    let has_known_line = content.iter().take(MOST_LINES).any(|line| FURNITURE.contains(&line.text));
    let has_other_text = has_known_line || (first.is_prose() && second.is_prose());
    if !has_other_text || !content.iter().any(|line| line.could_start_config()) {
        return None;
    }
    let message = "this looks pasted from a web page: other text stands above the config";
    let help = "remove everything above the first key, or download the file itself";
    Some(pasted(first, message, help))
}

/// No line is indented, although some plainly belong under the key or the dash before them.
fn lost_indentation(content: &[Line<'_>]) -> Option<Sign> {
    if content.iter().any(|line| line.text.starts_with(char::is_whitespace)) {
        return None;
    }
    // PyYAML writes a list of plain values with no indentation, and the next key after it.
    let opener = content
        .windows(2)
        .position(|pair| pair[0].text.ends_with(':') && !pair[1].is_plain_item())?;
    let mut orphans = content[opener + 1..].iter().filter(|line| line.is_setting());
    let first = orphans.next()?;
    // One alone may well be the next key, after a null.
    orphans.next()?;
    Some(pasted(first, INDENTATION_IS_LOST, GET_THE_FILE))
}

impl Line<'_> {
    fn is_conflict_marker(self) -> bool {
        matches!(self.text.split(' ').next(), Some("<<<<<<<" | ">>>>>>>"))
    }

    fn starts_with_tag(self, tag: &str) -> bool {
        self.text.get(..tag.len()).is_some_and(|start| start.eq_ignore_ascii_case(tag))
    }

    /// `key: |` and `- |` are no rows: they start block scalars.
    fn is_table_row(self) -> bool {
        let starts_block_scalar = self.text.trim_end_matches([' ', '|']).ends_with([':', '-']);
        self.text.starts_with('|') || (self.text.ends_with(" |") && !starts_block_scalar)
    }

    fn leading_number(self) -> Option<u64> {
        let number: u32 = self.text.split_whitespace().next()?.parse().ok()?;
        Some(number.into())
    }

    fn is_prose(self) -> bool {
        let text = self.text;
        text.starts_with(char::is_alphanumeric) && !text.contains(':') && text.contains(' ')
    }

    /// Whether YAML, JSON or rocprofv3's text format may start so.
    fn could_start_config(self) -> bool {
        let text = self.text;
        text.ends_with(':') || text.starts_with(['{', '[']) || text.starts_with("pmc:")
    }

    fn is_plain_item(self) -> bool {
        self.text.starts_with("- ") && !self.text.contains(": ") && !self.text.ends_with(':')
    }

    fn is_setting(self) -> bool {
        self.text.starts_with(char::is_alphabetic) && self.text.contains(": ")
    }
}
