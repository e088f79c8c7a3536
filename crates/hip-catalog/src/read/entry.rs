//! One test's entry.

use std::sync::Arc;

use gfxspec_diagnostics::{Keyword, Severity, Spanned};
use yamldoc::rules::WRONG_SHAPE;
use yamldoc::{Entry, Map, Node, View};

use super::Reader;
use crate::generate::is_identifier;
use crate::model::GroupFile;
use crate::{Field, Level, Origin, Skip, Test, rules};

/// What upstream's generator assumes for an entry without `level`.
const DEFAULT_LEVELS: [i64; 3] = [0, 1, 2];

pub(super) fn level_of(node: Node<'_>) -> Level {
    if let Some(number) = node.as_int()
        && let Ok(number) = i64::try_from(number)
    {
        return Level::Number(number);
    }
    Level::Other(node.to_value().python_str())
}

impl Reader<'_> {
    pub(super) fn test(&mut self, entry: Entry<'_>, group_file: &Arc<GroupFile>) -> Option<Test> {
        let name = entry.key().to_value().python_str();
        // To upstream an empty entry is one without keys.
        let fields = entry.value().as_map();
        if entry.value().is_invalid() {
            return None;
        }
        if fields.is_none() && entry.value().is_truthy() {
            self.report_no_mapping(entry, &name);
            return None;
        }
        if !is_identifier(&name) {
            let message = format!("`{name}` is no C identifier, so no test can use its macro");
            self.out
                .report(&rules::BAD_TEST_NAME, entry, message)
                .set_help("name a template test once, without its type");
        }
        let mut test = Test {
            name: Spanned::new(name, entry.key().site()),
            group_file: Arc::clone(group_file),
            levels: DEFAULT_LEVELS.map(Level::Number).to_vec(),
            has_number_level: false,
            categories: Vec::new(),
            tags: Vec::new(),
            requires: Vec::new(),
            disabled: Skip::default(),
            unsupported: Skip::default(),
            origins: Vec::new(),
        };
        for field in entry.value().entries() {
            self.field(field, &mut test);
        }
        // A merge that could not be read may have had the level.
        if test.origin(Field::Level).is_none() && fields.is_none_or(Map::is_complete) {
            let message = format!("`{}` has no `level`", test.name());
            let help = "merge one in, as with `<<: *level_2`; until then the generator assumes levels 0 to 2";
            self.out.report(&rules::INCOMPLETE_ENTRY, test.span(), message).set_help(help);
        }
        for category in &self.catalog.categories {
            if category.levels.iter().any(|level| test.levels.contains(level)) {
                test.categories.push(Arc::clone(&category.name));
            }
        }
        Some(test)
    }

    fn report_no_mapping(&mut self, entry: Entry<'_>, name: &str) {
        let value = entry.value();
        let help = if name.parse::<Field>().is_ok() {
            format!("indent `{name}` under its test")
        } else if let Some(anchor) = value.as_str()
            && anchor.starts_with("level_")
        {
            format!("write `*{anchor}`")
        } else {
            "write `*level_2`, or indent `level:` and other keys below it".to_owned()
        };
        let message =
            format!("the entry of `{name}` must be a mapping, but is {}", value.describe());
        self.out.report(&WRONG_SHAPE, entry, message).set_help(help);
    }

    fn field(&mut self, entry: Entry<'_>, test: &mut Test) {
        let value = entry.value();
        let Ok(field) = entry.name().parse() else {
            self.report_unknown_field(entry, test.name());
            return;
        };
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

    fn report_unknown_field(&mut self, entry: Entry<'_>, test: &str) {
        let found = entry.report_unknown(Field::words(), &format!("in `{test}`"), self.out);
        if entry.name() == "reason" {
            found.set_help("put it inside the skip: `disabled: {targets: [...], reason: ...}`");
        } else if entry.value().get("level").is_some() {
            found.set_help("if it is a test, indent it as far as the others");
        } else {
            found.or_help("remove it");
        }
    }

    fn levels(&mut self, node: Node<'_>, test: &str) -> Vec<Level> {
        let listed: Vec<Node<'_>> = match node.as_list() {
            Some(list) => list.iter().collect(),
            None => vec![node],
        };
        if listed.is_empty() {
            let message = format!("`{test}` has an empty `level`, so no run includes it");
            self.out
                .report(&rules::UNUSUAL_LEVEL, node, message)
                .set_help("list a level from 0 to 4");
        }
        let is_nested = listed.iter().any(|item| item.text().is_none() && !item.is_invalid());
        if is_nested {
            let message = format!(
                "the `level` of `{test}` holds aliases or lists, on which upstream's generator crashes"
            );
            self.out
                .report(&rules::UNUSUAL_LEVEL, node, message)
                .set_help("list the numbers themselves; gfxspec reads it as if you had");
        }
        let mut levels = Vec::new();
        for item in listed.into_iter().flat_map(flattened) {
            let level = level_of(item);
            if !matches!(level, Level::Number(0..=4)) && !item.is_invalid() {
                let message = format!("`{test}` has the level `{item}`, which no run includes");
                self.out
                    .report(&rules::UNUSUAL_LEVEL, item, message)
                    .set_help("levels are the numbers 0 to 4");
            }
            // Upstream keeps the repeats of a plain list. Those that flattening makes are dropped.
            if !is_nested || !levels.contains(&level) {
                levels.push(level);
            }
        }
        levels
    }

    fn tags(&mut self, node: Node<'_>, test: &str) -> Vec<String> {
        match node.view() {
            // Python runs through the characters of a text.
            View::Str(text) => {
                node.report_shape(&format!("`tags` of `{test}`"), "a list", self.out)
                    .set_help(format!("write `[{text}]`; as it is, each character becomes a tag"))
                    .set_severity(Severity::Warning);
                text.chars().map(String::from).collect()
            }
            // Python runs through a mapping's keys.
            View::Map(map) => map.iter().map(|entry| entry.key().to_value().python_str()).collect(),
            View::List(list) => {
                for item in list.iter().filter(|item| item.as_str() == Some("disabled")) {
                    let message = format!("the tag `disabled` skips `{test}` everywhere");
                    self.out
                        .report(&rules::DISABLED_TAG, item, message)
                        .set_help("list the targets under the key `disabled` instead");
                }
                list.iter().map(|item| item.to_value().python_str()).collect()
            }
            _ => {
                node.report_shape(&format!("`tags` of `{test}`"), "a list", self.out);
                Vec::new()
            }
        }
    }

    fn requires(&mut self, node: Node<'_>, test: &str) -> Vec<String> {
        let what = format!("`requires` of `{test}`");
        let Some(list) = node.expect_list(&what, self.out) else { return Vec::new() };
        let mut features = Vec::new();
        for item in list.iter() {
            let name = item.to_value().python_str();
            if let Some(declared) = self.catalog.features()
                && !declared.contains(&name)
            {
                let message = format!("`{test}` requires the undeclared feature `{name}`");
                self.out
                    .report(&rules::UNKNOWN_FEATURE, item, message)
                    .suggest(&name, declared)
                    .or_help("declare it under `features` in definitions.yaml");
            }
            features.push(name);
        }
        features
    }
}

/// A list, or a mapping with `level`, stands for its levels.
fn flattened(item: Node<'_>) -> Vec<Node<'_>> {
    if let Some(list) = item.as_list() {
        return list.iter().flat_map(flattened).collect();
    }
    if let Some(levels) = item.get("level") {
        return flattened(levels);
    }
    vec![item]
}
