//! One test's entry while it is being changed. Each step is one edit, after which the file is
//! parsed again, so that no step works on stale places.

use diagnostics::{Edit, Source};
use yamldoc::edit::{self, Fragment};
use yamldoc::{Dialect, Entry, Loader, Map, Node, Value};

use super::EditError;
use crate::read::{own_entries, read_skip};
use crate::{Field, Skip, SkipTarget, Test};

/// How a new skip is written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Form {
    /// A list, with the reason in a comment above it.
    Flat,
    /// `targets` and `reason`.
    Mapping { is_quoted: bool },
}

pub(super) struct Draft {
    source: Source,
    prelude: Source,
    group: String,
    test: String,
    form: Form,
    has_removed_key: bool,
}

type Step = Result<Option<Edit>, edit::EditError>;

impl Draft {
    pub(super) fn new(source: Source, prelude: Source, test: &Test, form: Form) -> Self {
        Self {
            source,
            prelude,
            group: test.group().to_owned(),
            test: test.name().to_owned(),
            form,
            has_removed_key: false,
        }
    }

    pub(super) fn targets(&self, field: Field) -> Result<Vec<SkipTarget>, EditError> {
        Ok(self.skip(field)?.targets.iter().map(|target| target.value().clone()).collect())
    }

    /// An empty `reason` adds none.
    pub(super) fn add(
        &mut self,
        field: Field,
        targets: &[SkipTarget],
        reason: &str,
    ) -> Result<(), EditError> {
        let known = self.skip(field)?.reason;
        let is_new_reason = !known.as_deref().unwrap_or_default().contains(reason);
        let listed = self.targets(field)?;
        if targets.iter().all(|target| listed.contains(target)) && !is_new_reason {
            return Ok(());
        }
        self.take_ownership(field)?;
        for target in targets {
            if !self.targets(field)?.contains(target) {
                let item = Value::from(target.to_string()).into();
                self.step(|test| {
                    target_list(test, field)
                        .map(|list| edit::insert_item(list, list.len(), &item))
                        .transpose()
                })?;
            }
        }
        if is_new_reason { self.add_reason(field, reason) } else { Ok(()) }
    }

    pub(super) fn remove(&mut self, field: Field, targets: &[SkipTarget]) -> Result<(), EditError> {
        let position = |draft: &Self| {
            Ok::<_, EditError>(
                draft.targets(field)?.iter().position(|listed| targets.contains(listed)),
            )
        };
        if position(self)?.is_none() {
            return Ok(());
        }
        self.take_ownership(field)?;
        while let Some(index) = position(self)? {
            if !self.step(|test| {
                target_list(test, field).map(|list| edit::remove_item(list, index)).transpose()
            })? {
                break;
            }
        }
        self.drop_if_needless(field)
    }

    /// The file, with the entry turned back into a bare alias if nothing else is left of it.
    pub(super) fn finish(mut self) -> Result<Source, EditError> {
        if self.has_removed_key {
            self.step(|test| Ok(edit::unwrap_merge(test)))?;
        }
        Ok(self.source)
    }

    /// Sees to it that the entry has the skip written out for itself, with the same meaning.
    fn take_ownership(&mut self, field: Field) -> Result<(), EditError> {
        let key = field.name();
        self.step(|test| {
            let own = own_skip(test, field).map(Entry::value);
            let parts = [Some(test.value()), own, own.and_then(|skip| skip.get("targets"))];
            let is_shared =
                test.value().is_alias() || parts.into_iter().flatten().any(Node::has_used_anchor);
            match test.value().as_map() {
                Some(_) => is_shared.then(|| edit::wrap_in_merge(test)).transpose(),
                None => edit::replace(
                    test.value(),
                    &Value::map([(key, Value::List(Vec::new()))]).into(),
                )
                .map(Some),
            }
        })?;

        let (skip, usual_form) = (self.skip(field)?, self.form);
        let mut lost_comment = None;
        self.step(|test| {
            let Some(fields) = test.value().as_map() else { return Ok(None) };
            let own = own_skip(test, field);
            let is_written_out = own.is_some()
                && target_list(test, field).is_some_and(|list| list.node().via().is_none());
            if is_written_out && (skip.is_mapping || !skip.targets.is_empty()) {
                return Ok(None);
            }
            // A comment cannot stand inside braces.
            let is_mapping = fields.node().is_flow()
                || if skip.targets.is_empty() { usual_form != Form::Flat } else { skip.is_mapping };
            lost_comment = skip.reason.as_deref().filter(|_| own.is_none() && !is_mapping);
            let targets = Value::list(skip.targets.iter().map(ToString::to_string));
            let reason = skip.reason.as_deref().map(|reason| ("reason", reason.into()));
            let value = if is_mapping {
                Value::map([("targets", targets)].into_iter().chain(reason))
            } else {
                targets
            };
            edit::set(fields, key, &value.into()).map(Some)
        })?;
        lost_comment.map_or(Ok(()), |reason| self.add_reason(field, reason))
    }

    fn add_reason(&mut self, field: Field, reason: &str) -> Result<(), EditError> {
        let (skip, form) = (self.skip(field)?, self.form);
        let whole = skip
            .reason
            .as_deref()
            .map_or(reason.to_owned(), |known| format!("{}; {reason}", known.trim_end()));
        let is_quoted = skip.has_quoted_reason
            || (skip.reason.is_none() && form == Form::Mapping { is_quoted: true });
        let text = if is_quoted {
            Fragment::double_quoted(&whole)
        } else {
            Value::from(whole.as_str()).into()
        };
        self.step(|test| {
            let Some(own) = own_skip(test, field) else { return Ok(None) };
            match own.value().as_map() {
                Some(fields) => edit::set(fields, "reason", &text),
                None if test.value().is_flow() => edit::replace(
                    own.value(),
                    &Value::map([
                        ("targets", own.value().to_value()),
                        ("reason", whole.as_str().into()),
                    ])
                    .into(),
                ),
                None => edit::add_comment(own, reason),
            }
            .map(Some)
        })
        .map(drop)
    }

    /// Removes the entry's own key, and its reason, where the entry has those targets without it.
    fn drop_if_needless(&mut self, field: Field) -> Result<(), EditError> {
        let own = self.skip(field)?;
        if self.look(|test| inherited(test, field).targets == own.targets)? {
            self.step(|test| own_skip(test, field).map(edit::remove_comments).transpose())?;
            self.has_removed_key |= self.step(|test| {
                test.value().as_map().map(|fields| edit::remove(fields, field.name())).transpose()
            })?;
        }
        Ok(())
    }

    fn skip(&self, field: Field) -> Result<Skip, EditError> {
        self.look(|test| {
            test.value()
                .as_map()
                .and_then(|fields| fields.entry(field.name()))
                .map(read_skip)
                .unwrap_or_default()
        })
    }

    /// Makes the edit that `plan` gives, if any. Returns whether there was one.
    fn step(&mut self, plan: impl FnOnce(Entry<'_>) -> Step) -> Result<bool, EditError> {
        let unsupported = |error: &dyn std::error::Error| EditError::Unsupported(error.to_string());
        let Some(edit) = self.look(plan)?.map_err(|error| unsupported(&error))? else {
            return Ok(false);
        };
        let text = Edit::apply(self.source.text(), &[edit]).map_err(|error| unsupported(&error))?;
        self.source = Source::new(self.source.path(), text);
        Ok(true)
    }

    fn look<T>(&self, at: impl FnOnce(Entry<'_>) -> T) -> Result<T, EditError> {
        let document = Loader::new(&self.source, Dialect::PyYaml)
            .prelude(&self.prelude)
            .parse()
            .into_result()
            .map_err(EditError::Broken)?;
        let group = own_entries(document.root()).find(|group| group.name() == self.group);
        let test = group.and_then(|group| {
            group.value().entries().find(|test| test.key().to_value().python_str() == self.test)
        });
        test.map(at)
            .ok_or_else(|| crate::UnknownTest { name: self.test.clone(), nearest: None }.into())
    }
}

/// The skip's entry, if the test's own mapping has it.
fn own_skip(test: Entry<'_>, field: Field) -> Option<Entry<'_>> {
    test.value().as_map()?.written().rfind(|entry| entry.name() == field.name())
}

fn target_list(test: Entry<'_>, field: Field) -> Option<yamldoc::List<'_>> {
    let skip = own_skip(test, field)?.value();
    skip.get("targets").unwrap_or(skip).as_list()
}

/// The skip that the entry's merges would give it.
fn inherited(test: Entry<'_>, field: Field) -> Skip {
    let merges = test
        .value()
        .as_map()
        .into_iter()
        .flat_map(Map::written)
        .rev()
        .filter(|entry| entry.is_merge());
    let mut merged = merges.flat_map(|merge| merge.value().items().chain([merge.value()]));
    merged
        .find_map(|source| source.as_map()?.entry(field.name()))
        .map(read_skip)
        .unwrap_or_default()
}
