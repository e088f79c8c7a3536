//! One parameter: its name and its values.

use std::collections::HashMap;

use diagnostics::Severity;
use diagnostics::suggest::edit_distance;
use diagnostics::words::{all_of, shortened};
use yamldoc::{Entry, Node, Value};

use super::Reader;
use crate::table::{HISTORY, Key, Table, Valid};
use crate::{Axis, Dialect, Edition, Parameter, rules};

/// Whether the value of a `Groups` entry is, by the rules of 2026, several values and not one.
pub(crate) fn holds_choices(entry: Entry<'_>) -> bool {
    let Some(list) = entry.value().as_list() else { return false };
    match entry.name() {
        "MatrixInstruction" => list.iter().any(|item| item.as_list().is_some()),
        "SpaceFillingAlgo" | "SFCWGM" => true,
        name => !Key::find(&Table::lite(Edition::Y2026).parameters, name)
            .is_some_and(|key| key.valid.accepts(&entry.value().to_value())),
    }
}

impl Reader<'_> {
    /// `Name: [values]`. An empty list gives an axis without values.
    pub(super) fn axis(&mut self, entry: Entry<'_>) -> Option<Axis> {
        let parameter = self.parameter(entry)?;
        let list = entry.value().expect_list(&format!("the values of `{parameter}`"), self.out)?;
        let is_unnested = parameter.key().is_some_and(|key| {
            let is_one_value =
                key.valid.accepts(&entry.value().to_value()) || key.name == "MatrixInstruction";
            is_one_value
                && !list.is_empty()
                && list
                    .iter()
                    .all(|item| item.as_int().is_some() && !key.valid.accepts(&item.to_value()))
        });
        if is_unnested {
            let (values, count) =
                (entry.value(), diagnostics::words::counted(list.len(), "number"));
            self.out.report(&rules::INVALID_VALUE, values, format!("`{parameter}: {values}` lists {count} to try, but each value is itself a list"))
                .set_help(format!("write `[{values}]`"));
            return None;
        }
        Some(self.axis_of(parameter, entry, list.iter()))
    }

    /// `Name: value`, inside `Groups`.
    pub(super) fn joint_setting(&mut self, entry: Entry<'_>) -> Option<Axis> {
        let parameter = self.parameter(entry)?;
        if !(self.is_2026() && holds_choices(entry)) {
            return Some(self.axis_of(parameter, entry, [entry.value()].into_iter()));
        }
        if entry.value().items().next().is_none() {
            self.report_no_values(entry).set_severity(Severity::Error);
            return None;
        }
        Some(self.axis_of(parameter, entry, entry.value().items()))
    }

    pub(super) fn report_no_values(&mut self, entry: Entry<'_>) -> &mut diagnostics::Diagnostic {
        self.out
            .report(&rules::NO_VALUES, entry, format!("`{}` lists no values", entry.name()))
            .set_help("list a value, or remove the line")
    }

    fn axis_of<'a>(
        &mut self,
        parameter: Parameter,
        entry: Entry<'a>,
        nodes: impl Iterator<Item = Node<'a>>,
    ) -> Axis {
        let (mut values, mut seen) = (Vec::new(), HashMap::new());
        for node in nodes {
            let value = node.to_value();
            if let Some(key) = parameter.key() {
                self.check_value(key, node, &value);
            }
            let first = *seen.entry(value.python_identity()).or_insert(values.len());
            if let Some(earlier) = values.get(first) {
                self.out
                    .report(
                        &rules::REPEATED_VALUE,
                        node,
                        format!("`{parameter}` lists `{node}` twice, so its candidates come twice"),
                    )
                    .add_related(earlier, "first listed here")
                    .set_help("remove one");
            }
            values.push(node.spanned(value));
        }
        Axis::new(parameter, values, entry.key().span())
    }

    fn check_value(&mut self, key: &'static Key, node: Node<'_>, value: &Value) {
        if key.valid.accepts(value) {
            self.check_type(key, node);
            return;
        }
        let (name, is_2026) = (key.name, self.is_2026());
        let message = format!("`{node}` is not a valid `{name}` in {}", self.upstream());
        let help = self.value_remedy(key, value);
        let found = self.report_unlisted(&rules::INVALID_VALUE, node, message).set_help(help);
        if let Some(text) = value.as_str() {
            found.suggest(text, key.valid.words());
        }
        if value.as_str().is_some() && key.valid.words().next().is_none() {
            found.set_severity(Severity::Error);
        } else if is_2026 && name == "MatrixInstruction" {
            // Since 2026 this costs only the candidates that use it.
            found.set_severity(Severity::Warning);
        }
    }

    fn value_remedy(&self, key: &Key, value: &Value) -> String {
        let valid: &Valid = &key.valid;
        if let Some(text) = value.as_str() {
            if text.parse().is_ok_and(|number| valid.accepts(&Value::Int(number))) {
                return format!("remove the quotes: `{text}`");
            } else if text.contains(' ') && text.starts_with(|c: char| c.is_ascii_digit()) {
                return "a comma is missing".to_owned();
            }
        }
        if let Some(successors) = HISTORY.renamed_in_2026.get(key.name).filter(|_| self.is_2026()) {
            return format!("use {}, or its successor {}", valid.describe(), all_of(successors));
        }
        let items = value.as_list().unwrap_or_default();
        let has_instruction_length = items.len() == 9 || (items.len() == 4 && !self.is_lite());
        match (items, valid.tuple_fault(items)) {
            ([m, n, k, blocks, ..], Some((..4, _)))
                if key.name == "MatrixInstruction" && has_instruction_length =>
            {
                format!("there is no instruction of the shape [{m}, {n}, {k}, {blocks}]")
            }
            (_, Some((_, fault))) => fault,
            _ if valid.describe().is_empty() => {
                "no value that YAML can spell is accepted; remove the parameter".to_owned()
            }
            _ => format!("valid values are {}", shortened(&valid.describe(), 160)),
        }
    }

    /// The parameter that an entry names. A name that only draws a warning still counts.
    fn parameter(&mut self, entry: Entry<'_>) -> Option<Parameter> {
        let (name, table) = (entry.name(), self.table);
        if let Some(key) = Key::find(&table.parameters, name) {
            return Some(Parameter::listed(key));
        }
        let history = self.history_of(name);
        let known = || Key::names(&table.parameters);
        // New names are often old ones with a suffix, so those are no near misses.
        let is_near_miss = known()
            .any(|known| known.len().abs_diff(name.len()) <= 2 && edit_distance(name, known) <= 2)
            && !known().any(|known| name.starts_with(known));
        let is_surely_wrong =
            HISTORY.retired_before_2024.contains_key(name) || (is_near_miss && history.is_none());

        let message = format!("{} has no parameter `{name}`", self.upstream());
        let migration = self.parameter_migration(entry);
        let found = self.report_unlisted(&rules::UNKNOWN_PARAMETER, entry, message);
        match history {
            Some(history) => found.set_help(history).set_fix(migration),
            None => found.suggest(name, known()).or_help("remove it"),
        };
        if is_surely_wrong {
            found.set_severity(Severity::Error);
        }
        (!found.is_error()).then(|| Parameter::unlisted(name))
    }

    /// What became of a name that another version has.
    fn history_of(&self, name: &str) -> Option<String> {
        let is_in = |table: &Table| Key::find(&table.parameters, name).is_some();
        let listed = HISTORY
            .retired_before_2024
            .get(name)
            .or(HISTORY.renamed_in_2026.get(name).filter(|_| self.is_2026()));
        let per_tensor = ["A", "B"].map(|tensor| format!("{name}{tensor}"));
        Some(match listed.filter(|_| self.is_lite()) {
            Some(successors) if successors.is_empty() => {
                "it was removed; remove it here too".to_owned()
            }
            Some(successors) => format!("it was replaced by {}", all_of(successors)),
            None if per_tensor
                .iter()
                .all(|split| Key::find(&self.table.parameters, split).is_some()) =>
            {
                format!("it was replaced by {}", all_of(per_tensor))
            }
            None if name == "Groups" && self.dialect != Dialect::Legacy => {
                "`Groups` may stand only under `ForkParameters`".to_owned()
            }
            None if HISTORY.between_editions.contains(&name) => {
                "it existed only for a time between 2024 and 2026".to_owned()
            }
            None if self.is_2026() && is_in(Table::lite(Edition::Y2024)) => {
                "it was removed after 2024; remove it here too".to_owned()
            }
            None if self.is_lite() && is_in(Table::lite(Edition::Y2026)) => {
                "it came with the 2026 edition".to_owned()
            }
            None if name == "Groups" || is_in(Table::of(Dialect::Classic, None)) => {
                match self.dialect {
                    Dialect::Legacy => {
                        "it came later, with the Tensile that has no multi-step sections".to_owned()
                    }
                    _ => "only classic Tensile has it; remove it".to_owned(),
                }
            }
            None => return None,
        })
    }
}
