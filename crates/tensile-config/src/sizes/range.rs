//! A `Range` entry: an odometer of number sequences, the first turning fastest.

use super::Size;

/// Sums over more terms than this are estimated from this many.
const MOST_SAMPLES: u128 = 4096;

/// `start`, then each value `step` above the last, where the step itself rises by `grow`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Progression {
    start: i64,
    step: i64,
    grow: i64,
    len: u128,
    /// It starts above its end. Upstream still uses the start, but carries on every turn.
    is_backward: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Item {
    Values(Progression),
    /// The same number as an earlier position.
    Copy(usize),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct SizeRange {
    /// One for each dimension, then one for each leading dimension.
    items: Vec<Item>,
    /// See [`Size::with_leading_dimensions`].
    contiguous: Vec<usize>,
    len: u128,
}

impl Progression {
    /// `None` if the values never pass `end`, on which upstream hangs.
    pub(crate) fn new(start: i64, step: i64, grow: i64, end: i64) -> Option<Self> {
        let progression = Self { start, step, grow, len: 1, is_backward: start > end };
        let is_past = |turns: u128| progression.at(turns).is_none_or(|value| value > end.into());
        if progression.is_backward {
            return is_past(1).then_some(progression);
        }
        // The values cross the end at most once before this turn, so the crossing can be bisected.
        let mut past = match grow {
            ..0 => (step.max(0) / grow).unsigned_abs() as u128 + 1,
            0 if step <= 0 => return None,
            _ => 1 << 65,
        };
        if !is_past(past) {
            return None;
        }
        let mut within = 0;
        while past - within > 1 {
            let middle = within.midpoint(past);
            if is_past(middle) { past = middle } else { within = middle }
        }
        Some(Self { len: past, ..progression })
    }

    pub(crate) fn is_backward(self) -> bool {
        self.is_backward
    }

    /// `None` where the arithmetic overflows, which is far past any end.
    fn at(self, turns: u128) -> Option<i128> {
        let turns = turns as i128;
        let growth = if self.grow == 0 {
            0
        } else {
            (turns.checked_mul(turns - 1)? / 2).checked_mul(self.grow.into())?
        };
        turns.checked_mul(self.step.into())?.checked_add(growth)?.checked_add(self.start.into())
    }

    fn value(self, position: u128) -> i64 {
        self.at(position).and_then(|value| value.try_into().ok()).unwrap_or(i64::MIN)
    }
}

impl SizeRange {
    /// `None` if the count is past 128 bits.
    pub(crate) fn new(items: Vec<Item>, contiguous: Vec<usize>) -> Option<Self> {
        let mut range = Self { items, contiguous, len: 0 };
        // What stands before a backward item turns too, but never gets to end the range.
        let deciding: Vec<_> =
            range.progressions().rev().take_while(|values| !values.is_backward).collect();
        range.len =
            deciding.iter().try_fold(1_u128, |count, values| count.checked_mul(values.len))?;
        Some(range)
    }

    pub(crate) fn len(&self) -> u128 {
        self.len
    }

    pub(crate) fn get(&self, index: u128) -> Size {
        let mut turns = index;
        self.size(|values| {
            let position = turns % values.len;
            turns = if values.is_backward { index } else { turns / values.len };
            position
        })
    }

    /// Sizes among which are the range's extremes: each combination of first and last values.
    pub(crate) fn landmarks(&self) -> Vec<Size> {
        if self.has_backward_item() {
            return samples(self.len).map(|index| self.get(index)).collect();
        }
        let corners = 1_u128 << self.progressions().filter(|values| values.len > 1).count();
        let corner = |mut bits: u128| {
            self.size(|values| {
                let is_last = values.len > 1 && bits & 1 == 1;
                bits >>= u32::from(values.len > 1);
                if is_last { values.len - 1 } else { 0 }
            })
        };
        (corners.saturating_sub(MOST_SAMPLES)..corners).map(corner).collect()
    }

    /// The sum over all sizes of the product of their dimensions.
    pub(crate) fn total_volume(&self) -> f64 {
        if self.has_backward_item() {
            return self.len as f64 * mean(self.len, |index| self.get(index).volume());
        }
        // The items turn independently, so the sum is a product of one sum for each.
        let dimensions = self.items.len() - self.contiguous.len();
        let sum_of = |(position, item): (usize, &Item)| match *item {
            Item::Copy(_) => 1.0,
            Item::Values(values) => {
                let uses =
                    (0..dimensions).filter(|&dimension| self.origin(dimension) == position).count();
                values.len as f64
                    * mean(values.len, |at| (values.value(at) as f64).powi(uses as i32))
            }
        };
        self.items.iter().enumerate().map(sum_of).product()
    }

    /// The size in which each progression, in order, stands at the position that `choose` gives.
    fn size(&self, mut choose: impl FnMut(Progression) -> u128) -> Size {
        let mut numbers = Vec::with_capacity(self.items.len());
        for &item in &self.items {
            numbers.push(match item {
                Item::Values(values) => values.value(choose(values)),
                Item::Copy(position) => numbers[position],
            });
        }
        Size::with_leading_dimensions(
            numbers,
            self.items.len() - self.contiguous.len(),
            &self.contiguous,
        )
    }

    fn origin(&self, position: usize) -> usize {
        if let Item::Copy(earlier) = self.items[position] { self.origin(earlier) } else { position }
    }

    fn progressions(&self) -> impl DoubleEndedIterator<Item = Progression> {
        self.items
            .iter()
            .filter_map(|&item| if let Item::Values(values) = item { Some(values) } else { None })
    }

    fn has_backward_item(&self) -> bool {
        self.progressions().any(Progression::is_backward)
    }
}

/// Every index below `len`, or evenly spread ones if there are too many.
fn samples(len: u128) -> impl Iterator<Item = u128> {
    let count = len.min(MOST_SAMPLES);
    let width = len as f64 / count as f64;
    (0..count).map(move |sample| (((sample as f64 + 0.5) * width) as u128).min(len - 1))
}

fn mean(len: u128, term: impl Fn(u128) -> f64) -> f64 {
    samples(len).map(term).sum::<f64>() / len.min(MOST_SAMPLES) as f64
}
