//! Comparing the catalog with the tests that the C++ sources declare.

mod scan;

use std::collections::{HashMap, HashSet};
use std::io;
use std::path::{Path, PathBuf};

use gfxspec_diagnostics::{Diagnostics, ReadError, Severity, Span, suggest};
use gfxspec_words::all_of;
use walkdir::WalkDir;

use crate::files::UNIT;
use crate::{Catalog, Field, Group, Test, rules};
use scan::{Declaration, Declared, scan};

/// Each new name is compared with each entry that no source declares, to find a rename. After this
/// many comparisons the remaining findings go without that hint.
const MOST_COMPARISONS: usize = 100_000;

/// How strict to be.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct SourceOptions {
    /// Whether a test without an entry is an error, as in upstream's CI.
    pub require_entries: bool,
    /// Whether to warn of entries that no source declares.
    pub report_stale: bool,
}

/// What all groups are compared with.
struct Comparison<'a> {
    /// The first entry of each name, in any group.
    entries: HashMap<&'a str, &'a Test>,
    options: SourceOptions,
    comparisons: usize,
}

/// Checks each group against the sources below `catch_folder`.
pub fn check(
    catalog: &Catalog,
    catch_folder: &Path,
    options: SourceOptions,
) -> Result<Diagnostics, ReadError> {
    ensure_has_sources(catalog, catch_folder)?;
    let mut comparison = Comparison { entries: HashMap::new(), options, comparisons: 0 };
    for test in catalog.tests() {
        comparison.entries.entry(test.name()).or_insert(test);
    }
    let mut out = Diagnostics::new();
    for group in catalog.groups() {
        let folder = folder_of(group, catch_folder);
        if folder.is_dir() {
            let declared = scan(&folder)?;
            comparison.compare(group, &declared, &mut out);
            report_skips_on_quoted_names(group, &declared, &mut out);
        }
    }
    // Of a single group file it cannot be said that it lacks other groups.
    if catalog.is_whole {
        report_folders_without_a_group(catalog, catch_folder, &mut out)?;
    }
    out.sort();
    Ok(out)
}

/// With the wrong folder nothing would be compared, and the check would pass for ever.
fn ensure_has_sources(catalog: &Catalog, catch_folder: &Path) -> Result<(), ReadError> {
    std::fs::read_dir(catch_folder).map_err(|cause| ReadError::new(catch_folder, cause))?;
    let has_a_group = catalog.groups().iter().any(|group| folder_of(group, catch_folder).is_dir());
    if has_a_group || catch_folder.join(UNIT).is_dir() {
        return Ok(());
    }
    let message = "no group's sources are there; name the folder `catch`, which holds `unit/`";
    Err(ReadError::new(catch_folder, io::Error::new(io::ErrorKind::NotFound, message)))
}

/// The tests that a group's sources declare, in their order. Each span is a name.
pub(crate) fn declared_for(group: &Group, catch_folder: &Path) -> Result<Vec<Span>, ReadError> {
    let folder = folder_of(group, catch_folder);
    if !folder.is_dir() {
        return Ok(Vec::new());
    }
    Ok(scan(&folder)?.tests.into_iter().map(|test| test.name).collect())
}

/// A group's sources lie as its file does: under `unit/`, or at the top.
fn folder_of(group: &Group, catch_folder: &Path) -> PathBuf {
    if group.file().contains('/') {
        return catch_folder.join(UNIT).join(group.name());
    }
    catch_folder.join(group.name())
}

fn report_folders_without_a_group(
    catalog: &Catalog,
    catch_folder: &Path,
    out: &mut Diagnostics,
) -> Result<(), ReadError> {
    let with_group: HashSet<PathBuf> =
        catalog.groups().iter().map(|group| folder_of(group, catch_folder)).collect();
    let inside_unit = WalkDir::new(catch_folder.join(UNIT)).min_depth(1).max_depth(1);
    for entry in inside_unit.into_iter().flatten() {
        let folder = entry.path();
        if !folder.is_dir() || with_group.contains(folder) {
            continue;
        }
        let declared = scan(folder)?;
        let Some(first) = declared.tests.first() else { continue };
        let name = entry.file_name().display();
        let message = format!("`{UNIT}/{name}/` has tests, but the catalog has no group `{name}`");
        out.report(&rules::TEST_WITHOUT_ENTRY, &first.name, message)
            .set_help(format!("add `{UNIT}/{name}.yaml`; upstream's own check misses this"));
    }
    Ok(())
}

fn report_skips_on_quoted_names(group: &Group, declared: &Declared, out: &mut Diagnostics) {
    let mut only_quoted: HashMap<&str, &Declaration> = HashMap::new();
    for declaration in &declared.tests {
        only_quoted.entry(declaration.name.text()).or_insert(declaration);
    }
    for bare in declared.tests.iter().filter(|declaration| !declaration.is_quoted) {
        only_quoted.remove(bare.name.text());
    }
    for test in group.tests() {
        let name = test.name();
        let Some(declaration) = only_quoted.get(name) else { continue };
        let mut fields: Vec<Field> = test.skips().map(|(field, _)| field).collect();
        if !test.requires().is_empty() {
            fields.push(Field::Requires);
        }
        if fields.is_empty() {
            continue;
        }
        let message = format!(
            "`{name}` runs in spite of its {}, since no tag reaches a test whose name is in quotes",
            all_of(fields)
        );
        let help = if declaration.is_template {
            format!(
                "declare it as `HIP_TEMPLATE_TEST_CASE({name}, ...)`, the `HIP_TEST_CASE` of templates"
            )
        } else {
            format!("declare it as `HIP_TEST_CASE({name})`")
        };
        out.report(&rules::SKIP_ON_QUOTED_NAME, test.span(), message)
            .add_related(&declaration.name, "declared here")
            .set_help(help);
    }
}

impl Comparison<'_> {
    fn compare(&mut self, group: &Group, declared: &Declared, out: &mut Diagnostics) {
        let listed: HashSet<&str> = group.tests().iter().map(Test::name).collect();
        let in_sources: HashSet<&str> =
            declared.tests.iter().map(|test| test.name.text()).collect();
        let undeclared: Vec<&Test> =
            group.tests().iter().filter(|test| !in_sources.contains(test.name())).collect();
        for declaration in &declared.tests {
            if !listed.contains(declaration.name.text()) {
                self.report_missing(&declaration.name, group, &undeclared, out);
            }
        }
        if !self.options.report_stale || declared.has_pasting {
            return;
        }
        for test in undeclared {
            let message =
                format!("no source of the group `{}` declares `{}`", group.name(), test.name());
            out.report(&rules::STALE_ENTRY, test.span(), message)
                .set_help("remove the entry, or rename it as the test was");
        }
    }

    fn report_missing(
        &mut self,
        declaration: &Span,
        group: &Group,
        undeclared: &[&Test],
        out: &mut Diagnostics,
    ) {
        let name = declaration.text();
        let file = group.file();
        let message = format!("`{name}` has no entry in `{file}`");
        let found = out.report(&rules::TEST_WITHOUT_ENTRY, declaration, message);
        if self.options.require_entries {
            found.set_severity(Severity::Error);
        }
        if let Some(elsewhere) = self.entries.get(name) {
            found
                .add_related(elsewhere.span(), "its entry is in another group")
                .set_help(format!("move the entry to `{file}`"));
        } else if let Some(renamed) = self.former_name(name, undeclared) {
            found.set_help(format!(
                "add `{name}: *level_2`, or rename the entry `{renamed}`, which no source declares"
            ));
        } else {
            found.set_help(format!("add `{name}: *level_2`, or have `perfcat check --fix` add it"));
        }
    }

    fn former_name<'t>(&mut self, name: &str, undeclared: &[&'t Test]) -> Option<&'t str> {
        if self.comparisons >= MOST_COMPARISONS {
            return None;
        }
        self.comparisons += undeclared.len();
        suggest::closest(name, undeclared.iter().map(|test| test.name()))
    }
}

#[cfg(test)]
mod tests {
    use test_support::Folder;

    use super::*;

    #[test]
    fn a_folder_without_the_sources_is_refused() {
        let folder = Folder::with_files("# file: stress.yaml\nstress:\n  A: *level_2\n");
        let catalog = crate::load(folder.path(), &crate::Options::default()).unwrap();
        let refused = check(catalog.model().unwrap(), folder.path(), SourceOptions::default());
        assert!(refused.unwrap_err().to_string().contains("name the folder `catch`"));
    }

    #[test]
    fn every_renamed_test_is_reported_but_only_the_first_are_matched_with_their_entries() {
        let entries: String =
            (0..500).map(|number| format!("  Old_{number}: *level_2\n")).collect();
        let declarations: String =
            (0..500).map(|number| format!("HIP_TEST_CASE(Old_{number}x)\n")).collect();
        let folder = Folder::with_files(&format!("# file: stress.yaml\nstress:\n{entries}"));
        folder.write("stress/all.cc", declarations);
        let catalog = crate::load(folder.path(), &crate::Options::default()).unwrap();

        let found =
            check(catalog.model().unwrap(), folder.path(), SourceOptions::default()).unwrap();
        let with_hint = found.iter().filter(|one| one.help().unwrap().contains("rename"));
        assert_eq!((found.len(), with_hint.count()), (500, MOST_COMPARISONS / 500));
        assert!(found[7].help().unwrap().contains("the entry `Old_7`"));
    }
}
