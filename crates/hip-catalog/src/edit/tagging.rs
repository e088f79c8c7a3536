//! Changing the tags of many tests.

use std::str::FromStr;

use yamldoc::{Entry, Value, edit};

use super::steps::{Step, inherited, own_entry};
use super::{Change, EditError, edit_each, read};
use crate::{Field, Files};

/// Those that Catch2 gives a meaning, and that hide no test.
const SPECIAL_TAGS: [&str; 4] = ["!mayfail", "!shouldfail", "!throws", "!nonportable"];

/// A word that can be added to `tags`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tag(String);

/// Text that is no [`Tag`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BadTag {
    /// It would break the generated header, or Catch2's reading of it.
    #[error("a tag is one word, without brackets or quotes, such as multigpu")]
    NoWord,
    /// It would keep the tests from running anywhere.
    #[error("that tag would skip the tests everywhere; use `perfcat disable`")]
    Skips,
    /// Catch2 would refuse to start the whole binary.
    #[error("Catch2 reserves tags that start with neither a letter nor a digit")]
    Reserved,
}

impl FromStr for Tag {
    type Err = BadTag;

    fn from_str(text: &str) -> Result<Self, BadTag> {
        let is_bad = |one: char| !one.is_ascii_graphic() || "[]\"\\".contains(one);
        if text.is_empty() || text.contains(is_bad) {
            return Err(BadTag::NoWord);
        }
        // To Catch2 a tag that starts with a dot hides the test.
        let lower = text.to_ascii_lowercase();
        if lower == "disabled" || lower == "!hide" || text.starts_with('.') {
            return Err(BadTag::Skips);
        }
        let starts_well = text.starts_with(|first: char| first.is_ascii_alphanumeric());
        if !starts_well && !SPECIAL_TAGS.contains(&text) {
            return Err(BadTag::Reserved);
        }
        Ok(Self(text.to_owned()))
    }
}

impl Tag {
    /// The word.
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

/// Adds to the `tags` of each test, and takes from them. Generated tags, such as `quick`, stay.
pub fn retag(
    files: &Files,
    tests: &[&str],
    add: &[Tag],
    remove: &[String],
) -> Result<Vec<Change>, EditError> {
    let before = read(files)?;
    let tests = before.find_all(tests)?;
    edit_each(files, &before, &tests, |draft| {
        draft.retag(|tags| {
            tags.retain(|tag| !remove.contains(tag));
            for Tag(tag) in add {
                if !tags.contains(tag) {
                    tags.push(tag.clone());
                }
            }
        })
    })
}

/// The tags as the entry has them, itself or through a merge.
pub(super) fn tags_of(test: Entry<'_>) -> Vec<String> {
    words(test.value().as_map().and_then(|fields| fields.entry(Field::Tags.name())))
}

pub(super) fn inherited_tags(test: Entry<'_>) -> Vec<String> {
    words(inherited(test, Field::Tags))
}

/// Whoever writes `tags: multigpu` means one tag, though upstream takes each letter for one.
fn words(tags: Option<Entry<'_>>) -> Vec<String> {
    let Some(tags) = tags.map(Entry::value) else { return Vec::new() };
    let mut words: Vec<String> = tags.items().map(|item| item.to_value().python_str()).collect();
    words.extend(tags.entries().map(|entry| entry.key().to_value().python_str()));
    words.extend(tags.as_str().map(str::to_owned));
    words
}

/// One edit towards `wanted`. A list of the entry's own is changed an item at a time, so that its
/// layout and comments stay.
pub(super) fn step(test: Entry<'_>, wanted: &[String]) -> Step {
    let Some(fields) = test.value().as_map() else { return Ok(None) };
    let own = own_entry(test, Field::Tags).map(Entry::value).filter(|tags| !tags.is_alias());
    let Some(list) = own.and_then(|tags| tags.as_list()) else {
        let tags = Value::list(wanted.iter().map(String::as_str));
        return edit::set(fields, Field::Tags.name(), &tags.into()).map(Some);
    };
    let now = tags_of(test);
    if let Some(lacking) = wanted.iter().find(|tag| !now.contains(tag)) {
        return edit::insert_item(list, list.len(), &Value::from(lacking.as_str()).into())
            .map(Some);
    }
    match now.iter().position(|tag| !wanted.contains(tag)) {
        Some(index) => edit::remove_item(list, index).map(Some),
        None => Ok(None),
    }
}
