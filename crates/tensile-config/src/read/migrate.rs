//! What became of the names and values of another version, and the fixes that bring them up to
//! date where that takes no judgement.

use gfxspec_diagnostics::{Diagnostic, Edit, Fix, Safety};
use gfxspec_words::{all_of, joined};
use yamldoc::{Entry, Node, Value, edit};

use super::Reader;
use crate::history::HISTORY;
use crate::upstream::{CLASSIC, LITE_2024, LITE_2026, Upstream};
use crate::{DataType, Options, dialect};

const REMOVED: &str = "it was removed; remove it here too";

/// Whether a parameter went so long ago that no recent commit has it.
pub(super) fn is_long_retired(name: &str) -> bool {
    HISTORY.retired_before_2024.contains_key(name)
}

impl Reader<'_> {
    /// What became of a parameter that the table lacks, if another version has it.
    pub(super) fn history_of_parameter(&self, name: &str) -> Option<String> {
        match self.recorded_successors(name) {
            Some([]) => return Some(REMOVED.to_owned()),
            Some(successors) => return Some(format!("it was replaced by {}", all_of(successors))),
            None => {}
        }
        if let Some(successors) = self.split_by_tensor(name) {
            return Some(format!("it was replaced by {}", all_of(successors)));
        }
        let upstream = self.upstream;
        // Only a user's own table can lack a name that its version has.
        if upstream.table.parameters.has(name) {
            let Upstream { program, release, .. } = upstream;
            return Some(format!("{program} {release} has it; remove it, or use that release"));
        }
        if name == "Groups" && !upstream.has_multi_step_plans {
            return Some("`Groups` may stand only under `ForkParameters`".to_owned());
        }
        if HISTORY.between_editions.contains(&name) {
            return Some("it existed only for a time between 2024 and 2026".to_owned());
        }
        if let Some(older) = self.last_edition_with(name) {
            return Some(format!("it was removed after {}; remove it here too", older.release));
        }
        if upstream.is_at_least(&LITE_2024) && LITE_2026.table.parameters.has(name) {
            return Some("it came with the 2026 edition".to_owned());
        }
        if name != "Groups" && !CLASSIC.table.parameters.has(name) {
            return None;
        }
        if upstream.has_multi_step_plans {
            Some("it came later, with the Tensile that has no multi-step sections".to_owned())
        } else {
            Some("only classic Tensile has it; remove it".to_owned())
        }
    }

    /// The fix for a parameter that this version no longer has.
    pub(super) fn parameter_migration(&self, entry: Entry<'_>) -> Option<Fix> {
        let name = entry.name();
        if let Some([for_a, for_b]) = self.split_by_tensor(name) {
            return one_for_each_tensor(entry, &for_a, &for_b);
        }
        let was_dropped = match HISTORY.retired_before_2024.get(name) {
            Some(successors) => self.upstream.is_at_least(&LITE_2024) && successors.is_empty(),
            None => self.last_edition_with(name).is_some(),
        };
        if !was_dropped {
            return None;
        }
        match self.successors_of_alias(name) {
            Some([successor]) if sets_something(entry) => as_named_mappings(entry, successor),
            _ => removal(entry),
        }
    }

    /// The parameters that took over from one. Some of the old names live on, with fewer values.
    pub(super) fn successors_of_alias(&self, name: &str) -> Option<&'static [&'static str]> {
        if !self.upstream.is_at_least(&LITE_2026) {
            return None;
        }
        Some(HISTORY.renamed_in_2026.get(name)?)
    }

    /// What `data/history.json` says of a parameter. One that simply went has no successors.
    fn recorded_successors(&self, name: &str) -> Option<&'static [&'static str]> {
        if self.upstream.is_at_least(&LITE_2024)
            && let Some(successors) = HISTORY.retired_before_2024.get(name)
        {
            return Some(successors);
        }
        self.successors_of_alias(name)
    }

    /// Upstream often turns `Name` into `NameA` and `NameB`.
    fn split_by_tensor(&self, name: &str) -> Option<[String; 2]> {
        let names = [format!("{name}A"), format!("{name}B")];
        if names.iter().all(|split| self.table.parameters.has(split)) { Some(names) } else { None }
    }

    /// The newest of TensileLite's earlier editions that has the parameter.
    fn last_edition_with(&self, name: &str) -> Option<&'static Upstream> {
        let mut older = self.upstream.predecessor?;
        while !older.table.parameters.has(name) {
            older = older.predecessor?;
        }
        if older.is_at_least(&LITE_2024) { Some(older) } else { None }
    }

    /// The type whose letters now stand for a spelling that only 2024 has.
    pub(super) fn respelt_type(&self, word: &str) -> Option<DataType> {
        if !self.upstream.is_at_least(&LITE_2026) {
            return None;
        }
        let old = LITE_2024.table.spelt(word)?;
        self.table.spelt(old.letters())
    }

    /// The fix for a `MinimumRequiredVersion` from before the major version rose, in 2026.
    pub(super) fn version_migration(&self, node: Node<'_>, asked: [u32; 3]) -> Option<Fix> {
        let own = self.table.version;
        if !self.upstream.is_at_least(&LITE_2026) || asked > own {
            return None;
        }
        node.rewriting(&joined(own, "."))
    }

    /// Takes back the fixes that would break another user of an anchor, or all of them for a
    /// config of classic Tensile, which `--edition` on a mixed folder must not migrate.
    pub(super) fn withdraw_harmful_fixes(&mut self, root: Node<'_>, options: &Options) {
        let is_foreign = options.dialect.is_none()
            && options.pinned().is_some_and(|pinned| dialect::is_foreign(root, pinned));
        self.out.retain(|finding| {
            if is_foreign || self.shared_and_right.contains(finding.span()) {
                finding.set_fix(None);
            }
            true
        });
    }
}

/// Says what became of an unknown key of a problem type, if TensileLite once had it.
pub(super) fn explain_problem_key(upstream: &Upstream, entry: Entry<'_>, found: &mut Diagnostic) {
    if !upstream.is_at_least(&LITE_2024) {
        return;
    }
    let Some(successors) = HISTORY.retired_problem_keys.get(entry.name()) else { return };
    let Some(successor) = successors.first() else {
        found.set_help(REMOVED).set_fix(removal(entry));
        return;
    };
    found.set_help(format!("the key that is read is {}", all_of(successors)));
    let takes_same_values = HISTORY.misnamed_problem_keys.contains(&entry.name());
    found.set_fix(if takes_same_values { entry.key().rewriting(successor) } else { None });
}

/// Removes an entry, and the list item if it holds no other.
pub(super) fn removal(entry: Entry<'_>) -> Option<Fix> {
    let edit = edit::remove_at(own_item(entry)).ok()?;
    Some(Fix::new(Safety::Unsafe, format!("remove `{}`", entry.name()), [edit]))
}

/// The item of a section if it holds this entry alone, and otherwise the entry's key.
fn own_item(entry: Entry<'_>) -> Node<'_> {
    if let Some(item) = entry.key().parent()
        && item.as_map().is_some_and(|map| map.len() == 1)
        && item.parent().is_some_and(|section| section.as_list().is_some())
    {
        return item;
    }
    entry.key()
}

/// Whether any of an entry's values is more than an empty text or the like.
fn sets_something(entry: Entry<'_>) -> bool {
    match entry.value().as_list() {
        Some(values) => values.iter().any(Node::is_truthy),
        None => entry.value().is_truthy(),
    }
}

fn one_for_each_tensor(entry: Entry<'_>, for_a: &str, for_b: &str) -> Option<Fix> {
    let value = entry.value().to_value();
    // With several values, two parameters would also fork into every mixed pair.
    if value.as_list().is_some_and(|values| values.len() != 1) {
        return None;
    }
    let mut edits = entry.key().rewriting(for_a)?.edits().to_vec();
    edits.push(edit::insert_after(own_item(entry), for_b, &value).ok()?);
    Some(Fix::new(Safety::Unsafe, format!("set `{for_a}` and `{for_b}`"), edits))
}

/// `CustomKernelName: [k]` became `CustomKernel: [{name: k}]`.
fn as_named_mappings(entry: Entry<'_>, successor: &str) -> Option<Fix> {
    let values = entry.value();
    if values.is_alias() {
        return None;
    }
    let names = match values.as_list() {
        Some(list) => list.iter().collect(),
        None => vec![values],
    };
    let mut edits = entry.key().rewriting(successor)?.edits().to_vec();
    for name in names {
        let is_shared = name.is_alias() || name.anchor().is_some();
        if name.as_str()?.is_empty() || is_shared {
            return None;
        }
        let mapping = Value::map([("name", name.to_value())]);
        edits.push(Edit::replace(name.span().range(), mapping.to_string()));
    }
    Some(Fix::new(Safety::Unsafe, format!("write it as `{successor}`"), edits))
}
