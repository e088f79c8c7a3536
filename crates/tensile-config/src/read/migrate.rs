//! Bringing names and values of an older Tensile up to date, where that takes no judgement.

use diagnostics::{Edit, Fix, Safety};
use hwtarget::Processor;
use yamldoc::{Entry, Node, Value, edit};

use super::Reader;
use super::gpus::Gpus;
use crate::table::{HISTORY, Key, Table};
use crate::{DataType, Edition, rules};

/// What is known of the 8-bit floats that a config means, when it is held to 2026.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Float8 {
    /// It is written for 2026, or for a GPU with the OCP formats.
    Settled,
    /// It may still mean the formats of gfx942.
    Doubtful,
    /// It is to run on gfx942, and so must mean that GPU's formats.
    Fnuz,
}

impl Float8 {
    /// `is_of_2026` says whether the config can be taken as written for 2026.
    pub(super) fn of(gpus: &Gpus, is_of_2026: impl FnOnce() -> bool) -> Self {
        let Gpus { asked, named, skipped } = gpus;
        let has_fnuz = |processors: &[Processor]| {
            processors.iter().any(|processor| processor.has_fnuz_floats())
        };
        if has_fnuz(skipped) {
            // Upstream's configs for gfx12 and gfx950 say so only by skipping the others.
            let still_runs = |processor: &Processor| {
                let is_meant = if asked.is_empty() {
                    !processor.is_retired()
                } else {
                    asked.contains(processor)
                };
                is_meant && processor.has_fnuz_floats() && !skipped.contains(processor)
            };
            if !Processor::all().any(|processor| still_runs(&processor)) {
                return Self::Settled;
            }
            if asked.iter().any(|processor| skipped.contains(processor)) {
                return Self::Doubtful;
            }
        }
        match asked.as_slice() {
            [_, ..] if !named.is_empty() && has_fnuz(named) != has_fnuz(asked) => Self::Doubtful,
            _ if !named.is_empty() && !has_fnuz(named) => Self::Settled,
            [] if is_of_2026() => Self::Settled,
            [] => Self::Doubtful,
            _ if asked.iter().all(|processor| processor.has_fnuz_floats()) => Self::Fnuz,
            _ if has_fnuz(asked) => Self::Doubtful,
            _ => Self::Settled,
        }
    }
}

impl Reader<'_> {
    /// The type whose letters stand in 2026 for a spelling that only 2024 has.
    pub(super) fn respelt_type(&self, word: &str) -> Option<DataType> {
        let old = Table::lite(Edition::Y2024);
        let letters = old.spelt(word).filter(|_| self.is_2026())?;
        self.table.spelt(letters.letters())
    }

    pub(super) fn warn_of_changed_meaning(&mut self, node: Node<'_>, element: &DataType) {
        let Some(word) = node.as_str().filter(|_| self.float8 != Float8::Settled) else { return };
        let Some(kept) = self.table.spelt(&format!("{element}N")) else { return };
        let message =
            format!("`{word}` was gfx942's 8-bit format in 2024, and is the OCP format in 2026");
        let found = self.out.report(&rules::CHANGED_DATA_TYPE, node, message);
        match self.float8 {
            Float8::Fnuz => {
                found.set_help(format!("write `{kept}`")).set_fix(node.rewriting(kept.letters()))
            }
            _ => found
                .set_help(format!("for gfx942 write `{kept}`; `--arch` and the config's own architecture say which GPU is meant")),
        };
    }

    /// Takes back the fixes that would break another user of an anchor, or all of them for a
    /// config of classic Tensile, which `--edition` on a mixed folder must not migrate.
    pub(super) fn withdraw_fixes(&mut self, is_foreign: bool) {
        self.out.retain(|finding| {
            if is_foreign || self.shared_and_right.contains(finding.span()) {
                finding.set_fix(None);
            }
            true
        });
    }

    /// The fix for a parameter that this version no longer has.
    pub(super) fn parameter_migration(&self, entry: Entry<'_>) -> Option<Fix> {
        let name = entry.name();
        let has = |table: &Table, name: &str| Key::find(&table.parameters, name).is_some();
        let [for_a, for_b] = ["A", "B"].map(|tensor| format!("{name}{tensor}"));
        if has(self.table, &for_a) && has(self.table, &for_b) {
            return one_for_each_tensor(entry, &for_a, &for_b);
        }
        let was_dropped = match HISTORY.retired_before_2024.get(name) {
            Some(successors) => self.is_lite() && successors.is_empty(),
            None => self.is_2026() && has(Table::lite(Edition::Y2024), name),
        };
        match HISTORY.renamed_in_2026.get(name).map(Vec::as_slice) {
            _ if !was_dropped => None,
            Some([successor]) if entry.value().is_truthy() && !is_unset(entry) => {
                as_named_mappings(entry, successor)
            }
            _ => removal(entry),
        }
    }
}

/// Removes an entry, and the list item if it holds no other.
pub(super) fn removal(entry: Entry<'_>) -> Option<Fix> {
    let edit = edit::remove_at(own_item(entry).unwrap_or(entry.key())).ok()?;
    Some(Fix::new(Safety::Unsafe, format!("remove `{}`", entry.name()), [edit]))
}

/// The item of a section that holds this entry alone.
fn own_item(entry: Entry<'_>) -> Option<Node<'_>> {
    let item =
        entry.key().parent().filter(|item| item.as_map().is_some_and(|map| map.len() == 1))?;
    item.parent()?.as_list().map(|_| item)
}

fn is_unset(entry: Entry<'_>) -> bool {
    entry.value().as_list().is_some_and(|values| !values.iter().any(Node::is_truthy))
}

/// With several values, two parameters would also fork into every mixed pair.
fn one_for_each_tensor(entry: Entry<'_>, for_a: &str, for_b: &str) -> Option<Fix> {
    let value = entry.value().to_value();
    if value.as_list().is_some_and(|values| values.len() != 1) {
        return None;
    }
    let renaming = entry.key().rewriting(for_a)?;
    let addition =
        edit::insert_after(own_item(entry).unwrap_or(entry.key()), for_b, &value).ok()?;
    let edits = renaming.edits().iter().cloned().chain([addition]);
    Some(Fix::new(Safety::Unsafe, format!("set `{for_a}` and `{for_b}`"), edits))
}

/// `CustomKernelName: [k]` became `CustomKernel: [{name: k}]`.
fn as_named_mappings(entry: Entry<'_>, successor: &str) -> Option<Fix> {
    let mut edits = entry.key().rewriting(successor)?.edits().to_vec();
    let values = entry.value();
    for name in values.as_list().map_or(vec![values], |list| list.iter().collect()) {
        name.as_str()
            .filter(|text| !text.is_empty() && !name.is_alias() && name.anchor().is_none())?;
        edits.push(Edit::replace(
            name.span().range(),
            Value::map([("name", name.to_value())]).to_string(),
        ));
    }
    (!values.is_alias())
        .then(|| Fix::new(Safety::Unsafe, format!("write it as `{successor}`"), edits))
}
