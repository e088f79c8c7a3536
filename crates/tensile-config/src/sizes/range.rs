//! A `Range` entry: an odometer of number sequences, the first turning fastest.

use super::Size;
use super::progression::Progression;

/// Sums over more terms than this are estimated from this many.
const MOST_SAMPLES: u128 = 4096;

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

impl Item {
    pub(crate) fn only(value: i64) -> Self {
        Self::Values(Progression::only(value))
    }
}

impl SizeRange {
    /// `None` if the count is past 128 bits.
    pub(crate) fn new(items: Vec<Item>, contiguous: Vec<usize>) -> Option<Self> {
        let mut len = 1_u128;
        for item in items.iter().rev() {
            let Item::Values(values) = item else { continue };
            // What stands before a backward item turns too, but never gets to end the range.
            if values.is_backward() {
                break;
            }
            len = len.checked_mul(values.len())?;
        }
        Some(Self { items, contiguous, len })
    }

    pub(crate) fn len(&self) -> u128 {
        self.len
    }

    pub(crate) fn get(&self, index: u128) -> Size {
        let mut turns = index;
        self.size(|values| {
            let position = turns % values.len();
            // A backward item is past its end at every size, so the next item turns every time.
            turns = if values.is_backward() { index } else { turns / values.len() };
            position
        })
    }

    /// Sizes among which are the range's extremes: each combination of first and last values.
    pub(crate) fn landmarks(&self) -> Vec<Size> {
        if self.has_backward_item() {
            return samples(self.len).map(|index| self.get(index)).collect();
        }
        let varying = self.progressions().filter(|values| values.len() > 1).count();
        let corners = 1_u128 << varying;
        // If there are too many, those with the most last values are the likeliest extremes.
        let first = corners.saturating_sub(MOST_SAMPLES);
        (first..corners).map(|bits| self.corner(bits)).collect()
    }

    /// Each item with several values takes one of `bits`: its last value for 1, its first for 0.
    fn corner(&self, mut bits: u128) -> Size {
        self.size(|values| {
            if values.len() == 1 {
                return 0;
            }
            let is_last = bits % 2 == 1;
            bits /= 2;
            if is_last { values.len() - 1 } else { 0 }
        })
    }

    /// The sum over all sizes of the product of their dimensions.
    pub(crate) fn total_volume(&self) -> f64 {
        if self.has_backward_item() {
            return self.len as f64 * mean(self.len, |index| self.get(index).volume());
        }
        // The items turn independently, so the sum is a product of one sum for each.
        let mut volume = 1.0;
        for (position, item) in self.items.iter().enumerate() {
            let Item::Values(values) = item else { continue };
            let uses = self.dimensions_given_by(position) as i32;
            let mean_factor = mean(values.len(), |at| (values.value(at) as f64).powi(uses));
            volume *= values.len() as f64 * mean_factor;
        }
        volume
    }

    pub(crate) fn for_each_weighted(&self, visit: &mut impl FnMut(&Size, f64)) {
        const MOST_WALKED: u128 = 100_000;
        if self.len <= MOST_WALKED {
            for index in 0..self.len {
                visit(&self.get(index), 1.0);
            }
            return;
        }
        // Even steps could keep pace with the odometer, and always meet the same first number.
        let mut dice = fastrand::Rng::with_seed(0);
        for _ in 0..MOST_SAMPLES {
            visit(&self.get(dice.u128(..self.len)), self.len as f64 / MOST_SAMPLES as f64);
        }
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
        Size::with_leading_dimensions(numbers, self.dimension_count(), &self.contiguous)
    }

    fn dimension_count(&self) -> usize {
        self.items.len() - self.contiguous.len()
    }

    /// How many dimensions have the number of the item at `position`.
    fn dimensions_given_by(&self, position: usize) -> usize {
        (0..self.dimension_count()).filter(|&dimension| self.origin(dimension) == position).count()
    }

    fn origin(&self, position: usize) -> usize {
        match self.items[position] {
            Item::Copy(earlier) => self.origin(earlier),
            Item::Values(_) => position,
        }
    }

    fn progressions(&self) -> impl Iterator<Item = Progression> {
        self.items.iter().filter_map(|item| match item {
            Item::Values(values) => Some(*values),
            Item::Copy(_) => None,
        })
    }

    fn has_backward_item(&self) -> bool {
        self.progressions().any(Progression::is_backward)
    }
}

/// Every index below `len`, or evenly spread ones if there are too many.
fn samples(len: u128) -> impl Iterator<Item = u128> {
    let count = len.min(MOST_SAMPLES);
    let width = len as f64 / count as f64;
    (0..count).map(move |sample| {
        let middle = (sample as f64 + 0.5) * width;
        (middle as u128).min(len - 1)
    })
}

fn mean(len: u128, term: impl Fn(u128) -> f64) -> f64 {
    samples(len).map(term).sum::<f64>() / len.min(MOST_SAMPLES) as f64
}
