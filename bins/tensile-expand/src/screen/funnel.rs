//! The summary for people: from a group's candidates down to its kernels.

use gfxspec_cli::{Page, Progress, Table};
use gfxspec_words::{counted, grouped, joined};
use tensile_config::{CandidateSpace, Group};
use tensile_tune::screen::{Dead, Sampling, Survey, TileCount};

use super::Subject;
use crate::text;

const TILES_SHOWN: usize = 12;

/// `is_whole` is false if `--where` left candidates out, so that the counts are not those of a run.
pub(super) fn add(page: &mut Page, subjects: &[Subject<'_>], sampling: Sampling, is_whole: bool) {
    let progress = Progress::new("Counting");
    let mut surveys = Vec::new();
    for Subject { group, screener } in subjects {
        progress.update(surveys.len() as u64, subjects.len() as u64);
        let survey = screener.survey(sampling);
        page.heading(text::title(group));
        add_group(page, group, &survey, sampling);
        let has_no_kernel = survey.plausible == 0 && group.custom_kernels().is_empty();
        if is_whole && survey.seed.is_none() && has_no_kernel {
            page.gap().line("Tensile ends the run at this group, since it has no kernel.");
        }
        surveys.push(survey);
    }
    if surveys.len() > 1
        && let Some(kernels) = text::kernels(&surveys)
    {
        let candidates: u128 = surveys.iter().map(|survey| survey.candidates).sum();
        page.heading(format!("Total: {}, {kernels}", counted(candidates, "candidate")));
    }
    if is_whole && surveys.iter().any(|survey| survey.seed.is_none() && has_idle_values(survey)) {
        page.gap().hint("`tensile-expand prune` takes out the values that add no kernel.");
    }
}

fn add_group(page: &mut Page, group: &Group, survey: &Survey, sampling: Sampling) {
    if let Some(seed) = survey.seed {
        page.line(format!(
            "{} could not be counted in {}, so this is a sample, with seed {seed}.",
            counted(survey.candidates, "candidate"),
            text::seconds(sampling.budget)
        ));
        page.hint("Give a larger --budget, or narrow them with --where.").gap();
    }
    page.table(funnel(survey));
    let details = details(group.candidates(), survey);
    if !details.is_empty() {
        page.gap().table(details);
    }
}

fn has_idle_values(survey: &Survey) -> bool {
    !survey.dead.is_empty() || !survey.only_duplicates.is_empty()
}

/// The rows below the first add up to it.
fn funnel(survey: &Survey) -> Table {
    let mut header = vec!["", "count", "share"];
    if survey.rejected + survey.unjudged > 0 {
        header.extend(["such as", "why"]);
    }
    let mut table = Table::new(header).right_aligned(&[1, 2, 3]);
    let first = if survey.seed.is_some() { "sampled" } else { "candidates" };
    table.row(step(first, survey.judged, survey));
    for rule in &survey.rules {
        let mut row = step(&format!("rejected by {}", rule.rule), rule.count, survey);
        row.extend([rule.example.to_string(), rule.explanation.clone()]);
        table.row(row);
    }
    for gap in &survey.gaps {
        let mut row = step("not judged", gap.count, survey);
        row.extend([gap.example.to_string(), gap.explanation.clone()]);
        table.row(row);
    }

    let accepted = survey.judged - survey.rejected - survey.unjudged;
    // A last row of none would read as a prediction.
    if accepted == 0 && survey.unjudged > 0 {
        return table;
    }
    match survey.duplicates {
        Some(duplicates) => {
            table.row(step("merged as duplicates", duplicates, survey));
            table.row(step("kernels", accepted - duplicates, survey));
        }
        None => {
            table.row(step("plausible", accepted, survey));
        }
    }
    table
}

fn step(label: &str, count: u128, survey: &Survey) -> Vec<String> {
    let share = 100.0 * count as f64 / survey.judged.max(1) as f64;
    vec![label.to_owned(), grouped(count), format!("{share:.1}%")]
}

fn details(space: &CandidateSpace, survey: &Survey) -> Table {
    let mut fields = Table::of_fields();
    if !survey.macro_tiles.is_empty() {
        fields.field("macro tiles", macro_tiles(&survey.macro_tiles));
    }
    let label = if survey.seed.is_some() { "never in the sample" } else { "never survives" };
    for values in listed_values(space, &survey.dead) {
        fields.field(label, values);
    }
    for values in listed_values(space, &survey.only_duplicates) {
        fields.field("only duplicates", values);
    }
    fields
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

fn listed_values(space: &CandidateSpace, dead: &Dead) -> Vec<String> {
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
