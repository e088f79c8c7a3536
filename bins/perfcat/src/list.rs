//! The listing.

use gfxspec_cli::{Page, Result, Table};
use gfxspec_words::{counted, grouped, joined, printable};
use hip_catalog::{Catalog, Filter, Group, Machine, SkipTarget, Test};

use crate::args::{List, ListFormat};
use crate::{input, runners};

pub(crate) fn run(arguments: &List) -> Result {
    runners::check_ctest_list(arguments)?;
    let filter = filter(arguments)?;
    let catalog = arguments.catalog.load()?;
    warn_of_unknown_words(&catalog, arguments);

    let tests = filter.select(&catalog);
    match arguments.format {
        ListFormat::Rows(format) => {
            gfxspec_cli::print_rows(format, &tests, || page(&tests, &catalog, arguments))
        }
        ListFormat::Names => print_names(&tests),
        ListFormat::Catch2 => runners::print_catch2_spec(&tests),
        ListFormat::Ctest => runners::print_ctest_regex(&tests, arguments.shard),
        ListFormat::CtestNumbers => runners::print_ctest_numbers(&tests, &catalog, arguments),
        ListFormat::CtestNames => runners::print_ctest_names(&tests, &catalog, arguments),
    }
}

fn filter(arguments: &List) -> Result<Filter> {
    let mut filter = Filter::default();
    if let Some(target) = &arguments.disabled_on {
        filter.disabled_on = Some(machine(target, arguments)?);
    }
    if let Some(target) = &arguments.enabled_on {
        filter.enabled_on = Some(machine(target, arguments)?);
    }
    filter.levels = arguments.level.clone();
    filter.tags = arguments.tag.clone();
    filter.groups = arguments.group.clone();
    filter.name = arguments.name.clone();
    filter.shard = arguments.shard;

    let has_details = arguments.arch.is_some() || arguments.asan || !arguments.lacks.is_empty();
    let has_platform =
        filter.disabled_on.iter().chain(&filter.enabled_on).any(Machine::is_platform);
    if has_details && !has_platform {
        gfxspec_cli::warn(
            "--arch, --asan and --lacks count only with a platform, such as amd_linux",
        );
    }
    Ok(filter)
}

fn machine(target: &SkipTarget, arguments: &List) -> Result<Machine> {
    let mut machine = Machine::new(target.clone());
    if let Some(name) = &arguments.arch {
        machine = machine.with_arch(&SkipTarget::arch_word(name)?);
    }
    for feature in &arguments.lacks {
        machine = machine.lacking(feature);
    }
    if arguments.asan {
        machine = machine.with_asan();
    }
    Ok(machine)
}

fn warn_of_unknown_words(catalog: &Catalog, arguments: &List) {
    input::warn_of_unlisted_gpus(arguments.disabled_on.iter().chain(&arguments.enabled_on));
    input::warn_of_unlisted_arch(arguments.arch.as_deref());
    input::warn_of_unknown_features(catalog, &arguments.lacks);
    let groups: Vec<&str> = catalog.groups().iter().map(Group::name).collect();
    for group in &arguments.group {
        if !groups.contains(&group.as_str()) {
            input::warn_of_unknown("group", group, &groups);
        }
    }
    for tag in &arguments.tag {
        if !catalog.tests().flat_map(Test::all_tags).any(|known| known == *tag) {
            input::warn_of_unknown("tag", tag, catalog.tests().flat_map(Test::all_tags));
        }
    }
}

fn print_names(tests: &[&Test]) -> Result {
    let mut text = String::new();
    for test in tests {
        text += &printable(test.name());
        text.push('\n');
    }
    gfxspec_cli::print(text)
}

fn page(tests: &[&Test], catalog: &Catalog, arguments: &List) -> Page {
    let mut page = Page::new();
    for group in tests.chunk_by(|a, b| a.file() == b.file()) {
        let mut table = Table::of_fields();
        for test in group {
            let levels = format!("level {}", joined(test.levels(), ","));
            let mut details = details(test).into_iter();
            table.row([test.name(), &levels, &details.next().unwrap_or_default()]);
            for detail in details {
                table.row(["", "", &detail]);
            }
        }
        page.heading(group[0].file()).table(table);
    }
    let all = counted(catalog.tests().count(), "test");
    let mut total = format!("{} of {all}", grouped(tests.len()));
    if let Some(target) = &arguments.disabled_on {
        total += &format!(", skipped on {target}");
    }
    if let Some(target) = &arguments.enabled_on {
        total += &format!(", run on {target}");
    }
    page.heading(total);
    page
}

/// What stands beside a test's name, a line each.
fn details(test: &Test) -> Vec<String> {
    let mut lines = Vec::new();
    for (field, skip) in test.skips() {
        lines.push(format!("{field} on {}", joined(skip.targets(), ", ")));
        if let Some(reason) = skip.reason() {
            lines.push(format!("  {}", reason.trim()));
        }
    }
    if !test.requires().is_empty() {
        lines.push(format!("requires {}", test.requires().join(", ")));
    }
    lines
}
