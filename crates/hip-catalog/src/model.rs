//! A catalog, its groups and its tests.

use std::collections::HashSet;
use std::fmt;
use std::sync::Arc;

use gfxspec_diagnostics::{Span, Spanned, suggest};
use indexmap::IndexMap;
use serde::{Serialize, Serializer};
use yamldoc::Value;

use crate::generator::Tree;
use crate::run_name::entry_names;
use crate::{Generator, SkipTarget, ticket};

/// A catalog, or the part of one that a single group file gives.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Catalog {
    pub(crate) groups: Vec<Group>,
    pub(crate) categories: Vec<Category>,
    pub(crate) features: Option<Vec<String>>,
    pub(crate) level_options: Vec<LevelOptions>,
    #[serde(skip)]
    pub(crate) is_whole: bool,
    #[serde(skip)]
    pub(crate) tree: Tree,
}

/// The tests of one file.
#[derive(Clone, Debug, Serialize)]
pub struct Group {
    #[serde(flatten, serialize_with = "by_value")]
    pub(crate) group_file: Arc<GroupFile>,
    pub(crate) tests: Vec<Test>,
}

/// A group's name and file, which its tests share.
#[derive(Debug, Serialize)]
pub(crate) struct GroupFile {
    pub(crate) name: String,
    pub(crate) file: String,
}

/// One test, after merging. It serializes as one flat row.
#[derive(Clone, Debug)]
pub struct Test {
    pub(crate) name: Spanned<String>,
    pub(crate) group_file: Arc<GroupFile>,
    pub(crate) levels: Vec<Level>,
    /// Whether `level` is a bare number, as it was before skips had a mapping form.
    pub(crate) has_number_level: bool,
    pub(crate) categories: Vec<Arc<str>>,
    pub(crate) tags: Vec<String>,
    pub(crate) requires: Vec<String>,
    pub(crate) disabled: Skip,
    pub(crate) unsupported: Skip,
    pub(crate) origins: Vec<(Field, Origin)>,
}

/// How thorough a run must be to include a test: normally 0, the quickest, to 4.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(untagged)]
#[non_exhaustive]
pub enum Level {
    /// A whole number.
    Number(i64),
    /// Anything else, which upstream pastes into a tag as it is.
    Other(String),
}

/// Where a test is skipped, and why.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Skip {
    pub(crate) targets: Vec<Spanned<SkipTarget>>,
    pub(crate) reason: Option<String>,
    /// Whether it is written as `{targets, reason}`, and not as a flat list.
    #[serde(skip)]
    pub(crate) is_mapping: bool,
    #[serde(skip)]
    pub(crate) has_quoted_reason: bool,
}

gfxspec_diagnostics::keywords! {
    /// A key of a test's entry.
    pub enum Field: "field" {
        /// The levels.
        Level = "level",
        /// Further Catch2 tags.
        Tags = "tags",
        /// The features that the machine must have.
        Requires = "requires",
        /// Temporary skips.
        Disabled = "disabled",
        /// Permanent skips.
        Unsupported = "unsupported",
    }
}

/// Where a field's value comes from.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Origin {
    /// Where it is written.
    pub written: Span,
    /// The alias that brings it into the entry, if it is written elsewhere.
    pub via: Option<Span>,
}

/// A name for some levels, such as `quick`.
#[derive(Clone, Debug, Serialize)]
pub struct Category {
    #[serde(serialize_with = "by_value")]
    pub(crate) name: Arc<str>,
    pub(crate) levels: Vec<Level>,
}

/// The parameters with which tests run at one level.
#[derive(Clone, Debug, Serialize)]
pub struct LevelOptions {
    pub(crate) name: String,
    pub(crate) values: IndexMap<&'static str, Value>,
}

/// A name that no test has. The message suggests the nearest.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the catalog has no test `{name}`{}", self.hint())]
pub struct UnknownTest {
    name: String,
    nearest: Option<String>,
}

impl UnknownTest {
    fn hint(&self) -> String {
        match &self.nearest {
            Some(name) => format!("; did you mean `{name}`?"),
            None => String::new(),
        }
    }
}

impl Catalog {
    /// The groups, in upstream's order.
    pub fn groups(&self) -> &[Group] {
        &self.groups
    }

    /// Every test, in catalog order. A name that is in two groups comes twice.
    pub fn tests(&self) -> impl Iterator<Item = &Test> + Clone {
        self.groups.iter().flat_map(|group| &group.tests)
    }

    /// The entries of a test: one, unless it is in several groups. If there is none, the error
    /// suggests a name.
    ///
    /// `Name - int`, as CTest prints an instance of a template test, stands for `Name`.
    pub fn find(&self, name: &str) -> Result<Vec<&Test>, UnknownTest> {
        self.find_all(&[name])
    }

    /// What [`Catalog::find`] gives for each of `names`, in catalog order and without repeats.
    pub fn find_all(&self, names: &[&str]) -> Result<Vec<&Test>, UnknownTest> {
        let known: HashSet<&str> = self.tests().map(Test::name).collect();
        let mut wanted = HashSet::new();
        for &name in names {
            let Some(entry) = entry_names(name).find(|entry| known.contains(entry)) else {
                let without_type = entry_names(name).last().unwrap_or(name);
                return Err(self.unknown_test(without_type));
            };
            wanted.insert(entry);
        }
        Ok(self.tests().filter(|test| wanted.contains(test.name())).collect())
    }

    fn unknown_test(&self, name: &str) -> UnknownTest {
        let mut names = self.tests().map(Test::name);
        let mut nearest = suggest::closest(name, names.clone());
        if nearest.is_none() {
            // Names are long, and people type a part.
            nearest = names.find(|known| known.contains(name));
        }
        UnknownTest { name: name.to_owned(), nearest: nearest.map(str::to_owned) }
    }

    /// The generator of the tree that the catalog lies in, or else today's.
    pub fn generator(&self) -> Generator {
        self.tree.generator
    }

    /// The categories that have levels, in the order of `test_categories.yaml`.
    pub fn categories(&self) -> &[Category] {
        &self.categories
    }

    /// The features that tests may require. Unknown with the built-in definitions.
    pub fn features(&self) -> Option<&[String]> {
        self.features.as_deref()
    }

    /// The declared feature for which `name` is surely a slip.
    ///
    /// A name that is like none may only be newer than the catalog, and so gives `None` too.
    pub fn feature_meant_by(&self, name: &str) -> Option<&str> {
        let declared = self.features()?;
        if declared.iter().any(|feature| feature == name) {
            return None;
        }
        suggest::surest(name, declared.iter().map(String::as_str))
    }

    /// The entries of `cmd_options`.
    pub fn level_options(&self) -> &[LevelOptions] {
        &self.level_options
    }
}

impl Group {
    /// The group's name, which is also a tag of its tests.
    pub fn name(&self) -> &str {
        &self.group_file.name
    }

    /// Its file, from the catalog's folder, with `/`.
    pub fn file(&self) -> &str {
        &self.group_file.file
    }

    /// Its tests, in file order.
    pub fn tests(&self) -> &[Test] {
        &self.tests
    }
}

impl Test {
    /// The Catch2 name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Where the name is written.
    pub fn span(&self) -> &Span {
        self.name.span()
    }

    /// The name of its group.
    pub fn group(&self) -> &str {
        &self.group_file.name
    }

    /// Its file, from the catalog's folder, with `/`.
    pub fn file(&self) -> &str {
        &self.group_file.file
    }

    /// The levels, as written.
    pub fn levels(&self) -> &[Level] {
        &self.levels
    }

    /// The categories that share a level with it.
    pub fn categories(&self) -> impl Iterator<Item = &str> + Clone {
        self.categories.iter().map(|name| &**name)
    }

    /// The entry's own tags.
    pub fn tags(&self) -> &[String] {
        &self.tags
    }

    /// The features that it needs.
    pub fn requires(&self) -> &[String] {
        &self.requires
    }

    /// Where it is skipped for now.
    pub fn disabled(&self) -> &Skip {
        &self.disabled
    }

    /// Where it is skipped for good.
    pub fn unsupported(&self) -> &Skip {
        &self.unsupported
    }

    /// Both kinds of skip, each with its key, unless it has no targets.
    pub fn skips(&self) -> impl Iterator<Item = (Field, &Skip)> {
        [(Field::Disabled, &self.disabled), (Field::Unsupported, &self.unsupported)]
            .into_iter()
            .filter(|(_, skip)| !skip.targets.is_empty())
    }

    /// The targets of both kinds of skip, those of `disabled` first.
    pub fn skip_targets(&self) -> impl Iterator<Item = &Spanned<SkipTarget>> {
        self.disabled.targets.iter().chain(&self.unsupported.targets)
    }

    /// Where a field comes from, if the entry has it.
    pub fn origin(&self, field: Field) -> Option<&Origin> {
        self.origins.iter().find(|(known, _)| *known == field).map(|(_, origin)| origin)
    }
}

impl Skip {
    /// The targets, as written.
    pub fn targets(&self) -> &[Spanned<SkipTarget>] {
        &self.targets
    }

    pub(crate) fn lists(&self, target: &SkipTarget) -> bool {
        self.targets.iter().any(|listed| listed.value() == target)
    }

    /// The `reason`, or else the comment directly above the key.
    pub fn reason(&self) -> Option<&str> {
        self.reason.as_deref()
    }

    /// The tickets that the reason names, such as `ROCM-1234`.
    pub fn tickets(&self) -> Vec<&str> {
        ticket::find_all(self.reason().unwrap_or_default())
    }
}

impl Category {
    /// The name, which is also a tag.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its levels, sorted.
    pub fn levels(&self) -> &[Level] {
        &self.levels
    }
}

impl LevelOptions {
    /// The key under `cmd_options`, such as `level_2`.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The keys as the file spells them, with sizes in bytes.
    pub fn values(&self) -> impl Iterator<Item = (&'static str, &Value)> {
        self.values.iter().map(|(&key, value)| (key, value))
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(f),
            Self::Other(text) => f.pad(text),
        }
    }
}

impl Serialize for Test {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Row<'a> {
            name: &'a str,
            group: &'a str,
            levels: &'a [Level],
            categories: Vec<&'a str>,
            tags: &'a [String],
            requires: &'a [String],
            disabled: &'a [Spanned<SkipTarget>],
            disabled_reason: Option<&'a str>,
            unsupported: &'a [Spanned<SkipTarget>],
            unsupported_reason: Option<&'a str>,
            file: &'a str,
            line: usize,
        }
        Row {
            name: self.name(),
            group: self.group(),
            levels: &self.levels,
            categories: self.categories().collect(),
            tags: &self.tags,
            requires: &self.requires,
            disabled: &self.disabled.targets,
            disabled_reason: self.disabled.reason(),
            unsupported: &self.unsupported.targets,
            unsupported_reason: self.unsupported.reason(),
            file: self.file(),
            line: self.span().line(),
        }
        .serialize(serializer)
    }
}

/// serde serializes an `Arc` only with its `rc` feature, which would reach every dependent.
fn by_value<T: Serialize + ?Sized, S: Serializer>(
    shared: &Arc<T>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    T::serialize(shared, serializer)
}
