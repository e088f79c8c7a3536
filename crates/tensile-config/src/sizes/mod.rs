//! A step's problem sizes, as a space that is counted and indexed but not stored.

mod progression;
mod range;

use std::fmt;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

use gfxspec_words::joined;
use rayon::prelude::*;
use serde::Serialize;

pub(crate) use progression::{Bounds, Progression};
pub(crate) use range::{Item, SizeRange};

/// Problem sizes, in upstream's order.
#[derive(Clone, Debug, Default)]
pub struct SizeSpace {
    lists: Vec<Arc<SizeList>>,
}

/// One problem size. It displays as its dimensions, and serializes as all of its numbers.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(transparent)]
pub struct Size {
    numbers: Vec<i64>,
    #[serde(skip)]
    dimensions: usize,
}

/// An iterator over sizes. Skipping ahead visits none of those skipped.
#[derive(Clone, Debug)]
pub struct Sizes<'a> {
    space: &'a SizeSpace,
    indices: Range<u128>,
}

/// One `ProblemSizes` list: all its ranges, then its exact sizes.
#[derive(Debug)]
pub(crate) struct SizeList {
    pub(crate) ranges: Vec<SizeRange>,
    pub(crate) exacts: Vec<Size>,
    /// `MinStride`: the least that each dimension counts for when memory is allocated.
    pub(crate) least_extents: Vec<i64>,
    /// The index at which each range ends.
    range_ends: Vec<u128>,
    len: u128,
    /// Present with `SortProblems`, and filled when first needed.
    sorted: Option<OnceLock<Vec<Size>>>,
}

impl Size {
    /// Replaces the leading dimension of D, C, A or B, by its position among them.
    pub(crate) fn set_leading_dimension(&mut self, tensor: usize, value: i64) {
        self.numbers[self.dimensions + tensor] = value;
    }

    /// The product of the dimensions.
    pub(crate) fn volume(&self) -> f64 {
        self.dimensions().iter().map(|&extent| extent as f64).product()
    }

    /// A size from its dimensions and, for a GEMM, the leading dimensions asked for.
    ///
    /// `contiguous` holds the index that is contiguous in D, C, A and B. A leading dimension is
    /// raised to that index's extent.
    pub(crate) fn with_leading_dimensions(
        mut numbers: Vec<i64>,
        dimensions: usize,
        contiguous: &[usize],
    ) -> Self {
        numbers.resize(dimensions + contiguous.len(), -1);
        for (tensor, &index) in contiguous.iter().enumerate() {
            numbers[dimensions + tensor] = numbers[dimensions + tensor].max(numbers[index]);
        }
        Self { numbers, dimensions }
    }

    /// The dimensions, then the leading dimensions.
    pub fn numbers(&self) -> &[i64] {
        &self.numbers
    }

    /// One extent for each index of the problem type.
    pub fn dimensions(&self) -> &[i64] {
        &self.numbers[..self.dimensions]
    }

    /// ldd, ldc, lda and ldb. Only a GEMM has them.
    pub fn leading_dimensions(&self) -> Option<[i64; 4]> {
        self.numbers[self.dimensions..].try_into().ok()
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&joined(self.dimensions(), " x "))
    }
}

impl SizeList {
    /// `None` if the count is past 128 bits.
    pub(crate) fn new(
        ranges: Vec<SizeRange>,
        exacts: Vec<Size>,
        least_extents: Vec<i64>,
    ) -> Option<Self> {
        let mut range_ends = Vec::new();
        let mut len = 0_u128;
        for range in &ranges {
            len = len.checked_add(range.len())?;
            range_ends.push(len);
        }
        len = len.checked_add(exacts.len() as u128)?;
        Some(Self { ranges, exacts, least_extents, range_ends, len, sorted: None })
    }

    /// Has the sizes come in sorted order. Counting them still costs nothing.
    pub(crate) fn sort_when_needed(&mut self) {
        self.sorted = Some(OnceLock::new());
    }

    pub(crate) fn len(&self) -> u128 {
        self.len
    }

    /// Sizes among which are the list's extremes.
    pub(crate) fn landmarks(&self) -> impl Iterator<Item = Size> {
        self.ranges.iter().flat_map(SizeRange::landmarks).chain(self.exacts.iter().cloned())
    }

    fn get(&self, index: u128) -> Size {
        let Some(sorted) = &self.sorted else { return self.as_written(index) };
        sorted.get_or_init(|| self.all_sorted())[index as usize].clone()
    }

    fn all_sorted(&self) -> Vec<Size> {
        let mut all: Vec<Size> = (0..self.len).map(|index| self.as_written(index)).collect();
        all.sort_unstable();
        all
    }

    fn as_written(&self, index: u128) -> Size {
        let passed = self.range_ends.partition_point(|&end| end <= index);
        let start = if passed == 0 { 0 } else { self.range_ends[passed - 1] };
        let offset = index - start;
        match self.ranges.get(passed) {
            Some(range) => range.get(offset),
            None => self.exacts[offset as usize].clone(),
        }
    }
}

impl SizeSpace {
    pub(crate) fn of(list: SizeList) -> Self {
        Self { lists: vec![Arc::new(list)] }
    }

    /// One space after another. `None` if the count is past 128 bits.
    pub(crate) fn chain(spaces: &[Self]) -> Option<Self> {
        let mut lists = Vec::new();
        let mut len = 0_u128;
        for space in spaces {
            len = len.checked_add(space.len())?;
            lists.extend(space.lists.iter().cloned());
        }
        Some(Self { lists })
    }

    pub(crate) fn lists(&self) -> impl Iterator<Item = &SizeList> {
        self.lists.iter().map(Arc::as_ref)
    }

    /// How many sizes there are, repeats included.
    pub fn len(&self) -> u128 {
        self.lists().map(SizeList::len).sum()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The size at an index, found without visiting those before it. With `SortProblems`, the
    /// first call sorts them all.
    pub fn get(&self, mut index: u128) -> Option<Size> {
        for list in self.lists() {
            if index < list.len {
                return Some(list.get(index));
            }
            index -= list.len;
        }
        None
    }

    /// All sizes, one at a time.
    pub fn iter(&self) -> Sizes<'_> {
        self.range(0..self.len())
    }

    /// The sizes whose indices lie in `range`.
    pub fn range(&self, range: Range<u128>) -> Sizes<'_> {
        Sizes { space: self, indices: range }
    }

    /// Gives `visit` sizes to sum over, each with how many it stands for. That is 1, but for a
    /// range of over 100,000 sizes, of which it gives a sample.
    pub fn for_each_weighted(&self, mut visit: impl FnMut(&Size, f64)) {
        for list in self.lists() {
            for range in &list.ranges {
                range.for_each_weighted(&mut visit);
            }
            for size in &list.exacts {
                visit(size, 1.0);
            }
        }
    }

    /// All sizes, on rayon's threads. Collecting them keeps their order.
    pub fn par_iter(&self) -> impl ParallelIterator<Item = Size> {
        (0..self.len()).into_par_iter().filter_map(|index| self.get(index))
    }
}

impl Iterator for Sizes<'_> {
    type Item = Size;

    fn next(&mut self) -> Option<Size> {
        self.space.get(self.indices.next()?)
    }

    fn nth(&mut self, n: usize) -> Option<Size> {
        self.space.get(self.indices.nth(n)?)
    }
}

impl<'a> IntoIterator for &'a SizeSpace {
    type Item = Size;
    type IntoIter = Sizes<'a>;

    fn into_iter(self) -> Sizes<'a> {
        self.iter()
    }
}

/// As its count, not as its sizes.
impl Serialize for SizeSpace {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map([("count", self.len())])
    }
}
