//! Telling a catalog from other files, without parsing.

use std::path::Path;

use diagnostics::Source;
use yamldoc::Outline;

use crate::files::DEFINITIONS;

/// Whether a file looks like a group of the catalog.
pub fn detect(outline: &Outline<'_>) -> bool {
    outline.sections().iter().filter(|section| section.is_map()).any(|section| {
        section.lines().any(|line| line.contains("*level_")) || has_test_with_level(section.lines())
    })
}

/// Whether a folder holds a catalog's `definitions.yaml`. Other projects use that name too.
pub fn detect_folder(folder: &Path) -> bool {
    Source::read(folder.join(DEFINITIONS))
        .is_ok_and(|definitions| definitions.text().contains("level_"))
}

/// Whether the keys one level down have a `level` that is a number or a list. Logging configs,
/// which also have levels, name theirs.
fn has_test_with_level<'a>(lines: impl Iterator<Item = &'a str>) -> bool {
    let mut indents: Vec<usize> = Vec::new();
    lines.filter(|line| !line.trim().is_empty()).any(|line| {
        let indent = line.len() - line.trim_start().len();
        indents.retain(|&outer| outer < indent);
        indents.push(indent);
        let value = match indents.len() {
            1 => line.split_once('{').and_then(|(_, entry)| Some(entry.split_once("level:")?.1)),
            2 => line.trim_start().strip_prefix("level:"),
            _ => None,
        };
        value.is_some_and(|value| {
            value.trim_start_matches([' ', '[']).starts_with(|c: char| c.is_ascii_digit())
        })
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_tests_with_levels_count() {
        let is_catalog = |text| detect(&Outline::of(text));
        assert!(
            is_catalog("g:\n  A: *level_2\n")
                && is_catalog("g:\n  A:\n    level: [1]\n")
                && is_catalog("g:\n  A: {level: 1}\n")
        );
        assert!(
            !is_catalog("loggers:\n  root:\n    level: INFO\n")
                && !is_catalog("zip:\n  level: 9\n")
        );
        assert!(!is_catalog("g:\n  a: 1 # like *level_2\n"));
    }
}
