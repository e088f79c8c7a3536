//! Giving an entry to each test that the sources declare and the catalog lacks.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::Path;

use gfxspec_diagnostics::{Edit, ReadError, Source, Span};
use indexmap::IndexMap;
use yamldoc::edit::{self, Fragment};
use yamldoc::{Document, Node, Value};

use super::draft::parse;
use super::{Change, EditError, read};
use crate::read::{own_entries, prelude_for};
use crate::{Catalog, Field, Files, Group, Level, Test, sources};

/// For a catalog without any test. Upstream's checker suggests it too.
const FALLBACK_LEVEL: i64 = 2;

/// The entries that were missing.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Added {
    /// The files that gain some.
    pub changes: Vec<Change>,
    /// The tests.
    pub names: Vec<String>,
}

/// New names, by the position of the entry before which they go.
type Places<'a> = BTreeMap<usize, Vec<&'a str>>;

/// Adds each missing entry to its group, at the level most usual there, beside its neighbours in
/// the source. A test whose entry is in another group is left to be moved.
pub fn add_missing(files: &Files, catch_folder: &Path) -> Result<Added, EditError> {
    std::fs::read_dir(catch_folder).map_err(|cause| ReadError::new(catch_folder, cause))?;
    let before = read(files)?;
    let mut taken: HashSet<String> = before.tests().map(|test| test.name().to_owned()).collect();
    let mut added = Added::default();
    let mut changed_files = files.clone();
    for group in before.groups() {
        let source = files.groups.iter().find(|source| files.name_of(source) == group.file());
        let Some(source) = source else { continue };
        let declared = sources::declared_for(group, catch_folder)?;
        if declared.iter().all(|name| taken.contains(name.text())) {
            continue;
        }
        let prelude = prelude_for(source, files);
        let document = parse(source, &prelude)?;
        let Some(tests) = tests_of(&document, group) else { continue };
        let places = places(tests, &declared, &mut taken);
        let entry = usual_entry(&before, group, &document);
        let text = with_entries(&document, &prelude, group, &places, &entry)?;
        added.names.extend(places.into_values().flatten().map(str::to_owned));
        changed_files.replace(&source.with_text(&text));
        added.changes.push(Change { source: source.clone(), text });
    }
    read(&changed_files)?;
    Ok(added)
}

fn tests_of<'a>(document: &'a Document, group: &Group) -> Option<Node<'a>> {
    let entry = own_entries(document.root()).find(|entry| entry.name() == group.name())?;
    Some(entry.value())
}

/// A test goes after the last one before it in its source that has an entry; failing that, before
/// the first one after it; and failing that, at the end.
fn places<'a>(tests: Node<'_>, declared: &'a [Span], taken: &mut HashSet<String>) -> Places<'a> {
    let written: Vec<_> = tests.as_map().into_iter().flat_map(|map| map.written()).collect();
    let mut positions = HashMap::new();
    for (position, entry) in written.iter().enumerate() {
        positions.insert(entry.name(), position);
    }
    let mut places = Places::new();
    for of_one_file in declared.chunk_by(|one, next| one.source() == next.source()) {
        let first_listed = of_one_file.iter().find_map(|name| positions.get(name.text()));
        let mut place = first_listed.copied().unwrap_or(written.len());
        for name in of_one_file.iter().map(Span::text) {
            if let Some(position) = positions.get(name) {
                place = position + 1;
            } else if taken.insert(name.to_owned()) {
                places.entry(place).or_default().push(name);
            }
        }
    }
    places
}

/// The group's most usual level, and nothing else: as an alias where an anchor says just that.
fn usual_entry(catalog: &Catalog, group: &Group, document: &Document) -> Fragment {
    let mut models: Vec<&Test> = group.tests().iter().collect();
    if models.is_empty() {
        models = catalog.tests().collect();
    }
    let fallback = [Level::Number(FALLBACK_LEVEL)];
    let levels = most_usual(models.iter().map(|test| test.levels())).unwrap_or(&fallback);
    models.retain(|test| test.levels() == levels);
    let words: Vec<String> = levels.iter().map(Level::to_string).collect();

    let mut anchors = Vec::new();
    for definition in document.root().entries().map(|entry| entry.value()) {
        // A group's own anchors may stand below the new entry.
        if definition.site().source() != document.source() {
            find_anchors(definition, &words, &mut anchors);
        }
    }
    let aliases = models.iter().filter_map(|test| test.origin(Field::Level)?.via.as_ref());
    let used = aliases.map(|alias| alias.text().trim_start_matches('*'));
    let favourite = most_usual(used.filter(|name| anchors.iter().any(|anchor| anchor == name)));
    if let Some(anchor) = favourite.or(anchors.first().map(String::as_str)) {
        return Fragment::alias(anchor);
    }
    let mut numbers: Vec<Value> = levels.iter().map(value_of).collect();
    let is_number = numbers.len() == 1 && models.iter().any(|test| test.has_number_level);
    let level = if is_number { numbers.remove(0) } else { Value::List(numbers) };
    Value::map([(Field::Level.name(), level)]).into()
}

fn value_of(level: &Level) -> Value {
    match level {
        Level::Number(number) => (*number).into(),
        Level::Other(text) => text.as_str().into(),
    }
}

/// In a tie, the first.
fn most_usual<T: Eq + std::hash::Hash>(items: impl Iterator<Item = T>) -> Option<T> {
    let mut counts: IndexMap<T, usize> = IndexMap::new();
    for item in items {
        *counts.entry(item).or_default() += 1;
    }
    let (item, _) = counts.into_iter().rev().max_by_key(|(_, count)| *count)?;
    Some(item)
}

/// Collects the anchors of the mappings that have these `levels`, and no other key.
fn find_anchors(node: Node<'_>, levels: &[String], anchors: &mut Vec<String>) {
    if node.is_alias() {
        return;
    }
    if let Some(anchor) = node.anchor()
        && let Some(level) = node.get(Field::Level.name())
        && node.entries().count() == 1
    {
        let mut own: Vec<Node<'_>> = level.items().collect();
        if own.is_empty() {
            own.push(level);
        }
        if own.iter().map(|item| item.text()).eq(levels.iter().map(|word| Some(word.as_str()))) {
            anchors.push(anchor.text().trim_start_matches('&').to_owned());
        }
    }
    for entry in node.as_map().into_iter().flat_map(|map| map.written()) {
        find_anchors(entry.value(), levels, anchors);
    }
}

fn with_entries(
    document: &Document,
    prelude: &Source,
    group: &Group,
    places: &Places<'_>,
    entry: &Fragment,
) -> Result<String, EditError> {
    let source = document.source();
    let Some(tests) = tests_of(document, group) else { return Ok(source.text().to_owned()) };
    if let Some(map) = tests.as_map().filter(|map| map.written().next().is_some()) {
        let mut entries = BTreeMap::new();
        for (&position, names) in places {
            entries.insert(position, names.iter().map(|&name| (name, entry.clone())).collect());
        }
        return applied(source, edit::insert_entries(map, &entries));
    }

    // An empty group gets its names first, and those their entries then.
    let names = places.values().flatten().map(|&name| (name, Value::from(0_i64)));
    let named =
        applied(source, edit::replace(tests, &Value::map(names).into()).map(|one| vec![one]))?;
    let document = parse(&source.with_text(&named), prelude)?;
    let values = tests_of(&document, group).into_iter().flat_map(Node::entries);
    applied(document.source(), values.map(|test| edit::replace(test.value(), entry)).collect())
}

fn applied(
    source: &Source,
    edits: Result<Vec<Edit>, edit::EditError>,
) -> Result<String, EditError> {
    Edit::apply(source.text(), &edits.map_err(EditError::Unsupported)?).map_err(EditError::Overlap)
}
