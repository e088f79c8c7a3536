//! `screen --index`: what becomes of one candidate, and what would rescue it.

use std::time::Duration;

use gfxspec_cli::{Page, Table};
use gfxspec_words::joined;
use tensile_config::Candidate;
use tensile_tune::screen::{Derived, Screener, Verdict};

use super::Subject;
use crate::text;

pub(super) fn add(page: &mut Page, subjects: &[Subject<'_>], index: u128, budget: Duration) {
    for Subject { group, screener } in subjects {
        let Some(candidate) = group.candidates().get(index) else { continue };
        page.heading(text::title(group)).table(fields(screener, &candidate, budget));
        if !screener.judge(&candidate).is_plausible() {
            add_rescues(page, screener, &candidate);
        }
    }
}

fn fields(screener: &Screener<'_>, candidate: &Candidate<'_>, budget: Duration) -> Table {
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
        Verdict::Accepted => acceptance(screener, candidate, budget),
        Verdict::Unjudged(_) => format!("not judged: {why}"),
        Verdict::Rejected(rule) => format!("rejected by {rule}: {why}"),
    };
    fields.field("verdict", verdict);
    fields
}

fn acceptance(screener: &Screener<'_>, candidate: &Candidate<'_>, budget: Duration) -> String {
    if !screener.tells_kernels_apart() {
        return "plausible".to_owned();
    }
    match screener.first_of_its_kernel(candidate, budget) {
        Some(first) if first == candidate.index() => "plausible, and no duplicate".to_owned(),
        Some(first) => format!("plausible, but the same kernel as candidate {first}"),
        None => "plausible; whether it is a duplicate takes a larger --budget".to_owned(),
    }
}

fn add_rescues(page: &mut Page, screener: &Screener<'_>, candidate: &Candidate<'_>) {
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
