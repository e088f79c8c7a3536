//! The header of per-level test parameters and of categories.

use diagnostics::words::joined;
use indexmap::IndexMap;
use serde::Serialize;
use yamldoc::Value;

use super::{BANNER, identifier, literal};
use crate::{Catalog, Level, LevelOptions};

/// A key of a level under `cmd_options`.
pub(crate) struct OptionKey {
    pub(crate) name: &'static str,
    pub(crate) former_name: Option<&'static str>,
    pub(crate) kind: OptionType,
    pub(crate) is_list: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum OptionType {
    /// Bytes, perhaps written with K, M or G.
    Size,
    Int,
    Count,
    Real,
}

const fn key(
    name: &'static str,
    former_name: Option<&'static str>,
    kind: OptionType,
    is_list: bool,
) -> OptionKey {
    OptionKey { name, former_name, kind, is_list }
}

/// In the order of the fields of `LevelParameters`.
pub(crate) static OPTION_KEYS: [OptionKey; 9] = [
    key("memory_sizes", None, OptionType::Size, true),
    key("block_sizes", None, OptionType::Int, true),
    key("iterations", None, OptionType::Int, false),
    key("warmups", None, OptionType::Int, false),
    key("cg_iterations", None, OptionType::Int, false),
    key("math_accuracy_iterations", None, OptionType::Count, false),
    key("math_accuracy_max_memory_percentage", None, OptionType::Int, false),
    key("math_max_memory", Some("max_memory"), OptionType::Size, false),
    key("math_reduction_factor", Some("reduction_factor"), OptionType::Real, false),
];

impl OptionKey {
    pub(crate) fn names(&self) -> impl Iterator<Item = &'static str> + use<> {
        std::iter::once(self.name).chain(self.former_name)
    }

    fn element(&self) -> &'static str {
        match self.kind {
            OptionType::Size => "size_t",
            OptionType::Int => "int",
            OptionType::Count => "uint64_t",
            OptionType::Real => "double",
        }
    }
}

/// The values of the [`parameter_header`], to be serialized. Sizes are in bytes.
#[derive(Clone, Debug, Serialize)]
pub struct Parameters<'a> {
    levels: IndexMap<&'a str, &'a IndexMap<&'static str, Value>>,
    categories: IndexMap<&'a str, &'a [Level]>,
}

impl<'a> Parameters<'a> {
    /// Those of a catalog.
    pub fn of(catalog: &'a Catalog) -> Self {
        let levels = catalog.level_options().iter().map(|level| (level.name(), &level.values));
        let categories = catalog.categories().iter().map(|one| (one.name(), one.levels()));
        Self { levels: levels.collect(), categories: categories.collect() }
    }
}

/// The C++17 header with the namespaces `TestParameters` and `TestCategories`.
pub fn parameter_header(catalog: &Catalog) -> String {
    let includes = ["array", "cstddef", "cstdint", "map", "string", "vector"]
        .map(|name| format!("#include <{name}>\n"))
        .concat();
    format!(
        "{BANNER}#pragma once\n\n{includes}\n{}\n{}",
        parameters(catalog.level_options()),
        categories(catalog)
    )
}

fn parameters(levels: &[LevelOptions]) -> String {
    let mut text = "namespace TestParameters {\n\n".to_owned();
    for level in levels {
        for (key, name) in
            OPTION_KEYS.iter().flat_map(|key| key.names().map(move |name| (key, name)))
        {
            if let Some(value) = level.values.get(name) {
                text +=
                    &constant(key.element(), &format!("{}_{name}", identifier(&level.name)), value);
            }
        }
        text.push('\n');
    }

    // Sources as old as their catalog still read the former names.
    let is_used = |name: &&str| levels.iter().any(|level| level.values.contains_key(name));
    let former = OPTION_KEYS.iter().filter_map(|key| Some((key, key.former_name.filter(is_used)?)));
    let fields: Vec<(&OptionKey, &str)> =
        OPTION_KEYS.iter().map(|key| (key, key.name)).chain(former).collect();
    text += "struct LevelParameters {\n";
    for (key, field) in &fields {
        let element = key.element();
        text += &if key.is_list {
            format!("  std::vector<{element}> {field};\n")
        } else {
            format!("  {element} {field} = 0;\n")
        };
    }
    text += "};\n\ninline std::map<std::string, LevelParameters> initializeLevelParameters() {\n";
    text += "  std::map<std::string, LevelParameters> levels;\n";
    for level in levels {
        let entry = format!("  levels[{}]", literal(&level.name));
        text += &format!("{entry} = LevelParameters();\n");
        for (key, field) in &fields {
            let Some(name) = key.names().find(|name| level.values.contains_key(name)) else {
                continue;
            };
            let constant = format!("{}_{name}", identifier(&level.name));
            text += &match key.is_list {
                true => format!("{entry}.{field}.assign({constant}.begin(), {constant}.end());\n"),
                false => format!("{entry}.{field} = {constant};\n"),
            };
        }
    }
    text + "  return levels;\n}\n\n}  // namespace TestParameters\n"
}

fn categories(catalog: &Catalog) -> String {
    let (mut constants, mut entries) = (String::new(), String::new());
    for category in catalog.categories() {
        let name = format!("{}_levels", identifier(category.name()));
        let numbers = category.levels().iter().filter_map(|level| {
            if let Level::Number(number) = level { Some(*number) } else { None }
        });
        constants += &constant("int", &name, &Value::list(numbers));
        entries += &format!(
            "  categories[{}].assign({name}.begin(), {name}.end());\n",
            literal(category.name())
        );
    }
    let map = "std::map<std::string, std::vector<int>>";
    format!(
        "namespace TestCategories {{\n\n{constants}\ninline {map} initializeTestCategories() {{\n  {map} categories;\n{entries}  \
         return categories;\n}}\n\n}}  // namespace TestCategories\n"
    )
}

fn constant(element: &str, name: &str, value: &Value) -> String {
    let number = |value: &Value| match value.python_int() {
        // Without the suffix a literal this large has no type.
        Some(large) if large > i64::MAX.into() => format!("{large}u"),
        _ => value.python_str(),
    };
    match value.as_list() {
        Some(items) => {
            format!(
                "inline constexpr std::array<{element}, {}> {name} = {{{}}};\n",
                items.len(),
                joined(items.iter().map(number), ", ")
            )
        }
        None => format!("inline constexpr {element} {name} = {};\n", number(value)),
    }
}
