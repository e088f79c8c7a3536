//! The parts of the docs that come from the code's own tables.

use cli_common::{Changes, Failure, Result};
use diagnostics::{Rule, Source};
use repo_check::Kind;
use rocprofv3_schema::{Key, KeyType, Version};

/// In a page, everything after this line is generated.
const MARK: &str = "<!-- The rest of this page is written by `cargo xtask codegen`. -->\n";

pub(crate) fn run(check: bool) -> Result {
    let mut stale = Vec::new();
    for (page, generated) in [("docs/rules.md", rules()), ("docs/rocprofv3.md", rocprofv3_keys())] {
        let path = crate::workspace_root().join(page);
        let source = Source::read(&path)?;
        let text = with_generated(source.text(), &generated)
            .ok_or_else(|| Failure::input(format!("{page} lacks the line {MARK}")))?;
        match (text == source.text(), check) {
            (true, _) => {}
            (false, true) => stale.push(page),
            (false, false) => Changes::new().edit(&source, &text).write()?,
        }
    }
    if stale.is_empty() {
        return cli_common::print("The generated pages are up to date.\n");
    }
    Err(Failure::input(format!("out of date: {}; run `cargo xtask codegen`", stale.join(", "))))
}

fn with_generated(page: &str, generated: &str) -> Option<String> {
    page.split_once(MARK).map(|(written, _)| format!("{written}{MARK}{generated}"))
}

fn rules() -> String {
    let section = |(kind, rules): (Option<Kind>, Vec<&'static Rule>)| {
        let title = kind.map_or("Any kind", Kind::name);
        format!("\n## {title}\n{}", rules.into_iter().map(rule).collect::<String>())
    };
    repo_check::rule_sections().into_iter().map(section).collect()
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

fn rocprofv3_keys() -> String {
    let quoted = |words: &[&str]| {
        words.iter().map(|word| format!("`{word}`")).collect::<Vec<_>>().join(", ")
    };
    let row = |key: &Key| {
        let value = match key.choices() {
            [] => type_name(key.value_type()).to_owned(),
            choices => format!("{} of {}", type_name(key.value_type()), quoted(choices)),
        };
        let default = key.default_value().map(|value| format!("`{}`", value.python_str()));
        let (name, flags, since) = (key.name(), quoted(key.flags()), key.since());
        format!("| `{name}` | {value} | {} | {flags} | {since} |\n", default.unwrap_or_default())
    };
    let rows: String = Key::all(Version::NEWEST).map(row).collect();
    format!("\n| key | value | default | flags | since |\n|---|---|---|---|---|\n{rows}")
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
