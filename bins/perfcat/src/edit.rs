//! What the commands that edit share: working a change out, and writing or showing it.

use std::collections::HashSet;
use std::path::Path;

use gfxspec_cli::{Changes, Failure, Result, WriteError};
use gfxspec_words::printable;
use hip_catalog::edit::{Change, EditError};
use hip_catalog::{Catalog, Files, Options, SkipTarget, Test, rules};

use crate::args::{CatalogPath, Edit};

/// Each try that fails means that another edit has landed, so this many can be made at once.
const MOST_TRIES: usize = 200;

/// Works out a change.
type Planner<'a> = dyn FnMut(&Files) -> std::result::Result<Vec<Change>, EditError> + 'a;

/// Changes, and the files that they were worked out from.
pub(crate) struct Planned {
    files: Files,
    changes: Vec<Change>,
}

impl Edit {
    pub(crate) fn names(&self) -> Vec<&str> {
        self.tests.iter().map(String::as_str).collect()
    }

    /// Its tests. Whoever names one type of a template test may not expect the others to change too.
    pub(crate) fn tests_in<'a>(&self, catalog: &'a Catalog) -> Result<Vec<&'a Test>> {
        let tests = catalog.find_all(&self.names())?;
        let given: HashSet<&str> = self.names().into_iter().collect();
        for name in tests.iter().map(|test| test.name()).filter(|name| !given.contains(name)) {
            gfxspec_cli::note(&format!("`{name}` has one entry, which holds for all its types"));
        }
        Ok(tests)
    }
}

/// Writes the changes and says so, or with `only_show` prints them as a diff. It returns the
/// catalog as it is with them.
pub(crate) fn carry_out(
    catalog: &CatalogPath,
    only_show: bool,
    done: &str,
    plan: &mut Planner<'_>,
) -> Result<Catalog> {
    let planned = write_or_show(catalog, only_show, plan)?;
    if !only_show {
        for path in planned.paths() {
            gfxspec_cli::print(format!("Changed {path}: {done}\n"))?;
        }
    }
    if planned.changes.is_empty() {
        gfxspec_cli::note("there is nothing to change");
    }
    planned.catalog()
}

/// If another program changes a file first, the edit is worked out again from what is there now.
pub(crate) fn write_or_show(
    catalog: &CatalogPath,
    only_show: bool,
    plan: &mut Planner<'_>,
) -> Result<Planned> {
    if only_show {
        let planned = plan_once(catalog, plan)?;
        for change in &planned.changes {
            gfxspec_cli::print_diff(&change.source, &change.text)?;
        }
        return Ok(planned);
    }
    if catalog.path.as_deref() == Some(Path::new("-")) {
        return Err(Failure::usage("standard input cannot be changed; name a file, or add --diff"));
    }
    let mut tries = 1;
    loop {
        let planned = plan_once(catalog, plan)?;
        let mut writing = Changes::new();
        for change in &planned.changes {
            writing.edit(&change.source, &change.text);
        }
        match writing.write() {
            Ok(()) => return Ok(planned),
            Err(WriteError::Changed(_)) if tries < MOST_TRIES => tries += 1,
            Err(error) => return Err(error.into()),
        }
    }
}

impl Planned {
    /// Of the files that change.
    pub(crate) fn paths(&self) -> Vec<String> {
        let paths = self.changes.iter().map(|change| change.source.path().to_string_lossy());
        paths.map(|path| printable(&path).into_owned()).collect()
    }

    pub(crate) fn catalog(mut self) -> Result<Catalog> {
        for change in &self.changes {
            self.files.replace(&change.source.with_text(&change.text));
        }
        let (catalog, _) = hip_catalog::parse_files(&self.files, &Options::default()).into_parts();
        catalog.ok_or_else(Failure::reported)
    }
}

fn plan_once(catalog: &CatalogPath, plan: &mut Planner<'_>) -> Result<Planned> {
    let files = catalog.files()?;
    match plan(&files) {
        Ok(changes) => Ok(Planned { files, changes }),
        Err(EditError::Broken(found)) => {
            gfxspec_cli::print_findings(&found);
            Err(Failure::input("the catalog was not changed; mend these errors first"))
        }
        Err(error @ EditError::UnknownTest { .. }) => {
            // The test may be in a file that upstream passes over.
            let (_, mut found) = hip_catalog::parse_files(&files, &Options::default()).into_parts();
            found.retain(|finding| finding.rule() == &rules::UNREAD_FILE);
            gfxspec_cli::print_findings(&found);
            Err(Failure::usage(error))
        }
        Err(
            error
            @ (EditError::Idle(_) | EditError::PredatesUnsupported | EditError::Unreadable(_)),
        ) => Err(Failure::usage(error)),
        Err(error) => Err(Failure::input(error)),
    }
}

/// The reason for a skip, as it is written.
pub(crate) fn reason(given: &str) -> Result<&str> {
    if given.trim().is_empty() {
        return Err(Failure::usage(
            "`--reason` is empty; say why, with a ticket: 'ROCM-1234 hangs'",
        ));
    }
    Ok(given.trim())
}

/// What a user should know of skips that were just made.
pub(crate) fn remark_on_skips<'a>(
    targets: &[SkipTarget],
    skips: impl IntoIterator<Item = &'a hip_catalog::Skip>,
) {
    if skips.into_iter().any(|skip| skip.reason().is_some() && skip.tickets().is_empty()) {
        gfxspec_cli::warn(
            "the reason names no ticket, such as ROCM-1234, and upstream's checker demands one",
        );
    }
    if targets.iter().any(|target| matches!(target, SkipTarget::Arch(..))) {
        gfxspec_cli::note("a build for several GPUs honours only the skips of its last one");
    }
}
