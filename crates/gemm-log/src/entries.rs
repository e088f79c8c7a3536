//! The entries of a log: its lines, joined where a command or a mapping is wrapped.

use std::io::{self, Read};

use gfxspec_lines::LONGEST_LINE;

/// Gives each entry to `take`, with the number of its first line.
pub(super) fn for_each_entry(log: impl Read, mut take: impl FnMut(usize, &str)) -> io::Result<()> {
    // An entry that goes on, and where it began.
    let mut open = String::new();
    let mut first_line = 0;
    let mut is_continued = false;
    gfxspec_lines::for_each_line(log, |number, line| {
        let belongs = is_continued || continues_mapping(line);
        if !open.is_empty() && (!belongs || open.len() > LONGEST_LINE) {
            take(first_line, &open);
            open.clear();
        }
        if open.is_empty() {
            first_line = number;
        }
        let before_backslash = line.trim_end().strip_suffix('\\');
        is_continued = before_backslash.is_some();
        open += before_backslash.unwrap_or(line);
        if is_continued || has_open_brace(&open) {
            open.push(' ');
        } else {
            take(first_line, &open);
            open.clear();
        }
    })?;
    if !open.is_empty() {
        take(first_line, &open);
    }
    Ok(())
}

fn has_open_brace(text: &str) -> bool {
    text.rsplit_once('{').is_some_and(|(_, inside)| !inside.contains('}'))
}

/// Other output has braces too, and an entry may be cut off. Neither may swallow the next call.
fn continues_mapping(line: &str) -> bool {
    line.contains([':', ',', '}']) && !line.contains('{') && !line.contains(" -m ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[track_caller]
    fn check(log: &str, expected: &[&str]) {
        let mut entries = Vec::new();
        let take = |line, text: &str| {
            let words: Vec<&str> = text.split_whitespace().collect();
            if !words.is_empty() {
                entries.push(format!("{line}: {}", words.join(" ")));
            }
        };
        for_each_entry(log.as_bytes(), take).unwrap();
        assert_eq!(entries, expected);
    }

    #[test]
    fn a_backslash_joins_lines_whatever_ends_them() {
        check("a \\\n b \\ \r\n c\r\nd\\", &["1: a b c", "4: d"]);
    }

    #[test]
    fn a_mapping_goes_on_to_its_closing_brace() {
        check("- {\n a: 1,\n b: 2\n}\nc: 3", &["1: - { a: 1, b: 2 }", "5: c: 3"]);
    }

    #[test]
    fn an_open_brace_swallows_no_call() {
        check("- {a: 1,\n- {b: 2}", &["1: - {a: 1,", "2: - {b: 2}"]);
        check("main() {\n0: bench -m 1", &["1: main() {", "2: 0: bench -m 1"]);
    }
}
