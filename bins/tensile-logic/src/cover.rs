//! `cover`.

use std::collections::HashSet;
use std::fs::File;
use std::io::{self, Write};
use std::path::Path;

use gfxspec_cli::{Failure, Page, Progress, Result, RowFormat, Table};
use gfxspec_words::{counted, grouped};
use indexmap::IndexMap;
use serde::Serialize;
use tensile_library::cover::{Coverage, Covered, Entry, Gpu, Match, cover};
use tensile_library::gemm_log::{Gemm, Log};
use tensile_library::{ReadError, files};

use crate::args::Cover;
use crate::input::Faults;
use crate::{output, text};

const MOST_ROWS: usize = 40;

#[derive(Serialize)]
struct Row<'a> {
    size: &'a [i64],
    transposes: String,
    calls: u64,
    #[serde(rename = "match")]
    matched: Match,
    entry: Option<&'a Entry>,
    types: [&'a str; 4],
}

#[derive(Serialize)]
struct Whole<'a> {
    gemms: Vec<Row<'a>>,
    exact_share: f64,
    unreadable: u64,
}

/// A log's calls, for `--missing`. A pipe cannot be read again, and most lines repeat.
#[derive(Default)]
struct Lines {
    /// Each with its GEMMs.
    distinct: IndexMap<String, Vec<Gemm>>,
    /// The positions of those, in the order of the log.
    order: Vec<u32>,
}

pub(crate) fn run(arguments: &Cover) -> Result {
    let mut gpu = Gpu::new(arguments.arch.processor()?);
    gpu.compute_units = arguments.cus;
    gpu.is_apu = arguments.apu;
    let files = files::find(&arguments.paths)?;
    let mut lines = Lines::default();
    let log = read(&arguments.log, |line, gemm| {
        if arguments.missing {
            lines.add(line, gemm);
        }
    })?;

    let progress = Progress::new("Reading");
    let mut coverage =
        cover(&log, &files, gpu, |done| progress.update(done as u64, files.len() as u64));
    drop(progress);
    let mut faults = Faults::default();
    for fault in coverage.faults.drain(..) {
        faults.add(fault);
    }

    let rows = coverage.gemms.iter().map(Row::of);
    match arguments.format {
        _ if arguments.missing => lines.print_missing(&coverage)?,
        RowFormat::Text => gfxspec_cli::print_page(&page(&coverage, gpu))?,
        RowFormat::Json => gfxspec_cli::print_json(&Whole {
            gemms: rows.collect(),
            exact_share: coverage.share(Match::Exact),
            unreadable: log.unusable_calls(),
        })?,
        format => output::print_rows(format, rows)?,
    }
    faults.conclude()
}

fn read(path: &Path, visit: impl FnMut(&str, &Gemm)) -> Result<Log> {
    let is_stdin = path == Path::new("-");
    let name = if is_stdin { Path::new("<stdin>") } else { path };
    let log = if is_stdin {
        Log::read_and_visit(io::stdin().lock(), visit)
    } else {
        File::open(path).and_then(|file| Log::read_and_visit(file, visit))
    };
    let log = log.map_err(|cause| ReadError::new(name, cause))?;
    for (line, remark) in log.remarks() {
        gfxspec_cli::warn(&format!("{}:{line}: {remark}", name.display()));
    }
    if log.is_empty() {
        return Err(Failure::input(format!(
            "{} has no GEMM that can be used; the log comes first, from HIPBLASLT_LOG_MASK=32 or ROCBLAS_LAYER=2",
            name.display()
        )));
    }
    Ok(log)
}

impl Lines {
    fn add(&mut self, line: &str, gemm: &Gemm) {
        let position = match self.distinct.get_index_of(line) {
            Some(known) => known,
            None => self.distinct.insert_full(line.to_owned(), Vec::new()).0,
        };
        let gemms = &mut self.distinct[position];
        let gemm = gemm.unpadded();
        if !gemms.contains(&gemm) {
            gemms.push(gemm.clone());
        }
        // A line of several commands is printed once.
        if gemms.first() == Some(&gemm) {
            self.order.push(position as u32);
        }
    }

    fn print_missing(&self, coverage: &Coverage) -> Result {
        let exact = coverage.gemms.iter().filter(|one| one.matched == Match::Exact);
        let exact: HashSet<&Gemm> = exact.map(|one| &one.gemm).collect();
        let mut out = gfxspec_cli::stdout();
        for &position in &self.order {
            if let Some((line, gemms)) = self.distinct.get_index(position as usize)
                && !gemms.iter().all(|gemm| exact.contains(gemm))
            {
                writeln!(out, "{line}")?;
            }
        }
        Ok(out.flush()?)
    }
}

impl<'a> Row<'a> {
    fn of(covered: &'a Covered) -> Self {
        let kind = covered.gemm.kind();
        Self {
            size: covered.gemm.size(),
            transposes: covered
                .gemm
                .transposes()
                .map(|is_on| if is_on { "T" } else { "N" })
                .concat(),
            calls: covered.calls,
            matched: covered.matched,
            entry: covered.entry.as_ref(),
            types: [kind.stored[0], kind.stored[1], kind.dest, kind.compute],
        }
    }
}

fn page(coverage: &Coverage, gpu: Gpu) -> Page {
    let mut page = Page::new();
    page.heading(format!(
        "{} on {}",
        counted(coverage.gemms.len(), "distinct GEMM"),
        gpu.processor
    ));
    let mut totals = Table::new(["match", "GEMMs", "of the work", ""]).right_aligned(&[1, 2]);
    for &matched in Match::ALL {
        let count = coverage.gemms.iter().filter(|one| one.matched == matched).count();
        if count > 0 || matched == Match::Exact {
            let share = text::percent(coverage.share(matched));
            totals.row([matched.to_string(), grouped(count), share, meaning(matched).to_owned()]);
        }
    }
    page.table(totals).gap().table(gemms(coverage));
    text::hint_at_rest(&mut page, MOST_ROWS, coverage.gemms.len());
    page.gap().hint("This says which sizes are tuned, not which kernel will run: the library has further rules.");
    if coverage.gemms.iter().any(|one| one.matched != Match::Exact) {
        page.hint(
            "To tune the rest, pipe --missing into `tensile-expand from-log - --template CONFIG`.",
        );
    }
    page
}

fn meaning(matched: Match) -> &'static str {
    match matched {
        Match::Exact => "a row has the size",
        Match::Range => "a row's range holds it",
        Match::Near => "only other sizes are tuned",
        Match::Untabled => "there are kernels, but no table",
        _ => "no file serves its problem type",
    }
}

fn gemms(coverage: &Coverage) -> Table {
    let all_work: f64 = coverage.gemms.iter().map(Covered::work).sum();
    let header = ["size", "", "A B D sums", "calls", "work", "match", "row", "in"];
    let mut table = Table::new(header).right_aligned(&[3, 4]);
    for covered in coverage.gemms.iter().take(MOST_ROWS) {
        let row = Row::of(covered);
        let mut cells = vec![
            text::size(row.size),
            row.transposes,
            row.types.join(" "),
            grouped(row.calls),
            text::percent(covered.work() / all_work),
            row.matched.to_string(),
        ];
        if let Some(entry) = row.entry {
            let size = if row.matched == Match::Exact {
                String::new()
            } else {
                text::size_or_range(&entry.size)
            };
            cells.extend([
                size,
                format!("{}, solution {}", entry.path.display(), entry.choice.solution),
            ]);
        }
        table.row(cells);
    }
    table
}
