//! A change as a patch.

use std::path::{Path, PathBuf};

use anstyle::{AnsiColor, Style};
use gfxspec_diagnostics::Source;
use gfxspec_words::printable;
use similar::{ChangeTag, TextDiff};

use crate::{Result, output, style, terminal};

/// Prints the change from a source's text to `new`, as a unified diff that `git apply -p0` takes.
pub fn print_diff(source: &Source, new: &str) -> Result {
    output::print_coloured(&unified_diff(source, new))
}

fn unified_diff(source: &Source, new: &str) -> String {
    // A patch is of the bytes on disk: with a byte order mark, and with lines that end only at `\n`.
    let old = source.as_saved(source.text());
    let new = source.as_saved(new);
    let old_lines: Vec<&str> = old.split_inclusive('\n').collect();
    let new_lines: Vec<&str> = new.split_inclusive('\n').collect();
    let diff = TextDiff::from_slices(&old_lines, &new_lines);

    let mut patch = String::new();
    for hunk in diff.unified_diff().iter_hunks() {
        if patch.is_empty() {
            let name = name_in_patch(source);
            patch += &line(ChangeTag::Delete, &format!("-- {name}\n"));
            patch += &line(ChangeTag::Insert, &format!("++ {name}\n"));
        }
        patch += &format!("{}\n", hunk.header());
        for change in hunk.iter_changes() {
            patch += &line(change.tag(), change.value());
        }
    }
    patch
}

fn name_in_patch(source: &Source) -> String {
    // git refuses a link, and a path that starts with `./` or `/`, or has `..` in it.
    let given = source.path().strip_prefix(".").unwrap_or(source.path());
    let real = below_working_folder(given);
    let path = real.as_deref().unwrap_or(given);
    let name = printable(&path.to_string_lossy()).into_owned();
    // `patch` ends a name at its first blank, unless a tab follows it.
    if name.contains(' ') { name + "\t" } else { name }
}

fn below_working_folder(file: &Path) -> Option<PathBuf> {
    let folder = Path::new(".").canonicalize().ok()?;
    let real = file.canonicalize().ok()?;
    real.strip_prefix(folder).ok().map(Path::to_owned)
}

fn line(tag: ChangeTag, text: &str) -> String {
    let colour = match tag {
        ChangeTag::Delete => AnsiColor::Red.on_default(),
        ChangeTag::Insert => AnsiColor::Green.on_default(),
        ChangeTag::Equal => Style::new(),
    };
    let (content, end) = match text.strip_suffix('\n') {
        Some(content) => (content, "\n"),
        None => (text, "\n\\ No newline at end of file\n"),
    };
    let shown = format!("{tag}{}", terminal::for_stdout(content));
    style::paint(style::on_stdout(), colour, &shown) + end
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_patch_has_the_bytes_that_are_on_disk() {
        let marked = Source::new("./a b", "\u{feff}a\r\nb");
        assert_eq!(
            unified_diff(&marked, "a\r\nc"),
            "--- a b\t\n+++ a b\t\n@@ -1,2 +1,2 @@\n \u{feff}a\r\n-b\n\\ No newline at end of file\n+c\n\\ No newline at end of file\n"
        );
        let returns = Source::new("f", "a\rb\r");
        assert!(unified_diff(&returns, "a\nc\n").contains("@@ -1 +1 @@\n-a\rb\r\n\\ No newline"));
    }

    #[test]
    fn a_file_below_the_working_folder_is_named_from_there() {
        let roundabout = std::path::absolute("src/../Cargo.toml").unwrap();
        assert_eq!(name_in_patch(&Source::new(roundabout, "")), "Cargo.toml");
    }

    #[test]
    fn no_change_is_no_patch() {
        assert_eq!(unified_diff(&Source::new("f", "a\n"), "a\n"), "");
    }
}
