//! One tuning run as several complete configs, for several GPUs.

mod by_candidates;
mod by_sizes;
mod launch;
mod witnesses;
mod work;

use std::num::NonZeroUsize;

use gfxspec_diagnostics::{Diagnostics, Source};
use hwtarget::Processor;
use indexmap::IndexMap;
use tensile_config::{Config, Value};
use yamldoc::Node;

use crate::kernels::Gpus;
use crate::{Error, tree};
pub use launch::leftovers;
use work::Piece;

gfxspec_diagnostics::keywords! {
    /// What is dealt out among the shards.
    pub enum By: "way to split" {
        /// Each shard tries every candidate at some sizes, so each size's winner is final.
        Sizes = "sizes",
        /// Each shard builds some candidates, and tries them at every size.
        Candidates = "candidates",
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
    /// What to deal out.
    pub by: By,
    /// Whether each shard will see just one GPU, so that a `Device` in it must be 0.
    pub isolate: bool,
    /// Whether to see to it that every group of every shard has a kernel. The default is true.
    pub screen: bool,
}

impl Options {
    /// For at most that many shards.
    pub fn new(shards: NonZeroUsize, by: By) -> Self {
        Self {
            reading: tensile_config::Options::default(),
            shards,
            by,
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
    tree::ensure_fits_in_memory(copied_bytes(root, &config, options.by), options.shards.get())?;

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

    let groups: Vec<Piece<'_>> =
        config.groups().iter().map(|group| Piece::whole(group, root, &config)).collect();
    let total: f64 = groups.iter().map(|piece| piece.work).sum();
    let dealt = match options.by {
        By::Sizes => by_sizes::deal(groups, options.shards.get())?,
        By::Candidates => by_candidates::deal(groups, options.shards.get(), &config, &processors)?,
    };

    let mut shards = Vec::new();
    for pieces in dealt.into_iter().filter(|pieces| !pieces.is_empty()) {
        let share = pieces.iter().map(|piece| piece.work).sum::<f64>() / total;
        let mut whole = shared.clone();
        tree::set(&mut whole, "BenchmarkProblems", problems(pieces, root));
        let text = yamldoc::write::document(&whole);
        tree::config(&Source::new("shard", text.as_str()), &reading)?;
        shards.push(Shard { name: format!("shard-{}", shards.len()), text, share });
    }
    let writes_logic = config.has_library_logic();
    Ok(Split { shards, by: options.by, writes_logic })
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
