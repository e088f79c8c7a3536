//! One test's entry.

use std::sync::Arc;

use diagnostics::{Keyword, Severity, Spanned};
use yamldoc::rules::WRONG_SHAPE;
use yamldoc::{Entry, Map, Node, View};

use super::Reader;
use crate::generate::is_identifier;
use crate::model::Home;
use crate::{Field, Level, Origin, Skip, Test, rules};

/// What upstream's generator assumes for an entry without `level`.
const DEFAULT_LEVELS: [i64; 3] = [0, 1, 2];

pub(super) fn level_of(node: Node<'_>) -> Level {
    node.as_int()
        .and_then(|number| number.try_into().ok())
        .map_or_else(|| Level::Other(node.to_value().python_str()), Level::Number)
}

impl Reader<'_> {
    pub(super) fn test(&mut self, entry: Entry<'_>, home: &Arc<Home>) -> Option<Test> {
        let name = entry.key().to_value().python_str();
        let fields = self.fields(entry, &name)?;
        if !is_identifier(&name) {
            self.out
                .report(
                    &rules::BAD_TEST_NAME,
                    entry,
                    format!("`{name}` is no C identifier, so no test can use its macro"),
                )
                .set_help("name a template test once, without its type");
        }
        let mut test = Test {
            name: Spanned::new(name, entry.key().site()),
            home: Arc::clone(home),
            levels: DEFAULT_LEVELS.map(Level::Number).to_vec(),
            has_number_level: false,
            categories: Vec::new(),
            tags: Vec::new(),
            requires: Vec::new(),
            disabled: Skip::default(),
            unsupported: Skip::default(),
            origins: Vec::new(),
        };
        for field in fields.iter().flat_map(|fields| fields.iter()) {
            self.field(field, &mut test);
        }
        if test.origin(Field::Level).is_none() && fields.is_none_or(Map::is_complete) {
            self.out.report(&rules::INCOMPLETE_ENTRY, test.span(), format!("`{}` has no `level`", test.name()))
                .set_help("merge one in, as with `<<: *level_2`; until then the generator assumes levels 0 to 2");
        }
        let shares_level = |category: &&crate::Category| {
            category.levels.iter().any(|level| test.levels.contains(level))
        };
        test.categories = self
            .catalog
            .categories
            .iter()
            .filter(shares_level)
            .map(|category| Arc::clone(&category.name))
            .collect();
        Some(test)
    }

    /// The entry's mapping, where an empty entry has none. `None` if it is something else.
    fn fields<'a>(&mut self, entry: Entry<'a>, name: &str) -> Option<Option<Map<'a>>> {
        let value = entry.value();
        match value.view() {
            View::Map(fields) => return Some(Some(fields)),
            View::Invalid => return None,
            _ if !value.is_truthy() => return Some(None),
            _ => {}
        }
        let help = match value.as_str() {
            _ if name.parse::<Field>().is_ok() => format!("indent `{name}` under its test"),
            Some(anchor) if anchor.starts_with("level_") => format!("write `*{anchor}`"),
            _ => "write `*level_2`, or indent `level:` and other keys below it".to_owned(),
        };
        let message =
            format!("the entry of `{name}` must be a mapping, but is {}", value.describe());
        self.out.report(&WRONG_SHAPE, entry, message).set_help(help);
        None
    }

    fn field(&mut self, entry: Entry<'_>, test: &mut Test) {
        let value = entry.value();
        let Ok(field) = entry.name().parse() else { return self.unknown_field(entry, test.name()) };
        match field {
            Field::Level if value.is_null() => return,
            Field::Level => {
                test.levels = self.levels(value, test.name());
                test.has_number_level = value.as_int().is_some();
            }
            Field::Tags => test.tags = self.tags(value, test.name()),
            Field::Requires => test.requires = self.requires(value, test.name()),
            Field::Disabled => test.disabled = self.skip(field, entry, &test.name),
            Field::Unsupported => test.unsupported = self.skip(field, entry, &test.name),
        }
        let written = if value.is_alias() { value.span() } else { entry.key().span() };
        test.origins.push((field, Origin { written, via: value.via() }));
    }

    fn unknown_field(&mut self, entry: Entry<'_>, test: &str) {
        let found = entry.report_unknown(Field::words(), &format!("in `{test}`"), self.out);
        match entry.name() {
            "reason" => {
                found.set_help("put it inside the skip: `disabled: {targets: [...], reason: ...}`")
            }
            _ if entry.value().get("level").is_some() => {
                found.set_help("if it is a test, indent it as far as the others")
            }
            _ => found.or_help("remove it"),
        };
    }

    fn levels(&mut self, node: Node<'_>, test: &str) -> Vec<Level> {
        let listed: Vec<Node<'_>> = node.as_list().map_or(vec![node], |list| list.iter().collect());
        if listed.is_empty() {
            self.out
                .report(
                    &rules::UNUSUAL_LEVEL,
                    node,
                    format!("`{test}` has an empty `level`, so no run includes it"),
                )
                .set_help("list a level from 0 to 4");
        }
        let is_nested = listed.iter().any(|item| item.text().is_none() && !item.is_invalid());
        if is_nested {
            self.out.report(&rules::UNUSUAL_LEVEL, node, format!("the `level` of `{test}` holds aliases or lists, on which upstream's generator crashes"))
                .set_help("list the numbers themselves; gfxspec reads it as if you had");
        }
        let mut levels = Vec::new();
        for item in listed.into_iter().flat_map(flattened) {
            let level = level_of(item);
            if !matches!(level, Level::Number(0..=4)) && !item.is_invalid() {
                self.out
                    .report(
                        &rules::UNUSUAL_LEVEL,
                        item,
                        format!("`{test}` has the level `{item}`, which no run includes"),
                    )
                    .set_help("levels are the numbers 0 to 4");
            }
            if !(is_nested && levels.contains(&level)) {
                levels.push(level);
            }
        }
        levels
    }

    fn tags(&mut self, node: Node<'_>, test: &str) -> Vec<String> {
        let what = || format!("`tags` of `{test}`");
        match node.view() {
            View::Str(text) => {
                node.report_shape(&what(), "a list", self.out)
                    .set_help(format!("write `[{text}]`; as it is, each character becomes a tag"))
                    .set_severity(Severity::Warning);
                text.chars().map(String::from).collect()
            }
            // Python runs through a mapping's keys.
            View::Map(map) => map.iter().map(|entry| entry.key().to_value().python_str()).collect(),
            View::List(list) => {
                for item in list.iter().filter(|item| item.as_str() == Some("disabled")) {
                    self.out
                        .report(
                            &rules::DISABLED_TAG,
                            item,
                            format!("the tag `disabled` skips `{test}` everywhere"),
                        )
                        .set_help("list the targets under the key `disabled` instead");
                }
                list.iter().map(|item| item.to_value().python_str()).collect()
            }
            _ => {
                node.report_shape(&what(), "a list", self.out);
                Vec::new()
            }
        }
    }

    fn requires(&mut self, node: Node<'_>, test: &str) -> Vec<String> {
        let list = node.expect_list(&format!("`requires` of `{test}`"), self.out);
        let feature = |item: Node<'_>| {
            let name = item.to_value().python_str();
            if let Some(declared) =
                self.catalog.features().filter(|declared| !declared.contains(&name))
            {
                self.out
                    .report(
                        &rules::UNKNOWN_FEATURE,
                        item,
                        format!("`{test}` requires the undeclared feature `{name}`"),
                    )
                    .suggest(&name, declared)
                    .or_help("declare it under `features` in definitions.yaml");
            }
            name
        };
        list.iter().flat_map(|list| list.iter()).map(feature).collect()
    }
}

/// A list, or a mapping with `level`, stands for its levels.
fn flattened(item: Node<'_>) -> Vec<Node<'_>> {
    match (item.as_list(), item.get("level")) {
        (Some(list), _) => list.iter().flat_map(flattened).collect(),
        (_, Some(levels)) => flattened(levels),
        _ => vec![item],
    }
}
