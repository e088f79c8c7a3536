//! Tuning in two rounds, both made from the whole config: a [`coarse`] one, and then one with what
//! [came near the winners](by_results) and what the first held back.

mod changes;
mod trials;

use gfxspec_diagnostics::{Diagnostics, Source, Span};
use indexmap::IndexMap;
use serde::Serialize;
use tensile_config::{Config, Group, GroupId, Options, Size, Value};
use tensile_library::results::Results;

use crate::kernels::Gpus;
use crate::screen::Dead;
use crate::shorten::{Shortening, keeps_version};
use crate::{Error, tree};

/// These choose the cache policy and the order of work. They move a kernel's speed by a few
/// percent, where its tile moves it by tens.
const FINE_AXES: [&str; 3] = ["NonTemporal", "StaggerU", "WorkGroupMapping"];

/// How many percent slower than the winner a solution may be, and still be near it.
pub const USUAL_MARGIN: f64 = 3.0;

/// A config with fewer values.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Narrowed {
    /// The config. All else is as it was written, comments too.
    pub text: String,
    /// What became of each group.
    pub groups: Vec<NarrowedGroup>,
    /// The groups that stay whole, each with the first of its sizes that has no winner.
    pub undecided: Vec<(GroupId, Option<Size>)>,
    /// How many values had to stay, since an alias names them or they cannot be edited in place.
    pub left: usize,
    /// The signs of its version, if values had to stay so that it is still detected.
    pub kept_signs: Vec<Span>,
    /// Whether a value remains that the results have not tried.
    pub has_untried_values: bool,
    /// A finding for each group that lost values, and has no kernel now. It points into the whole
    /// config.
    pub without_kernel: Diagnostics,
}

/// One group, before and after.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct NarrowedGroup {
    /// Where it stands.
    #[serde(flatten)]
    pub id: GroupId,
    /// Its candidates in the whole config.
    pub before: u128,
    /// Those that remain.
    pub after: u128,
    /// The values that went, by parameter. Alternatives are under `Groups`.
    pub dropped: IndexMap<String, Vec<Value>>,
}

/// The first round. It keeps only the first value of each fine axis, and of each of `held`.
pub fn coarse(source: &Source, options: &Options, held: &[String]) -> Result<Narrowed, Error> {
    let config = tree::config(source, options)?;
    for name in held {
        ensure_is_listed(&config, name)?;
    }
    let mut unwanted = Vec::new();
    for group in config.groups() {
        let mut later_values = Dead::default();
        for axis in group.candidates().axes() {
            let name = axis.parameter().name();
            let is_held = is_fine(name) || held.iter().any(|one| one == name);
            let positions = if is_held { (1..axis.values().len()).collect() } else { Vec::new() };
            later_values.values.push(positions);
        }
        unwanted.push(later_values);
    }
    without(source, options, &config, &unwanted)
}

/// The second round. A value goes if it was tried at every size, and no solution that has it came
/// within `margin` percent of a winner.
pub fn by_results(
    source: &Source,
    options: &Options,
    results: &Results,
    margin: f64,
) -> Result<Narrowed, Error> {
    let config = tree::config(source, options)?;
    let mut unwanted = Vec::new();
    let mut undecided = Vec::new();
    let mut has_untried_values = false;
    for trial in trials::of(&config, results, margin)? {
        has_untried_values |= trial.has_untried_values();
        unwanted.push(trial.losers());
        if !trial.is_decided() {
            undecided.push((trial.group.id(), trial.size_without_winner));
        }
    }
    Ok(Narrowed { undecided, has_untried_values, ..without(source, options, &config, &unwanted)? })
}

/// Whether a [`coarse`] round would be smaller than the config.
pub fn has_fine_axes(config: &Config) -> bool {
    let mut axes = config.groups().iter().flat_map(|group| group.candidates().axes());
    axes.any(|axis| is_fine(axis.parameter().name()))
}

fn is_fine(name: &str) -> bool {
    FINE_AXES.iter().any(|start| name.starts_with(start))
}

fn ensure_is_listed(config: &Config, name: &str) -> Result<(), Error> {
    let names: Vec<&str> = config.groups().iter().flat_map(listed_names).collect();
    if names.contains(&name) {
        return Ok(());
    }
    let mut axes = Vec::new();
    for axis in config.groups().iter().flat_map(|group| group.candidates().axes()) {
        let name = axis.parameter().name().to_owned();
        if !axes.contains(&name) {
            axes.push(name);
        }
    }
    Err(Error::NoSuchAxis { name: name.to_owned(), axes })
}

fn listed_names(group: &Group) -> Vec<&str> {
    let space = group.candidates();
    let mut names = Vec::new();
    for axis in space.axes().iter().chain(space.constants()) {
        names.push(axis.parameter().name());
    }
    for joint in space.joint_axes() {
        names.extend(joint.names());
    }
    names
}

/// `unwanted` has an item for each group.
fn without(
    source: &Source,
    options: &Options,
    config: &Config,
    unwanted: &[Dead],
) -> Result<Narrowed, Error> {
    let document = tree::document(source)?;
    let mut shortening = Shortening::default();
    for (group, unwanted) in config.groups().iter().zip(unwanted) {
        if let Some(sections) = tree::sections(document.root(), config, group) {
            shortening.add(sections, group, unwanted);
        }
    }
    let mut removal = shortening.carry_out(&document)?;
    let mut kept_signs = Vec::new();
    if !keeps_version(&source.with_text(&removal.text), options, config) {
        kept_signs = config.dialect_signs().to_vec();
        shortening.spare(&kept_signs, document.root(), config);
        removal = shortening.carry_out(&document)?;
    }

    let result = source.with_text(&removal.text);
    let after = tree::config(&result, options)?;
    let groups = changes::between((&document, config), (&tree::document(&result)?, &after));
    Ok(Narrowed {
        text: removal.text,
        groups,
        undecided: Vec::new(),
        left: removal.left,
        kept_signs,
        has_untried_values: true,
        without_kernel: groups_without_kernel(config, &after, options)?,
    })
}

/// The first value of an axis may be one that Tensile rejects.
fn groups_without_kernel(
    before: &Config,
    after: &Config,
    options: &Options,
) -> Result<Diagnostics, Error> {
    let gpus = Gpus::of(after, &options.architectures)?;
    let mut found = Diagnostics::new();
    for (old, new) in before.groups().iter().zip(after.groups()) {
        if new.candidates().len() < old.candidates().len() {
            found.extend(gpus.find_fault_at(after, new, old.span()));
        }
    }
    Ok(found)
}
