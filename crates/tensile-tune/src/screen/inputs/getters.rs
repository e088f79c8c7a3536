//! The configured values, by upstream's names.

use super::{Algorithm, Choice, Input, Inputs};
use crate::screen::tensor::Tensor;

/// The tile.
impl Inputs<'_> {
    pub(crate) fn is_assembly(&self) -> bool {
        self.is_on(Input::KernelLanguage)
    }

    pub(crate) fn no_reject(&self) -> bool {
        self.is_on(Input::NoReject)
    }

    pub(crate) fn has_custom_kernel_name(&self) -> bool {
        self.is_on(Input::CustomKernelName)
    }

    pub(crate) fn matrix_instruction(&self) -> &[i64] {
        self.note(Input::MatrixInstruction);
        self.values.matrix_instruction.as_slice()
    }

    pub(crate) fn work_group(&self) -> &[i64] {
        self.note(Input::WorkGroup);
        self.values.work_group.as_slice()
    }

    pub(crate) fn thread_tile(&self) -> &[i64] {
        self.note(Input::ThreadTile);
        self.values.thread_tile.as_slice()
    }

    pub(crate) fn wavefront_size(&self) -> Choice {
        self.choice(Input::WavefrontSize)
    }

    pub(crate) fn macro_tile_shape_min(&self) -> i64 {
        self.number(Input::MacroTileShapeMin)
    }

    pub(crate) fn macro_tile_shape_max(&self) -> i64 {
        self.number(Input::MacroTileShapeMax)
    }
}

/// The loop over K, and the ways to split it.
impl Inputs<'_> {
    pub(crate) fn depth_u(&self) -> Choice {
        self.choice(Input::DepthU)
    }

    pub(crate) fn schedule_iter_alg(&self) -> i64 {
        self.number(Input::ScheduleIterAlg)
    }

    pub(crate) fn schedule_local_write(&self) -> bool {
        self.is_on(Input::ScheduleLocalWrite)
    }

    pub(crate) fn prefetch_global_read(&self) -> i64 {
        self.number(Input::PrefetchGlobalRead)
    }

    pub(crate) fn stagger_u(&self) -> i64 {
        self.number(Input::StaggerU)
    }

    pub(crate) fn stagger_u_stride(&self) -> i64 {
        self.number(Input::StaggerUStride)
    }

    pub(crate) fn global_split_u_algorithm(&self) -> Algorithm {
        Algorithm::ALL[self.number(Input::GlobalSplitUAlgorithm) as usize]
    }

    /// Its kinds differ in nothing that a rule reads.
    pub(crate) fn stream_k(&self) -> bool {
        self.is_on(Input::StreamK)
    }

    pub(crate) fn stream_k_atomic(&self) -> bool {
        self.is_on(Input::StreamKAtomic)
    }

    pub(crate) fn persistent_kernel(&self) -> bool {
        self.is_on(Input::PersistentKernel)
    }
}

/// Reads from global memory.
impl Inputs<'_> {
    pub(crate) fn global_read_vector_width(&self, tensor: Tensor) -> Choice {
        self.choice(Input::GLOBAL_READ_VECTOR_WIDTH[tensor])
    }

    /// Classic Tensile's setting for both tensors at once.
    pub(crate) fn shared_global_read_vector_width(&self) -> Choice {
        self.choice(Input::GlobalReadVectorWidth)
    }

    pub(crate) fn wave_separate_global_read(&self, tensor: Tensor) -> i64 {
        self.number([Input::WaveSeparateGlobalReadA, Input::WaveSeparateGlobalReadB][tensor])
    }

    pub(crate) fn thread_separate_global_read(&self, tensor: Tensor) -> i64 {
        self.number([Input::ThreadSeparateGlobalReadA, Input::ThreadSeparateGlobalReadB][tensor])
    }

    pub(crate) fn global_read_per_mfma(&self) -> f64 {
        self.number(Input::GlobalReadPerMfma) as f64 / 100.0
    }

    /// A source kernel has no buffer instructions, whatever the parameter says.
    pub(crate) fn buffer_load(&self) -> bool {
        self.is_assembly() && self.is_on(Input::BufferLoad)
    }

    pub(crate) fn fractional_load(&self) -> bool {
        self.is_on(Input::FractionalLoad)
    }

    pub(crate) fn unroll_loop_swap_global_read_order(&self) -> bool {
        self.is_on(Input::UnrollLoopSwapGlobalReadOrder)
    }

    pub(crate) fn expand_pointer_swap(&self) -> bool {
        self.is_on(Input::ExpandPointerSwap)
    }

    pub(crate) fn direct_to_vgpr(&self, tensor: Tensor) -> bool {
        self.is_on(Input::DIRECT_TO_VGPR[tensor])
    }

    /// TensileLite has one switch for both tensors, and classic Tensile one for each.
    pub(crate) fn direct_to_lds(&self, tensor: Tensor) -> bool {
        self.is_on(Input::DirectToLds) || self.is_on(Input::DIRECT_TO_LDS[tensor])
    }

    /// What the tensor's free index, M or N, is promised to be a multiple of.
    pub(crate) fn assert_free_element_multiple(&self, tensor: Tensor) -> i64 {
        self.number([Input::AssertFree0ElementMultiple, Input::AssertFree1ElementMultiple][tensor])
    }

    pub(crate) fn assert_summation_element_multiple(&self) -> i64 {
        self.number(Input::AssertSummationElementMultiple)
    }
}

/// The LDS, and reads from it.
impl Inputs<'_> {
    pub(crate) fn vector_width(&self, tensor: Tensor) -> Choice {
        self.choice(Input::VECTOR_WIDTH[tensor])
    }

    pub(crate) fn local_read_vector_width(&self) -> Choice {
        self.choice(Input::LocalReadVectorWidth)
    }

    pub(crate) fn convert_after_ds(&self) -> bool {
        self.is_on(Input::ConvertAfterDs)
    }

    pub(crate) fn transpose_lds(&self) -> Choice {
        self.choice(Input::TransposeLds)
    }

    pub(crate) fn unroll_major_lds(&self, tensor: Tensor) -> bool {
        self.is_on([Input::UnrollMajorLdsA, Input::UnrollMajorLdsB][tensor])
    }

    pub(crate) fn lds_pad(&self, tensor: Tensor) -> Choice {
        self.choice(Input::LDS_PAD[tensor])
    }

    pub(crate) fn lds_block_size_per_pad(&self, tensor: Tensor) -> Choice {
        self.choice(Input::LDS_BLOCK_SIZE_PER_PAD[tensor])
    }

    pub(crate) fn depth_u_lds_divisor(&self) -> i64 {
        self.number(Input::DepthULdsDivisor)
    }

    pub(crate) fn max_occupancy(&self) -> i64 {
        self.number(Input::MaxOccupancy)
    }
}

/// Stores.
impl Inputs<'_> {
    pub(crate) fn source_swap(&self) -> bool {
        self.is_on(Input::SourceSwap)
    }

    pub(crate) fn buffer_store(&self) -> bool {
        self.is_on(Input::BufferStore)
    }

    pub(crate) fn store_vector_width(&self) -> Choice {
        self.choice(Input::StoreVectorWidth)
    }

    pub(crate) fn store_remap_vector_width(&self) -> Choice {
        self.choice(Input::StoreRemapVectorWidth)
    }

    pub(crate) fn num_elements_per_batch_store(&self) -> Choice {
        self.choice(Input::NumElementsPerBatchStore)
    }
}
