//! The parts of the docs that come from the code's own tables.

use std::fmt::Display;

use gfxspec_cli::{Changes, Failure, Result};
use gfxspec_diagnostics::{Rule, Source};
use gfxspec_words::joined;
use repo_check::Kind;
use rocprofv3_schema::{Key, KeyType, Version};
use tensile_tune::screen::{Example, Rejection};

/// In a page, everything after this line is generated.
const MARK: &str = "<!-- The rest of this page is written by `cargo xtask codegen`. -->\n";

pub(crate) fn run(check: bool) -> Result {
    let pages = [
        ("docs/rules.md", rules()),
        ("docs/screening.md", screening_rules()),
        ("docs/rocprofv3-keys.md", rocprofv3_keys()),
    ];
    let mut stale = Vec::new();
    for (page, generated) in pages {
        let source = Source::read(crate::workspace_root().join(page))?;
        let Some(text) = with_generated(source.text(), &generated) else {
            return Err(Failure::input(format!("{page} lacks the line {MARK}")));
        };
        if text == source.text() {
            continue;
        }
        stale.push(page);
        if !check {
            Changes::new().edit(&source, &text).write()?;
        }
    }
    if stale.is_empty() {
        return gfxspec_cli::print("The generated pages are up to date.\n");
    }
    if !check {
        return gfxspec_cli::print(format!("Wrote {}.\n", stale.join(", ")));
    }
    Err(Failure::input(format!("out of date: {}; run `cargo xtask codegen`", stale.join(", "))))
}

fn with_generated(page: &str, generated: &str) -> Option<String> {
    let (written, _) = page.split_once(MARK)?;
    Some(format!("{written}{MARK}{generated}"))
}

fn rules() -> String {
    let mut text = String::new();
    for (kind, rules) in repo_check::rule_sections() {
        text += &format!("\n## {}\n", kind.map_or("Any kind", Kind::name));
        for one in rules {
            text += &rule(one);
        }
    }
    text
}

fn rule(rule: &Rule) -> String {
    let mut text = format!("\n### {}\n\n**{}**: {}\n", rule.id(), rule.severity(), rule.summary());
    if !rule.explanation().is_empty() {
        text += &format!("\n{}\n", rule.explanation().trim_end());
    }
    for (title, example) in
        [("Example", rule.bad_example()), ("Write instead", rule.good_example())]
    {
        if !example.is_empty() {
            text += &format!("\n{title}:\n\n```yaml\n{}\n```\n", example.trim_end());
        }
    }
    text
}

fn screening_rules() -> String {
    let mut text = String::new();
    for rejection in Rejection::ALL {
        text += &format!("\n### {rejection}\n\n{}", rejection.summary());
        if !rejection.explanation().is_empty() {
            text += &format!("\n{}", rejection.explanation());
        }
        text += "\n";
        for example in rejection.examples() {
            let versions = example.versions.join(", ");
            text += &format!("\nIn {versions}: {}.\n", example.reason);
            text += &format!("\n```diff\n{}```\n", as_diff(&example));
        }
    }
    text
}

/// From the config that is rejected to the one that passes.
fn as_diff(example: &Example) -> String {
    let mut diff = String::new();
    for (rejected, accepted) in example.rejected.lines().zip(example.accepted.lines()) {
        if rejected == accepted {
            diff += &format!(" {rejected}\n");
        } else {
            diff += &format!("-{rejected}\n+{accepted}\n");
        }
    }
    diff
}

fn rocprofv3_keys() -> String {
    let mut table =
        "\n| key | value | default | flags | since |\n|---|---|---|---|---|\n".to_owned();
    for key in Key::all(Version::NEWEST) {
        let mut value = type_name(key.value_type()).to_owned();
        if !key.choices().is_empty() {
            value += &format!(" of {}", quoted(key.choices()));
        }
        let default = match key.default_value() {
            Some(value) => format!("`{}`", value.python_str()),
            None => String::new(),
        };
        let flags = quoted(key.flags());
        table +=
            &format!("| `{}` | {value} | {default} | {flags} | {} |\n", key.name(), key.since());
    }
    table
}

fn quoted(words: &[impl Display]) -> String {
    joined(words.iter().map(|word| format!("`{word}`")), ", ")
}

fn type_name(value_type: KeyType) -> &'static str {
    match value_type {
        KeyType::Switch => "boolean",
        KeyType::Integer | KeyType::Number => "integer",
        KeyType::List => "list",
        KeyType::TextOrList => "text or list",
        KeyType::Lists => "list of lists",
        _ => "text",
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_follows_the_mark_is_replaced() {
        let page = format!("# Title\n{MARK}old\n");
        assert_eq!(with_generated(&page, "new\n"), Some(format!("# Title\n{MARK}new\n")));
        assert_eq!(with_generated("# Title\n", "new\n"), None);
    }
}
