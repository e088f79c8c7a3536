//! The single edits from which a change to one entry is made.

use gfxspec_diagnostics::Edit;
use yamldoc::edit::{self, EditError, Fragment};
use yamldoc::{Entry, List, Node, Value};

use super::form::Form;
use crate::read::read_skip;
use crate::{Field, Skip, SkipTarget};

/// The edit to make, if the entry needs one.
pub(super) type Step = Result<Option<Edit>, EditError>;

/// The skip as the entry has it, itself or through a merge.
pub(super) fn skip_of(test: Entry<'_>, field: Field) -> Skip {
    let entry = test.value().as_map().and_then(|fields| fields.entry(field.name()));
    entry.map(read_skip).unwrap_or_default()
}

/// Gives the entry a mapping of its own, in which keys can be set without reaching other tests.
pub(super) fn unshare(test: Entry<'_>, field: Field) -> Step {
    if test.value().as_map().is_none() {
        let mapping = Value::map([(field.name(), Value::List(Vec::new()))]);
        return edit::replace(test.value(), &mapping.into()).map(Some);
    }
    if is_shared(test, field) {
        return edit::wrap_in_merge(test).map(Some);
    }
    Ok(None)
}

/// Whether the entry is another's, or another test has an alias of it, its skip or its targets.
fn is_shared(test: Entry<'_>, field: Field) -> bool {
    if test.value().is_alias() || test.value().has_used_anchor() {
        return true;
    }
    let Some(skip) = own_entry(test, field).map(Entry::value) else { return false };
    skip.has_used_anchor() || skip.get("targets").is_some_and(Node::has_used_anchor)
}

/// Writes the skip out in the entry, with the same meaning.
///
/// A flat list takes its reason from the comment above it, and that comment stays behind at the
/// anchor. `lost_reason` is then set.
pub(super) fn write_out(
    test: Entry<'_>,
    field: Field,
    form: Form,
    lost_reason: &mut Option<String>,
) -> Step {
    let Some(fields) = test.value().as_map() else { return Ok(None) };
    let skip = skip_of(test, field);
    let has_own_list = target_list(test, field).is_some_and(|list| list.node().via().is_none());
    if has_own_list && (skip.is_mapping || !skip.targets.is_empty()) {
        return Ok(None);
    }
    let is_new = skip.targets.is_empty();
    let is_mapping = if form == Form::OnlyFlat {
        !is_new && skip.is_mapping
    } else if fields.node().is_flow() {
        // A flat list has its reason in a comment, which cannot stand inside braces.
        true
    } else if is_new {
        form != Form::Flat
    } else {
        skip.is_mapping
    };
    let mut value = Value::list(skip.targets.iter().map(ToString::to_string));
    if is_mapping {
        let mut entries = vec![("targets", value)];
        if let Some(reason) = skip.reason {
            entries.push(("reason", Value::Str(reason)));
        }
        value = Value::map(entries);
    } else if own_entry(test, field).is_none() {
        *lost_reason = skip.reason;
    }
    edit::set(fields, field.name(), &value.into()).map(Some)
}

/// Adds the first of `wanted` that the skip lacks.
pub(super) fn add_target(test: Entry<'_>, field: Field, wanted: &[SkipTarget]) -> Step {
    let skip = skip_of(test, field);
    let Some(target) = wanted.iter().find(|target| !skip.lists(target)) else { return Ok(None) };
    let Some(list) = target_list(test, field) else { return Ok(None) };
    edit::insert_item(list, list.len(), &Value::from(target.to_string()).into()).map(Some)
}

/// Takes out the first target that is one of `unwanted`.
pub(super) fn remove_target(test: Entry<'_>, field: Field, unwanted: &[SkipTarget]) -> Step {
    let listed = skip_of(test, field).targets;
    let Some(index) = listed.iter().position(|target| unwanted.contains(target)) else {
        return Ok(None);
    };
    let Some(list) = target_list(test, field) else { return Ok(None) };
    edit::remove_item(list, index).map(Some)
}

/// Whether `reason` stands in `text` as whole words: `ROCM-1984` does not say `ROCM-198`.
pub(super) fn says(text: &str, reason: &str) -> bool {
    for (start, _) in text.match_indices(reason) {
        let goes_on_before = text[..start].ends_with(char::is_alphanumeric);
        let goes_on_after = text[start + reason.len()..].starts_with(char::is_alphanumeric);
        if !goes_on_before && !goes_on_after {
            return true;
        }
    }
    reason.is_empty()
}

/// Adds to the reason that the skip has.
pub(super) fn add_reason(test: Entry<'_>, field: Field, form: Form, reason: &str) -> Step {
    let Some(own) = own_entry(test, field) else { return Ok(None) };
    let skip = skip_of(test, field);
    let whole = match &skip.reason {
        Some(known) => format!("{}; {reason}", known.trim_end()),
        None => reason.to_owned(),
    };
    let edit = if let Some(fields) = own.value().as_map() {
        let is_quoted = skip.has_quoted_reason
            || (skip.reason.is_none() && form == Form::Mapping { is_quoted: true });
        let text =
            if is_quoted { Fragment::double_quoted(&whole) } else { Value::from(whole).into() };
        edit::set(fields, "reason", &text)
    } else if !test.value().is_flow() {
        edit::add_comment(own, reason)
    } else if form == Form::OnlyFlat {
        // A comment cannot stand inside braces, so it goes above the test.
        if test.comments_above().iter().any(|comment| says(comment.text(), reason)) {
            return Ok(None);
        }
        edit::add_comment(test, reason)
    } else {
        let mapping = Value::map([("targets", own.value().to_value()), ("reason", whole.into())]);
        edit::replace(own.value(), &mapping.into())
    };
    edit.map(Some)
}

/// Whether the entry would have the same targets without its own key.
pub(super) fn is_needless(test: Entry<'_>, field: Field) -> bool {
    inherited(test, field).map(read_skip).unwrap_or_default().targets
        == skip_of(test, field).targets
}

pub(super) fn remove_comments(test: Entry<'_>, field: Field) -> Step {
    let Some(own) = own_entry(test, field) else { return Ok(None) };
    edit::remove_comments(own).map(Some)
}

pub(super) fn remove_key(test: Entry<'_>, field: Field) -> Step {
    let Some(fields) = test.value().as_map() else { return Ok(None) };
    edit::remove(fields, field.name()).map(Some)
}

/// The field's entry, if the test's own mapping has it.
pub(super) fn own_entry(test: Entry<'_>, field: Field) -> Option<Entry<'_>> {
    test.value().as_map()?.written().rfind(|entry| entry.name() == field.name())
}

fn target_list(test: Entry<'_>, field: Field) -> Option<List<'_>> {
    let skip = own_entry(test, field)?.value();
    skip.get("targets").unwrap_or(skip).as_list()
}

/// The field that the entry's merges would give it.
pub(super) fn inherited(test: Entry<'_>, field: Field) -> Option<Entry<'_>> {
    // Of several `<<` keys the last wins, but of the mappings in one list the first.
    for merge in test.value().as_map()?.written().rev().filter(|entry| entry.is_merge()) {
        for merged in merge.value().items().chain([merge.value()]) {
            if let Some(entry) = merged.as_map().and_then(|map| map.entry(field.name())) {
                return Some(entry);
            }
        }
    }
    None
}
