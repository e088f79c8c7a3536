//! From the files to the model, with every check along the way.

mod definitions;
mod entry;
mod skip;

use std::collections::HashMap;
use std::sync::Arc;

use gfxspec_diagnostics::{Checked, Diagnostics, Source};
use yamldoc::rules::MISSING_KEY;
use yamldoc::{Dialect, Entry, Loader, Node};

use crate::files::{TOP_LEVEL_GROUPS, UNIT};
use crate::model::GroupFile;
use crate::{Catalog, Files, Group, Options, Test, rules};
pub(crate) use definitions::prelude_for;
pub(crate) use skip::read_skip;

struct Reader<'r> {
    /// The catalog so far, which has its definitions and categories.
    catalog: &'r Catalog,
    options: &'r Options,
    out: &'r mut Diagnostics,
}

pub(crate) fn catalog(files: &Files, options: &Options) -> Checked<Catalog> {
    let mut out = Diagnostics::new();
    let Some(mut catalog) = definitions::read(files, &mut out) else {
        return Checked::new(None, out);
    };
    catalog.is_whole = files.is_whole();
    catalog.tree = files.tree;
    for source in &files.groups {
        if is_hidden_by_bom(source, files) {
            let message = format!(
                "upstream skips all of `{}`, since its byte order mark becomes part of the first key",
                files.name_of(source)
            );
            out.report(&rules::UNREAD_FILE, source.start(), message)
                .set_help("save it as UTF-8 without BOM");
            continue;
        }
        // Upstream parses the definitions and the group as one text, so that anchors cross.
        let prelude = prelude_for(source, files);
        let loader = Loader::new(source, Dialect::PyYaml)
            .prelude(&prelude)
            .only_anchors(!options.check_portability)
            .check_portability(options.check_portability);
        let (group, found) = loader
            .read(|root, out| Reader { catalog: &catalog, options, out }.group(root, files))
            .into_parts();
        catalog.groups.extend(group);
        out.extend(found);
    }
    warn_of_tests_in_two_groups(&catalog, &mut out);
    warn_of_unread_files(files, &mut out);
    Checked::new(Some(catalog), out)
}

fn warn_of_unread_files(files: &Files, out: &mut Diagnostics) {
    let mut unread: Vec<&Source> = files.unread.iter().collect();
    // A file that was asked for by itself is read here whatever its name, but not by upstream.
    for source in &files.groups {
        let is_misnamed = source.path().extension().is_some_and(|extension| extension != "yaml");
        if is_misnamed && files.definitions.is_some() {
            unread.push(source);
        }
    }
    for source in unread {
        let name = files.name_of(source);
        let help = if name.ends_with(".yaml") {
            let groups = TOP_LEVEL_GROUPS.join(", ");
            format!("move it into `{UNIT}/`; the only groups read here are {groups}")
        } else {
            "rename it to end in `.yaml`".to_owned()
        };
        let message = format!("`{name}` is never read, so its tests get no tags");
        out.report(&rules::UNREAD_FILE, source.start(), message).set_help(help);
    }
}

/// Joined to the definitions, the mark is in the middle of the text, where PyYAML keeps it. The
/// group's key is then not the file's name. Before anything else the mark is a syntax error.
fn is_hidden_by_bom(source: &Source, files: &Files) -> bool {
    let stem = source.path().file_stem().unwrap_or_default().to_string_lossy();
    source.has_bom()
        && source.is_lossless()
        && source.text().starts_with(&*stem)
        && files.name_of(source).starts_with(&format!("{UNIT}/"))
}

/// The top-level entries that are written in the group file, and not in its prelude.
pub(crate) fn own_entries(root: Node<'_>) -> impl Iterator<Item = Entry<'_>> + Clone {
    root.entries().filter(move |entry| entry.key().site().source() == root.document().source())
}

impl Reader<'_> {
    fn group(&mut self, root: Node<'_>, files: &Files) -> Option<Group> {
        let entry = self.group_entry(root, files)?;
        let name = entry.name();
        for stray in own_entries(root) {
            if stray.name() == name || stray.value().defines_anchor() {
                continue;
            }
            let message =
                format!("`{}` stands outside the group `{name}`, and is ignored", stray.name());
            self.out
                .report(&rules::STRAY_ENTRY, stray, message)
                .set_help("if it is a test, indent it");
        }
        let group_file = Arc::new(GroupFile {
            name: name.to_owned(),
            file: files.name_of(root.document().source()),
        });
        // A group may be empty.
        if entry.value().is_truthy() {
            entry.value().expect_map(&format!("the group `{}`", group_file.name), self.out)?;
        }
        let tests: Vec<Test> =
            entry.value().entries().filter_map(|test| self.test(test, &group_file)).collect();
        Some(Group { group_file, tests })
    }

    /// The entry named as the file is. A file that was asked for by itself may have another name.
    fn group_entry<'a>(&mut self, root: Node<'a>, files: &Files) -> Option<Entry<'a>> {
        let source: &Source = root.document().source();
        let stem = source.path().file_stem().unwrap_or_default().to_string_lossy();
        if let Some(entry) = own_entries(root).find(|entry| entry.name() == stem) {
            return Some(entry);
        }
        let first = own_entries(root).next();
        let is_only_key = !files.is_whole() && own_entries(root).count() == 1;
        let mut at = source.start();
        let mut found = "it is empty".to_owned();
        if let Some(entry) = first {
            at = entry.key().site();
            found = format!("it has `{}`", entry.name());
        }
        let file = files.name_of(source);
        let help = format!("name the key `{stem}`, or rename the file");
        // Upstream passes over such a file in `unit/`, but fails on any other.
        if file.starts_with(&format!("{UNIT}/")) {
            let message =
                format!("upstream skips all of `{file}`, since it lacks the key `{stem}`: {found}");
            self.out.report(&rules::UNREAD_FILE, at, message).set_help(help);
        } else if !is_only_key {
            let message = format!("`{file}` lacks the key `{stem}`: {found}");
            self.out.report(&MISSING_KEY, at, message).set_help(help);
        }
        if is_only_key { first } else { None }
    }
}

fn warn_of_tests_in_two_groups(catalog: &Catalog, out: &mut Diagnostics) {
    let mut seen: HashMap<&str, &Test> = HashMap::with_capacity(catalog.tests().count());
    for test in catalog.tests() {
        if let Some(earlier) = seen.insert(test.name(), test) {
            let message = format!(
                "`{}` is also in the group `{}`, so its macro is defined twice",
                test.name(),
                earlier.group()
            );
            out.report(&rules::DUPLICATE_TEST, test.span(), message)
                .add_related(earlier.span(), "the other entry")
                .set_help("keep the entry in the group that holds the test's source");
        }
    }
}
