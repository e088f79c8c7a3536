//! Wording that several commands share.

use gfxspec_words::grouped;
use tensile_config::{Config, Edition, Group};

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

/// The config's edition, if its rules were only read in upstream's source.
pub(crate) fn unrun_edition(config: &Config) -> Option<Edition> {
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
