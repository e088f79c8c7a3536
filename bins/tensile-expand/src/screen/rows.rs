//! `screen` for programs. The fields are a contract, so they are not the library's own.

use std::time::Duration;

use gfxspec_cli::{Failure, Page, Result, RowFormat, RowWriter};
use indexmap::IndexSet;
use serde::Serialize;
use tensile_config::{Candidate, Group};
use tensile_tune::screen::{
    Derived, GapCount, Judgement, Rejection, RuleCount, Sampling, TileCount, Verdict,
};

use super::Subject;
use crate::args::Screen;
use crate::{candidates, text};

const CSV_COLUMNS: [&str; 8] =
    ["problem", "group", "index", "verdict", "rule", "derived", "judged", "duplicate_of"];

#[derive(Serialize)]
struct Row<'a> {
    problem: usize,
    group: usize,
    index: u128,
    verdict: &'static str,
    rule: Option<Rejection>,
    derived: Option<Derived>,
    /// False where the rules stop short of a verdict.
    judged: bool,
    duplicate_of: Option<u128>,
    #[serde(skip)]
    candidate: Candidate<'a>,
}

#[derive(Serialize)]
struct SummaryRow {
    problem: usize,
    group: usize,
    candidates: u128,
    judged: u128,
    plausible: u128,
    unjudged: u128,
    seed: Option<u64>,
    rules: Vec<RuleCount>,
    gaps: Vec<GapCount>,
    macro_tiles: Vec<TileCount>,
    duplicates: Option<u128>,
    kernels: Option<u128>,
}

pub(super) fn print_summaries(
    subjects: &[Subject<'_>],
    format: RowFormat,
    sampling: Sampling,
) -> Result {
    let rows = subjects.iter().map(|subject| SummaryRow::of(subject, sampling));
    gfxspec_cli::print_rows(format, rows, Page::new)
}

pub(super) fn print(subjects: &[Subject<'_>], arguments: &Screen, budget: Duration) -> Result {
    let Some(index) = arguments.index else {
        return write(subjects, arguments.format, subjects.iter().flat_map(all_rows));
    };
    let mut rows = Vec::new();
    for subject in subjects {
        if let Some(candidate) = subject.group.candidates().get(index) {
            rows.push(single_row(subject, candidate, budget)?);
        }
    }
    write(subjects, arguments.format, rows.into_iter())
}

fn all_rows<'a>(subject: &Subject<'a>) -> impl Iterator<Item = Row<'a>> {
    let rows = subject.screener.rows();
    rows.map(|row| Row::new(subject.group, row.candidate, row.judgement, row.duplicate_of))
}

fn single_row<'a>(
    subject: &Subject<'a>,
    candidate: Candidate<'a>,
    budget: Duration,
) -> Result<Row<'a>> {
    let screener = &subject.screener;
    let mut duplicate_of = None;
    if screener.kernel(&candidate).is_some() {
        // A null would say that it is no duplicate.
        let Some(first) = screener.first_of_its_kernel(&candidate, budget) else {
            return Err(Failure::usage(format!(
                "{} was too short to tell whether it is a duplicate; give a larger --budget",
                text::seconds(budget)
            )));
        };
        if first != candidate.index() {
            duplicate_of = Some(first);
        }
    }
    let judgement = screener.judge(&candidate);
    Ok(Row::new(subject.group, candidate, judgement, duplicate_of))
}

fn write<'a>(
    subjects: &[Subject<'_>],
    format: RowFormat,
    rows: impl Iterator<Item = Row<'a>>,
) -> Result {
    if format != RowFormat::Csv {
        return gfxspec_cli::print_rows(format, rows, Page::new);
    }
    // There is one header, so it has the parameters of every group.
    let mut names = IndexSet::new();
    for subject in subjects {
        names.extend(subject.group.candidates().varying().into_iter().map(|one| one.name()));
    }
    let mut writer = RowWriter::new(gfxspec_cli::stdout(), format);
    writer.csv([CSV_COLUMNS.into_iter().chain(names.iter().copied())])?;
    writer.csv(rows.map(|row| row.csv_record(&names)))?;
    Ok(writer.finish()?)
}

impl<'a> Row<'a> {
    fn new(
        group: &Group,
        candidate: Candidate<'a>,
        judgement: Judgement,
        duplicate_of: Option<u128>,
    ) -> Self {
        Self {
            problem: group.problem(),
            group: group.index(),
            index: candidate.index(),
            verdict: if judgement.is_plausible() { "plausible" } else { "rejected" },
            rule: judgement.rule(),
            derived: judgement.derived,
            judged: !matches!(judgement.verdict, Verdict::Unjudged(_)),
            duplicate_of,
            candidate,
        }
    }

    fn csv_record(&self, names: &IndexSet<&str>) -> Vec<String> {
        let derived = self.derived.and_then(|derived| serde_json::to_string(&derived).ok());
        let mut record = vec![
            self.problem.to_string(),
            self.group.to_string(),
            self.index.to_string(),
            self.verdict.to_owned(),
            self.rule.map(|rule| rule.to_string()).unwrap_or_default(),
            derived.unwrap_or_default(),
            self.judged.to_string(),
            self.duplicate_of.map(|first| first.to_string()).unwrap_or_default(),
        ];
        record.extend(names.iter().map(|name| candidates::cell(&self.candidate, name)));
        record
    }
}

impl SummaryRow {
    fn of(subject: &Subject<'_>, sampling: Sampling) -> Self {
        let survey = subject.screener.survey(sampling);
        Self {
            problem: subject.group.problem(),
            group: subject.group.index(),
            candidates: survey.candidates,
            judged: survey.judged,
            plausible: survey.judged - survey.rejected,
            unjudged: survey.unjudged,
            seed: survey.seed,
            rules: survey.rules,
            gaps: survey.gaps,
            macro_tiles: survey.macro_tiles,
            duplicates: survey.duplicates,
            kernels: survey.kernels,
        }
    }
}
