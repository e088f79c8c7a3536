//! What a group asks of the GPU: arithmetic and memory.

use serde::Serialize;

use crate::sizes::SizeList;
use crate::{Config, DataType, FinalArgs, Group, ProblemType, Size, SizeSpace};

/// The size that needs the most memory, and how much.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Footprint {
    /// The size.
    pub size: Size,
    /// The bytes of A, B, C and D, with their leading dimensions; in a grouped GEMM, of all sizes
    /// together. Workspace, bias and rotating buffers come on top.
    pub bytes: u128,
}

/// One of the four tensors of a problem, at one size.
struct Tensor<'a> {
    indices: &'a [usize],
    element: &'a DataType,
    /// It takes the place of the first index's extent.
    leading_dimension: Option<i64>,
}

impl ProblemType {
    /// The floating-point operations of one kernel launch at `size`.
    pub fn flop(&self, size: &Size) -> f64 {
        self.flop_per_element() * size.volume()
    }

    /// The bytes of A, B and D at `size`, without padding. A type that is newer than the tables
    /// counts as one byte.
    pub fn tensor_bytes(&self, size: &Size) -> [f64; 3] {
        let extent = |index: usize| size.dimensions()[index].max(0) as f64;
        let width = |element: &DataType| f64::from(element.bytes().unwrap_or(1));
        let a: f64 = self.a_indices().iter().map(|&index| extent(index)).product();
        let b: f64 = self.b_indices().iter().map(|&index| extent(index)).product();
        let d: f64 = (0..self.indices.in_c).map(extent).product();
        [a * width(self.a_type()), b * width(self.b_type()), d * width(self.dest_type())]
    }

    /// Whether all sizes of a group are one problem, which one launch computes.
    pub fn is_grouped(&self) -> bool {
        self.flag("GroupedGemm")
    }

    /// A multiply and an add: four times that for complex numbers and for packed bytes.
    fn flop_per_element(&self) -> f64 {
        if ["C", "Z", "4xi8"].contains(&self.data_type().letters()) { 8.0 } else { 2.0 }
    }

    fn total_flop(&self, sizes: &SizeSpace) -> f64 {
        let mut volume = 0.0;
        for list in sizes.lists() {
            for range in &list.ranges {
                volume += range.total_volume();
            }
            for size in &list.exacts {
                volume += size.volume();
            }
        }
        self.flop_per_element() * volume
    }

    /// `None` if a type's width is unknown, or the count is past 128 bits.
    fn bytes(&self, size: &Size, list: &SizeList) -> Option<u128> {
        let c_indices: Vec<usize> = (0..self.indices.in_c).collect();
        let [ldd, ldc, lda, ldb] = match size.leading_dimensions() {
            Some(all) => all.map(Some),
            None => [None; 4],
        };
        let tensors = [
            Tensor { indices: &c_indices, element: self.dest_type(), leading_dimension: ldd },
            Tensor { indices: &c_indices, element: self.dest_type(), leading_dimension: ldc },
            Tensor { indices: self.a_indices(), element: self.a_type(), leading_dimension: lda },
            Tensor { indices: self.b_indices(), element: self.b_type(), leading_dimension: ldb },
        ];
        let mut sum = 0_u128;
        for tensor in tensors {
            sum = sum.checked_add(tensor.bytes(size, list)?)?;
        }
        Some(sum)
    }
}

impl Tensor<'_> {
    fn bytes(&self, size: &Size, list: &SizeList) -> Option<u128> {
        let mut bytes = u128::from(self.element.bytes()?);
        for (rank, &index) in self.indices.iter().enumerate() {
            let extent = match self.leading_dimension {
                Some(leading) if rank == 0 => leading,
                _ => size.dimensions()[index],
            };
            let least = list.least_extents.get(index).copied().unwrap_or(0);
            let allocated = extent.max(least).max(0);
            bytes = bytes.checked_mul(allocated as u128)?;
        }
        Some(bytes)
    }
}

impl Group {
    /// How often a kernel is timed: over all steps, candidates times sizes times final arguments.
    /// The sizes of a grouped GEMM count as one. `None` if that is past 128 bits.
    pub fn runs(&self) -> Option<u128> {
        let mut runs = 0_u128;
        for step in self.steps() {
            let sizes = step.sizes().len();
            let problems = if self.problem_type.is_grouped() { sizes.min(1) } else { sizes };
            runs = runs.checked_add(step.candidates().checked_mul(problems)?)?;
        }
        runs.checked_mul(self.argument_combinations())
    }

    /// The floating-point operations of those runs, at one launch each.
    ///
    /// Warm-ups and repeats multiply this, and rejected candidates lessen it. The sum over a range
    /// item with more than 4,096 values is estimated.
    pub fn flop(&self) -> f64 {
        let mut flop = 0.0;
        for step in self.steps() {
            flop += step.candidates() as f64 * self.problem_type.total_flop(step.sizes());
        }
        flop * self.argument_combinations() as f64
    }

    /// The size, of any step, that needs the most memory. `None` if there is no size, or if the
    /// need cannot be told.
    pub fn footprint(&self) -> Option<Footprint> {
        let mut largest: Option<Footprint> = None;
        for list in self.steps().flat_map(|step| step.sizes().lists()) {
            for size in list.landmarks() {
                let bytes = self.problem_type.bytes(&size, list)?;
                if largest.as_ref().is_none_or(|so_far| bytes > so_far.bytes) {
                    largest = Some(Footprint { size, bytes });
                }
            }
        }
        let mut footprint = largest?;
        if self.problem_type.is_grouped() {
            footprint.bytes = self.bytes_of_all_sizes()?;
        }
        Some(footprint)
    }

    /// How often one kernel is timed at one size: once for each choice of the final arguments.
    pub fn argument_combinations(&self) -> u128 {
        self.final_args().map_or(1, FinalArgs::combinations)
    }

    fn bytes_of_all_sizes(&self) -> Option<u128> {
        /// Ranges can stand for more sizes than could be walked, or than any GPU could hold.
        const MOST_MEMBERS: u128 = 1_000_000;
        if self.sizes().len() > MOST_MEMBERS {
            return None;
        }
        let list = self.sizes().lists().next()?;
        let mut sum = 0_u128;
        for size in self.sizes().iter() {
            sum = sum.checked_add(self.problem_type.bytes(&size, list)?)?;
        }
        Some(sum)
    }
}

impl Config {
    /// The timed runs of all groups. `None` if 128 bits cannot count them.
    pub fn runs(&self) -> Option<u128> {
        let mut runs: u128 = 0;
        for group in self.groups() {
            runs = runs.checked_add(group.runs()?)?;
        }
        Some(runs)
    }

    /// The floating-point operations of all groups, at one launch a run.
    pub fn flop(&self) -> f64 {
        let mut flop = 0.0;
        for group in self.groups() {
            flop += group.flop();
        }
        flop
    }
}
