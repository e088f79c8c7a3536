//! What a merge did, or would do.

use gfxspec_cli::{Page, Result, RowFormat, Table, shell};
use gfxspec_words::{counted, grouped};
use serde::Serialize;
use tensile_library::merge::{Change, MergedRow, Origin, Report};

use super::Outcome;
use super::writing::Written;
use crate::args::Merge;
use crate::output::{self, InFile};
use crate::{stock, text};

const MOST_ROWS: usize = 20;

#[derive(Default, Serialize)]
struct Whole<'a> {
    files: Vec<MergedFile<'a>>,
    copied: Vec<String>,
}

#[derive(Serialize)]
struct MergedFile<'a> {
    path: String,
    dropped: usize,
    solutions: &'a [Origin],
    sizes: &'a [MergedRow],
    #[serde(skip)]
    report: &'a Report,
}

pub(super) fn print(outcomes: &[Outcome<'_>], written: Written, arguments: &Merge) -> Result {
    let mut whole = Whole::default();
    for outcome in outcomes {
        let path = outcome.job.path.display().to_string();
        match &outcome.report {
            None => whole.copied.push(path),
            Some(report) => whole.files.push(MergedFile {
                path,
                dropped: report.trimmed_from_base,
                solutions: &report.solutions,
                sizes: &report.rows,
                report,
            }),
        }
    }
    let mut page = page(&whole);
    match written {
        Written::ToStandardOutput => return Ok(()),
        _ if outcomes.is_empty() => page.heading("There is nothing to merge."),
        Written::Nowhere => {
            page.heading("Nothing was written. Add --in-place, --out PATH or --diff.")
        }
        Written::To(path) => page.heading(format!("Wrote {}.", path.display())),
    };
    if !arguments.baseline.is_empty() && !outcomes.is_empty() {
        page.line(stock::ADVICE);
    }
    if arguments.in_place && !outcomes.is_empty() {
        let base = arguments.base.to_string_lossy();
        let diff = format!("tensile-logic diff {} --base HEAD", shell::quoted(&base));
        page.heading("Next, for the review").command(&diff);
    }
    match arguments.format {
        RowFormat::Text => gfxspec_cli::print_page(&page),
        RowFormat::Json => gfxspec_cli::print_json(&whole),
        format => {
            let rows = whole
                .files
                .iter()
                .flat_map(|file| file.sizes.iter().map(|row| InFile { path: &file.path, row }));
            output::print_rows(format, rows)
        }
    }
}

fn page(whole: &Whole<'_>) -> Page {
    let mut page = Page::new();
    for file in &whole.files {
        page.heading(&file.path).line(counts(file.report));
        let changed: Vec<&MergedRow> =
            file.sizes.iter().filter(|row| row.change != Change::Kept).collect();
        let mut table =
            Table::new(["size", "change", "efficiency", "solution", ""]).right_aligned(&[2, 3]);
        for row in changed.iter().take(MOST_ROWS) {
            table.row([
                text::size_or_range(&row.size),
                row.change.to_string(),
                text::figure(row.choice.efficiency),
                row.choice.solution.to_string(),
                text::name(row.choice.name.as_deref()),
            ]);
        }
        if !table.is_empty() {
            page.gap().table(table);
        }
        text::hint_at_rest(&mut page, MOST_ROWS, changed.len());
    }
    if !whole.copied.is_empty() {
        page.heading(format!(
            "Taken as they are, since only one input has them: {}",
            counted(whole.copied.len(), "file")
        ));
        for path in whole.copied.iter().take(MOST_ROWS) {
            page.line(path);
        }
        if whole.copied.len() > MOST_ROWS {
            page.hint(format!("... and {} more", grouped(whole.copied.len() - MOST_ROWS)));
        }
    }
    page
}

fn counts(report: &Report) -> String {
    let [added, replaced, kept] =
        [Change::Added, Change::Replaced, Change::Kept].map(|change| grouped(report.count(change)));
    let new_solutions = report.solutions.iter().filter(|origin| origin.from > 0).count();
    format!(
        "Sizes: {added} added, {replaced} replaced, {kept} kept. Solutions: {} added, {} dropped.",
        grouped(new_solutions),
        grouped(report.dropped_solutions)
    )
}
