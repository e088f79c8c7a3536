//! `definitions.yaml` and `test_categories.yaml`.

use diagnostics::{Diagnostics, Source, suggest};
use indexmap::IndexMap;
use yamldoc::{Dialect, Entry, Loader, Node, Value, View};

use super::entry::level_of;
use crate::generate::{OPTION_KEYS, OptionType};
use crate::{Catalog, Category, Files, LevelOptions, rules};

/// The standard anchors, for a group file that is read without its catalog.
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
    files.definitions.clone().unwrap_or_else(|| {
        let is_defined = |name: &str| group.text().contains(&format!("&{name}"));
        let anchors = BUILT_IN.iter().filter(|(name, _)| !is_defined(name));
        let lines: String = anchors
            .map(|(name, levels)| format!("  {name}: &{name} {{level: [{levels}]}}\n"))
            .collect();
        Source::new("<built-in definitions>", format!("built-in definitions:\n{lines}"))
    })
}

/// A catalog without groups. `None` if `definitions.yaml` cannot be parsed, as then no group can.
pub(super) fn read(files: &Files, out: &mut Diagnostics) -> Option<Catalog> {
    let mut catalog = Catalog::default();
    let Some(definitions) = &files.definitions else {
        super::warn_of_built_in_definitions(files, out);
        return Some(catalog);
    };
    let mut read_file = |source: &Source, read: &mut dyn FnMut(Node<'_>, &mut Diagnostics)| {
        let (done, found) = Loader::new(source, Dialect::PyYaml)
            .read(|root, out| Some(()).inspect(|()| read(root, out)))
            .into_parts();
        out.extend(found);
        done
    };
    read_file(definitions, &mut |root, out| {
        let under = |key| root.get(key).into_iter().flat_map(Node::entries);
        catalog.features =
            Some(under("features").map(|feature| feature.name().to_owned()).collect());
        let levels = under("cmd_options").filter(|level| level.name().starts_with("level_"));
        catalog.level_options = levels.map(|level| level_options(level, out)).collect();
    })?;
    if let Some(source) = &files.categories {
        read_file(source, &mut |root, _| {
            catalog.categories = root
                .get("test_categories")
                .into_iter()
                .flat_map(Node::entries)
                .filter_map(category)
                .collect();
        });
    }
    Some(catalog)
}

fn category(entry: Entry<'_>) -> Option<Category> {
    let mut levels: Vec<_> = entry.value().get("test_levels")?.items().map(level_of).collect();
    levels.sort();
    levels.dedup();
    (!levels.is_empty()).then(|| Category { name: entry.name().into(), levels })
}

fn level_options(level: Entry<'_>, out: &mut Diagnostics) -> LevelOptions {
    let known = || OPTION_KEYS.iter().flat_map(|key| key.names().map(move |name| (key, name)));
    let mut values = IndexMap::new();
    for entry in level.value().entries() {
        let Some((key, name)) = known().find(|(_, name)| *name == entry.name()) else {
            // Upstream adds keys from time to time, so only a likely slip is worth a warning.
            if suggest::closest(entry.name(), known().map(|(_, name)| name)).is_some() {
                entry.report_unknown(known().map(|(_, name)| name), "in `cmd_options`", out);
            }
            continue;
        };
        let value = match key.is_list {
            true => entry.value().expect_list(&format!("`{name}`"), out).map(|list| {
                Value::list(list.iter().filter_map(|item| number(item, name, key.kind, out)))
            }),
            false => number(entry.value(), name, key.kind, out),
        };
        values.extend(value.map(|value| (name, value)));
    }
    LevelOptions { name: level.name().to_owned(), values }
}

fn number(node: Node<'_>, key: &str, kind: OptionType, out: &mut Diagnostics) -> Option<Value> {
    if kind == OptionType::Size {
        return size(node).map(Value::Int).or_else(|| {
            out.report(&rules::BAD_MEMORY_SIZE, node, format!("`{node}` in `{key}` is no size"))
                .set_help(
                    "write a whole number of bytes, or a number with K, M or G: `64K`, `1.5G`",
                );
            None
        });
    }
    match node.view() {
        View::Int(_) => Some(node.to_value()),
        View::Float(value) if value.is_finite() => Some(node.to_value()),
        // PyYAML takes `1e3` for text, which C++ then reads as the number.
        View::Str(text) if text.parse().is_ok_and(f64::is_finite) => Some(node.to_value()),
        _ => {
            node.report_shape(&format!("`{key}`"), "a number", out)
                .set_help("it is left out of the header, where upstream would paste it as C++")
                .set_severity(diagnostics::Severity::Warning);
            None
        }
    }
}

fn size(node: Node<'_>) -> Option<i128> {
    let Some(text) = node.as_str().map(str::trim) else { return node.as_int() };
    let units = [('k', 10), ('m', 20), ('g', 30)];
    let scaled = units.into_iter().find_map(|(unit, shift)| {
        Some((text.strip_suffix([unit, unit.to_ascii_uppercase()])?, shift))
    });
    match scaled {
        Some((number, shift)) => number
            .trim()
            .parse()
            .ok()
            .filter(|number: &f64| number.is_finite())
            .map(|number| (number * f64::from(1 << shift)) as i128),
        None => text.parse().ok(),
    }
}
