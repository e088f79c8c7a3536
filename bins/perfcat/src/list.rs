//! The listing.

use cli_common::{Failure, Page, Result, RowFormat, Table};
use diagnostics::words::{counted, grouped, joined, printable};
use hip_catalog::{Catalog, Filter, Machine, Shard, SkipTarget, Test, generate};

use crate::args::{List, ListFormat};
use crate::input;

pub(crate) fn run(arguments: &List) -> Result {
    let filter = filter(arguments)?;
    let catalog = arguments.catalog.load()?;
    input::warn_of_unknown_features(&catalog, &arguments.lacks);
    input::warn_of_unknown("group", &arguments.group, || {
        catalog.groups().iter().map(|group| group.name().to_owned())
    });
    input::warn_of_unknown("tag", &arguments.tag, || catalog.tests().flat_map(Test::all_tags));

    let tests = filter.select(&catalog);
    let rows =
        |format| cli_common::print_rows(format, &tests, || page(&tests, &catalog, arguments));
    match arguments.format {
        ListFormat::Text => rows(RowFormat::Text),
        ListFormat::Json => rows(RowFormat::Json),
        ListFormat::Jsonl => rows(RowFormat::Jsonl),
        ListFormat::Csv => rows(RowFormat::Csv),
        ListFormat::Names => {
            cli_common::print(joined(tests.iter().map(|test| printable(test.name()) + "\n"), ""))
        }
        ListFormat::Catch2 => cli_common::print(generate::catch2_spec(&tests) + "\n"),
        ListFormat::Ctest => match generate::ctest_regex(&tests) {
            Ok(regex) => cli_common::print(regex + "\n"),
            Err(error) => Err(Failure::usage(format!(
                "{error}; select fewer, or run them in {0} parts, from `--shard 1/{0}` on",
                error.parts * arguments.shard.map_or(1, Shard::parts)
            ))),
        },
    }
}

fn filter(arguments: &List) -> Result<Filter> {
    let arch = arguments.arch.as_deref().map(SkipTarget::arch_word).transpose()?;
    let is_detailed = arch.is_some() || arguments.asan || !arguments.lacks.is_empty();
    if is_detailed
        && ![&arguments.disabled_on, &arguments.enabled_on]
            .iter()
            .any(|target| matches!(target, Some(SkipTarget::Platform(_))))
    {
        cli_common::warn(
            "--arch, --asan and --lacks count only with a platform, such as amd_linux",
        );
    }
    let machine = |target: &SkipTarget| {
        let machine =
            arch.iter().fold(Machine::new(target.clone()), |machine, arch| machine.with_arch(arch));
        let machine =
            arguments.lacks.iter().fold(machine, |machine, feature| machine.lacking(feature));
        if arguments.asan { machine.with_asan() } else { machine }
    };
    let mut filter = Filter::default();
    filter.disabled_on = arguments.disabled_on.as_ref().map(machine);
    filter.enabled_on = arguments.enabled_on.as_ref().map(machine);
    (filter.levels, filter.tags, filter.groups) =
        (arguments.level.clone(), arguments.tag.clone(), arguments.group.clone());
    (filter.name, filter.shard) = (arguments.name.clone(), arguments.shard);
    Ok(filter)
}

fn page(tests: &[&Test], catalog: &Catalog, arguments: &List) -> Page {
    let mut page = Page::new();
    for group in tests.chunk_by(|a, b| a.file() == b.file()) {
        let mut table = Table::of_fields();
        for test in group {
            let mut lead =
                [test.name().to_owned(), format!("level {}", joined(test.levels(), ","))];
            for detail in details(test) {
                table.row(std::mem::take(&mut lead).into_iter().chain([detail]));
            }
        }
        page.heading(group[0].file()).table(table);
    }
    let places = [("skipped", &arguments.disabled_on), ("run", &arguments.enabled_on)];
    let places = places
        .into_iter()
        .filter_map(|(verb, target)| Some(format!(", {verb} on {}", target.as_ref()?)));
    page.heading(format!(
        "{} of {}{}",
        grouped(tests.len()),
        counted(catalog.tests().count(), "test"),
        joined(places, "")
    ));
    page
}

/// What stands beside a test's name, a line each. There is at least one.
fn details(test: &Test) -> Vec<String> {
    let mut lines = Vec::new();
    for (field, skip) in test.skips() {
        lines.push(format!("{field} on {}", joined(skip.targets(), ", ")));
        lines.extend(skip.reason().map(|reason| format!("  {}", reason.trim())));
    }
    lines.extend(
        (!test.requires().is_empty()).then(|| format!("requires {}", test.requires().join(", "))),
    );
    lines.resize(lines.len().max(1), String::new());
    lines
}
