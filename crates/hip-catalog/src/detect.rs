//! Telling a catalog from other files, without parsing.

use std::path::Path;

use gfxspec_diagnostics::Source;
use yamldoc::Outline;

use crate::files::DEFINITIONS;

/// Whether a file looks like a group of the catalog.
pub fn detect(outline: &Outline<'_>) -> bool {
    for section in outline.sections() {
        if !section.is_map() {
            continue;
        }
        let has_level_alias = section.lines().any(|line| line.contains("*level_"));
        if has_level_alias || has_test_with_level(section.lines()) {
            return true;
        }
    }
    false
}

/// Like [`detect`], for a folder: whether it holds a catalog's `definitions.yaml`.
pub fn detect_folder(folder: &Path) -> bool {
    let Ok(definitions) = Source::read(folder.join(DEFINITIONS)) else { return false };
    // Other projects use that name too.
    definitions.text().contains("level_")
}

/// Whether the keys one level down have a `level` that is a number or a list. Logging configs,
/// which also have levels, name theirs.
fn has_test_with_level<'a>(lines: impl Iterator<Item = &'a str>) -> bool {
    // The indents of the line and of those that it stands under.
    let mut indents: Vec<usize> = Vec::new();
    for line in lines {
        if line.trim().is_empty() {
            continue;
        }
        let indent = line.len() - line.trim_start().len();
        indents.retain(|&outer| outer < indent);
        indents.push(indent);
        let Some(level) = level_on(line, indents.len()) else { continue };
        if level.trim_start_matches([' ', '[']).starts_with(|c: char| c.is_ascii_digit()) {
            return true;
        }
    }
    false
}

/// What follows `level:`, within braces on a test's own line or on a line below it.
fn level_on(line: &str, depth: usize) -> Option<&str> {
    match depth {
        1 => {
            let (_, entry) = line.split_once('{')?;
            let (_, level) = entry.split_once("level:")?;
            Some(level)
        }
        2 => line.trim_start().strip_prefix("level:"),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[track_caller]
    fn check(text: &str, expected: bool) {
        assert_eq!(detect(&Outline::of(text)), expected);
    }

    #[test]
    fn a_test_with_a_level_marks_a_group() {
        check("g:\n  A: *level_2\n", true);
        check("g:\n  A:\n    level: [1]\n", true);
        check("g:\n  A: {level: 1}\n", true);
    }

    #[test]
    fn other_tools_levels_do_not() {
        check("loggers:\n  root:\n    level: INFO\n", false);
        check("zip:\n  level: 9\n", false);
        check("g:\n  a: 1 # like *level_2\n", false);
    }
}
