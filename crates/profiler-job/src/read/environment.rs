//! `environment` and `environment-ignore`.

use diagnostics::{Severity, Spanned};
use indexmap::IndexMap;
use yamldoc::Node;

use super::Reader;
use crate::{Pattern, rules};

impl Reader<'_, '_> {
    pub(super) fn environment(&mut self) -> IndexMap<String, String> {
        let variables =
            self.get("environment").and_then(|node| node.expect_map("`environment`", self.out));
        let mut environment = IndexMap::new();
        for entry in variables.iter().flat_map(|variables| variables.iter()) {
            let (name, value) = (self.passed_text(entry.key()), self.passed_text(entry.value()));
            if let Some(other) = variable_names(&value).find(|other| *other != name) {
                self.out.report(&rules::UNEXPANDED_VARIABLE, entry.value(), format!("`${other}` is not filled in: only `${name}` is, in the value of `{name}`"))
                    .set_help("write the value out; no shell is involved");
            }
            environment.insert(name, value);
        }
        environment
    }

    pub(super) fn ignored_variables(&mut self) -> Vec<Spanned<Pattern>> {
        const WHAT: &str = "`environment-ignore`";
        let Some(node) = self.get("environment-ignore").filter(|node| node.is_truthy()) else {
            return Vec::new();
        };
        let patterns: Vec<(String, Node<'_>)> = match node.as_str() {
            Some(text) => {
                node.report_shape(WHAT, "a list", self.out)
                    .set_help(format!(
                        "write `[{}]`; as it is, each character is a pattern",
                        node.to_value()
                    ))
                    .set_severity(Severity::Warning);
                text.chars().map(|c| (c.to_string(), node)).collect()
            }
            None => node
                .expect_list(WHAT, self.out)
                .iter()
                .flat_map(|list| list.iter())
                .map(|item| (item.to_value().python_str(), item))
                .collect(),
        };
        let compiled = |(text, at): (String, Node<'_>)| match text.parse::<Pattern>() {
            Ok(pattern) => Some(at.spanned(pattern)),
            Err(error) => {
                self.out
                    .report(&rules::BAD_IGNORE_PATTERN, at, error.to_string())
                    .set_help("it is no glob: write `.*` for any text");
                None
            }
        };
        patterns.into_iter().filter_map(compiled).collect()
    }
}

/// The names that stand after a `$` or `${`.
fn variable_names(value: &str) -> impl Iterator<Item = &str> {
    let name = |rest: &'_ str| {
        rest.len() - rest.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || c == '_').len()
    };
    let names = value
        .split('$')
        .skip(1)
        .map(|rest| rest.trim_start_matches('{'))
        .map(move |rest| &rest[..name(rest)]);
    names.filter(|name| name.starts_with(|c: char| !c.is_ascii_digit()))
}
