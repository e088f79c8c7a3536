//! `rocprofv3`: named sets, or listed ones.

use std::collections::HashMap;

use diagnostics::words::{counted, joined};
use diagnostics::{Fix, Safety, Severity, Spanned};
use yamldoc::rules::MISSING_KEY;
use yamldoc::{List, Node, View};

use super::Reader;
use crate::{Set, rules};

const EXAMPLE: &str = "`rocprofv3: {kernel: [--kernel-trace]}`";

/// Names each set for its flags.
fn labelling(sets: List<'_>) -> Option<Fix> {
    const MOST_FLAGS: usize = 3;
    let mut uses: HashMap<String, usize> = HashMap::new();
    let label = |set: Node<'_>| {
        let flags =
            set.items().filter_map(|word| word.as_str()?.strip_prefix("--")?.split('=').next());
        let stem = Some(joined(flags.take(MOST_FLAGS), "-"))
            .filter(|stem| !stem.is_empty())
            .unwrap_or("set".to_owned());
        match *uses.entry(stem.clone()).and_modify(|count| *count += 1).or_insert(1) {
            1 => stem,
            count => format!("{stem}-{count}"),
        }
    };
    let labels: Vec<String> = sets.iter().map(label).collect();
    let edits = yamldoc::edit::name_items(sets, &labels).ok()?;
    Some(Fix::new(Safety::Unsafe, "name each set for its flags", edits))
}

impl Reader<'_, '_> {
    pub(super) fn sets(&mut self) -> Vec<Set> {
        let Some(entry) = self.entry("rocprofv3") else {
            self.out
                .report(
                    &MISSING_KEY,
                    self.own.node(),
                    "this job has profiled modes, but no `rocprofv3`",
                )
                .set_help(format!("add {EXAMPLE}"));
            return Vec::new();
        };
        match entry.value().view() {
            View::Map(named) => named
                .iter()
                .map(|set| self.set(Some(set.key()), set.value(), Severity::Error))
                .collect(),
            View::List(listed) => {
                if listed.len() > 1 && listed.iter().all(|set| set.as_str().is_none()) {
                    let message = format!(
                        "upstream's runner runs only the last of these {}",
                        counted(listed.len(), "listed set")
                    );
                    self.out
                        .report(&rules::LISTED_SETS, entry, message)
                        .set_help(format!(
                            "give each a label, as in {EXAMPLE}; `profjob` runs them all"
                        ))
                        .set_fix(labelling(listed));
                }
                // Upstream never gets to the others, so their faults do not stop it.
                let severity = |index: usize| {
                    if index + 1 == listed.len() { Severity::Error } else { Severity::Warning }
                };
                listed
                    .iter()
                    .enumerate()
                    .map(|(index, set)| self.set(None, set, severity(index)))
                    .collect()
            }
            _ => {
                entry
                    .value()
                    .report_shape("`rocprofv3`", "a mapping of named sets", self.out)
                    .set_help(format!("write {EXAMPLE}"));
                Vec::new()
            }
        }
    }

    fn set(&mut self, label: Option<Node<'_>>, node: Node<'_>, severity: Severity) -> Set {
        let what =
            label.map_or("a set of `rocprofv3`".to_owned(), |label| format!("the set `{label}`"));
        let words: Vec<Spanned<String>> = match node.view() {
            _ if !node.is_truthy() => {
                self.out.report(&rules::EMPTY_SET, node, format!("{what} is empty, so it runs without the profiler and counts as a baseline"))
                    .set_help("list its flags, or remove it");
                Vec::new()
            }
            View::List(list) => {
                list.iter().map(|item| self.argument(item, &what, severity)).collect()
            }
            _ => {
                let help = if label.is_some() {
                    format!("write `[{node}]`")
                } else {
                    "a set is a list within the list: `[[--flag, ...]]`".to_owned()
                };
                node.report_shape(&what, "a list of flags", self.out)
                    .set_help(help)
                    .set_severity(severity);
                node.to_value()
                    .python_str()
                    .split_whitespace()
                    .map(|word| node.spanned(word.to_owned()))
                    .collect()
            }
        };

        // The runner takes any words, so whatever rocprofv3 says of them is a warning here.
        let (settings, mut found) =
            rocprofv3_schema::parse_flags(&words, &self.options.rocprofv3).into_parts();
        found.retain(|finding| {
            node.as_list().is_some() && !finding.set_severity(Severity::Warning).is_error()
        });
        self.out.extend(found);
        Set {
            label: label.map(|label| label.to_value().python_str()),
            arguments: words.iter().map(ToString::to_string).collect(),
            settings,
        }
    }

    fn argument(&mut self, item: Node<'_>, set: &str, severity: Severity) -> Spanned<String> {
        if item.as_str().is_none() {
            item.report_shape(&format!("each word of {set}"), "text", self.out)
                .set_help(format!("quote it: '{item}'"))
                .set_fix(item.quoting())
                .set_severity(severity);
        }
        item.spanned(item.text().map_or_else(|| item.to_string(), str::to_owned))
    }
}
