//! Telling logic from other files, without parsing.

use yamldoc::Outline;

/// Whether a text looks like library logic, in either form.
pub fn detect(text: &str) -> bool {
    if let Some(second_item) = after_version(text) {
        return !second_item.starts_with("ProblemSizes");
    }
    if !text.contains("ArchitectureName") {
        return false;
    }
    let outline = Outline::of(text);
    let has = |key| outline.section(key).is_some();
    has("ArchitectureName") && (has("Solutions") || has("ProblemType"))
}

/// Whether a file that starts so may be logic. A mapping may show it only after its table.
pub fn may_start_logic(start: &str) -> bool {
    detect(start) || Outline::of(start).section("ArchitectureName").is_some()
}

/// Whether it is the list of solutions that a run writes beside its timings. Its start will do.
pub fn is_run_solutions(text: &str) -> bool {
    after_version(text).is_some_and(|second_item| second_item.starts_with("ProblemSizes"))
}

/// If the text is a list that starts with a version, the text from the next word on.
fn after_version(text: &str) -> Option<&str> {
    let content = skip_while(text, |character| character.is_whitespace());
    let content = skip_while(content.strip_prefix("---").unwrap_or(content), char::is_whitespace);
    if !content.starts_with(['-', '[']) {
        return None;
    }
    let version = next_word(content).strip_prefix("MinimumRequiredVersion")?;
    let end = version.find(['\n', '}']).unwrap_or(version.len());
    Some(next_word(&version[end..]))
}

fn next_word(text: &str) -> &str {
    skip_while(text, |character| character.is_whitespace() || "-[{},\"'".contains(character))
}

/// Comments and directives are skipped too.
fn skip_while(mut text: &str, is_skipped: impl Fn(char) -> bool) -> &str {
    loop {
        text = text.trim_start_matches(&is_skipped);
        if !text.starts_with(['#', '%']) {
            return text;
        }
        text = text.split_once('\n').map_or("", |(_, rest)| rest);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_list_is_told_by_its_version_however_it_is_saved() {
        for text in [
            "- {MinimumRequiredVersion: 4.33.0}\n- hip\n",
            "# tuned\n---\n-   MinimumRequiredVersion: 4.33.0\r\n-   hip\r\n",
            "[\n {\n  \"MinimumRequiredVersion\": \"4.33.0\"\n },\n \"hip\"",
            "- MinimumRequiredVersion: 4.3",
        ] {
            assert!(detect(text) && !is_run_solutions(text), "{text}");
        }
    }

    #[test]
    fn a_runs_solutions_have_sizes_in_second_place() {
        let text = "- MinimumRequiredVersion: 5.0.0\n- ProblemSizes:\n";
        assert!(is_run_solutions(text) && !detect(text));
    }

    #[test]
    fn a_mapping_needs_its_keys_at_the_top() {
        assert!(detect("ArchitectureName: gfx950\nSolutions: []\n"));
        assert!(!detect("ProblemType: {}\nLibraryLogic:\n  ArchitectureName: gfx950\n"));
        assert!(!detect("GlobalParameters:\n  MinimumRequiredVersion: 4.33.0\n"));
        assert!(may_start_logic("ArchitectureName: gfx950\nExactLogic:\n- - [1"));
    }
}
