//! The environment in which a job's programs start.

use std::collections::BTreeMap;

use gfxspec_diagnostics::Diagnostics;
use indexmap::IndexMap;
use serde::Serialize;

use crate::{BenchmarkJob, rules};

/// How a job's environment differs from the runner's.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Environment {
    #[serde(rename = "environment")]
    set: IndexMap<String, String>,
    unset: Vec<String>,
    #[serde(skip)]
    pieces: IndexMap<String, Vec<Piece>>,
}

/// A part of a variable's value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Piece {
    /// Text of the job file.
    Text(String),
    /// The runner's own value of that variable, which may be a secret.
    Inherited,
}

impl Environment {
    /// The job's variables that are not ignored, with their final values.
    pub fn variables(&self) -> impl ExactSizeIterator<Item = (&str, &str)> {
        self.set.iter().map(|(name, value)| (name.as_str(), value.as_str()))
    }

    /// The same variables, without any value of the runner's: for showing to people.
    pub fn variables_as_written(&self) -> impl ExactSizeIterator<Item = (&str, &[Piece])> {
        self.pieces.iter().map(|(name, pieces)| (name.as_str(), pieces.as_slice()))
    }

    /// A job's output with `$NAME` for each value that it has taken from `parent`, as `set -x` shows them.
    pub fn hide_inherited(&self, output: &str, parent: &BTreeMap<String, String>) -> String {
        /// A shorter value, such as a device's number, is no secret and would match all over.
        const SHORTEST_SECRET: usize = 8;
        let mut text = output.to_owned();
        for (name, pieces) in &self.pieces {
            if pieces.contains(&Piece::Inherited)
                && let Some(value) = parent.get(name)
                && value.len() >= SHORTEST_SECRET
            {
                text = text.replace(value, &format!("${name}"));
            }
        }
        text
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
    pub(crate) fn of(
        job: &BenchmarkJob,
        parent: &BTreeMap<String, String>,
        out: &mut Diagnostics,
    ) -> Self {
        let mut environment = Self::default();
        for name in parent.keys() {
            if is_ignored(name, job, out) {
                environment.unset.push(name.clone());
            }
        }
        for (name, written) in &job.environment {
            // Upstream removes the job's own variables too.
            if is_ignored(name, job, out) {
                continue;
            }
            let mut value = written.clone();
            let mut pieces = vec![Piece::Text(written.clone())];
            // Only a variable's own name is filled in, and as plain text: `$PATHS` is hit by PATH.
            if let Some(inherited) = parent.get(name) {
                for reference in [format!("${name}"), format!("${{{name}}}")] {
                    value = value.replace(&reference, inherited);
                    pieces = cut_at(&reference, pieces);
                }
            }
            environment.set.insert(name.clone(), value);
            environment.pieces.insert(name.clone(), pieces);
        }
        environment
    }

    /// Whether both give the same variables, starting from `parent`.
    pub(crate) fn has_same_result(&self, other: &Self, parent: &BTreeMap<String, String>) -> bool {
        self.unset == other.unset
            && self.is_also_set_by(other, parent)
            && other.is_also_set_by(self, parent)
    }

    /// Whether each variable that this sets has the same value under `other`.
    fn is_also_set_by(&self, other: &Self, parent: &BTreeMap<String, String>) -> bool {
        self.set.iter().all(|(name, value)| other.set.get(name).or(parent.get(name)) == Some(value))
    }
}

/// Upstream removes a variable once for each pattern that matches, and crashes the second time.
fn is_ignored(name: &str, job: &BenchmarkJob, out: &mut Diagnostics) -> bool {
    let mut matching = job.ignored_variables.iter().filter(|pattern| pattern.matches_whole(name));
    let Some(first) = matching.next() else { return false };
    if let Some(second) = matching.next() {
        let message =
            format!("both `{first}` and `{second}` match `{name}`, on which upstream crashes");
        out.report(&rules::BAD_IGNORE_PATTERN, second, message)
            .add_related(first, "the other pattern")
            .set_help("join them into one pattern with `|`, or remove one");
    }
    true
}

/// The same pieces, with [`Piece::Inherited`] wherever their text has `reference`.
fn cut_at(reference: &str, pieces: Vec<Piece>) -> Vec<Piece> {
    let mut cut = Vec::new();
    for piece in pieces {
        let Piece::Text(text) = piece else {
            cut.push(piece);
            continue;
        };
        for (index, part) in text.split(reference).enumerate() {
            if index > 0 {
                cut.push(Piece::Inherited);
            }
            if !part.is_empty() {
                cut.push(Piece::Text(part.to_owned()));
            }
        }
    }
    cut
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Options, Source};

    fn text(text: &str) -> Piece {
        Piece::Text(text.to_owned())
    }

    #[test]
    fn a_value_as_written_holds_nothing_of_the_runners() {
        let file = "defaults: {}\njobs: [{command: [a], benchmark: [baseline], environment: {KEY: 'x:$KEY:${KEY}', NEW: $NEW}}]";
        let spec =
            crate::parse(&Source::new("j.yaml", file), &Options::default()).into_result().unwrap();
        let parent = BTreeMap::from([("KEY".to_owned(), "secret".to_owned())]);
        let environment = Environment::of(&spec.jobs()[0], &parent, &mut Diagnostics::new());

        let written: Vec<_> = environment.variables_as_written().collect();
        assert_eq!(written[0].1, [text("x:"), Piece::Inherited, text(":"), Piece::Inherited]);
        assert_eq!(written[1].1, [text("$NEW")]);
        assert_eq!(environment.get("KEY"), Some("x:secret:secret"));
    }
}
