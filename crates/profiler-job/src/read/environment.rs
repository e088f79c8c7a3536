//! `environment` and `environment-ignore`.

use gfxspec_diagnostics::{Severity, Spanned};
use indexmap::IndexMap;
use yamldoc::Node;

use super::{Reader, python_text};
use crate::{Pattern, rules};

impl Reader<'_, '_> {
    pub(super) fn environment(&mut self) -> IndexMap<String, String> {
        let mut environment = IndexMap::new();
        let Some(node) = self.get("environment") else { return environment };
        let Some(variables) = node.expect_map("`environment`", self.out) else {
            return environment;
        };
        for entry in variables.iter() {
            let name = self.passed_text(entry.key());
            let value = self.passed_text(entry.value());
            if let Some(other) = other_variable(&value, &name) {
                let message = format!(
                    "`${other}` is not filled in: only `${name}` is, in the value of `{name}`"
                );
                self.out
                    .report(&rules::UNEXPANDED_VARIABLE, entry.value(), message)
                    .set_help("write the value out; no shell is involved");
            }
            environment.insert(name, value);
        }
        environment
    }

    pub(super) fn ignored_variables(&mut self) -> Vec<Spanned<Pattern>> {
        const WHAT: &str = "`environment-ignore`";
        let mut patterns = Vec::new();
        let Some(node) = self.true_value("environment-ignore") else { return patterns };
        if let Some(text) = node.as_str() {
            // Python runs through the characters of a text.
            let help =
                format!("write `[{}]`; as it is, each character is a pattern", node.to_value());
            node.report_shape(WHAT, "a list", self.out)
                .set_help(help)
                .set_severity(Severity::Warning);
            for character in text.chars() {
                patterns.extend(self.pattern(&character.to_string(), node));
            }
        } else if let Some(list) = node.expect_list(WHAT, self.out) {
            for item in list.iter() {
                patterns.extend(self.pattern(&python_text(item), item));
            }
        }
        patterns
    }

    fn pattern(&mut self, text: &str, at: Node<'_>) -> Option<Spanned<Pattern>> {
        match text.parse::<Pattern>() {
            Ok(pattern) => Some(at.spanned(pattern)),
            Err(error) => {
                self.out
                    .report(&rules::BAD_IGNORE_PATTERN, at, error.to_string())
                    .set_help("it is no glob: write `.*` for any text");
                None
            }
        }
    }
}

/// The first name but `own` that stands after a `$` or `${`.
fn other_variable<'a>(value: &'a str, own: &str) -> Option<&'a str> {
    for after_dollar in value.split('$').skip(1) {
        let rest = after_dollar.trim_start_matches('{');
        let name = rest.split(|c: char| !c.is_ascii_alphanumeric() && c != '_').next()?;
        // `$1` and a lone `$` are not meant as variables of the environment.
        let is_a_name = name.starts_with(|c: char| !c.is_ascii_digit());
        if is_a_name && name != own {
            return Some(name);
        }
    }
    None
}
