//! `tag`: retagging the tests that filters select.

use gfxspec_cli::{Failure, Result};
use gfxspec_words::counted;
use hip_catalog::Test;
use hip_catalog::edit::retag;

use crate::{args, edit, input};

pub(crate) fn run(arguments: &args::Tag) -> Result {
    let args::Tag { catalog: path, filters, add, remove, .. } = arguments;
    if filters.is_empty() && arguments.tests.is_empty() {
        return Err(Failure::usage(
            "choose the tests with --test or a filter; `--name .` takes all",
        ));
    }
    if let Some(both) = add.iter().find(|tag| remove.iter().any(|other| other == tag.as_str())) {
        return Err(Failure::usage(format!("`{}` is both added and removed", both.as_str())));
    }
    let catalog = path.load()?;
    let mut tests = filters.select(&catalog)?;
    if !arguments.tests.is_empty() {
        let named: Vec<&str> = arguments.tests.iter().map(String::as_str).collect();
        let named = catalog.find_all(&named)?;
        tests.retain(|test| named.iter().any(|one| one.name() == test.name()));
    }
    for tag in remove {
        warn_if_no_test_has(tag, &tests);
    }

    let names: Vec<&str> = tests.iter().map(|test| test.name()).collect();
    gfxspec_cli::note(&format!("{} selected", counted(names.len(), "test")));
    edit::carry_out(path, arguments.diff, "retagged", &mut |files| {
        retag(files, &names, add, remove)
    })?;
    Ok(())
}

fn warn_if_no_test_has(tag: &str, tests: &[&Test]) {
    if tests.iter().any(|test| test.tags().iter().any(|own| own == tag)) {
        return;
    }
    if tests.iter().any(|test| test.all_tags().any(|own| own == tag)) {
        gfxspec_cli::warn(&format!(
            "`{tag}` cannot be removed: it is generated from a test's level, group, features or skips"
        ));
    } else {
        input::warn_of_unknown(
            "selected test with the tag",
            tag,
            tests.iter().flat_map(|test| test.tags()),
        );
    }
}
