//! The marks that merges and web pages leave on a text.

use diagnostics::{Rule, Source};

use crate::rules::{MERGE_CONFLICT, PASTED_TEXT};

const GET_THE_FILE: &str = "download the file itself; on GitHub that is the `Raw` button";

/// Lines that code hosts and chat pages put around a file.
const FURNITURE: [&str; 8] =
    ["Skip to content", "Navigation Menu", "Blame", "Raw", "Copy", "Copy code", "Sign in", "yaml"];

pub(super) struct Sign {
    pub(super) rule: &'static Rule,
    pub(super) line: usize,
    pub(super) message: &'static str,
    pub(super) help: &'static str,
}

/// A line that is not blank, with its number.
type Line<'a> = (usize, &'a str);

pub(super) fn sign(source: &Source) -> Option<Sign> {
    let numbered =
        source.text().lines().enumerate().map(|(index, line)| (index + 1, line.trim_end()));
    let lines: Vec<Line<'_>> = numbered.filter(|(_, line)| !line.is_empty()).collect();
    if let Some(line) = conflict(&lines) {
        let help = "keep one side, and remove the `<<<<<<<`, `=======` and `>>>>>>>` lines";
        return Some(Sign {
            rule: &MERGE_CONFLICT,
            line,
            message: "the file still holds a merge conflict",
            help,
        });
    }
    let content: Vec<Line<'_>> = lines
        .iter()
        .copied()
        .filter(|(_, line)| !line.trim_start().starts_with('#') && *line != "---")
        .collect();
    let pasted = |line: Option<usize>, message, help| {
        Some(Sign { rule: &PASTED_TEXT, line: line?, message, help })
    };
    pasted(html(&lines), "this is a web page, not the file that the page shows", GET_THE_FILE)
        .or_else(|| {
            pasted(
                fence(&lines),
                "this looks pasted from a web page or a chat: it has a Markdown fence",
                "remove the lines of backquotes",
            )
        })
        .or_else(|| {
            pasted(
                bars(&lines),
                "this looks pasted from a web page: `|` stands between its lines",
                GET_THE_FILE,
            )
        })
        .or_else(|| {
            pasted(
                line_numbers(&lines),
                "this looks pasted from a web page: its lines start with their numbers",
                GET_THE_FILE,
            )
        })
        .or_else(|| {
            pasted(
                furniture(&content),
                "this looks pasted from a web page: other text stands above the config",
                "remove everything above the first key, or download the file itself",
            )
        })
        .or_else(|| {
            pasted(
                lost_indentation(&content),
                "this looks pasted from a web page: its indentation is lost",
                GET_THE_FILE,
            )
        })
}

fn conflict(lines: &[Line<'_>]) -> Option<usize> {
    let is_marker = |line: &str, mark: &str| line.split(' ').next() == Some(mark);
    lines
        .iter()
        .find(|(_, line)| is_marker(line, "<<<<<<<") || is_marker(line, ">>>>>>>"))
        .map(|&(number, _)| number)
}

fn html(lines: &[Line<'_>]) -> Option<usize> {
    let &(number, line) = lines.first()?;
    let starts_with =
        |tag: &str| line.get(..tag.len()).is_some_and(|start| start.eq_ignore_ascii_case(tag));
    (starts_with("<!doctype") || starts_with("<html")).then_some(number)
}

fn fence(lines: &[Line<'_>]) -> Option<usize> {
    lines.iter().find(|(_, line)| line.starts_with("```")).map(|&(number, _)| number)
}

/// A table's rows, or its cells run together into one line.
fn bars(lines: &[Line<'_>]) -> Option<usize> {
    let is_row = |(_, line): &&Line<'_>| {
        line.starts_with('|')
            || (line.ends_with(" |") && !line.trim_end_matches([' ', '|']).ends_with([':', '-']))
    };
    let rows = lines.iter().filter(is_row);
    let run_together = lines
        .iter()
        .filter(|_| lines.len() <= 3)
        .find(|(_, line)| line.matches(" | ").count() >= 2 && line.contains(':'));
    let is_table = rows.clone().count() >= (lines.len() / 3).max(2);
    rows.clone().next().filter(|_| is_table).or(run_together).map(|&(number, _)| number)
}

fn line_numbers(lines: &[Line<'_>]) -> Option<usize> {
    let leading = |&(_, line): &Line<'_>| line.split_whitespace().next()?.parse::<u32>().ok();
    let [first, second, third] = lines.first_chunk()?;
    let start = leading(first)?;
    (leading(second) == start.checked_add(1) && leading(third) == start.checked_add(2))
        .then_some(first.0)
}

fn furniture(content: &[Line<'_>]) -> Option<usize> {
    const MOST_LINES: usize = 200;
    let is_prose = |&(_, line): &Line<'_>| {
        line.starts_with(char::is_alphanumeric) && !line.contains(':') && line.contains(' ')
    };
    let is_unindented = |(_, line): &Line<'_>| !line.starts_with([' ', '\t', '-']);
    let has_config = content.iter().any(|(_, line)| {
        line.ends_with(':') || line.starts_with(['{', '[']) || line.starts_with("pmc:")
    });
    let is_known = content.iter().take(MOST_LINES).any(|(_, line)| FURNITURE.contains(line));
    let [first, second] = content.first_chunk()?;
    (has_config && (is_known || (is_prose(first) && is_prose(second) && is_unindented(second))))
        .then_some(first.0)
}

/// No line is indented, although some plainly belong under the key or the dash before them.
fn lost_indentation(content: &[Line<'_>]) -> Option<usize> {
    if content.iter().any(|(_, line)| line.starts_with(char::is_whitespace)) {
        return None;
    }
    let opener = content.iter().position(|(_, line)| line.ends_with(':'))?;
    let is_setting =
        |(_, line): &&Line<'_>| line.starts_with(char::is_alphabetic) && line.contains(": ");
    let mut orphans = content[opener + 1..].iter().filter(is_setting);
    orphans.next().filter(|_| orphans.next().is_some()).map(|&(number, _)| number)
}
