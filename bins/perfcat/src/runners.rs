//! Handing a selection to CTest or Catch2.

use std::path::Path;

use gfxspec_cli::{Failure, Result};
use gfxspec_words::{counted, grouped, printable};
use hip_catalog::ctest::{Choice, TestList};
use hip_catalog::generate::{self, LONGEST_ARGUMENT};
use hip_catalog::{Catalog, Shard, Test};

use crate::args::{List, ListFormat};

const NO_TEST_FOR_CTEST: &str =
    "no test is selected, and CTest takes that for success unless it is given `--no-tests=error`";

/// The commands that run a selection of any size.
const RECIPE: &str = "\
`ctest --show-only=json-v1 > tests.json`, then this command with \
`--ctest-list tests.json --format ctest-numbers > chosen.txt`, then \
`ctest -I chosen.txt --no-tests=error`";

/// Fails if `--ctest-list` cannot serve the rest of the command.
pub(crate) fn check_ctest_list(arguments: &List) -> Result {
    let Some(path) = &arguments.ctest_list else { return Ok(()) };
    if !matches!(arguments.format, ListFormat::CtestNumbers | ListFormat::CtestNames) {
        return Err(Failure::usage(
            "`--ctest-list` needs `--format ctest-numbers` or `--format ctest-names`",
        ));
    }
    if path == Path::new("-") && arguments.catalog.path.as_ref() == Some(path) {
        return Err(Failure::usage(
            "standard input cannot be both the catalog and `--ctest-list`; name a file for one",
        ));
    }
    Ok(())
}

pub(crate) fn print_catch2_spec(tests: &[&Test]) -> Result {
    let spec = generate::catch2_spec(tests);
    if tests.is_empty() {
        gfxspec_cli::warn("no test is selected, so Catch2 will exit 2");
    }
    if spec.len() > LONGEST_ARGUMENT {
        gfxspec_cli::warn(&format!(
            "this spec of {} bytes is too long for an argument; give it to Catch2 as a file, with `-f FILE`",
            grouped(spec.len())
        ));
    }
    gfxspec_cli::print(spec + "\n")
}

pub(crate) fn print_ctest_regex(tests: &[&Test], shard: Option<Shard>) -> Result {
    if tests.is_empty() {
        gfxspec_cli::warn(NO_TEST_FOR_CTEST);
    }
    match generate::ctest_regex(tests) {
        Ok(regex) => gfxspec_cli::print(regex + "\n"),
        Err(error) => {
            // These tests may already be one shard of several.
            let parts = error.parts * shard.map_or(1, Shard::parts);
            Err(Failure::usage(format!(
                "{error}; run {RECIPE}. Or run them in {parts} parts, from `--shard 1/{parts}` on"
            )))
        }
    }
}

pub(crate) fn print_ctest_numbers(tests: &[&Test], catalog: &Catalog, arguments: &List) -> Result {
    let list = read_list(catalog, arguments)?;
    gfxspec_cli::print(choose(&list, tests).numbers() + "\n")
}

pub(crate) fn print_ctest_names(tests: &[&Test], catalog: &Catalog, arguments: &List) -> Result {
    let list = read_list(catalog, arguments)?;
    let mut text = String::new();
    for name in choose(&list, tests).names() {
        text += &printable(name);
        text.push('\n');
    }
    gfxspec_cli::print(text)
}

fn read_list(catalog: &Catalog, arguments: &List) -> Result<TestList> {
    let Some(path) = &arguments.ctest_list else {
        return Err(Failure::usage(
            "this format needs CTest's own list of tests; run `ctest --show-only=json-v1 > tests.json`, and add `--ctest-list tests.json`",
        ));
    };
    let source = gfxspec_cli::read_source(path)?;
    let list = TestList::parse(&source)?;
    if list.names().is_empty() {
        gfxspec_cli::warn("CTest's list has no tests; make it in the build folder, after building");
    }
    let without_entry = list.without_entry(catalog);
    if let Some(first) = without_entry.first() {
        gfxspec_cli::note(&format!(
            "left out, for want of an entry in the catalog: {} of CTest, such as `{first}`",
            counted(without_entry.len(), "test")
        ));
    }
    Ok(list)
}

fn choose<'a>(list: &'a TestList, tests: &[&Test]) -> Choice<'a> {
    let choice = list.choose(tests);
    if choice.is_empty() {
        gfxspec_cli::warn(NO_TEST_FOR_CTEST);
    }
    choice
}
