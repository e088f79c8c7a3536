//! One entry of a section: a parameter's name, and the values that are listed for it.

use std::collections::HashMap;

use gfxspec_diagnostics::Severity;
use gfxspec_diagnostics::suggest::edit_distance;
use gfxspec_words::counted;
use yamldoc::{Entry, List, Node};

use super::{Reader, migrate};
use crate::table::Key;
use crate::{Axis, Parameter, rules};

/// A name is a near miss of a known one up to this many edits.
const NEAR_MISS_EDITS: usize = 2;

impl Reader<'_> {
    /// The axes of those entries that have any value. An empty list is reported as `if_empty`.
    pub(super) fn axes_with_values<'a>(
        &mut self,
        entries: impl Iterator<Item = Entry<'a>>,
        if_empty: Severity,
    ) -> Vec<Axis> {
        let mut axes = Vec::new();
        for entry in entries {
            let Some(axis) = self.axis(entry) else { continue };
            if axis.values().is_empty() {
                self.report_no_values(entry, if_empty);
            } else {
                axes.push(axis);
            }
        }
        axes
    }

    /// `Name: [values]`. An empty list gives an axis without values.
    pub(super) fn axis(&mut self, entry: Entry<'_>) -> Option<Axis> {
        let parameter = self.parameter(entry)?;
        let values = entry.value();
        let list = values.expect_list(&format!("the values of `{parameter}`"), self.out)?;
        if parameter.key().is_some_and(|key| lacks_inner_brackets(key, list)) {
            let count = counted(list.len(), "number");
            let message = format!(
                "`{parameter}: {values}` lists {count} to try, but each value is itself a list"
            );
            self.out
                .report(&rules::INVALID_VALUE, values, message)
                .set_help(format!("write `[{values}]`"));
            return None;
        }
        Some(self.axis_of(parameter, entry, list.iter()))
    }

    /// `Name: value`, inside `Groups`.
    pub(super) fn joint_setting(&mut self, entry: Entry<'_>) -> Option<Axis> {
        let parameter = self.parameter(entry)?;
        if !self.upstream.holds_choices(self.table, entry) {
            return Some(self.axis_of(parameter, entry, [entry.value()]));
        }
        if entry.value().items().next().is_none() {
            self.report_no_values(entry, Severity::Error);
            return None;
        }
        Some(self.axis_of(parameter, entry, entry.value().items()))
    }

    fn report_no_values(&mut self, entry: Entry<'_>, severity: Severity) {
        self.out
            .report(&rules::NO_VALUES, entry, format!("`{}` lists no values", entry.name()))
            .set_help("list a value, or remove the line")
            .set_severity(severity);
    }

    fn axis_of<'a>(
        &mut self,
        parameter: Parameter,
        entry: Entry<'a>,
        nodes: impl IntoIterator<Item = Node<'a>>,
    ) -> Axis {
        let mut values = Vec::new();
        let mut first_listed: HashMap<String, Node<'a>> = HashMap::new();
        for node in nodes {
            let value = node.to_value();
            if let Some(key) = parameter.key() {
                self.check_value(key, node, &value);
            }
            let identity = value.python_identity();
            if let Some(earlier) = first_listed.get(&identity) {
                let message =
                    format!("`{parameter}` lists `{node}` twice, so its candidates come twice");
                self.out
                    .report(&rules::REPEATED_VALUE, node, message)
                    .add_related(earlier, "first listed here")
                    .set_help("remove one");
            } else {
                first_listed.insert(identity, node);
            }
            values.push(node.spanned(value));
        }
        Axis::new(parameter, values, entry.key().span())
    }

    /// The parameter that an entry names. A name that only draws a warning still counts.
    fn parameter(&mut self, entry: Entry<'_>) -> Option<Parameter> {
        let name = entry.name();
        let known = &self.table.parameters;
        if let Some(key) = known.find(name) {
            return Some(Parameter::listed(key));
        }
        let history = self.history_of_parameter(name);
        let is_surely_wrong =
            migrate::is_long_retired(name) || (history.is_none() && self.is_near_miss(name));
        let migration = self.parameter_migration(entry);

        let message = format!("{} has no parameter `{name}`", self.release);
        let found = self.report_unlisted(&rules::UNKNOWN_PARAMETER, entry, message);
        match history {
            Some(history) => found.set_help(history).set_fix(migration),
            None => found.suggest(name, known.names()).or_help("remove it"),
        };
        if is_surely_wrong {
            found.set_severity(Severity::Error);
        }
        if found.is_error() { None } else { Some(Parameter::unlisted(name)) }
    }

    fn is_near_miss(&self, name: &str) -> bool {
        let parameters = &self.table.parameters;
        // New names are often old ones with a suffix, so those are no near misses.
        if parameters.names().any(|known| name.starts_with(known)) {
            return false;
        }
        parameters.names().any(|known| {
            known.len().abs_diff(name.len()) <= NEAR_MISS_EDITS
                && edit_distance(name, known) <= NEAR_MISS_EDITS
        })
    }
}

/// Whether a list of values is really one value, as in `ThreadTile: [4, 4]`.
fn lacks_inner_brackets(key: &Key, list: List<'_>) -> bool {
    let is_one_value =
        key.name == "MatrixInstruction" || key.valid.accepts(&list.node().to_value());
    is_one_value
        && !list.is_empty()
        && list.iter().all(|item| item.as_int().is_some() && !key.valid.accepts(&item.to_value()))
}
