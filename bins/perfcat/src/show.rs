//! `show`: one test in full.

use gfxspec_cli::{Page, ReportFormat, Result, Table};
use gfxspec_words::joined;
use hip_catalog::{Catalog, Field, Origin, Platform, Test, Verdict};
use indexmap::IndexMap;
use serde::Serialize;

#[derive(Serialize)]
struct Shown<'a> {
    #[serde(flatten)]
    test: &'a Test,
    origins: IndexMap<Field, ShownOrigin>,
    platforms: IndexMap<Platform, ShownVerdict>,
}

#[derive(Serialize)]
struct ShownOrigin {
    path: String,
    line: usize,
    /// The alias, with its `*`.
    via: Option<String>,
}

#[derive(Serialize)]
struct ShownVerdict {
    runs: bool,
    /// Why it is skipped, or where it is although it runs elsewhere on the platform.
    detail: Option<String>,
}

pub(crate) fn run(catalog: &Catalog, name: &str, format: ReportFormat) -> Result {
    let entries: Vec<Shown<'_>> = catalog.find(name)?.into_iter().map(Shown::of).collect();
    // With an entry in two groups, the later macro is the one that a build gets.
    gfxspec_cli::print_report(format, &entries.last(), || page(&entries))
}

impl<'a> Shown<'a> {
    fn of(test: &'a Test) -> Self {
        let mut shown = Self { test, origins: IndexMap::new(), platforms: IndexMap::new() };
        for &field in Field::ALL {
            if let Some(origin) = test.origin(field) {
                shown.origins.insert(field, ShownOrigin::of(origin));
            }
        }
        for &platform in Platform::ALL {
            shown.platforms.insert(platform, ShownVerdict::of(test.verdict(platform)));
        }
        shown
    }
}

impl ShownOrigin {
    fn of(origin: &Origin) -> Self {
        Self {
            path: origin.written.source().path().display().to_string(),
            line: origin.written.line(),
            via: origin.via.as_ref().map(|alias| alias.text().to_owned()),
        }
    }
}

impl ShownVerdict {
    fn of(verdict: Verdict<'_>) -> Self {
        match verdict {
            Verdict::Skipped(cause) => Self { runs: false, detail: Some(cause.to_string()) },
            Verdict::Runs(exceptions) if exceptions.is_empty() => Self { runs: true, detail: None },
            Verdict::Runs(exceptions) => {
                let detail = format!("but not {}", joined(exceptions, ", or "));
                Self { runs: true, detail: Some(detail) }
            }
        }
    }
}

fn page(entries: &[Shown<'_>]) -> Page {
    let mut page = Page::new();
    for shown in entries {
        page.heading(shown.test.name()).table(fields(shown)).gap();
        for (field, skip) in shown.test.skips() {
            let reason = skip.reason().unwrap_or("no reason is given").trim();
            page.line(format!("Why it is {field}: {reason}"));
        }
        page.gap().table(platforms(shown));
    }
    page
}

fn fields(shown: &Shown<'_>) -> Table {
    let test = shown.test;
    let mut table = Table::new(["field", "value", "from"]);
    let place = format!("{}:{}", test.span().source().path().display(), test.span().line());
    table.row(["group", test.group(), &place]);
    for (field, origin) in &shown.origins {
        let value = match field {
            Field::Level => joined(test.levels(), ", "),
            Field::Tags => test.tags().join(", "),
            Field::Requires => test.requires().join(", "),
            Field::Disabled => joined(test.disabled().targets(), ", "),
            _ => joined(test.unsupported().targets(), ", "),
        };
        let mut from = format!("{}:{}", origin.path, origin.line);
        if let Some(alias) = &origin.via {
            from += &format!(", through {alias}");
        }
        table.row([field.name(), &value, &from]);
    }
    if test.categories().next().is_some() {
        table.row(["categories", &joined(test.categories(), ", "), "its levels"]);
    }
    table
}

fn platforms(shown: &Shown<'_>) -> Table {
    let mut table = Table::new(["platform", "runs", ""]);
    for (platform, verdict) in &shown.platforms {
        let runs = if verdict.runs { "yes" } else { "no" };
        table.row([platform.name(), runs, verdict.detail.as_deref().unwrap_or_default()]);
    }
    table
}
