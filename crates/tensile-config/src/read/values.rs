//! Holding one value to what the table says of its key.

use gfxspec_diagnostics::Severity;
use gfxspec_words::{all_of, joined, shortened};
use yamldoc::{Node, Value};

use super::Reader;
use crate::rules;
use crate::table::{Key, Valid, ValueType, converted};

/// M, N, K and the count of blocks.
const SHAPE_LENGTH: usize = 4;

/// The shape, and five numbers that lay it out over the tile.
const FULL_INSTRUCTION_LENGTH: usize = 9;

impl Reader<'_> {
    /// Checks one value of a kernel parameter.
    pub(super) fn check_value(&mut self, key: &Key, node: Node<'_>, value: &Value) {
        if key.valid.accepts(value) {
            self.check_type(key, node);
            return;
        }
        let is_only_dropped =
            self.upstream.drops_invalid_instructions && key.name == "MatrixInstruction";
        let message = format!("`{node}` is not a valid `{}` in {}", key.name, self.release);
        let help = self.value_remedy(key, value);
        let found = self.report_unlisted(&rules::INVALID_VALUE, node, message).set_help(help);
        if is_only_dropped {
            found.set_severity(Severity::Warning);
        }
        if let Some(text) = value.as_str() {
            found.suggest(text, key.valid.words());
            // Text where numbers belong is wrong at any commit.
            if key.valid.words().next().is_none() {
                found.set_severity(Severity::Error);
            }
        }
    }

    /// Reports a value of another YAML type than `key` wants. False if it did.
    pub(super) fn check_type(&mut self, key: &Key, node: Node<'_>) -> bool {
        if !self.upstream.checks_types || key.types.is_empty() {
            return true;
        }
        let value = node.to_value();
        if key.types.contains(&ValueType::of(&value)) {
            if node.parent().is_some_and(|list| list.anchor().is_some()) {
                self.shared_and_right.insert(node.span());
            }
            return true;
        }
        let wanted = joined(key.types.iter().map(|wanted| wanted.describe()), " or ");
        let message =
            format!("{} wants {wanted} for `{}`, not {}", self.release, key.name, node.describe());
        let found = self.report_unlisted(&rules::MISTYPED_VALUE, node, message);
        if let Some(same_meaning) = converted(&value, &key.types) {
            let new = as_configs_spell(&same_meaning);
            found.set_help(format!("write `{new}`")).set_fix(node.rewriting(&new));
        } else {
            found.set_help(format!("write {wanted}"));
        }
        false
    }

    fn value_remedy(&self, key: &Key, value: &Value) -> String {
        if let Some(text) = value.as_str()
            && let Some(remedy) = remedy_for_text(text, &key.valid)
        {
            return remedy;
        }
        let valid_values = key.valid.describe();
        if let Some(successors) = self.successors_of_alias(&key.name) {
            return format!("use {valid_values}, or its successor {}", all_of(successors));
        }
        let items = value.as_list().unwrap_or_default();
        if let Some(fault) = key.valid.tuple_fault(items) {
            if self.is_instruction(key, items) && fault.fitting < SHAPE_LENGTH {
                let shape = joined(&items[..SHAPE_LENGTH], ", ");
                return format!("there is no instruction of the shape [{shape}]");
            }
            return fault.complaint;
        }
        if valid_values.is_empty() {
            return "no value that YAML can spell is accepted; remove the parameter".to_owned();
        }
        format!("valid values are {}", shortened(&valid_values, 160))
    }

    /// Whether the items are a matrix instruction of a length that this version has.
    fn is_instruction(&self, key: &Key, items: &[Value]) -> bool {
        let is_short = self.upstream.has_short_instructions && items.len() == SHAPE_LENGTH;
        key.name == "MatrixInstruction" && (is_short || items.len() == FULL_INSTRUCTION_LENGTH)
    }
}

/// For the two slips that make text of numbers.
fn remedy_for_text(text: &str, valid: &Valid) -> Option<String> {
    if let Ok(number) = text.parse()
        && valid.accepts(&Value::Int(number))
    {
        return Some(format!("remove the quotes: `{text}`"));
    }
    if text.contains(' ') && text.starts_with(|c: char| c.is_ascii_digit()) {
        return Some("a comma is missing".to_owned());
    }
    None
}

/// Configs spell booleans as Python does.
fn as_configs_spell(value: &Value) -> String {
    match value {
        Value::Bool(_) => value.python_str(),
        _ => value.to_string(),
    }
}
