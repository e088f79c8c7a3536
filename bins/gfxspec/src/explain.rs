//! `explain`.

use gfxspec_cli::{Failure, Page, Result, Table};
use gfxspec_diagnostics::Rule;
use repo_check::{Kind, Topic};
use tensile_tune::screen::Rejection;

pub(crate) fn run(id: Option<&str>) -> Result {
    let Some(id) = id else { return gfxspec_cli::print_page(&overview()) };
    let page = match repo_check::find_topic(id).map_err(Failure::usage)? {
        Topic::Rule(rule) => rule_page(rule),
        Topic::Rejection(rejection) => rejection_page(rejection),
    };
    gfxspec_cli::print_page(&page)
}

fn overview() -> Page {
    let mut page = Page::new();
    for (kind, rules) in repo_check::rule_sections() {
        let mut table = Table::of_fields();
        for rule in rules {
            table.row([rule.id().to_owned(), rule.severity().to_string(), rule.summary()]);
        }
        page.heading(kind.map_or("any kind", Kind::name)).table(table);
    }
    let mut table = Table::of_fields();
    for rejection in Rejection::ALL {
        table.field(rejection.name(), rejection.summary());
    }
    page.heading("screening, by `tensile-expand screen`").table(table);
    page
}

fn rule_page(rule: &Rule) -> Page {
    let mut page = Page::new();
    page.heading(format!("{} ({})", rule.id(), rule.severity())).line(rule.summary()).gap();
    if !rule.explanation().is_empty() {
        page.code(&rule.explanation());
    }
    if !rule.bad_example().is_empty() {
        page.heading("Example").code(rule.bad_example());
    }
    if !rule.good_example().is_empty() {
        page.heading("Write instead").code(rule.good_example());
    }
    page
}

fn rejection_page(rejection: Rejection) -> Page {
    let mut page = Page::new();
    page.heading(format!("{rejection} (screening)")).line(rejection.summary()).gap();
    if !rejection.explanation().is_empty() {
        page.code(&rejection.explanation());
    }
    for example in rejection.examples() {
        let versions = example.versions.join(", ");
        page.heading(format!("Rejected by {versions}"));
        page.code(&example.rejected).gap().line(format!("Why: {}", example.reason));
        page.heading("Passes with").code(example.changed_line());
    }
    page
}
