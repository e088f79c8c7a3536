//! What gives a version away. Each function finds the first such thing, for the user to see.

use yamldoc::{Entry, Node, View};

use super::places::Places;
use crate::history::HISTORY;
use crate::table::Keys;
use crate::upstream::{LITE_2024, LITE_2026, MULTI_STEP_SECTIONS};

/// A multi-step section. Many later configs still have them, but null.
pub(super) fn of_legacy<'a>(places: &Places<'a>) -> Option<Node<'a>> {
    for section in &places.sections {
        if MULTI_STEP_SECTIONS.contains(&section.name()) && !section.value().is_null() {
            return Some(section.key());
        }
    }
    None
}

/// A name that only TensileLite has, in the place where it belongs.
pub(super) fn of_lite<'a>(places: &Places<'a>) -> Option<Node<'a>> {
    let markers = &HISTORY.lite_markers;
    let searches = [
        (&places.problem_keys, &markers.problem_type),
        (&places.globals, &markers.globals),
        (&places.parameters, &markers.parameters),
        (&places.joint_parameters, &markers.parameters),
        (&places.sections, &markers.group),
        (&places.finals, &markers.finals),
        (&places.top_level, &markers.top_level),
    ];
    for (entries, names) in searches {
        if let Some(marker) = key_among(entries, names) {
            return Some(marker);
        }
    }
    for node in places.data_types() {
        if let Some(word) = node.as_str()
            && markers.data_types.contains(&word.to_lowercase().as_str())
        {
            return Some(node);
        }
    }
    // A config that only makes library logic has no other sign.
    version_5(places)
}

/// TensileLite then builds its client and stops. Classic Tensile crashes.
pub(super) fn null_problems<'a>(places: &Places<'a>) -> Option<Node<'a>> {
    let entry = places.top_level.iter().find(|entry| entry.name() == "BenchmarkProblems")?;
    if entry.value().is_null() { Some(entry.key()) } else { None }
}

pub(super) fn version_5<'a>(places: &Places<'a>) -> Option<Node<'a>> {
    required_version(places, "5.")
}

fn required_version<'a>(places: &Places<'a>, start: &str) -> Option<Node<'a>> {
    let version = places.root.get("GlobalParameters")?.get("MinimumRequiredVersion")?;
    if version.text()?.starts_with(start) { Some(version) } else { None }
}

/// Something that TensileLite has in 2026, and did not have in 2024.
pub(super) fn of_2026<'a>(places: &Places<'a>) -> Option<Node<'a>> {
    let old = LITE_2024.table;
    let new = LITE_2026.table;
    key_among(&places.top_level, &["Backend"])
        .or_else(|| key_only_in(&places.parameters, &old.parameters, &new.parameters))
        .or_else(|| key_only_in(&places.joint_parameters, &old.parameters, &new.parameters))
        .or_else(|| key_only_in(&places.globals, &old.globals, &new.globals))
        .or_else(|| key_only_in(&places.problem_keys, &old.problem_keys, &new.problem_keys))
        .or_else(|| key_among(&places.finals, &["GateTypeArgs"]))
        .or_else(|| places.data_types().into_iter().find(|&node| is_new_data_type(node)))
        .or_else(|| places.activations().into_iter().find(|&node| is_new_activation(node)))
        .or_else(|| new_value(places))
        .or_else(|| choices_in_groups(places))
        .or_else(|| new_architecture(places.root))
        .or_else(|| name_of_rocm_6_4(places))
}

/// Both editions take such a name. It is taken for 2026, unless the config shows that it is older.
fn name_of_rocm_6_4<'a>(places: &Places<'a>) -> Option<Node<'a>> {
    let dropped_global =
        key_only_in(&places.globals, &LITE_2026.table.globals, &LITE_2024.table.globals);
    if dropped_global.is_some() || required_version(places, "4.").is_some() {
        return None;
    }
    let names = &HISTORY.since_rocm_6_4;
    key_among(&places.globals, names).or_else(|| key_among(&places.problem_keys, names))
}

fn key_among<'a>(entries: &[Entry<'a>], names: &[&str]) -> Option<Node<'a>> {
    let entry = entries.iter().find(|entry| names.contains(&entry.name()))?;
    Some(entry.key())
}

/// A key that is in `has`, and not in `lacks`.
fn key_only_in<'a>(entries: &[Entry<'a>], lacks: &Keys, has: &Keys) -> Option<Node<'a>> {
    let entry = entries.iter().find(|entry| !lacks.has(entry.name()) && has.has(entry.name()))?;
    Some(entry.key())
}

fn is_new_data_type(node: Node<'_>) -> bool {
    let Some(word) = node.as_str() else { return false };
    LITE_2024.table.spelt(word).is_none() && LITE_2026.table.spelt(word).is_some()
}

fn is_new_activation(node: Node<'_>) -> bool {
    let Some(word) = node.as_str() else { return false };
    !LITE_2024.table.has_activation(word) && LITE_2026.table.has_activation(word)
}

fn new_value<'a>(places: &Places<'a>) -> Option<Node<'a>> {
    for entry in &places.parameters {
        for node in entry.value().items() {
            if is_new_value(entry.name(), node) {
                return Some(node);
            }
        }
    }
    for entry in &places.joint_parameters {
        if is_new_value(entry.name(), entry.value()) {
            return Some(entry.value());
        }
    }
    None
}

fn is_new_value(parameter: &str, node: Node<'_>) -> bool {
    let value = node.to_value();
    !LITE_2024.table.parameter_accepts(parameter, &value)
        && LITE_2026.table.parameter_accepts(parameter, &value)
}

fn choices_in_groups<'a>(places: &Places<'a>) -> Option<Node<'a>> {
    for &entry in &places.joint_parameters {
        if LITE_2026.holds_choices(LITE_2026.table, entry) {
            return Some(entry.value());
        }
    }
    None
}

/// Any string that names a GPU which came after 2024.
fn new_architecture(node: Node<'_>) -> Option<Node<'_>> {
    match node.view() {
        View::Str(text) if text.contains("gfx95") || text.contains("gfx125") => Some(node),
        View::List(list) => list.iter().find_map(new_architecture),
        View::Map(map) => map.iter().find_map(|entry| new_architecture(entry.value())),
        _ => None,
    }
}
