//! `screen`.

use std::ops::Range;

use gfxspec_cli::{Failure, Page, Result, RowFormat, Table};
use gfxspec_words::{counted, grouped, joined};
use serde::Serialize;
use tensile_config::{Candidate, CandidateSpace, Config, Group, GroupId};
use tensile_tune::screen::{
    Dead, Derived, Rejection, Sampling, Screener, Survey, TileCount, Verdict,
};

use crate::args::Screen;
use crate::{input, text};

const TILES_SHOWN: usize = 12;

#[derive(Serialize)]
struct Row {
    problem: usize,
    group: usize,
    index: u128,
    verdict: &'static str,
    rule: Option<Rejection>,
    derived: Option<Derived>,
    /// False where the rules stop short of a verdict.
    judged: bool,
}

#[derive(Serialize)]
struct SummaryRow {
    #[serde(flatten)]
    id: GroupId,
    candidates: u128,
    #[serde(flatten)]
    survey: Survey,
}

/// A group that is to be screened.
struct Subject<'a> {
    group: &'a Group,
    screener: Screener<'a>,
}

pub(crate) fn run(arguments: &Screen) -> Result {
    let config = input::load(&arguments.config, &arguments.reading)?;
    let subjects = subjects(&config, arguments)?;
    if let Some(edition) = text::unrun_edition(&config) {
        gfxspec_cli::note(&format!(
            "for the {edition} TensileLite only some rules are applied, and those were read in its source, not run"
        ));
    }
    let mut sampling = Sampling::default();
    sampling.seed = arguments.seed;

    if arguments.format == RowFormat::Text {
        return gfxspec_cli::print_page(&page(&subjects, arguments.index, sampling));
    }
    if arguments.summary {
        let rows = subjects.iter().map(|subject| subject.summary_row(sampling));
        return gfxspec_cli::print_rows(arguments.format, rows, Page::new);
    }
    let indices = match arguments.index {
        Some(index) => index..index.saturating_add(1),
        None => 0..u128::MAX,
    };
    let rows = subjects.iter().flat_map(|subject| subject.rows(indices.clone()));
    gfxspec_cli::print_rows(arguments.format, rows, Page::new)
}

fn subjects<'a>(config: &'a Config, arguments: &Screen) -> Result<Vec<Subject<'a>>> {
    let processor = arguments.gpu.processor()?;
    let mut subjects = Vec::new();
    for group in config.groups() {
        let is_wanted = arguments.problem.is_none_or(|problem| problem == group.problem())
            && arguments.group.is_none_or(|index| index == group.index())
            && arguments.index.is_none_or(|index| index < group.candidates().len());
        if is_wanted {
            let screener = Screener::new(config, group, processor).map_err(input::failure)?;
            subjects.push(Subject { group, screener });
        }
    }
    if subjects.is_empty() && !config.groups().is_empty() {
        let mut message =
            "nothing has those numbers, which count from 0. The config has:".to_owned();
        for group in config.groups() {
            let candidates = counted(group.candidates().len(), "candidate");
            message += &format!("\n  {}, with {candidates}", text::title(group));
        }
        return Err(Failure::usage(message));
    }
    Ok(subjects)
}

impl Subject<'_> {
    fn rows(&self, indices: Range<u128>) -> impl Iterator<Item = Row> {
        self.group.candidates().range(indices).map(|candidate| self.row(&candidate))
    }

    fn row(&self, candidate: &Candidate<'_>) -> Row {
        let judgement = self.screener.judge(candidate);
        Row {
            problem: self.group.problem(),
            group: self.group.index(),
            index: candidate.index(),
            verdict: if judgement.is_plausible() { "plausible" } else { "rejected" },
            rule: judgement.rule(),
            derived: judgement.derived,
            judged: !matches!(judgement.verdict, Verdict::Unjudged(_)),
        }
    }

    fn summary_row(&self, sampling: Sampling) -> SummaryRow {
        SummaryRow {
            id: self.group.id(),
            candidates: self.group.candidates().len(),
            survey: self.screener.survey(sampling),
        }
    }
}

fn page(subjects: &[Subject<'_>], index: Option<u128>, sampling: Sampling) -> Page {
    let mut page = Page::new();
    for Subject { group, screener } in subjects {
        page.heading(text::title(group));
        match index.and_then(|index| group.candidates().get(index)) {
            Some(candidate) => explain(&mut page, screener, &candidate),
            None => sum_up(&mut page, group.candidates(), &screener.survey(sampling)),
        }
    }
    page
}

fn explain(page: &mut Page, screener: &Screener<'_>, candidate: &Candidate<'_>) {
    let judgement = screener.judge(candidate);
    let mut fields = Table::of_fields();
    fields.field("candidate", candidate.index());
    for setting in candidate.settings() {
        fields.field(setting.parameter().name(), setting.value());
    }
    if let Some(Derived { macro_tile0, macro_tile1, num_threads, .. }) = judgement.derived {
        fields.field("macro tile", format!("{macro_tile0}x{macro_tile1}, {num_threads} threads"));
    }
    let why = screener.explain(candidate).unwrap_or_default();
    let verdict = match judgement.verdict {
        Verdict::Accepted => "plausible".to_owned(),
        Verdict::Unjudged(_) => format!("not judged: {why}"),
        Verdict::Rejected(rule) => format!("rejected by {rule}: {why}"),
    };
    fields.field("verdict", verdict);
    page.table(fields);
    if judgement.is_plausible() {
        return;
    }

    let mut rescues = Table::new(["changing only", "to one of these makes it plausible"]);
    for rescue in screener.rescues(candidate) {
        rescues.row([rescue.parameter.to_string(), joined(&rescue.values, ", ")]);
    }
    if rescues.is_empty() {
        page.gap().line("No single change that was tried rescues it.");
    } else {
        page.gap().table(rescues);
    }
}

fn sum_up(page: &mut Page, space: &CandidateSpace, survey: &Survey) {
    let all = counted(space.len(), "candidate");
    let outcome = outcome(survey);
    page.line(match survey.seed {
        None => format!("{all}: {outcome}"),
        Some(seed) => format!(
            "{all} are too many to walk. In a sample of {}, with seed {seed}: {outcome}",
            grouped(survey.judged)
        ),
    });

    let mut rules =
        Table::new(["rule", "rejects", "share", "such as", "why"]).right_aligned(&[1, 2, 3]);
    for rule in &survey.rules {
        rules.row([
            rule.rule.to_string(),
            grouped(rule.count),
            share(rule.count, survey),
            rule.example.to_string(),
            rule.explanation.clone(),
        ]);
    }
    let mut gaps = Table::new(["not judged", "such as", "why"]).right_aligned(&[0, 1]);
    for gap in &survey.gaps {
        gaps.row([grouped(gap.count), gap.example.to_string(), gap.explanation.clone()]);
    }
    let mut fields = Table::of_fields();
    if !survey.macro_tiles.is_empty() {
        fields.field("macro tiles", macro_tiles(&survey.macro_tiles));
    }
    let label = if survey.seed.is_some() { "never in the sample" } else { "never survives" };
    for dead in dead_values(space, &survey.dead) {
        fields.field(label, dead);
    }
    for table in [rules, gaps, fields] {
        if !table.is_empty() {
            page.gap().table(table);
        }
    }
}

/// What no rule judged gets no share, which would read as a prediction.
fn outcome(survey: &Survey) -> String {
    let accepted = survey.plausible - survey.unjudged;
    let mut parts = Vec::new();
    if accepted > 0 || survey.unjudged == 0 {
        parts.push(format!("{} plausible ({})", grouped(accepted), share(accepted, survey)));
    } else if survey.judged > survey.plausible {
        parts.push(format!("{} rejected", grouped(survey.judged - survey.plausible)));
    }
    if survey.unjudged > 0 {
        parts.push(format!("{} not judged", grouped(survey.unjudged)));
    }
    parts.join(", ")
}

fn share(count: u64, survey: &Survey) -> String {
    format!("{:.1}%", 100.0 * count as f64 / survey.judged.max(1) as f64)
}

fn macro_tiles(tiles: &[TileCount]) -> String {
    let mut shown = Vec::new();
    for tile in tiles.iter().take(TILES_SHOWN) {
        let [rows, columns] = tile.macro_tile;
        shown.push(format!("{rows}x{columns} ({})", grouped(tile.count)));
    }
    if tiles.len() > TILES_SHOWN {
        shown.push(format!("and {} more", tiles.len() - TILES_SHOWN));
    }
    shown.join(", ")
}

fn dead_values(space: &CandidateSpace, dead: &Dead) -> Vec<String> {
    let mut lines = Vec::new();
    for (axis, positions) in space.axes().iter().zip(&dead.values) {
        if !positions.is_empty() {
            let values = positions.iter().map(|&position| &axis.values()[position]);
            lines.push(format!("{}: {}", axis.parameter(), joined(values, ", ")));
        }
    }
    for (joint, positions) in space.joint_axes().iter().zip(&dead.alternatives) {
        for &position in positions {
            lines.push(format!("Groups: {}", joint.alternatives()[position]));
        }
    }
    lines
}
