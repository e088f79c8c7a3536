//! The listing.

use gfxspec_cli::{Page, Result, Table};
use gfxspec_words::{counted, grouped, joined, printable};
use hip_catalog::{Catalog, Test};

use crate::args::{Filters, List, ListFormat};
use crate::runners;

pub(crate) fn run(arguments: &List) -> Result {
    runners::check_ctest_list(arguments)?;
    let catalog = arguments.catalog.load()?;
    let filters = &arguments.filters;
    let tests = filters.select(&catalog)?;
    match arguments.format {
        ListFormat::Rows(format) => {
            gfxspec_cli::print_rows(format, &tests, || page(&tests, &catalog, filters))
        }
        ListFormat::Names => print_names(&tests),
        ListFormat::Catch2 => runners::print_catch2_spec(&tests),
        ListFormat::Ctest => runners::print_ctest_regex(&tests, filters.shard),
        ListFormat::CtestNumbers => runners::print_ctest_numbers(&tests, &catalog, arguments),
        ListFormat::CtestNames => runners::print_ctest_names(&tests, &catalog, arguments),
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

fn page(tests: &[&Test], catalog: &Catalog, arguments: &Filters) -> Page {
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
