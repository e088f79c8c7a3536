//! The header of per-level test parameters and of categories.

use gfxspec_words::joined;
use indexmap::IndexMap;
use serde::Serialize;
use yamldoc::Value;

use super::{BANNER, identifier, literal};
use crate::option_keys::{OPTION_KEYS, OptionKey};
use crate::{Catalog, Level, LevelOptions};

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
    let mut text = format!("{BANNER}#pragma once\n\n");
    for name in ["array", "cstddef", "cstdint", "map", "string", "vector"] {
        text += &format!("#include <{name}>\n");
    }
    let levels = catalog.level_options();
    let fields = fields_for(levels);
    text += "\nnamespace TestParameters {\n\n";
    text += &level_constants(levels);
    text += &level_struct(&fields);
    text += &level_initializer(levels, &fields);
    text += "}  // namespace TestParameters\n\nnamespace TestCategories {\n\n";
    text += &categories(catalog);
    text += "}  // namespace TestCategories\n";
    text
}

/// A field of `LevelParameters`.
struct CppField {
    name: &'static str,
    key: &'static OptionKey,
}

fn fields_for(levels: &[LevelOptions]) -> Vec<CppField> {
    let mut fields: Vec<CppField> =
        OPTION_KEYS.iter().map(|key| CppField { name: key.name, key }).collect();
    // Sources as old as their catalog still read the former names.
    for key in &OPTION_KEYS {
        if let Some(name) = key.former_name
            && levels.iter().any(|level| level.values.contains_key(name))
        {
            fields.push(CppField { name, key });
        }
    }
    fields
}

fn level_constants(levels: &[LevelOptions]) -> String {
    let mut text = String::new();
    for level in levels {
        for key in &OPTION_KEYS {
            for name in key.names() {
                if let Some(value) = level.values.get(name) {
                    text += &constant(key.kind.in_cpp(), &constant_name(level, name), value);
                }
            }
        }
        text.push('\n');
    }
    text
}

fn level_struct(fields: &[CppField]) -> String {
    let mut text = "struct LevelParameters {\n".to_owned();
    for CppField { name, key } in fields {
        let element = key.kind.in_cpp();
        if key.is_list {
            text += &format!("  std::vector<{element}> {name};\n");
        } else {
            text += &format!("  {element} {name} = 0;\n");
        }
    }
    text + "};\n\n"
}

fn level_initializer(levels: &[LevelOptions], fields: &[CppField]) -> String {
    let map = "std::map<std::string, LevelParameters>";
    let mut text = format!("inline {map} initializeLevelParameters() {{\n  {map} levels;\n");
    for level in levels {
        let entry = format!("  levels[{}]", literal(&level.name));
        text += &format!("{entry} = LevelParameters();\n");
        for CppField { name, key } in fields {
            let Some(written) = key.names().find(|name| level.values.contains_key(name)) else {
                continue;
            };
            let constant = constant_name(level, written);
            if key.is_list {
                text += &format!("{entry}.{name}.assign({constant}.begin(), {constant}.end());\n");
            } else {
                text += &format!("{entry}.{name} = {constant};\n");
            }
        }
    }
    text + "  return levels;\n}\n\n"
}

fn constant_name(level: &LevelOptions, key: &str) -> String {
    format!("{}_{key}", identifier(&level.name))
}

fn categories(catalog: &Catalog) -> String {
    let mut constants = String::new();
    let mut assignments = String::new();
    for category in catalog.categories() {
        let mut numbers = Vec::new();
        for level in category.levels() {
            if let Level::Number(number) = level {
                numbers.push(*number);
            }
        }
        let name = format!("{}_levels", identifier(category.name()));
        let key = literal(category.name());
        constants += &constant("int", &name, &Value::list(numbers));
        assignments += &format!("  categories[{key}].assign({name}.begin(), {name}.end());\n");
    }
    let map = "std::map<std::string, std::vector<int>>";
    let opening = format!("inline {map} initializeTestCategories() {{\n  {map} categories;\n");
    format!("{constants}\n{opening}{assignments}  return categories;\n}}\n\n")
}

fn constant(element: &str, name: &str, value: &Value) -> String {
    let Some(items) = value.as_list() else {
        return format!("inline constexpr {element} {name} = {};\n", number(value));
    };
    let length = items.len();
    let numbers = joined(items.iter().map(number), ", ");
    format!("inline constexpr std::array<{element}, {length}> {name} = {{{numbers}}};\n")
}

fn number(value: &Value) -> String {
    match value.python_int() {
        // Without the suffix a literal this large has no type.
        Some(large) if large > i128::from(i64::MAX) => format!("{large}u"),
        _ => value.python_str(),
    }
}
