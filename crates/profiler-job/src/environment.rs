//! The environment in which a job's programs start.

use std::collections::BTreeMap;

use diagnostics::Diagnostics;
use indexmap::IndexMap;
use serde::Serialize;

use crate::{Job, rules};

/// How a job's environment differs from the runner's.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Environment {
    #[serde(rename = "environment")]
    set: IndexMap<String, String>,
    unset: Vec<String>,
}

impl Environment {
    /// The job's variables that are not ignored, with their final values.
    pub fn variables(&self) -> impl ExactSizeIterator<Item = (&str, &str)> {
        self.set.iter().map(|(name, value)| (name.as_str(), value.as_str()))
    }

    /// The final value of one of them.
    pub fn get(&self, name: &str) -> Option<&str> {
        self.set.get(name).map(String::as_str)
    }

    /// The runner's variables that are removed, sorted.
    pub fn unset(&self) -> &[String] {
        &self.unset
    }

    /// Reports each variable that two patterns match, on which upstream crashes.
    pub(crate) fn of(job: &Job, parent: &BTreeMap<String, String>, out: &mut Diagnostics) -> Self {
        let mut is_ignored = |name: &String| {
            let mut matching =
                job.ignored_variables.iter().filter(|pattern| pattern.matches_whole(name));
            let first = matching.next();
            if let Some((first, second)) = first.zip(matching.next()) {
                out.report(
                    &rules::BAD_IGNORE_PATTERN,
                    second,
                    format!(
                        "both `{first}` and `{second}` match `{name}`, on which upstream crashes"
                    ),
                )
                .add_related(first, "the other pattern")
                .set_help("join them into one pattern with `|`, or remove one");
            }
            first.is_some()
        };
        let unset = parent.keys().filter(|name| is_ignored(name)).cloned().collect();
        // Only a variable's own name is filled in, and as plain text: `$PATHS` is hit by PATH.
        let filled = |(name, value): (&String, &String)| match parent.get(name) {
            Some(old) => (
                name.clone(),
                value.replace(&format!("${name}"), old).replace(&format!("${{{name}}}"), old),
            ),
            None => (name.clone(), value.clone()),
        };
        Self {
            set: job.environment.iter().filter(|(name, _)| !is_ignored(name)).map(filled).collect(),
            unset,
        }
    }

    /// Whether both give the same variables, starting from `parent`.
    pub(crate) fn has_same_result(&self, other: &Self, parent: &BTreeMap<String, String>) -> bool {
        let covers = |a: &Self, b: &Self| {
            a.set.iter().all(|(name, value)| b.set.get(name).or(parent.get(name)) == Some(value))
        };
        self.unset == other.unset && covers(self, other) && covers(other, self)
    }
}
