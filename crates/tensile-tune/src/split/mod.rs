//! One tuning run as several complete configs, for several GPUs.

mod by_candidates;
mod by_sizes;
mod costing;
mod launch;
mod part;
mod witnesses;

use std::num::NonZeroUsize;

use gfxspec_diagnostics::{Diagnostics, Source};
use hwtarget::Processor;
use indexmap::IndexMap;
use tensile_config::{Config, Value};
use yamldoc::Node;

use crate::estimate::Cost;
use crate::kernels::Gpus;
use crate::{Error, TooLarge, tree};
use costing::{Costing, Piece, Whole};
pub use launch::{leftovers, merge_command};

gfxspec_diagnostics::keywords! {
    /// What is dealt out among the shards.
    pub enum By: "way to split" {
        /// Each shard tries every candidate at some sizes, so each size's winner is final.
        Sizes = "sizes",
        /// Each shard builds some candidates, and tries them at every size.
        Candidates = "candidates",
    }
}

/// A split by candidates is taken only if it needs less than this share of the time.
const CLEARLY_SOONER: f64 = 0.9;

impl By {
    /// Sizes, which need no second look at the winners, unless candidates are over a tenth sooner.
    pub fn sooner(seconds_by_sizes: f64, seconds_by_candidates: f64) -> Self {
        if seconds_by_candidates < CLEARLY_SOONER * seconds_by_sizes {
            Self::Candidates
        } else {
            Self::Sizes
        }
    }
}

/// How to split.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// How to read the config. Its `architectures` name the GPU, where the config does not.
    pub reading: tensile_config::Options,
    /// The most shards to make.
    pub shards: NonZeroUsize,
    /// What to deal out. `None` takes [the sooner](By::sooner).
    pub by: Option<By>,
    /// Whether each shard will see just one GPU, so that a `Device` in it must be 0.
    pub isolate: bool,
    /// Whether to see to it that every group of every shard has a kernel. The default is true.
    pub screen: bool,
}

impl Options {
    /// For at most that many shards.
    pub fn new(shards: NonZeroUsize, by: impl Into<Option<By>>) -> Self {
        Self {
            reading: tensile_config::Options::default(),
            shards,
            by: by.into(),
            isolate: false,
            screen: true,
        }
    }
}

/// Configs that together time each candidate at each size exactly once.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Split {
    /// None is empty.
    pub shards: Vec<Shard>,
    /// What was dealt out.
    pub by: By,
    /// Whether their runs write library logic, and so have something to merge.
    pub writes_logic: bool,
    /// The GPU whose peak rates the costs are for.
    pub rates: &'static str,
}

/// One complete config.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Shard {
    /// Its name, such as `shard-0`.
    pub name: String,
    /// Its YAML.
    pub text: String,
    /// Its part of the estimated work, from 0 to 1.
    pub share: f64,
    /// Its estimated time.
    pub cost: Cost,
}

impl Split {
    /// The cost of the shard that takes longest.
    pub fn longest(&self) -> Cost {
        let costs = self.shards.iter().map(|shard| shard.cost);
        costs.max_by(|a, b| a.seconds().total_cmp(&b.seconds())).unwrap_or_default()
    }
}

/// A config that is ready to be dealt out, either way.
struct Job<'a> {
    options: &'a Options,
    root: Node<'a>,
    config: &'a Config,
    /// All but its problems.
    shared: Value,
    /// How to read a shard.
    reading: tensile_config::Options,
    processors: Vec<Processor>,
    groups: Vec<Whole<'a>>,
    costing: Costing,
}

/// Splits a config. All but the sizes or the candidates is copied to every shard.
///
/// A config with a group that has no kernel is refused, as upstream would end there.
pub fn split(source: &Source, options: &Options) -> Result<Split, Error> {
    let config = tree::config(source, &options.reading)?;
    if config.is_two_file() || config.groups().is_empty() || !config.convolutions().is_empty() {
        return Err(Error::NoProblems);
    }
    let processors = screen_for(&config, options)?;
    let document = tree::document(source)?;
    let root = document.root();
    tree::ensure_fits_in_memory(root.expanded_bytes(), 1)?;

    let reading = tree::options_like(&config, &options.reading);
    let mut shared = root.to_value();
    // Sizes are matched to the items that they come from by their order, which sorting would hide.
    let unsorted = with_global(shared.clone(), "SortProblems", false.into());
    let unsorted = Source::new(source.path(), yamldoc::write::document(&unsorted));
    let config = tree::config(&unsorted, &reading)?;
    if options.isolate {
        shared = with_global(shared, "Device", 0_i64.into());
    }
    tree::set(&mut shared, "BenchmarkProblems", Value::Null);

    let costing = Costing::new(&config, options)?;
    let groups = config.groups().iter().map(|group| costing.whole(&config, group, root)).collect();
    let job = Job { options, root, config: &config, shared, reading, processors, groups, costing };
    match options.by {
        Some(by) => job.deal(by),
        None => job.deal_the_sooner_way(),
    }
}

impl Job<'_> {
    fn deal_the_sooner_way(&self) -> Result<Split, Error> {
        let by_sizes = match self.deal(By::Sizes) {
            Err(Error::TooLarge(TooLarge::Sizes(..))) => return self.deal(By::Candidates),
            outcome => outcome?,
        };
        let to_beat = by_sizes.longest().seconds();
        let total: f64 = self.groups.iter().map(|whole| whole.cost().seconds()).sum();
        let at_best = total / self.options.shards.get() as f64;
        if By::sooner(to_beat, at_best) == By::Candidates
            && let Ok(other) = self.deal(By::Candidates)
            && By::sooner(to_beat, other.longest().seconds()) == By::Candidates
        {
            return Ok(other);
        }
        Ok(by_sizes)
    }

    fn deal(&self, by: By) -> Result<Split, Error> {
        let most = self.options.shards.get();
        tree::ensure_fits_in_memory(copied_bytes(self.root, self.config, by), most)?;
        let dealt = match by {
            By::Sizes => by_sizes::deal(&self.groups, most)?,
            By::Candidates => {
                let counted_on = self.costing.counter.processor;
                by_candidates::deal(&self.groups, most, self.config, &self.processors, counted_on)?
            }
        };
        let mut shards = Vec::new();
        for pieces in dealt.into_iter().filter(|pieces| !pieces.is_empty()) {
            shards.push(self.shard(shards.len(), pieces, by)?);
        }
        let total: f64 = shards.iter().map(|shard| shard.cost.seconds()).sum();
        for shard in &mut shards {
            shard.share = shard.cost.seconds() / total;
        }
        let writes_logic = self.config.has_library_logic();
        Ok(Split { shards, by, writes_logic, rates: self.costing.rates.name })
    }

    fn shard(&self, number: usize, pieces: Vec<Piece<'_>>, by: By) -> Result<Shard, Error> {
        let mut cost = Cost::default();
        for piece in &pieces {
            cost += piece.cost;
        }
        let mut whole = self.shared.clone();
        tree::set(&mut whole, "BenchmarkProblems", problems(pieces, self.root));
        let text = yamldoc::write::document(&whole);
        let config = tree::config(&Source::new("shard", text.as_str()), &self.reading)?;
        // A part's kernels were only reckoned from those that screening happened to see.
        if by == By::Candidates {
            cost = self.costing.exactly(&config).unwrap_or(cost);
        }
        Ok(Shard { name: format!("shard-{number}"), text, share: 0.0, cost })
    }
}

/// The GPUs that the shards may run on. Fails if a group has a kernel on none of them.
fn screen_for(config: &Config, options: &Options) -> Result<Vec<Processor>, Error> {
    if !options.screen {
        return Ok(Vec::new());
    }
    let gpus = Gpus::of(config, &options.reading.architectures)?;
    let faults: Diagnostics =
        config.groups().iter().filter_map(|group| gpus.find_fault(config, group)).collect();
    if faults.is_empty() { Ok(gpus.processors) } else { Err(Error::NoKernel(faults)) }
}

/// At most how much every shard repeats.
fn copied_bytes(root: Node<'_>, config: &Config, by: By) -> u64 {
    let mut bytes = 0;
    for entry in root.entries().filter(|entry| entry.name() != "BenchmarkProblems") {
        bytes += entry.value().expanded_bytes();
    }
    for group in config.groups() {
        bytes += tree::problem(root, group).next().map_or(0, Node::expanded_bytes);
        for section in tree::sections(root, config, group).into_iter().flat_map(Node::entries) {
            let mut parts = vec![section.value()];
            if by == By::Sizes && section.name() == "BenchmarkFinalParameters" {
                // The first item has the sizes, which are dealt out.
                parts = section.value().items().skip(1).collect();
            }
            bytes += parts.into_iter().map(Node::expanded_bytes).sum::<u64>();
        }
    }
    bytes
}

/// The value of `BenchmarkProblems` for one shard's pieces.
fn problems(pieces: Vec<Piece<'_>>, root: Node<'_>) -> Value {
    let mut problems: IndexMap<usize, Vec<Value>> = IndexMap::new();
    for piece in pieces {
        let items = problems.entry(piece.group.problem()).or_default();
        if items.is_empty()
            && let Some(problem_type) = tree::problem(root, piece.group).next()
        {
            items.push(problem_type.to_value());
        }
        items.push(piece.sections);
    }
    problems.sort_keys();
    Value::list(problems.into_values().map(Value::List))
}

/// Changes a global, if the config sets it.
fn with_global(mut root: Value, name: &str, value: Value) -> Value {
    if let Some(globals) = tree::get_mut(&mut root, "GlobalParameters")
        && let Some(old) = tree::get_mut(globals, name)
    {
        *old = value;
    }
    root
}
