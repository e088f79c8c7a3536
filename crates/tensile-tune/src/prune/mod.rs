//! Taking out of a config's text the values that give no kernel of their own.

mod groups;
mod plan;

use std::time::Duration;

use gfxspec_diagnostics::{Source, Span};
use hwtarget::Processor;
use tensile_config::{Group, GroupId, Options};

use crate::screen::{Screener, Survey};
use crate::shorten::keeps_version;
use crate::{Error, tree};
use plan::Plan;

/// How to prune.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Pruning {
    /// How long counting one group may take. A sample proves nothing, so after that it stays whole.
    pub budget: Duration,
    /// Whether to take out the groups that have no kernel, and the problems that this empties.
    pub drops_groups: bool,
}

impl Default for Pruning {
    fn default() -> Self {
        Self { budget: Duration::from_secs(60), drops_groups: false }
    }
}

/// A config without what never survives, and what only makes duplicates.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Pruned {
    /// The config. All else is as it was written, comments too.
    pub text: String,
    /// How many values and `Groups` alternatives were taken out.
    pub removed: usize,
    /// How many more had to stay, since an alias names them or they cannot be edited in place.
    pub left: usize,
    /// The signs of its version, if values or groups had to stay so that it is still detected.
    pub kept_signs: Vec<Span>,
    /// How many candidates the config has now.
    pub remaining: u128,
    /// The groups without a kernel that were taken out.
    pub dropped: Vec<GroupId>,
    /// The groups without a kernel that stay, whole.
    pub hopeless: Vec<GroupId>,
    /// The groups that could not be counted within the budget. Those stay whole too.
    pub uncounted: Vec<GroupId>,
}

/// Prunes a config for one GPU. Every kernel remains.
pub fn prune(
    source: &Source,
    options: &Options,
    processor: Processor,
    pruning: Pruning,
) -> Result<Pruned, Error> {
    let config = tree::config(source, options)?;
    let document = tree::document(source)?;
    let mut plan = Plan::default();
    for group in config.groups() {
        let survey = Screener::new(&config, group, processor)?.count(pruning.budget);
        match &survey {
            None => plan.uncounted.push(group.id()),
            Some(survey) if has_no_kernel(group, survey) => plan.hopeless.push(group.id()),
            Some(_) => {}
        }
        if let Some(sections) = tree::sections(document.root(), &config, group) {
            let survey = survey.unwrap_or_default();
            plan.idle.add(sections, group, &survey.dead.with(&survey.only_duplicates));
        }
    }
    if pruning.drops_groups {
        plan.to_drop.clone_from(&plan.hopeless);
    }

    let mut pruned = plan.carry_out(&document, &config)?;
    let result = Source::new(source.path(), pruned.text.as_str());
    if !keeps_version(&result, options, &config) {
        plan.spare(config.dialect_signs(), document.root(), &config);
        pruned = plan.carry_out(&document, &config)?;
        pruned.kept_signs = config.dialect_signs().to_vec();
    }
    let result = Source::new(source.path(), pruned.text.as_str());
    pruned.remaining = tree::config(&result, options)?.candidate_count();
    Ok(pruned)
}

/// Hand-written kernels are not screened.
fn has_no_kernel(group: &Group, survey: &Survey) -> bool {
    survey.plausible == 0 && survey.judged > 0 && group.custom_kernels().is_empty()
}
