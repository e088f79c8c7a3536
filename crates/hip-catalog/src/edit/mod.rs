//! Skipping, re-enabling, tagging and adding tests, as a maintainer would edit the files.
//!
//! Only the entries of the tests named change. Nothing is written here: the result is the new text
//! of each file. A test is named as for [`Catalog::find`].

mod adding;
mod draft;
mod effect;
mod form;
mod steps;
mod tagging;

use std::collections::HashSet;

use gfxspec_diagnostics::{Diagnostics, ReadError, Source, Span};
use indexmap::IndexSet;

use crate::{Catalog, Field, Files, Options, Skip, SkipTarget, Test};
use draft::Draft;
use effect::ensure_skip_counts;
use form::Form;

pub use adding::{Added, add_missing};
pub use effect::{Idle, Unread};
pub use gfxspec_diagnostics::EditConflict;
pub use tagging::{BadTag, Tag, retag};
pub use yamldoc::edit::EditError as YamlEditError;

/// The new text of one file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Change {
    /// The file as it was read.
    pub source: Source,
    /// What it should hold.
    pub text: String,
}

/// Why a catalog was left as it is.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum EditError {
    /// No test has that name.
    #[error(transparent)]
    UnknownTest(#[from] crate::UnknownTest),
    /// The catalog has errors, so the effect of an edit cannot be told.
    #[error("{0}")]
    Broken(Diagnostics),
    /// The entry is written in a way that cannot be changed by itself.
    #[error("{0}; edit it by hand")]
    Unsupported(YamlEditError),
    /// The changes to two entries fall on the same text.
    #[error("{0}; edit it by hand")]
    Overlap(EditConflict),
    /// Anchors tie another test to one that was named.
    #[error("{place}: the edit would also change `{test}`; edit it by hand")]
    #[non_exhaustive]
    ReachesAnother {
        /// The other test.
        test: String,
        /// Where it is written.
        place: Span,
    },
    /// The tree's [`Generator`](crate::Generator) would not read the skip, so the test would run.
    #[error(
        "the generator of this tree (ROCm 7.14 or older) does not read {}, so the test would still run; {}",
        .0.name(), .0.remedy()
    )]
    Ignored(Unread),
    /// All entries are written as before `unsupported` came, and no generator shows that it is read.
    #[error(
        "this catalog has number levels, flat lists and no `unsupported`, as before that key came, so its generator may ignore the key and run the test; disable it without `--unsupported`"
    )]
    PredatesUnsupported,
    /// The sources cannot be read.
    #[error(transparent)]
    Unreadable(#[from] ReadError),
    /// The skip would match none of the AMD builds that it seems to be for.
    #[error(transparent)]
    Idle(Idle),
}

/// Adds `targets` to the `disabled` of each test, and `reason` to the reason that it has.
pub fn disable(
    files: &Files,
    tests: &[&str],
    targets: &[SkipTarget],
    reason: &str,
) -> Result<Vec<Change>, EditError> {
    let before = read(files)?;
    let tests = before.find_all(tests)?;
    ensure_skip_counts(&before, &tests, Field::Disabled, targets)?;
    edit_each(files, &before, &tests, |draft| {
        draft.add(Field::Disabled, &draft.for_each_test(targets), reason)
    })
}

/// The same for `unsupported`. Those targets leave `disabled`, as the skip is now permanent.
pub fn mark_unsupported(
    files: &Files,
    tests: &[&str],
    targets: &[SkipTarget],
    reason: &str,
) -> Result<Vec<Change>, EditError> {
    let before = read(files)?;
    let tests = before.find_all(tests)?;
    ensure_skip_counts(&before, &tests, Field::Unsupported, targets)?;
    edit_each(files, &before, &tests, |draft| {
        let targets = draft.for_each_test(targets);
        draft.add(Field::Unsupported, &targets, reason)?;
        draft.remove(Field::Disabled, &targets)
    })
}

/// Takes `targets` out of both kinds of skip of each test.
///
/// Where `windows` covers a platform that is enabled, it gives way to the other one. A test that
/// is skipped on `amd_linux` stays skipped on `amd_wsl`, which runs the same build.
pub fn enable(
    files: &Files,
    tests: &[&str],
    targets: &[SkipTarget],
) -> Result<Vec<Change>, EditError> {
    let enabled: Vec<SkipTarget> = targets.iter().flat_map(SkipTarget::narrowed).collect();
    let before = read(files)?;
    let tests = before.find_all(tests)?;
    edit_each(files, &before, &tests, |draft| {
        for field in [Field::Disabled, Field::Unsupported] {
            let mut coming = Vec::new();
            let mut going = Vec::new();
            for skip in draft.skips(field) {
                let in_the_way = targets_in_the_way(&skip, &enabled);
                coming.push(still_skipped(&in_the_way, &enabled));
                going.push(in_the_way);
            }
            draft.add(field, &coming, "")?;
            draft.remove(field, &going)?;
        }
        Ok(())
    })
}

/// Takes every target out of both kinds of skip of each test.
pub fn enable_everywhere(files: &Files, tests: &[&str]) -> Result<Vec<Change>, EditError> {
    let before = read(files)?;
    let tests = before.find_all(tests)?;
    edit_each(files, &before, &tests, |draft| {
        for field in [Field::Disabled, Field::Unsupported] {
            let mut going = Vec::new();
            for skip in draft.skips(field) {
                going.push(skip.targets().iter().map(|target| target.value().clone()).collect());
            }
            draft.remove(field, &going)?;
        }
        Ok(())
    })
}

/// Adds `target` to the `disabled` of some tests, and takes it out of that of others, as one edit.
pub fn disable_and_lift(
    files: &Files,
    to_disable: &[&str],
    to_lift: &[&str],
    target: &SkipTarget,
    reason: &str,
) -> Result<Vec<Change>, EditError> {
    let targets = std::slice::from_ref(target);
    let mut changes = Vec::new();
    if !to_disable.is_empty() {
        changes = disable(files, to_disable, targets, reason)?;
    }
    let mut disabled = files.clone();
    for change in &changes {
        disabled.replace(&change.source.with_text(&change.text));
    }

    let before = read(&disabled)?;
    let lifted = edit_each(&disabled, &before, &before.find_all(to_lift)?, |draft| {
        draft.remove(Field::Disabled, &draft.for_each_test(targets))
    })?;
    for later in lifted {
        match changes.iter_mut().find(|change| change.source.path() == later.source.path()) {
            Some(earlier) => earlier.text = later.text,
            None => changes.push(later),
        }
    }
    Ok(changes)
}

/// The targets of `skip` that stand for one of `enabled`.
fn targets_in_the_way(skip: &Skip, enabled: &[SkipTarget]) -> Vec<SkipTarget> {
    let mut found = Vec::new();
    for target in skip.targets() {
        if target.narrowed().iter().any(|narrow| enabled.contains(narrow)) {
            found.push(target.value().clone());
        }
    }
    found
}

/// What else those targets stood for.
fn still_skipped(removed: &[SkipTarget], enabled: &[SkipTarget]) -> Vec<SkipTarget> {
    let narrowed = removed.iter().flat_map(SkipTarget::narrowed);
    narrowed.filter(|target| !enabled.contains(target)).collect()
}

fn edit_each(
    files: &Files,
    before: &Catalog,
    tests: &[&Test],
    edit: impl Fn(&mut Draft<'_>) -> Result<(), EditError>,
) -> Result<Vec<Change>, EditError> {
    let names: HashSet<&str> = tests.iter().map(|test| test.name()).collect();

    let mut changes = Vec::new();
    let mut changed_files = files.clone();
    for group in before.groups() {
        let tests: IndexSet<&str> =
            group.tests().iter().map(Test::name).filter(|name| names.contains(name)).collect();
        if tests.is_empty() {
            continue;
        }
        let source = files.groups.iter().find(|source| files.name_of(source) == group.file());
        let Some(source) = source else { continue };
        let prelude = crate::read::prelude_for(source, files);
        let form = Form::usual(before, group.tests());
        let mut draft = Draft::new(source, prelude, group.name(), tests, form)?;
        edit(&mut draft)?;
        let edited = draft.finish()?;
        if edited.text() != source.text() {
            changes.push(Change { source: source.clone(), text: edited.text().to_owned() });
            changed_files.replace(&edited);
        }
    }

    // Anchors can tie entries together in more ways than are foreseen here.
    let after = read(&changed_files)?;
    for (old, new) in before.tests().zip(after.tests()) {
        if !names.contains(old.name()) && !old.all_tags().eq(new.all_tags()) {
            let place = old.span().clone();
            return Err(EditError::ReachesAnother { test: old.name().to_owned(), place });
        }
    }
    Ok(changes)
}

fn read(files: &Files) -> Result<Catalog, EditError> {
    let (catalog, mut found) = crate::parse_files(files, &Options::default()).into_parts();
    found.retain(|finding| crate::stops_generator(finding));
    match catalog {
        Some(catalog) if found.is_empty() => Ok(catalog),
        _ => Err(EditError::Broken(found)),
    }
}
