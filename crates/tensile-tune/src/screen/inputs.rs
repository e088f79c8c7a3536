//! A candidate's values as they are configured. This is the only file that knows their names.
//!
//! No stage can change them: what upstream overwrites is in [`Settled`](super::settled::Settled).
//! Each getter notes that it was called, so a verdict is known to hold for any value of the rest.

use std::cell::Cell;

use tensile_config::Value;

use super::tensor::Tensor;

/// Declares [`Input`], with the parameter that gives each its value.
macro_rules! inputs {
    ($($input:ident = $($name:literal)|+,)+) => {
        /// A value that some rule reads.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(super) enum Input {
            $($input,)+
        }

        impl Input {
            const COUNT: usize = [$(Self::$input),+].len();

            pub(super) fn named(name: &str) -> Option<Self> {
                match name {
                    $($($name)|+ => Some(Self::$input),)+
                    _ => None,
                }
            }
        }
    };
}

// Where there are two names, the second is classic Tensile's.
inputs! {
    AssertFree0ElementMultiple = "AssertFree0ElementMultiple",
    AssertFree1ElementMultiple = "AssertFree1ElementMultiple",
    AssertSummationElementMultiple = "AssertSummationElementMultiple",
    BufferLoad = "BufferLoad",
    BufferStore = "BufferStore",
    ClusterLocalRead = "ClusterLocalRead",
    ConvertAfterDs = "ConvertAfterDS",
    CustomKernelName = "CustomKernelName",
    DepthU = "DepthU",
    DepthULdsDivisor = "DepthULdsDivisor",
    DirectToLds = "DirectToLds",
    DirectToLdsA = "DirectToLdsA",
    DirectToLdsB = "DirectToLdsB",
    DirectToVgprA = "DirectToVgprA",
    DirectToVgprB = "DirectToVgprB",
    ExpandPointerSwap = "ExpandPointerSwap",
    FractionalLoad = "FractionalLoad",
    GlobalReadPerMfma = "GlobalReadPerMfma",
    GlobalReadVectorWidth = "GlobalReadVectorWidth",
    GlobalReadVectorWidthA = "GlobalReadVectorWidthA" | "GlobalLoadVectorWidthA",
    GlobalReadVectorWidthB = "GlobalReadVectorWidthB" | "GlobalLoadVectorWidthB",
    GlobalSplitU = "GlobalSplitU",
    GlobalSplitUAlgorithm = "GlobalSplitUAlgorithm",
    InnerUnroll = "InnerUnroll",
    KernelLanguage = "KernelLanguage",
    LdsBlockSizePerPadA = "LdsBlockSizePerPadA",
    LdsBlockSizePerPadB = "LdsBlockSizePerPadB",
    LdsPadA = "LdsPadA",
    LdsPadB = "LdsPadB",
    LocalReadVectorWidth = "LocalReadVectorWidth",
    MacroTileShapeMax = "MacroTileShapeMax",
    MacroTileShapeMin = "MacroTileShapeMin",
    MatrixInstruction = "MatrixInstruction",
    MaxLds = "MaxLDS",
    MaxOccupancy = "MaxOccupancy",
    NoReject = "NoReject",
    NumElementsPerBatchStore = "NumElementsPerBatchStore",
    NumLoadsCoalescedA = "NumLoadsCoalescedA",
    NumLoadsCoalescedB = "NumLoadsCoalescedB",
    OneLdsBuffer = "1LDSBuffer",
    PersistentKernel = "PersistentKernel",
    PrefetchGlobalRead = "PrefetchGlobalRead",
    PrefetchLocalRead = "PrefetchLocalRead",
    ScheduleIterAlg = "ScheduleIterAlg",
    ScheduleLocalWrite = "ScheduleLocalWrite",
    SourceSwap = "SourceSwap",
    StaggerU = "StaggerU",
    StaggerUStride = "StaggerUStride",
    StoreRemapVectorWidth = "StoreRemapVectorWidth",
    StoreVectorWidth = "StoreVectorWidth",
    StreamK = "StreamK",
    StreamKAtomic = "StreamKAtomic",
    ThreadSeparateGlobalReadA = "ThreadSeparateGlobalReadA",
    ThreadSeparateGlobalReadB = "ThreadSeparateGlobalReadB",
    ThreadTile = "ThreadTile",
    TransposeLds = "TransposeLDS",
    UnrollLoopSwapGlobalReadOrder = "UnrollLoopSwapGlobalReadOrder",
    UnrollMajorLdsA = "UnrollMajorLDSA",
    UnrollMajorLdsB = "UnrollMajorLDSB",
    VectorWidthA = "VectorWidthA" | "VectorWidth",
    VectorWidthB = "VectorWidthB",
    WaveSeparateGlobalReadA = "WaveSeparateGlobalReadA",
    WaveSeparateGlobalReadB = "WaveSeparateGlobalReadB",
    WavefrontSize = "WavefrontSize",
    WorkGroup = "WorkGroup",
}

/// The value of a parameter for which -1 lets upstream choose.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Choice {
    Auto,
    Given(i64),
}

/// `GlobalSplitUAlgorithm`: where the partial sums of a split K go.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) enum Algorithm {
    #[default]
    SingleBuffer,
    MultipleBuffer,
    MultipleBufferSingleKernel,
}

/// The values of one candidate, or the defaults and constants from which each candidate starts.
#[derive(Clone, Copy)]
pub(super) struct Values {
    /// By [`Input`]. A switch is 0 or 1.
    numbers: [i32; Input::COUNT],
    matrix_instruction: List,
    work_group: List,
    thread_tile: List,
    algorithm: Algorithm,
    global_read_per_mfma: f64,
    has_uncovered_value: bool,
}

/// A short list, held without allocating.
#[derive(Clone, Copy, Default)]
pub(super) struct List {
    items: [i64; 9],
    len: usize,
}

/// One value of one parameter, decoded once, since it is given to millions of candidates.
#[derive(Clone, Copy)]
pub(super) enum Assignment {
    Number(Input, i32),
    MatrixInstruction(List),
    WorkGroup(List),
    ThreadTile(List),
    Algorithm(Algorithm),
    GlobalReadPerMfma(f64),
    /// No rule reads the parameter.
    Unread,
    /// The rules do not say what upstream does with this value.
    Uncovered,
}

/// What the stages see of one candidate.
pub(super) struct Inputs {
    values: Values,
    /// A bit for each [`Input`].
    read: Cell<u128>,
}

const _: () = assert!(Input::COUNT <= u128::BITS as usize);

impl Assignment {
    pub(super) fn of(name: &str, value: &Value) -> Self {
        // With its own `ISA`, a kernel is built for another GPU than the one that is screened for.
        if name == "ISA" {
            return Self::Uncovered;
        }
        match Input::named(name) {
            Some(input) => Self::decode(input, value).unwrap_or(Self::Uncovered),
            None => Self::Unread,
        }
    }

    fn decode(input: Input, value: &Value) -> Option<Self> {
        Some(match input {
            Input::MatrixInstruction => Self::MatrixInstruction(List::decode(value)),
            Input::WorkGroup => Self::WorkGroup(List::decode(value)),
            Input::ThreadTile => Self::ThreadTile(List::decode(value)),
            Input::GlobalSplitUAlgorithm => Self::Algorithm(match value.as_str()? {
                "SingleBuffer" => Algorithm::SingleBuffer,
                "MultipleBuffer" => Algorithm::MultipleBuffer,
                "MultipleBufferSingleKernel" => Algorithm::MultipleBufferSingleKernel,
                _ => return None,
            }),
            Input::GlobalReadPerMfma => Self::GlobalReadPerMfma(match value {
                Value::Float(number) => *number,
                whole => small_number(whole)?.into(),
            }),
            Input::KernelLanguage => Self::Number(input, (value.as_str()? == "Assembly").into()),
            Input::CustomKernelName => Self::Number(input, value.is_truthy().into()),
            _ => Self::Number(input, small_number(value)?),
        })
    }
}

/// Real values are far within these bounds, which keep the rules' products from overflowing.
fn small_number(value: &Value) -> Option<i32> {
    let number = i32::try_from(value.python_int()?).ok()?;
    if (-4096..=1 << 20).contains(&number) { Some(number) } else { None }
}

impl List {
    /// Zeros give no tile, and so no verdict.
    const UNUSABLE: Self = Self { items: [0; 9], len: 9 };

    fn decode(value: &Value) -> Self {
        let Some(values) = value.as_list() else { return Self::UNUSABLE };
        let mut list = Self::default();
        for value in values {
            let Some(slot) = list.items.get_mut(list.len) else { return Self::UNUSABLE };
            let Some(number) = small_number(value) else { return Self::UNUSABLE };
            *slot = number.into();
            list.len += 1;
        }
        list
    }

    fn as_slice(&self) -> &[i64] {
        &self.items[..self.len]
    }
}

impl Values {
    /// A parameter that a version lacks stays zero, which is "off".
    pub(super) fn new() -> Self {
        Self {
            numbers: [0; Input::COUNT],
            matrix_instruction: List::default(),
            work_group: List::default(),
            thread_tile: List::default(),
            algorithm: Algorithm::default(),
            global_read_per_mfma: 0.0,
            has_uncovered_value: false,
        }
    }

    pub(super) fn assign(&mut self, assignment: &Assignment) {
        match *assignment {
            Assignment::Number(input, number) => self.numbers[input as usize] = number,
            Assignment::MatrixInstruction(list) => self.matrix_instruction = list,
            Assignment::WorkGroup(list) => self.work_group = list,
            Assignment::ThreadTile(list) => self.thread_tile = list,
            Assignment::Algorithm(algorithm) => self.algorithm = algorithm,
            Assignment::GlobalReadPerMfma(reads) => self.global_read_per_mfma = reads,
            Assignment::Unread => {}
            Assignment::Uncovered => self.has_uncovered_value = true,
        }
    }
}

impl Inputs {
    pub(super) fn new(values: Values) -> Self {
        Self { values, read: Cell::new(0) }
    }

    pub(super) fn was_read(&self, input: Input) -> bool {
        self.read.get() & (1 << input as u32) != 0
    }

    pub(super) fn has_uncovered_value(&self) -> bool {
        self.values.has_uncovered_value
    }

    fn note(&self, input: Input) {
        self.read.set(self.read.get() | (1 << input as u32));
    }

    fn number(&self, input: Input) -> i64 {
        self.note(input);
        self.values.numbers[input as usize].into()
    }

    fn switch(&self, input: Input) -> bool {
        self.number(input) != 0
    }

    fn choice(&self, input: Input) -> Choice {
        match self.number(input) {
            -1 => Choice::Auto,
            given => Choice::Given(given),
        }
    }
}

/// The tile.
impl Inputs {
    pub(super) fn is_assembly(&self) -> bool {
        self.switch(Input::KernelLanguage)
    }

    pub(super) fn no_reject(&self) -> bool {
        self.switch(Input::NoReject)
    }

    pub(super) fn has_custom_kernel_name(&self) -> bool {
        self.switch(Input::CustomKernelName)
    }

    pub(super) fn matrix_instruction(&self) -> &[i64] {
        self.note(Input::MatrixInstruction);
        self.values.matrix_instruction.as_slice()
    }

    pub(super) fn work_group(&self) -> &[i64] {
        self.note(Input::WorkGroup);
        self.values.work_group.as_slice()
    }

    pub(super) fn thread_tile(&self) -> &[i64] {
        self.note(Input::ThreadTile);
        self.values.thread_tile.as_slice()
    }

    pub(super) fn wavefront_size(&self) -> Choice {
        self.choice(Input::WavefrontSize)
    }

    pub(super) fn macro_tile_shape_min(&self) -> i64 {
        self.number(Input::MacroTileShapeMin)
    }

    pub(super) fn macro_tile_shape_max(&self) -> i64 {
        self.number(Input::MacroTileShapeMax)
    }
}

/// The loop over K, and the ways to split it.
impl Inputs {
    pub(super) fn depth_u(&self) -> Choice {
        self.choice(Input::DepthU)
    }

    pub(super) fn inner_unroll(&self) -> i64 {
        self.number(Input::InnerUnroll)
    }

    pub(super) fn schedule_iter_alg(&self) -> i64 {
        self.number(Input::ScheduleIterAlg)
    }

    pub(super) fn schedule_local_write(&self) -> bool {
        self.switch(Input::ScheduleLocalWrite)
    }

    pub(super) fn prefetch_global_read(&self) -> i64 {
        self.number(Input::PrefetchGlobalRead)
    }

    pub(super) fn prefetch_local_read(&self) -> i64 {
        self.number(Input::PrefetchLocalRead)
    }

    pub(super) fn stagger_u(&self) -> i64 {
        self.number(Input::StaggerU)
    }

    pub(super) fn stagger_u_stride(&self) -> i64 {
        self.number(Input::StaggerUStride)
    }

    pub(super) fn global_split_u(&self) -> i64 {
        self.number(Input::GlobalSplitU)
    }

    pub(super) fn global_split_u_algorithm(&self) -> Algorithm {
        self.note(Input::GlobalSplitUAlgorithm);
        self.values.algorithm
    }

    /// Its kinds differ in nothing that a rule reads.
    pub(super) fn stream_k(&self) -> bool {
        self.switch(Input::StreamK)
    }

    pub(super) fn stream_k_atomic(&self) -> bool {
        self.switch(Input::StreamKAtomic)
    }

    pub(super) fn persistent_kernel(&self) -> bool {
        self.switch(Input::PersistentKernel)
    }
}

/// Reads from global memory.
impl Inputs {
    pub(super) fn global_read_vector_width(&self, tensor: Tensor) -> Choice {
        self.choice([Input::GlobalReadVectorWidthA, Input::GlobalReadVectorWidthB][tensor])
    }

    /// Classic Tensile's setting for both tensors at once.
    pub(super) fn shared_global_read_vector_width(&self) -> Choice {
        self.choice(Input::GlobalReadVectorWidth)
    }

    pub(super) fn num_loads_coalesced(&self, tensor: Tensor) -> Choice {
        self.choice([Input::NumLoadsCoalescedA, Input::NumLoadsCoalescedB][tensor])
    }

    pub(super) fn wave_separate_global_read(&self, tensor: Tensor) -> i64 {
        self.number([Input::WaveSeparateGlobalReadA, Input::WaveSeparateGlobalReadB][tensor])
    }

    pub(super) fn thread_separate_global_read(&self, tensor: Tensor) -> bool {
        self.switch([Input::ThreadSeparateGlobalReadA, Input::ThreadSeparateGlobalReadB][tensor])
    }

    pub(super) fn global_read_per_mfma(&self) -> f64 {
        self.note(Input::GlobalReadPerMfma);
        self.values.global_read_per_mfma
    }

    /// A source kernel has no buffer instructions, whatever the parameter says.
    pub(super) fn buffer_load(&self) -> bool {
        self.is_assembly() && self.switch(Input::BufferLoad)
    }

    pub(super) fn fractional_load(&self) -> bool {
        self.switch(Input::FractionalLoad)
    }

    pub(super) fn unroll_loop_swap_global_read_order(&self) -> bool {
        self.switch(Input::UnrollLoopSwapGlobalReadOrder)
    }

    pub(super) fn expand_pointer_swap(&self) -> bool {
        self.switch(Input::ExpandPointerSwap)
    }

    pub(super) fn direct_to_vgpr(&self, tensor: Tensor) -> bool {
        self.switch([Input::DirectToVgprA, Input::DirectToVgprB][tensor])
    }

    /// TensileLite has one switch for both tensors, and classic Tensile one for each.
    pub(super) fn direct_to_lds(&self, tensor: Tensor) -> bool {
        self.switch(Input::DirectToLds)
            || self.switch([Input::DirectToLdsA, Input::DirectToLdsB][tensor])
    }

    /// What the tensor's free index, M or N, is promised to be a multiple of.
    pub(super) fn assert_free_element_multiple(&self, tensor: Tensor) -> i64 {
        self.number([Input::AssertFree0ElementMultiple, Input::AssertFree1ElementMultiple][tensor])
    }

    pub(super) fn assert_summation_element_multiple(&self) -> i64 {
        self.number(Input::AssertSummationElementMultiple)
    }
}

/// The LDS, and reads from it.
impl Inputs {
    pub(super) fn vector_width(&self, tensor: Tensor) -> Choice {
        self.choice([Input::VectorWidthA, Input::VectorWidthB][tensor])
    }

    pub(super) fn local_read_vector_width(&self) -> Choice {
        self.choice(Input::LocalReadVectorWidth)
    }

    pub(super) fn cluster_local_read(&self) -> bool {
        self.switch(Input::ClusterLocalRead)
    }

    pub(super) fn convert_after_ds(&self) -> bool {
        self.switch(Input::ConvertAfterDs)
    }

    pub(super) fn transpose_lds(&self) -> Choice {
        self.choice(Input::TransposeLds)
    }

    pub(super) fn unroll_major_lds(&self, tensor: Tensor) -> bool {
        self.switch([Input::UnrollMajorLdsA, Input::UnrollMajorLdsB][tensor])
    }

    pub(super) fn lds_pad(&self, tensor: Tensor) -> Choice {
        self.choice([Input::LdsPadA, Input::LdsPadB][tensor])
    }

    pub(super) fn lds_block_size_per_pad(&self, tensor: Tensor) -> Choice {
        self.choice([Input::LdsBlockSizePerPadA, Input::LdsBlockSizePerPadB][tensor])
    }

    /// `1LDSBuffer`.
    pub(super) fn one_lds_buffer(&self) -> Choice {
        self.choice(Input::OneLdsBuffer)
    }

    pub(super) fn depth_u_lds_divisor(&self) -> i64 {
        self.number(Input::DepthULdsDivisor)
    }

    pub(super) fn max_occupancy(&self) -> i64 {
        self.number(Input::MaxOccupancy)
    }

    pub(super) fn max_lds(&self) -> Choice {
        self.choice(Input::MaxLds)
    }
}

/// Stores.
impl Inputs {
    pub(super) fn source_swap(&self) -> bool {
        self.switch(Input::SourceSwap)
    }

    pub(super) fn buffer_store(&self) -> bool {
        self.switch(Input::BufferStore)
    }

    pub(super) fn store_vector_width(&self) -> Choice {
        self.choice(Input::StoreVectorWidth)
    }

    pub(super) fn store_remap_vector_width(&self) -> Choice {
        self.choice(Input::StoreRemapVectorWidth)
    }

    pub(super) fn num_elements_per_batch_store(&self) -> Choice {
        self.choice(Input::NumElementsPerBatchStore)
    }
}

impl Choice {
    /// The given value, or else `automatic`.
    pub(super) fn or(self, automatic: i64) -> i64 {
        match self {
            Self::Auto => automatic,
            Self::Given(value) => value,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn inputs(name: &str, value: impl Into<Value>) -> Inputs {
        let mut values = Values::new();
        values.assign(&Assignment::of(name, &value.into()));
        Inputs::new(values)
    }

    #[test]
    fn minus_one_is_automatic() {
        assert_eq!(inputs("DepthU", -1_i64).depth_u(), Choice::Auto);
        assert_eq!(inputs("DepthU", -2_i64).depth_u(), Choice::Given(-2));
    }

    #[test]
    fn only_what_was_asked_for_counts_as_read() {
        let inputs = inputs("VectorWidth", 4_i64);
        assert!(!inputs.was_read(Input::VectorWidthA));
        assert_eq!(inputs.vector_width(Tensor::A), Choice::Given(4));
        assert!(inputs.was_read(Input::VectorWidthA));
        assert!(!inputs.was_read(Input::VectorWidthB));
    }

    #[test]
    fn a_value_that_cannot_be_decoded_is_uncovered() {
        assert!(inputs("DepthU", "deep").has_uncovered_value());
        assert!(inputs("DepthU", 1_i64 << 40).has_uncovered_value());
        assert!(inputs("GlobalSplitUAlgorithm", "AtomicDest").has_uncovered_value());
        assert!(!inputs("WorkGroupMapping", "any").has_uncovered_value());
    }
}
