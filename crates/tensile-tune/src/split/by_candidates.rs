//! Dealing out candidates. A group can only list a product, so it is cut into smaller products.

use hwtarget::Processor;
use tensile_config::{Config, Value};

use super::witnesses::Witnesses;
use super::work::{Balance, Piece, balance};
use crate::{Error, tree};

/// Cutting ends when the heaviest shard has no more than this times the mean.
const TOLERANCE: f64 = 1.1;
/// It ends too at this many pieces a shard, since upstream builds each group apart.
const MOST_PIECES: usize = 8;
/// How many candidates of a group are screened, to find a kernel for each of its parts.
const LOOKS_FOR_A_SHARD: u64 = 256;
const LEAST_LOOKS: u64 = 1 << 13;
const MOST_LOOKS: u64 = 1 << 16;

/// A list that can be cut in two.
#[derive(Clone, Copy)]
enum List<'a> {
    Values(&'a str),
    Alternatives(usize),
}

/// A piece, with what is known of its kernels.
struct Part<'a> {
    piece: Piece<'a>,
    /// `None` if it may be cut anywhere.
    witnesses: Option<Witnesses>,
    is_final: bool,
}

/// Where a piece could be cut.
struct Cut<'a> {
    list: List<'a>,
    /// The list's position among the axes and then the entries of `Groups`.
    number: usize,
    at: usize,
    /// The part of the work that lies before it.
    share: f64,
}

/// Each part keeps a plausible candidate on `processors`, unless there are none to screen for.
pub(super) fn deal<'a>(
    pieces: Vec<Piece<'a>>,
    shards: usize,
    config: &Config,
    processors: &[Processor],
) -> Result<Vec<Vec<Piece<'a>>>, Error> {
    let mean = pieces.iter().map(|piece| piece.work).sum::<f64>() / shards as f64;
    let most = pieces.len().saturating_add(shards.saturating_mul(MOST_PIECES));
    let looks = (shards as u64).saturating_mul(LOOKS_FOR_A_SHARD).clamp(LEAST_LOOKS, MOST_LOOKS);
    let mut parts = Vec::new();
    for piece in pieces {
        let mut witnesses = None;
        if !processors.is_empty() {
            witnesses = Some(Witnesses::find(config, piece.group, processors, looks)?);
        }
        parts.push(Part { piece, witnesses, is_final: false });
    }

    let owners = loop {
        parts.sort_by(|a, b| b.piece.work.total_cmp(&a.piece.work));
        let works: Vec<f64> = parts.iter().map(|part| part.piece.work).collect();
        let Balance { owners, heaviest } = balance(&works, shards);
        if heaviest <= mean * TOLERANCE || parts.len() >= most {
            break owners;
        }
        match parts.iter_mut().find_map(|part| part.cut(mean, config)) {
            Some(rest) => parts.push(rest),
            None => break owners,
        }
    };
    let mut dealt: Vec<Vec<Piece<'_>>> = (0..shards.min(parts.len())).map(|_| Vec::new()).collect();
    for (part, owner) in parts.into_iter().zip(owners) {
        dealt[owner].push(part.piece);
    }
    for pieces in &mut dealt {
        pieces.sort_by_key(|piece| piece.group.index());
    }
    Ok(dealt)
}

impl<'a> Part<'a> {
    /// Cuts as near as can be to a whole number of shards' work, and returns the second part.
    fn cut(&mut self, mean: f64, config: &Config) -> Option<Self> {
        if self.is_final {
            return None;
        }
        let shards = (self.piece.work / mean).round().max(2.0);
        let wanted = (shards / 2.0).floor() / shards;
        let cuts = self.possible_cuts(wanted, config);
        let nearest = cuts.into_iter().min_by(|a, b| a.miss(wanted).total_cmp(&b.miss(wanted)));
        let Some(cut) = nearest else {
            self.is_final = true;
            return None;
        };

        let piece = &mut self.piece;
        let later_items = cut.list.items(&mut piece.sections)?.split_off(cut.at);
        let mut sections = piece.sections.clone();
        *cut.list.items(&mut sections)? = later_items;
        // Hand-written kernels are to run once, so they stay with the first part.
        for key in ["CustomKernels", "InternalSupportParams"] {
            tree::remove(&mut sections, key);
        }
        let rest = Piece { group: piece.group, sections, work: piece.work * (1.0 - cut.share) };
        piece.work *= cut.share;
        let witnesses = self.witnesses.as_mut().map(|found| found.split_off(cut.number, cut.at));
        Some(Self { piece: rest, witnesses, is_final: false })
    }

    /// For each list that can be cut, the cut that is nearest to leaving `wanted` of it in front.
    fn possible_cuts(&mut self, wanted: f64, config: &Config) -> Vec<Cut<'a>> {
        let space = self.piece.group.candidates();
        let axes = space.axes().iter().map(|axis| List::Values(axis.parameter().name()));
        let lists = axes.chain((0..space.joint_axes().len()).map(List::Alternatives));
        let mut cuts = Vec::new();
        for (number, list) in lists.enumerate() {
            // Where an alternative runs once however many values it overrides, both parts would run it.
            if !config.repeats_overridden_axes()
                && let List::Values(name) = list
                && space.joint_axes().iter().any(|joint| joint.names().contains(&name))
            {
                continue;
            }
            let len = list.items(&mut self.piece.sections).map_or(0, |items| items.len());
            if len < 2 {
                continue;
            }
            let safe = match &self.witnesses {
                Some(witnesses) => witnesses.safe_cuts(number, len),
                None => Some(1..=len - 1),
            };
            if let Some(safe) = safe {
                let at = ((len as f64 * wanted).round() as usize).clamp(*safe.start(), *safe.end());
                cuts.push(Cut { list, number, at, share: at as f64 / len as f64 });
            }
        }
        cuts
    }
}

impl Cut<'_> {
    fn miss(&self, wanted: f64) -> f64 {
        (self.share - wanted).abs()
    }
}

impl List<'_> {
    fn items(self, sections: &mut Value) -> Option<&mut Vec<Value>> {
        match self {
            Self::Values(name) => tree::values_mut(sections, name),
            Self::Alternatives(joint) => {
                let entries = tree::values_mut(sections, "Groups")?;
                tree::items_mut(entries.get_mut(joint)?)
            }
        }
    }
}
