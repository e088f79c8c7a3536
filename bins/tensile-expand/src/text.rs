//! Wording that several commands share.

use std::time::Duration;

use gfxspec_cli::Page;
use gfxspec_words::{counted, grouped};
use tensile_config::{Config, Edition, Group};
use tensile_tune::estimate::{Cost, Estimate};
use tensile_tune::screen::Survey;

use crate::units;

const LONGEST_LISTING: usize = 72;

/// "Problem 0, group 1: Cijk_Ailk_Bljk_SB".
pub(crate) fn title(group: &Group) -> String {
    format!("Problem {}, group {}: {}", group.problem(), group.index(), group.problem_type().name())
}

/// As many items as fit on a line, and how many do not.
pub(crate) fn listing(items: &[impl ToString]) -> String {
    let mut shown = Vec::new();
    let mut width = 0;
    for item in items {
        let text = item.to_string();
        width += text.len() + ", ".len();
        if width > LONGEST_LISTING && !shown.is_empty() {
            shown.push(format!("and {} more", grouped(items.len() - shown.len())));
            break;
        }
        shown.push(text);
    }
    shown.join(", ")
}

/// How many kernels some groups have together: a number, or its bounds. `None` if a sample is all
/// that there is of one.
pub(crate) fn kernels(surveys: &[Survey]) -> Option<String> {
    let mut most = 0;
    let mut is_exact = true;
    for survey in surveys {
        if survey.seed.is_some() {
            return None;
        }
        most += survey.kernels.unwrap_or(survey.judged - survey.rejected);
        is_exact &= survey.kernels.is_some() && survey.unjudged == 0;
    }
    let kernels = counted(most, "kernel");
    Some(if is_exact || most == 0 { kernels } else { format!("at most {kernels}") })
}

/// "17 min to 31 min, most likely 21 min".
pub(crate) fn time_range(estimate: &Estimate, cost: Cost) -> String {
    let [low, high] = estimate.range(cost).map(units::time);
    format!("{low} to {high}, most likely {}", units::time(cost.seconds()))
}

pub(crate) fn seconds(time: Duration) -> String {
    format!("{} s", time.as_secs_f64())
}

/// Says so on the page, if the edition's rules were only read in upstream's source.
pub(crate) fn hint_at_unrun_rules(page: &mut Page, config: &Config) {
    if let Some(edition) = unrun_edition(config) {
        page.hint(format!(
            "The rules of {edition} come from reading upstream's source, not from running it."
        ));
    }
}

/// The same on standard error, where standard output is for a program.
pub(crate) fn note_unrun_rules(config: &Config) {
    if let Some(edition) = unrun_edition(config) {
        gfxspec_cli::note(&format!(
            "the rules for the {edition} TensileLite were read in its source, not run"
        ));
    }
}

fn unrun_edition(config: &Config) -> Option<Edition> {
    if config.rules_were_run() { None } else { config.edition() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_listing_shows_at_least_one_item() {
        let long = "x".repeat(80);
        assert_eq!(listing(&[&long, "b", "c"]), format!("{long}, and 2 more"));
        assert_eq!(listing(&[1, 2]), "1, 2");
    }
}
