//! Skipping and re-enabling tests, as a maintainer would edit the files.
//!
//! Only the entries of the tests named change. Nothing is written here: the result is the new text
//! of each file.

mod draft;
mod form;
mod steps;

use std::collections::HashSet;

use diagnostics::{Diagnostics, Source};
use indexmap::IndexSet;

use crate::diff::effective;
use crate::{Catalog, Field, Files, Options, SkipTarget, Test};
use draft::Draft;
use form::Form;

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
    Unsupported(String),
    /// The tree's [`Generator`](crate::Generator) would not read the skip, so the test would run.
    #[error(
        "the generator of this tree (ROCm 7.14 or older) does not read {unread}, so the test would still run; {remedy}"
    )]
    #[non_exhaustive]
    Ignored {
        /// What it passes over.
        unread: String,
        /// What to do instead.
        remedy: String,
    },
}

/// Adds `targets` to the `disabled` of each test, and `reason` to the reason that it has.
pub fn disable(
    files: &Files,
    tests: &[&str],
    targets: &[SkipTarget],
    reason: &str,
) -> Result<Vec<Change>, EditError> {
    let before = read(files)?;
    ensure_skip_is_read(&before, tests, Field::Disabled, targets)?;
    edit_each(files, &before, tests, |draft| {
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
    ensure_skip_is_read(&before, tests, Field::Unsupported, targets)?;
    edit_each(files, &before, tests, |draft| {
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
    let enabled: Vec<SkipTarget> = targets.iter().cloned().flat_map(effective).collect();
    let is_enabled = |target: &SkipTarget| enabled.contains(target);
    edit_each(files, &read(files)?, tests, |draft| {
        for field in [Field::Disabled, Field::Unsupported] {
            let mut coming = Vec::new();
            let mut going = Vec::new();
            for skip in draft.skips(field) {
                let mut covering: Vec<SkipTarget> =
                    skip.targets().iter().map(|target| target.value().clone()).collect();
                covering.retain(|target| effective(target.clone()).iter().any(is_enabled));
                let narrow = covering.iter().cloned().flat_map(effective);
                coming.push(narrow.filter(|target| !is_enabled(target)).collect());
                going.push(covering);
            }
            draft.add(field, &coming, "")?;
            draft.remove(field, &going)?;
        }
        Ok(())
    })
}

fn ensure_skip_is_read(
    catalog: &Catalog,
    names: &[&str],
    field: Field,
    targets: &[SkipTarget],
) -> Result<(), EditError> {
    let generator = catalog.generator();
    let ignored = |unread: String, remedy: String| Err(EditError::Ignored { unread, remedy });
    if !generator.reads_field(field) {
        return ignored(format!("`{field}`"), "disable it without `--unsupported`".to_owned());
    }
    for target in targets {
        if !generator.reads_target(target)
            && let SkipTarget::Arch(_, arch) = target
        {
            return ignored(format!("`{target}`"), format!("disable it on `{arch}`"));
        }
    }
    let names: HashSet<&str> = names.iter().copied().collect();
    for test in catalog.tests().filter(|test| names.contains(test.name())) {
        if !generator.reads_skip(Field::Disabled, test.disabled()) {
            let unread = format!("the `{{targets, reason}}` of `{}`", test.name());
            return ignored(unread, format!("make that a flat list first, at {}", test.span()));
        }
    }
    Ok(())
}

fn edit_each(
    files: &Files,
    before: &Catalog,
    names: &[&str],
    edit: impl Fn(&mut Draft<'_>) -> Result<(), EditError>,
) -> Result<Vec<Change>, EditError> {
    let known: HashSet<&str> = before.tests().map(Test::name).collect();
    if let Some(unknown) = names.iter().find(|name| !known.contains(*name)) {
        before.find(unknown)?;
    }
    let names: HashSet<&str> = names.iter().copied().collect();

    let mut changes = Vec::new();
    let mut changed_files = files.clone();
    for group in before.groups() {
        let tests: IndexSet<&str> =
            group.tests().iter().map(Test::name).filter(|name| names.contains(name)).collect();
        if tests.is_empty() {
            continue;
        }
        let is_its_file = |source: &&Source| files.name_of(source) == group.file();
        let Some(source) = files.groups.iter().find(is_its_file) else { continue };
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
            let why = format!("{}: the edit would also change `{}`", old.span(), old.name());
            return Err(EditError::Unsupported(why));
        }
    }
    Ok(changes)
}

fn read(files: &Files) -> Result<Catalog, EditError> {
    let (catalog, mut found) = crate::parse_files(files, &Options::default()).into_parts();
    found.retain(|finding| crate::stops_generator(finding));
    catalog.filter(|_| found.is_empty()).ok_or(EditError::Broken(found))
}
