//! `show`: one test in full.

use cli_common::{Page, ReportFormat, Result, Table};
use diagnostics::words::joined;
use hip_catalog::{Catalog, Field, Machine, Origin, Platform, Skip, SkipTarget, Test};
use indexmap::IndexMap;
use serde::Serialize;

#[derive(Serialize)]
struct Shown<'a> {
    #[serde(flatten)]
    test: &'a Test,
    origins: IndexMap<Field, ShownOrigin>,
    platforms: IndexMap<Platform, Verdict>,
}

#[derive(Serialize)]
struct ShownOrigin {
    path: String,
    line: usize,
    /// The alias, with its `*`.
    via: Option<String>,
}

#[derive(Serialize)]
struct Verdict {
    runs: bool,
    /// Why it is skipped, or where it is although it runs elsewhere on the platform.
    detail: Option<String>,
}

pub(crate) fn run(catalog: &Catalog, name: &str, format: ReportFormat) -> Result {
    let entries: Vec<Shown<'_>> = catalog.find(name)?.into_iter().map(Shown::of).collect();
    // With an entry in two groups, the later macro is the one that a build gets.
    cli_common::print_report(format, &entries.last(), || {
        let mut page = Page::new();
        entries.iter().for_each(|shown| shown.add_to(&mut page));
        page
    })
}

impl<'a> Shown<'a> {
    fn of(test: &'a Test) -> Self {
        let origin = |Origin { written, via, .. }: &Origin| ShownOrigin {
            path: written.source().path().display().to_string(),
            line: written.line(),
            via: via.as_ref().map(|alias| alias.text().to_owned()),
        };
        Self {
            test,
            origins: Field::ALL
                .iter()
                .filter_map(|&field| Some((field, origin(test.origin(field)?))))
                .collect(),
            platforms: Platform::ALL
                .iter()
                .map(|&platform| (platform, Verdict::of(test, platform)))
                .collect(),
        }
    }

    fn add_to(&self, page: &mut Page) {
        let test = self.test;
        let mut fields = Table::new(["field", "value", "from"]);
        fields.row([
            "group",
            test.group(),
            &format!("{}:{}", test.span().source().path().display(), test.span().line()),
        ]);
        for (field, ShownOrigin { path, line, via }) in &self.origins {
            let targets = |skip: &Skip| joined(skip.targets(), ", ");
            let value = match field {
                Field::Level => joined(test.levels(), ", "),
                Field::Tags => test.tags().join(", "),
                Field::Requires => test.requires().join(", "),
                Field::Disabled => targets(test.disabled()),
                _ => targets(test.unsupported()),
            };
            let via = via.as_ref().map(|alias| format!(", through {alias}")).unwrap_or_default();
            fields.row([field.to_string(), value, format!("{path}:{line}{via}")]);
        }
        if test.categories().next().is_some() {
            fields.row(["categories", &joined(test.categories(), ", "), "its levels"]);
        }
        page.heading(test.name()).table(fields).gap();
        for (field, skip) in test.skips() {
            page.line(format!(
                "Why it is {field}: {}",
                skip.reason().map_or("no reason is given", str::trim)
            ));
        }
        let mut platforms = Table::new(["platform", "runs", ""]);
        for (platform, Verdict { runs, detail }) in &self.platforms {
            platforms.row([
                platform.name(),
                if *runs { "yes" } else { "no" },
                detail.as_deref().unwrap_or_default(),
            ]);
        }
        page.gap().table(platforms);
    }
}

impl Verdict {
    fn of(test: &Test, platform: Platform) -> Self {
        if let Some(cause) = Machine::new(platform).cause(test) {
            return Self { runs: false, detail: Some(cause.to_string()) };
        }
        // Only builds for AMD under Linux know their GPU.
        let knows_gpu = matches!(platform, Platform::AmdLinux | Platform::AmdWsl);
        let exceptions = test.skip_targets().filter_map(|target| match target.value() {
            SkipTarget::Asan => Some("with asan".to_owned()),
            SkipTarget::Arch(os, arch) if knows_gpu && os.is_none_or(|os| os == platform.os()) => {
                Some(format!("on {arch}"))
            }
            _ => None,
        });
        let exceptions: Vec<String> = exceptions
            .chain(test.requires().iter().map(|feature| format!("without {feature}")))
            .collect();
        Self {
            runs: true,
            detail: (!exceptions.is_empty())
                .then(|| format!("but not {}", exceptions.join(", or "))),
        }
    }
}
