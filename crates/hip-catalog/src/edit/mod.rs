//! Skipping and re-enabling tests, as a maintainer would edit the files.
//!
//! Only the entries of the tests named change. Nothing is written here: the result is the new text
//! of each file.

mod draft;

use diagnostics::{Diagnostics, Source};

use crate::diff::effective;
use crate::{Catalog, Field, Files, Options, Origin, SkipTarget, Test};
use draft::{Draft, Form};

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
}

/// Adds `targets` to the `disabled` of each test, and `reason` to the reason that it has.
pub fn disable(
    files: &Files,
    tests: &[&str],
    targets: &[SkipTarget],
    reason: &str,
) -> Result<Vec<Change>, EditError> {
    edit_each(files, tests, |draft| draft.add(Field::Disabled, targets, reason))
}

/// The same for `unsupported`. Those targets leave `disabled`, as the skip is now permanent.
pub fn mark_unsupported(
    files: &Files,
    tests: &[&str],
    targets: &[SkipTarget],
    reason: &str,
) -> Result<Vec<Change>, EditError> {
    edit_each(files, tests, |draft| {
        draft.add(Field::Unsupported, targets, reason)?;
        draft.remove(Field::Disabled, targets)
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
    edit_each(files, tests, |draft| {
        for field in [Field::Disabled, Field::Unsupported] {
            let mut listed = draft.targets(field)?;
            listed.retain(|target| {
                effective(target.clone()).iter().any(|narrow| enabled.contains(narrow))
            });
            let kept: Vec<SkipTarget> = listed
                .iter()
                .cloned()
                .flat_map(effective)
                .filter(|narrow| !enabled.contains(narrow))
                .collect();
            draft.add(field, &kept, "")?;
            draft.remove(field, &listed)?;
        }
        Ok(())
    })
}

fn edit_each(
    files: &Files,
    names: &[&str],
    edit: impl Fn(&mut Draft) -> Result<(), EditError>,
) -> Result<Vec<Change>, EditError> {
    let before = read(files)?;
    let tests: Vec<&Test> =
        names.iter().map(|name| before.find(name)).collect::<Result<Vec<_>, _>>()?.concat();
    let (mut changes, mut changed_files) = (Vec::new(), files.clone());
    for source in &files.groups {
        let mut current = source.clone();
        for test in tests.iter().filter(|test| test.span().source() == source) {
            let mut draft = Draft::new(
                current,
                crate::read::prelude_for(source, files),
                test,
                form(&before, test),
            );
            edit(&mut draft)?;
            current = draft.finish()?;
        }
        if current.text() != source.text() {
            changes.push(Change { source: source.clone(), text: current.text().to_owned() });
            changed_files.replace(&current);
        }
    }

    // Anchors can tie entries together in more ways than are foreseen here.
    let after = read(&changed_files)?;
    let is_touched = |(old, new): &(&Test, &Test)| {
        !names.contains(&old.name()) && !old.all_tags().eq(new.all_tags())
    };
    match before.tests().zip(after.tests()).find(is_touched) {
        Some((other, _)) => Err(EditError::Unsupported(format!(
            "{}: the edit would also change `{}`",
            other.span(),
            other.name()
        ))),
        None => Ok(changes),
    }
}

fn read(files: &Files) -> Result<Catalog, EditError> {
    let (catalog, mut found) = crate::parse_files(files, &Options::default()).into_parts();
    found.retain(|finding| crate::stops_generator(finding));
    catalog.filter(|_| found.is_empty()).ok_or(EditError::Broken(found))
}

/// The form of most skips in the test's file, or else in the catalog.
fn form(catalog: &Catalog, test: &Test) -> Form {
    let of_most = |tests: &mut dyn Iterator<Item = &Test>| {
        let skips: Vec<_> = tests.flat_map(Test::skips).map(|(_, skip)| skip).collect();
        let mappings = skips.iter().filter(|skip| skip.is_mapping).count();
        let quoted = skips.iter().filter(|skip| skip.has_quoted_reason).count();
        (!skips.is_empty()).then_some(if 2 * mappings >= skips.len() {
            Form::Mapping { is_quoted: 2 * quoted > mappings }
        } else {
            Form::Flat
        })
    };
    // A generator from before list levels would not understand the mapping form.
    let has_number_level = |origin: &Origin| {
        let line = origin.written.source().line_range(origin.written.line());
        origin.written.source().text()[origin.written.range().end..line.end]
            .trim_start_matches([':', ' '])
            .starts_with(|c: char| c.is_ascii_digit())
    };
    of_most(&mut catalog.tests().filter(|other| other.file() == test.file()))
        .or_else(|| of_most(&mut catalog.tests()))
        .unwrap_or(if test.origin(Field::Level).is_some_and(has_number_level) {
            Form::Flat
        } else {
            Form::Mapping { is_quoted: false }
        })
}
