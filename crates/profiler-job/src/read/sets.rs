//! `rocprofv3`: named sets, or listed ones.

use std::collections::HashMap;

use gfxspec_diagnostics::{Fix, Safety, Severity, Spanned};
use gfxspec_words::counted;
use yamldoc::rules::MISSING_KEY;
use yamldoc::{Entry, List, Node, View};

use super::{Reader, python_text};
use crate::{Set, rules};

const EXAMPLE: &str = "`rocprofv3: {kernel: [--kernel-trace]}`";

/// How many of a set's flags a label that is made for it names.
const MOST_FLAGS: usize = 3;

impl Reader<'_, '_> {
    pub(super) fn sets(&mut self) -> Vec<Set> {
        let Some(entry) = self.entry("rocprofv3") else {
            let message = "this job has profiled modes, but no `rocprofv3`";
            self.out
                .report(&MISSING_KEY, self.own.node(), message)
                .set_help(format!("add {EXAMPLE}"));
            return Vec::new();
        };
        let value = entry.value();
        let mut sets = Vec::new();
        match value.view() {
            View::Map(named) => {
                for set in named.iter() {
                    sets.push(self.set(Some(set.key()), set.value(), Severity::Error));
                }
            }
            View::List(listed) => {
                self.warn_of_lost_sets(entry, listed);
                for (index, set) in listed.iter().enumerate() {
                    // Upstream never gets to the others, so their faults do not stop it.
                    let is_last = index + 1 == listed.len();
                    let severity = if is_last { Severity::Error } else { Severity::Warning };
                    sets.push(self.set(None, set, severity));
                }
            }
            _ => {
                value
                    .report_shape("`rocprofv3`", "a mapping of named sets", self.out)
                    .set_help(format!("write {EXAMPLE}"));
            }
        }
        sets
    }

    /// Upstream gives each listed set the same empty label, so each overwrites the one before.
    fn warn_of_lost_sets(&mut self, entry: Entry<'_>, listed: List<'_>) {
        // A flat list of flags is another mistake.
        if listed.len() <= 1 || listed.iter().any(|set| set.as_str().is_some()) {
            return;
        }
        let sets = counted(listed.len(), "listed set");
        let message = format!("upstream's runner runs only the last of these {sets}");
        self.out
            .report(&rules::LISTED_SETS, entry, message)
            .set_help(format!("give each a label, as in {EXAMPLE}; `profjob` runs them all"))
            .set_fix(labelling(listed));
    }

    fn set(&mut self, label: Option<Node<'_>>, node: Node<'_>, severity: Severity) -> Set {
        let words = self.set_words(label, node, severity);
        let checked = rocprofv3_schema::parse_flags(&words, &self.options.rocprofv3);
        let (settings, found) = checked.into_parts();
        // A set that is no list has had its finding.
        if node.as_list().is_some() {
            for mut finding in found {
                // The runner takes any words, so whatever rocprofv3 says of them is a warning here.
                finding.set_severity(Severity::Warning);
                self.out.extend([finding]);
            }
        }
        let arguments = words.iter().map(ToString::to_string).collect();
        Set { label: label.map(python_text), arguments, settings }
    }

    fn set_words(
        &mut self,
        label: Option<Node<'_>>,
        node: Node<'_>,
        severity: Severity,
    ) -> Vec<Spanned<String>> {
        let what = match label {
            Some(label) => format!("the set `{label}`"),
            None => "a set of `rocprofv3`".to_owned(),
        };
        if !node.is_truthy() {
            let message = format!(
                "{what} is empty, so it runs without the profiler and counts as a baseline"
            );
            self.out
                .report(&rules::EMPTY_SET, node, message)
                .set_help("list its flags, or remove it");
            return Vec::new();
        }
        if let Some(list) = node.as_list() {
            return list.iter().map(|item| self.argument(item, &what, severity)).collect();
        }
        let help = if label.is_some() {
            format!("write `[{node}]`")
        } else {
            "a set is a list within the list: `[[--flag, ...]]`".to_owned()
        };
        node.report_shape(&what, "a list of flags", self.out).set_help(help).set_severity(severity);
        python_text(node).split_whitespace().map(|word| node.spanned(word.to_owned())).collect()
    }

    /// Unlike those of a command, a set's words are not turned into text, so a number crashes.
    fn argument(&mut self, item: Node<'_>, set: &str, severity: Severity) -> Spanned<String> {
        if item.as_str().is_none() {
            item.report_shape(&format!("each word of {set}"), "text", self.out)
                .set_help(format!("quote it: '{item}'"))
                .set_fix(item.quoting())
                .set_severity(severity);
        }
        match item.text() {
            Some(text) => item.spanned(text.to_owned()),
            None => item.spanned(item.to_string()),
        }
    }
}

/// Names each set for its flags. It is unsafe, since upstream then runs them all.
fn labelling(sets: List<'_>) -> Option<Fix> {
    let mut uses: HashMap<String, usize> = HashMap::new();
    let mut labels = Vec::new();
    for set in sets.iter() {
        let stem = label_stem(set);
        let count = uses.entry(stem.clone()).or_default();
        *count += 1;
        labels.push(if *count == 1 { stem } else { format!("{stem}-{count}") });
    }
    let edits = yamldoc::edit::name_items(sets, &labels).ok()?;
    Some(Fix::new(Safety::Unsafe, "name each set for its flags", edits))
}

/// As `kernel-trace-stats`.
fn label_stem(set: Node<'_>) -> String {
    let mut flags = Vec::new();
    for word in set.items().filter_map(Node::as_str) {
        if let Some(flag) = word.strip_prefix("--") {
            flags.extend(flag.split('=').next());
        }
    }
    flags.truncate(MOST_FLAGS);
    let stem = flags.join("-");
    if stem.is_empty() { "set".to_owned() } else { stem }
}
