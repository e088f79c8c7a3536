//! Which of an application's GEMMs have a tuned row.
//!
//! This does not say which kernel will run: a solution can turn a call down, the library may ask a
//! file with fewer features first, and the nearest row here need not be a grid's choice.

mod serving;

use std::collections::HashMap;
use std::path::PathBuf;

use gemm_log::{Gemm, Kind, Log};
use hwtarget::Processor;
use indexmap::{IndexMap, IndexSet};
use serde::Serialize;

use crate::diff::Choice;
use crate::files::{self, Fault, File};
use crate::{Logic, Options, Row};

/// The GPU that the application runs on.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Gpu {
    /// Its architecture.
    pub processor: Processor,
    /// Its compute units. Without them, no file for a certain number serves.
    pub compute_units: Option<i64>,
    /// Whether it is an APU.
    pub is_apu: bool,
}

impl Gpu {
    /// One that is no APU.
    pub fn new(processor: Processor) -> Self {
        Self { processor, compute_units: None, is_apu: false }
    }
}

gfxspec_diagnostics::keywords! {
    /// How well the logic covers a GEMM.
    pub enum Match: "match" {
        /// A row has its size.
        Exact = "exact",
        /// A row of a `Range` library holds it.
        Range = "range",
        /// Its problem type has rows, for other sizes.
        Near = "near",
        /// Its problem type has kernels, but no table.
        Untabled = "untabled",
        /// No file has rows or kernels for it.
        None = "none",
    }
}

/// One distinct GEMM, whatever its leading dimensions.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Covered {
    /// The GEMM.
    pub gemm: Gemm,
    /// How often it was called.
    pub calls: u64,
    /// How well it is covered.
    pub matched: Match,
    /// The row that has, holds or is nearest to its size.
    pub entry: Option<Entry>,
}

/// A row of some file.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Entry {
    /// The file.
    pub path: PathBuf,
    /// Its library type.
    pub library: String,
    /// The row's size.
    pub size: Vec<i64>,
    /// Its solution and efficiency.
    #[serde(flatten)]
    pub choice: Choice,
    /// How far the sizes are apart: the product of the factors between their four numbers. `None`
    /// for a range.
    pub ratio: Option<f64>,
}

/// What a tree of logic does for a log.
#[derive(Debug)]
#[non_exhaustive]
pub struct Coverage {
    /// The heaviest first.
    pub gemms: Vec<Covered>,
    /// The files that might have served, and could not be read.
    pub faults: Vec<Fault>,
}

impl Coverage {
    /// The part of the work that is covered so, from 0 to 1.
    pub fn share(&self, matched: Match) -> f64 {
        let all: f64 = self.gemms.iter().map(Covered::work).sum();
        let mut part = 0.0;
        for gemm in self.gemms.iter().filter(|gemm| gemm.matched == matched) {
            part += gemm.work();
        }
        if all > 0.0 { part / all } else { 0.0 }
    }
}

impl Covered {
    /// Its multiplications, in all its calls.
    pub fn work(&self) -> f64 {
        self.gemm.volume() * self.calls as f64
    }
}

/// What one file has for one GEMM.
struct Offer {
    /// The library asks the files of a lower tier first.
    tier: u8,
    is_equality: bool,
    has_table: bool,
    /// Whether it has an answer for every size, so that no later tier is asked.
    always_answers: bool,
    entry: Option<Entry>,
}

/// Reads the files on all cores, and of one that cannot serve only the start. `progress` is told
/// how many are done.
pub fn cover(log: &Log, files: &[File], gpu: Gpu, progress: impl Fn(usize)) -> Coverage {
    let mut gemms: IndexMap<Gemm, u64> = IndexMap::new();
    for (gemm, calls) in log.iter() {
        let total = gemms.entry(gemm.unpadded()).or_default();
        *total = total.saturating_add(calls);
    }
    let kinds: IndexSet<&Kind> = gemms.keys().map(Gemm::kind).collect();

    let mut offers: Vec<Vec<Offer>> = gemms.iter().map(|_| Vec::new()).collect();
    let mut faults = Vec::new();
    let answers = files::in_parallel(files, |file| offers_of(file, &gemms, &kinds, gpu));
    for (done, answer) in answers.enumerate() {
        match answer {
            Ok(of_file) => {
                for (number, offer) in of_file {
                    offers[number].push(offer);
                }
            }
            Err(fault) => faults.push(fault),
        }
        progress(done + 1);
    }

    let mut covered = Vec::new();
    for ((gemm, &calls), offers) in gemms.iter().zip(offers) {
        let (matched, entry) = choose(offers);
        covered.push(Covered { gemm: gemm.clone(), calls, matched, entry });
    }
    covered.sort_by(|one, other| other.work().total_cmp(&one.work()));
    Coverage { gemms: covered, faults }
}

/// Each with the position of its GEMM.
fn offers_of(
    file: &File,
    gemms: &IndexMap<Gemm, u64>,
    kinds: &IndexSet<&Kind>,
    gpu: Gpu,
) -> Result<Vec<(usize, Offer)>, Fault> {
    let mut offers = Vec::new();
    if serving::is_experimental(file) {
        return Ok(offers);
    }
    let logic = file.read_if(&Options::QUERY, &|start| serving::may_serve(start, kinds, gpu))?;
    let Some(logic) = logic else { return Ok(offers) };
    let Some(tier) = serving::tier(&logic.header, gpu) else { return Ok(offers) };
    let is_equality = logic.header.library == "Equality";
    let picks_nearest = !is_equality && !logic.header.has_ranges() && !logic.rows.is_empty();
    let mut first_rows = HashMap::new();
    for row in &logic.rows {
        first_rows.entry(row.size()).or_insert(row);
    }
    for (number, gemm) in gemms.keys().enumerate() {
        if serving::serves(&logic.header, gemm.kind(), gpu) {
            let offer = Offer {
                tier,
                is_equality,
                has_table: logic.has_table,
                always_answers: !logic.has_table || picks_nearest,
                entry: best_entry(&logic, gemm.size(), &first_rows),
            };
            offers.push((number, offer));
        }
    }
    Ok(offers)
}

/// `first_rows` are by size. They spare a tuned GEMM the look at every row.
fn best_entry(logic: &Logic, size: &[i64], first_rows: &HashMap<&[i64], &Row>) -> Option<Entry> {
    let mut best: Option<(&Row, Option<f64>)> = None;
    if logic.header.has_ranges() {
        best = logic.rows.iter().find(|row| holds(row.size(), size)).map(|row| (row, None));
    } else if let Some(&row) = first_rows.get(size) {
        best = Some((row, Some(1.0)));
    } else {
        for row in logic.rows.iter().filter(|row| row.size().len() == size.len()) {
            let ratio = Some(ratio(row.size(), size));
            if best.is_none_or(|(_, least)| ratio < least) {
                best = Some((row, ratio));
            }
        }
    }
    let (row, ratio) = best?;
    Some(Entry {
        path: logic.source.path().to_owned(),
        library: logic.header.library.clone(),
        size: row.size().to_vec(),
        choice: Choice::of(logic, row),
        ratio,
    })
}

fn holds(bounds: &[i64], size: &[i64]) -> bool {
    let (pairs, _) = bounds.as_chunks();
    pairs.len() == size.len()
        && pairs
            .iter()
            .zip(size)
            .all(|(&[least, most], &number)| number >= least && (most == -1 || number <= most))
}

fn ratio(one: &[i64], other: &[i64]) -> f64 {
    let mut greater = 1.0;
    let mut lesser = 1.0;
    for (&own, &theirs) in one.iter().zip(other) {
        greater *= own.max(theirs) as f64;
        lesser *= own.min(theirs).max(0) as f64;
    }
    greater / lesser
}

fn choose(mut offers: Vec<Offer>) -> (Match, Option<Entry>) {
    let answering = offers.iter().filter(|offer| offer.always_answers);
    if let Some(last_tier) = answering.map(|offer| offer.tier).min() {
        offers.retain(|offer| offer.tier <= last_tier);
    }
    let has_untabled = offers.iter().any(|offer| !offer.has_table);
    // The sort is stable, so files that are equal in this stay in the order of their paths.
    offers.sort_by_key(|offer| (offer.tier, !offer.is_equality));
    let entries: Vec<Entry> = offers.into_iter().filter_map(|offer| offer.entry).collect();

    let mut nearest: Option<&Entry> = None;
    for entry in entries.iter().filter(|entry| entry.ratio.is_some()) {
        if nearest.is_none_or(|least| entry.ratio < least.ratio) {
            nearest = Some(entry);
        }
    }
    let range = entries.iter().find(|entry| entry.ratio.is_none());
    match (nearest, range) {
        (Some(entry), _) if entry.ratio == Some(1.0) => (Match::Exact, Some(entry.clone())),
        (_, Some(entry)) => (Match::Range, Some(entry.clone())),
        (Some(entry), None) => (Match::Near, Some(entry.clone())),
        (None, None) if has_untabled => (Match::Untabled, None),
        (None, None) => (Match::None, None),
    }
}
