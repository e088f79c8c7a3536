//! What a group asks of the GPU: arithmetic and memory.

use serde::Serialize;

use crate::sizes::SizeList;
use crate::{DataType, FinalArgs, Group, ProblemType, Size, SizeSpace};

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

impl Size {
    pub(crate) fn volume(&self) -> f64 {
        self.dimensions().iter().map(|&extent| extent as f64).product()
    }
}

impl ProblemType {
    /// The floating-point operations of one kernel launch at `size`.
    pub fn flop(&self, size: &Size) -> f64 {
        self.flop_per_element() * size.volume()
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
        let volumes = sizes.lists().flat_map(|list| {
            list.ranges
                .iter()
                .map(|range| range.total_volume())
                .chain(list.exacts.iter().map(Size::volume))
        });
        self.flop_per_element() * volumes.fold(0.0, |sum, volume| sum + volume)
    }

    /// `None` if a type's width is unknown, or the count is past 128 bits.
    fn bytes(&self, size: &Size, list: &SizeList) -> Option<u128> {
        let c_indices: Vec<usize> = (0..self.indices.in_c).collect();
        let tensors: [(&[usize], &DataType); 4] = [
            (&c_indices, self.dest_type()),
            (&c_indices, self.dest_type()),
            (self.a_indices(), self.a_type()),
            (self.b_indices(), self.b_type()),
        ];
        tensors.into_iter().enumerate().try_fold(0_u128, |sum, (tensor, (indices, element))| {
            let extents = indices.iter().enumerate().map(|(rank, &index)| {
                let leading =
                    size.leading_dimensions().filter(|_| rank == 0).map(|all| all[tensor]);
                let least = list.least_extents.get(index).copied().unwrap_or(0);
                leading.unwrap_or(size.dimensions()[index]).max(least).max(0) as u128
            });
            sum.checked_add(
                extents.into_iter().try_fold(element.bytes()?.into(), u128::checked_mul)?,
            )
        })
    }
}

impl Group {
    /// How often a kernel is timed: over all steps, candidates times sizes times final arguments.
    /// The sizes of a grouped GEMM count as one. `None` if that is past 128 bits.
    pub fn runs(&self) -> Option<u128> {
        let of_step = |sum: u128, step: &crate::Step| {
            let sizes = step.sizes().len();
            let problems = if self.problem_type.is_grouped() { sizes.min(1) } else { sizes };
            sum.checked_add(step.candidates().checked_mul(problems)?)
        };
        self.steps()
            .try_fold(0, of_step)?
            .checked_mul(self.final_args().map_or(1, FinalArgs::combinations))
    }

    /// The floating-point operations of those runs, at one launch each.
    ///
    /// Warm-ups and repeats multiply this, and rejected candidates lessen it. The sum over a range
    /// item with more than 4,096 values is estimated.
    pub fn flop(&self) -> f64 {
        let steps = self
            .steps()
            .map(|step| step.candidates() as f64 * self.problem_type.total_flop(step.sizes()));
        steps.fold(0.0, |sum, flop| sum + flop)
            * self.final_args().map_or(1, FinalArgs::combinations) as f64
    }

    /// The size, of any step, that needs the most memory. `None` if there is no size, or if the
    /// need cannot be told.
    pub fn footprint(&self) -> Option<Footprint> {
        let lists = self.steps().flat_map(|step| step.sizes().lists());
        let mut largest: Option<Footprint> = None;
        for (list, size) in lists.flat_map(|list| list.landmarks().map(move |size| (list, size))) {
            let bytes = self.problem_type.bytes(&size, list)?;
            if largest.as_ref().is_none_or(|so_far| bytes > so_far.bytes) {
                largest = Some(Footprint { size, bytes });
            }
        }
        let mut footprint = largest?;
        if self.problem_type.is_grouped() {
            footprint.bytes = self.bytes_of_all_sizes()?;
        }
        Some(footprint)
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
