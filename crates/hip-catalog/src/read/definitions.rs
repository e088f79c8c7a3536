//! `definitions.yaml` and `test_categories.yaml`.

use gfxspec_diagnostics::{Diagnostics, Severity, Source, suggest};
use indexmap::IndexMap;
use yamldoc::{Dialect, Entry, Loader, Node, Value, View};

use super::entry::level_of;
use crate::files::DEFINITIONS;
use crate::option_keys::{OPTION_KEYS, OptionKey, OptionType};
use crate::{Catalog, Category, Files, LevelOptions, rules};

/// The standard anchors and their levels, for a group file that is read without its catalog.
const BUILT_IN: [(&str, &str); 8] = [
    ("level_0", "0"),
    ("level_1", "1"),
    ("level_2", "2"),
    ("level_3", "3"),
    ("level_4", "4"),
    ("level_default", "0, 1, 2"),
    ("level_stress", "3, 4"),
    ("level_all", "0, 1, 2, 3, 4"),
];

/// What a group file continues: `definitions.yaml`, or those standard anchors that it lacks itself.
pub(crate) fn prelude_for(group: &Source, files: &Files) -> Source {
    if let Some(definitions) = &files.definitions {
        return definitions.clone();
    }
    let mut text = "built-in definitions:\n".to_owned();
    for (name, levels) in BUILT_IN {
        // Defining an anchor twice is an error.
        if !group.text().contains(&format!("&{name}")) {
            text += &format!("  {name}: &{name} {{level: [{levels}]}}\n");
        }
    }
    Source::new("<built-in definitions>", text)
}

/// A catalog without groups. `None` if `definitions.yaml` cannot be parsed, as then no group can.
pub(super) fn read(files: &Files, out: &mut Diagnostics) -> Option<Catalog> {
    let Some(definitions) = &files.definitions else {
        warn_of_built_in_definitions(files, out);
        return Some(Catalog::default());
    };
    let loader = Loader::new(definitions, Dialect::PyYaml);
    let (catalog, found) = loader.read(|root, out| Some(read_definitions(root, out))).into_parts();
    out.extend(found);
    let mut catalog = catalog?;

    if let Some(source) = &files.categories {
        let loader = Loader::new(source, Dialect::PyYaml);
        let (categories, found) = loader.read(|root, _| Some(read_categories(root))).into_parts();
        out.extend(found);
        catalog.categories = categories.unwrap_or_default();
    }
    Some(catalog)
}

fn warn_of_built_in_definitions(files: &Files, out: &mut Diagnostics) {
    let Some(first) = files.groups.first() else { return };
    let message = format!("there is no `{DEFINITIONS}` here, so the built-in levels are assumed");
    out.report(&rules::MISSING_DEFINITIONS, first.start(), message)
        .set_help("use the file within its catalog to get categories and features too");
}

fn read_definitions(root: Node<'_>, out: &mut Diagnostics) -> Catalog {
    let features = entries_under(root, "features").map(|feature| feature.name().to_owned());
    let mut catalog = Catalog { features: Some(features.collect()), ..Catalog::default() };
    for level in entries_under(root, "cmd_options") {
        if level.name().starts_with("level_") {
            catalog.level_options.push(level_options(level, out));
        }
    }
    catalog
}

fn read_categories(root: Node<'_>) -> Vec<Category> {
    let mut categories = Vec::new();
    for entry in entries_under(root, "test_categories") {
        let Some(listed) = entry.value().get("test_levels") else { continue };
        let mut levels: Vec<_> = listed.items().map(level_of).collect();
        levels.sort();
        levels.dedup();
        // Upstream drops a category without levels.
        if !levels.is_empty() {
            categories.push(Category { name: entry.name().into(), levels });
        }
    }
    categories
}

/// The entries of the mapping under `key`. None if there is no such mapping.
fn entries_under<'a>(root: Node<'a>, key: &str) -> impl Iterator<Item = Entry<'a>> + use<'a> {
    root.get(key).into_iter().flat_map(Node::entries)
}

fn level_options(level: Entry<'_>, out: &mut Diagnostics) -> LevelOptions {
    let mut values = IndexMap::new();
    for entry in level.value().entries() {
        let Some((key, name)) = option_key(entry.name()) else {
            // Upstream adds keys from time to time, so only a likely slip is worth a warning.
            let known: Vec<&str> = OPTION_KEYS.iter().flat_map(OptionKey::names).collect();
            if suggest::closest(entry.name(), &known).is_some() {
                entry.report_unknown(known, "in `cmd_options`", out);
            }
            continue;
        };
        if let Some(value) = option_value(entry, key, out) {
            values.insert(name, value);
        }
    }
    LevelOptions { name: level.name().to_owned(), values }
}

/// The key that has this name or once had it, and the table's own copy of the name.
fn option_key(written: &str) -> Option<(&'static OptionKey, &'static str)> {
    for key in &OPTION_KEYS {
        if let Some(name) = key.names().find(|name| *name == written) {
            return Some((key, name));
        }
    }
    None
}

fn option_value(entry: Entry<'_>, key: &OptionKey, out: &mut Diagnostics) -> Option<Value> {
    let name = entry.name();
    if !key.is_list {
        return number(entry.value(), name, key.kind, out);
    }
    let list = entry.value().expect_list(&format!("`{name}`"), out)?;
    let numbers = list.iter().filter_map(|item| number(item, name, key.kind, out));
    Some(Value::list(numbers))
}

fn number(node: Node<'_>, key: &str, kind: OptionType, out: &mut Diagnostics) -> Option<Value> {
    if kind == OptionType::Size {
        let Some(bytes) = size(node) else {
            let help = "write a whole number of bytes, or a number with K, M or G: `64K`, `1.5G`";
            out.report(&rules::BAD_MEMORY_SIZE, node, format!("`{node}` in `{key}` is no size"))
                .set_help(help);
            return None;
        };
        return Some(Value::Int(bytes));
    }
    match node.view() {
        View::Int(_) => Some(node.to_value()),
        View::Float(value) if value.is_finite() => Some(node.to_value()),
        // PyYAML takes `1e3` for text, which C++ then reads as the number.
        View::Str(text) if text.parse().is_ok_and(f64::is_finite) => Some(node.to_value()),
        _ => {
            node.report_shape(&format!("`{key}`"), "a number", out)
                .set_help("it is left out of the header, where upstream would paste it as C++")
                .set_severity(Severity::Warning);
            None
        }
    }
}

/// Bytes. As upstream does, this cuts off the fraction: `0.3K` is 307.
fn size(node: Node<'_>) -> Option<i128> {
    let Some(text) = node.as_str() else { return node.as_int() };
    let text = text.trim();
    let unit: u32 = match text.chars().last()? {
        'k' | 'K' => 1 << 10,
        'm' | 'M' => 1 << 20,
        'g' | 'G' => 1 << 30,
        _ => return text.parse().ok(),
    };
    let number: f64 = text[..text.len() - 1].trim().parse().ok()?;
    if !number.is_finite() {
        return None;
    }
    Some((number * f64::from(unit)) as i128)
}
