//! `screen`.

use std::path::PathBuf;

use cli_common::{Failure, Page, Result, RowFormat, Table};
use diagnostics::words::{counted, grouped, joined};
use serde::Serialize;
use tensile_config::{Axis, Candidate, Config, Group, GroupId};
use tensile_tune::screen::{Derived, Rejection, Sampling, Screener, Survey, TileCount};

use crate::args::{Gpu, Reading};
use crate::failure;
use crate::selection::title;

const TILES_SHOWN: usize = 12;

#[derive(Debug, clap::Args)]
pub(crate) struct Arguments {
    /// The config, or `-` for standard input
    config: PathBuf,
    #[command(flatten)]
    gpu: Gpu,
    #[command(flatten)]
    reading: Reading,
    /// Explain this candidate, and name single changes that would rescue it
    #[arg(long, value_name = "N")]
    index: Option<u128>,
    /// Only this problem
    #[arg(long, value_name = "N")]
    problem: Option<usize>,
    /// Only this group of a problem
    #[arg(long, value_name = "N")]
    group: Option<usize>,
    /// The seed for sampling a group that is too large to walk
    #[arg(long, default_value_t)]
    seed: u64,
    /// Sum up in every format: a row for each group
    #[arg(long, conflicts_with = "index")]
    summary: bool,
    /// Text sums up; the others give a row for every candidate
    #[arg(long, value_enum, default_value_t)]
    format: RowFormat,
}

#[derive(Serialize)]
struct Row {
    problem: usize,
    group: usize,
    index: u128,
    verdict: &'static str,
    rule: Option<Rejection>,
    derived: Option<Derived>,
}

#[derive(Serialize)]
struct SummaryRow {
    #[serde(flatten)]
    id: GroupId,
    candidates: u128,
    #[serde(flatten)]
    survey: Survey,
}

pub(crate) fn run(arguments: &Arguments) -> Result {
    let config = crate::load(&arguments.config, &arguments.reading)?;
    let screeners = screeners(&config, arguments)?;
    if screeners.iter().any(|(_, screener)| screener.is_from_reading()) {
        cli_common::note(
            "for the 2026 TensileLite only some rules are applied, and those were read in its source, not run",
        );
    }
    let mut sampling = Sampling::default();
    sampling.seed = arguments.seed;
    if arguments.summary && arguments.format != RowFormat::Text {
        let row = |(group, screener): &(&Group, Screener<'_>)| SummaryRow {
            id: group.id(),
            candidates: group.candidates().len(),
            survey: screener.survey(sampling),
        };
        return cli_common::print_rows(arguments.format, screeners.iter().map(row), Page::new);
    }
    let (first, end) =
        arguments.index.map_or((0, u128::MAX), |index| (index, index.saturating_add(1)));
    let rows = screeners.iter().flat_map(|(group, screener)| {
        group.candidates().range(first..end).map(move |candidate| row(group, screener, &candidate))
    });
    cli_common::print_rows(arguments.format, rows, || {
        let mut page = Page::new();
        for (group, screener) in &screeners {
            page.heading(title(group));
            match arguments.index.and_then(|index| group.candidates().get(index)) {
                Some(candidate) => explain(&mut page, screener, &candidate),
                None => sum_up(&mut page, group, &screener.survey(sampling)),
            }
        }
        page
    })
}

fn screeners<'a>(
    config: &'a Config,
    arguments: &Arguments,
) -> Result<Vec<(&'a Group, Screener<'a>)>> {
    let processor = arguments.gpu.processor()?;
    let is_wanted = |group: &&Group| {
        arguments.problem.is_none_or(|problem| problem == group.problem())
            && arguments.group.is_none_or(|index| index == group.index())
            && arguments.index.is_none_or(|index| index < group.candidates().len())
    };
    let screener = |group| Ok((group, Screener::new(config, group, processor).map_err(failure)?));
    let screeners =
        config.groups().iter().filter(is_wanted).map(screener).collect::<Result<Vec<_>>>()?;
    if screeners.is_empty() && !config.groups().is_empty() {
        let described = |group: &Group| {
            format!("\n  {}, with {}", title(group), counted(group.candidates().len(), "candidate"))
        };
        let groups: String = config.groups().iter().map(described).collect();
        return Err(Failure::usage(format!(
            "nothing has those numbers, which count from 0. The config has:{groups}"
        )));
    }
    Ok(screeners)
}

fn row(group: &Group, screener: &Screener<'_>, candidate: &Candidate<'_>) -> Row {
    let judged = screener.judge(candidate);
    let verdict = if judged.rule.is_some() { "rejected" } else { "plausible" };
    Row {
        problem: group.problem(),
        group: group.index(),
        index: candidate.index(),
        verdict,
        rule: judged.rule,
        derived: judged.derived,
    }
}

fn explain(page: &mut Page, screener: &Screener<'_>, candidate: &Candidate<'_>) {
    let (verdict, mut fields) = (screener.judge(candidate), Table::of_fields());
    fields.field("candidate", candidate.index());
    for setting in candidate.settings() {
        fields.field(setting.parameter().name(), setting.value());
    }
    if let Some(tile) = verdict.derived {
        fields.field(
            "macro tile",
            format!("{}x{}, {} threads", tile.macro_tile0, tile.macro_tile1, tile.num_threads),
        );
    }
    let Some((rule, why)) = verdict.rule.zip(screener.explain(candidate)) else {
        fields.field("verdict", "plausible");
        page.table(fields);
        return;
    };
    fields.field("verdict", format!("rejected by {rule}: {why}"));
    page.table(fields).gap();

    let mut rescues = Table::new(["changing only", "to one of these makes it plausible"]);
    for rescue in screener.rescues(candidate) {
        rescues.row([rescue.parameter.to_string(), joined(&rescue.values, ", ")]);
    }
    if rescues.is_empty() {
        page.line("No single change that was tried rescues it.")
    } else {
        page.table(rescues)
    };
}

fn sum_up(page: &mut Page, group: &Group, survey: &Survey) {
    let percent =
        |count: u64| format!("{:.1}%", 100.0 * count as f64 / survey.judged.max(1) as f64);
    let all = counted(group.candidates().len(), "candidate");
    let outcome =
        format!("{} plausible ({})", grouped(survey.plausible), percent(survey.plausible));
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
            percent(rule.count),
            rule.example.to_string(),
            rule.explanation.clone(),
        ]);
    }
    let mut fields = Table::of_fields();
    if !survey.macro_tiles.is_empty() {
        let shown = survey.macro_tiles.iter().take(TILES_SHOWN).map(
            |TileCount { macro_tile: [m, n], count, .. }| format!("{m}x{n} ({})", grouped(count)),
        );
        let more = survey.macro_tiles.len().checked_sub(TILES_SHOWN).filter(|&more| more > 0);
        fields.field(
            "macro tiles",
            joined(shown.chain(more.map(|more| format!("and {more} more"))), ", "),
        );
    }
    let label = if survey.seed.is_some() { "never in the sample" } else { "never survives" };
    for dead in never_surviving(group, survey) {
        fields.field(label, dead);
    }
    for table in [rules, fields].into_iter().filter(|table| !table.is_empty()) {
        page.gap().table(table);
    }
}

fn never_surviving(group: &Group, survey: &Survey) -> Vec<String> {
    let space = group.candidates();
    let dead = |axis: &Axis| {
        space
            .settings_of(axis)
            .iter()
            .filter(|setting| !survey.survives(setting))
            .collect::<Vec<_>>()
    };
    // An axis with no survivor at all is overridden, or shares the fate of the whole group.
    let axes =
        space.axes().iter().filter(|axis| (1..axis.values().len()).contains(&dead(axis).len()));
    let values = axes.map(|axis| {
        format!(
            "{}: {}",
            axis.parameter(),
            joined(dead(axis).iter().map(|setting| setting.value()), ", ")
        )
    });
    let alternatives =
        space.joint_axes().iter().flat_map(|joint| joint.alternatives()).filter(|alternative| {
            let is_dead = |axis: &Axis| dead(axis).len() == axis.values().len();
            survey.plausible > 0
                && !alternative.axes().is_empty()
                && alternative.axes().iter().all(is_dead)
        });
    values.chain(alternatives.map(|alternative| format!("Groups: {alternative}"))).collect()
}
