//! What `disable` and `enable` share: working a change out, and writing or showing it.

use std::collections::HashSet;
use std::path::Path;

use gfxspec_cli::{Changes, Failure, Result, WriteError};
use gfxspec_words::printable;
use hip_catalog::edit::{Change, EditError};
use hip_catalog::{Catalog, Files, Options, Test, rules};

use crate::args::Edit;
use crate::input;

/// Each try that fails means that another edit has landed, so this many can be made at once.
const MOST_TRIES: usize = 200;

/// Works out the change to some tests.
type Planner<'a> = dyn Fn(&Files, &[&str]) -> std::result::Result<Vec<Change>, EditError> + 'a;

/// Changes, and the files that they were worked out from.
struct Planned {
    files: Files,
    changes: Vec<Change>,
}

pub(crate) fn named_tests<'a>(catalog: &'a Catalog, arguments: &Edit) -> Result<Vec<&'a Test>> {
    let names: Vec<&str> = arguments.tests.iter().map(String::as_str).collect();
    Ok(catalog.find_all(&names)?)
}

/// Writes or shows the changes, and returns the catalog as it is with them.
pub(crate) fn carry_out(arguments: &Edit, done: &str, plan: &Planner<'_>) -> Result<Catalog> {
    if arguments.catalog.path.as_deref() == Some(Path::new("-")) && !arguments.diff {
        return Err(Failure::usage("standard input cannot be changed; name a file, or add --diff"));
    }
    let Planned { mut files, changes } =
        if arguments.diff { plan_once(arguments, plan)? } else { write(arguments, plan)? };
    input::warn_of_unlisted_gpus(&arguments.targets);
    if changes.is_empty() {
        gfxspec_cli::note("there is nothing to change");
    }
    for Change { source, text, .. } in &changes {
        if arguments.diff {
            gfxspec_cli::print_diff(source, text)?;
        } else {
            let path = source.path().to_string_lossy();
            gfxspec_cli::print(format!("Changed {}: {done}\n", printable(&path)))?;
        }
        files.replace(&source.with_text(text));
    }
    let (catalog, _) = hip_catalog::parse_files(&files, &Options::default()).into_parts();
    let catalog = catalog.ok_or_else(Failure::reported)?;
    note_instances(&catalog, arguments)?;
    Ok(catalog)
}

/// Someone who names one type of a template test may not expect the others to change with it.
fn note_instances(catalog: &Catalog, arguments: &Edit) -> Result {
    let given: HashSet<&str> = arguments.tests.iter().map(String::as_str).collect();
    for test in named_tests(catalog, arguments)? {
        let name = test.name();
        if !given.contains(name) {
            gfxspec_cli::note(&format!("`{name}` has one entry, which holds for all its types"));
        }
    }
    Ok(())
}

/// If another program changes a file first, the edit is worked out again from what is there now.
fn write(arguments: &Edit, plan: &Planner<'_>) -> Result<Planned> {
    let mut tries = 1;
    loop {
        let planned = plan_once(arguments, plan)?;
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

fn plan_once(arguments: &Edit, plan: &Planner<'_>) -> Result<Planned> {
    let files = arguments.catalog.files()?;
    let tests: Vec<&str> = arguments.tests.iter().map(String::as_str).collect();
    match plan(&files, &tests) {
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
        Err(error @ (EditError::Idle(_) | EditError::PredatesUnsupported)) => {
            Err(Failure::usage(error))
        }
        Err(error) => Err(Failure::input(error)),
    }
}
