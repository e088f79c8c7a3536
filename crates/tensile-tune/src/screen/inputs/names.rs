//! The parameters that some rule reads or overrides. This is the only file that knows their names.

/// Declares [`Input`], with the parameter that gives each its value.
macro_rules! inputs {
    ($($input:ident = $name:literal,)+) => {
        /// A value that some rule reads.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum Input {
            $($input,)+
        }

        impl Input {
            pub(crate) const ALL: &[Self] = &[$(Self::$input),+];
            pub(crate) const COUNT: usize = Self::ALL.len();

            pub(crate) fn named(name: &str) -> Option<Self> {
                match in_lite_spelling(name) {
                    $($name => Some(Self::$input),)+
                    _ => None,
                }
            }
        }
    };
}

/// Classic Tensile has other names for three of them.
fn in_lite_spelling(name: &str) -> &str {
    match name {
        "GlobalLoadVectorWidthA" => "GlobalReadVectorWidthA",
        "GlobalLoadVectorWidthB" => "GlobalReadVectorWidthB",
        "VectorWidth" => "VectorWidthA",
        other => other,
    }
}

inputs! {
    ActivationAlt = "ActivationAlt",
    ActivationFuncCall = "ActivationFuncCall",
    AssertFree0ElementMultiple = "AssertFree0ElementMultiple",
    AssertFree1ElementMultiple = "AssertFree1ElementMultiple",
    AssertSummationElementMultiple = "AssertSummationElementMultiple",
    BufferLoad = "BufferLoad",
    BufferStore = "BufferStore",
    ClusterLocalRead = "ClusterLocalRead",
    ConvertAfterDs = "ConvertAfterDS",
    CustomKernelName = "CustomKernelName",
    DebugStreamK = "DebugStreamK",
    DepthU = "DepthU",
    DepthULdsDivisor = "DepthULdsDivisor",
    DirectToLds = "DirectToLds",
    DirectToLdsA = "DirectToLdsA",
    DirectToLdsB = "DirectToLdsB",
    DirectToVgprA = "DirectToVgprA",
    DirectToVgprB = "DirectToVgprB",
    DirectToVgprSparseMetadata = "DirectToVgprSparseMetadata",
    DtlPlusLdsBuf = "DtlPlusLdsBuf",
    ExpandPointerSwap = "ExpandPointerSwap",
    ExtraLatencyForLr = "ExtraLatencyForLR",
    FractionalLoad = "FractionalLoad",
    GlobalReadCoalesceGroupA = "GlobalReadCoalesceGroupA",
    GlobalReadCoalesceGroupB = "GlobalReadCoalesceGroupB",
    GlobalReadPerMfma = "GlobalReadPerMfma",
    GlobalReadVectorWidth = "GlobalReadVectorWidth",
    GlobalReadVectorWidthA = "GlobalReadVectorWidthA",
    GlobalReadVectorWidthB = "GlobalReadVectorWidthB",
    GlobalSplitU = "GlobalSplitU",
    GlobalSplitUAlgorithm = "GlobalSplitUAlgorithm",
    GlobalSplitUAtomicAdd = "GlobalSplitUAtomicAdd",
    GroupLoadStore = "GroupLoadStore",
    InnerUnroll = "InnerUnroll",
    InterleaveAlpha = "InterleaveAlpha",
    KernelLanguage = "KernelLanguage",
    LdsBlockSizePerPadA = "LdsBlockSizePerPadA",
    LdsBlockSizePerPadB = "LdsBlockSizePerPadB",
    LdsBlockSizePerPadMetadata = "LdsBlockSizePerPadMetadata",
    LdsPadA = "LdsPadA",
    LdsPadB = "LdsPadB",
    LdsTrInst = "LDSTrInst",
    LdsTrInstA = "LDSTrInstA",
    LdsTrInstB = "LDSTrInstB",
    LocalDotLayout = "LocalDotLayout",
    LocalReadVectorWidth = "LocalReadVectorWidth",
    LocalReadVectorWidthA = "LocalReadVectorWidthA",
    LocalReadVectorWidthB = "LocalReadVectorWidthB",
    MacroTileShapeMax = "MacroTileShapeMax",
    MacroTileShapeMin = "MacroTileShapeMin",
    MatrixInstruction = "MatrixInstruction",
    MaxLds = "MaxLDS",
    MaxOccupancy = "MaxOccupancy",
    MbskPrefetchMethod = "MbskPrefetchMethod",
    MiArchVgpr = "MIArchVgpr",
    MinGrIncPerMfma = "MinGRIncPerMfma",
    NonTemporal = "NonTemporal",
    NonTemporalA = "NonTemporalA",
    NonTemporalB = "NonTemporalB",
    NonTemporalC = "NonTemporalC",
    NonTemporalD = "NonTemporalD",
    NonTemporalE = "NonTemporalE",
    NonTemporalMetadata = "NonTemporalMetadata",
    NonTemporalWs = "NonTemporalWS",
    NoReject = "NoReject",
    NumElementsPerBatchStore = "NumElementsPerBatchStore",
    NumLoadsCoalescedA = "NumLoadsCoalescedA",
    NumLoadsCoalescedB = "NumLoadsCoalescedB",
    OneLdsBuffer = "1LDSBuffer",
    OptNoLoadLoop = "OptNoLoadLoop",
    PackSummationDims = "PackSummationDims",
    PersistentKernel = "PersistentKernel",
    PersistentXccMapping = "PersistentXCCMapping",
    PrefetchAcrossPersistent = "PrefetchAcrossPersistent",
    PrefetchAcrossPersistentMode = "PrefetchAcrossPersistentMode",
    PrefetchGlobalRead = "PrefetchGlobalRead",
    PrefetchLocalRead = "PrefetchLocalRead",
    PreloadKernArgs = "PreloadKernArgs",
    ScheduleGlobalRead = "ScheduleGlobalRead",
    ScheduleGrOverBarrier = "ScheduleGROverBarrier",
    ScheduleIterAlg = "ScheduleIterAlg",
    ScheduleLocalWrite = "ScheduleLocalWrite",
    SourceSwap = "SourceSwap",
    StaggerU = "StaggerU",
    StaggerUMapping = "StaggerUMapping",
    StaggerUStride = "StaggerUStride",
    StoreCInUnroll = "StoreCInUnroll",
    StorePriorityOpt = "StorePriorityOpt",
    StoreRemapVectorWidth = "StoreRemapVectorWidth",
    StoreSyncOpt = "StoreSyncOpt",
    StoreVectorWidth = "StoreVectorWidth",
    StreamK = "StreamK",
    StreamKAtomic = "StreamKAtomic",
    StreamKFixupTreeReduction = "StreamKFixupTreeReduction",
    StreamKForceDpOnly = "StreamKForceDPOnly",
    StreamKXccMapping = "StreamKXCCMapping",
    SuppressNoLoadLoop = "SuppressNoLoadLoop",
    SwapGlobalReadOrder = "SwapGlobalReadOrder",
    TailloopInNll = "TailloopInNll",
    ThreadSeparateGlobalReadA = "ThreadSeparateGlobalReadA",
    ThreadSeparateGlobalReadB = "ThreadSeparateGlobalReadB",
    ThreadTile = "ThreadTile",
    TileProcessingStrategy = "TileProcessingStrategy",
    TransposeLds = "TransposeLDS",
    UnrollIncIsDepthU = "UnrollIncIsDepthU",
    UnrollLoopSwapGlobalReadOrder = "UnrollLoopSwapGlobalReadOrder",
    UnrollMajorLdsA = "UnrollMajorLDSA",
    UnrollMajorLdsB = "UnrollMajorLDSB",
    UseCustomMainLoopSchedule = "UseCustomMainLoopSchedule",
    UseInstOffsetForGro = "UseInstOffsetForGRO",
    UsePlrPack = "UsePLRPack",
    UseSgprForGro = "UseSgprForGRO",
    VectorAtomicWidth = "VectorAtomicWidth",
    VectorWidthA = "VectorWidthA",
    VectorWidthB = "VectorWidthB",
    VgprForLocalReadPacking = "VgprForLocalReadPacking",
    WavefrontSize = "WavefrontSize",
    WaveSeparateGlobalReadA = "WaveSeparateGlobalReadA",
    WaveSeparateGlobalReadB = "WaveSeparateGlobalReadB",
    WaveSplitK = "WaveSplitK",
    WorkAssignment = "WorkAssignment",
    WorkGroup = "WorkGroup",
    WorkGroupMappingXcc = "WorkGroupMappingXCC",
}

/// A set of inputs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct InputSet {
    bits: u128,
}

// The build fails here once the inputs outnumber the bits.
const _: () = assert!(Input::COUNT <= u128::BITS as usize);

impl InputSet {
    pub(crate) fn contains(self, input: Input) -> bool {
        self.bits & (1 << input as u32) != 0
    }

    pub(crate) fn insert(&mut self, input: Input) {
        self.bits |= 1 << input as u32;
    }

    pub(crate) fn remove(&mut self, input: Input) {
        self.bits &= !(1 << input as u32);
    }
}

/// The pairs of inputs, for A and for B. A [`Tensor`](crate::screen::tensor::Tensor) indexes them.
impl Input {
    pub(crate) const DIRECT_TO_LDS: [Self; 2] = [Self::DirectToLdsA, Self::DirectToLdsB];
    pub(crate) const DIRECT_TO_VGPR: [Self; 2] = [Self::DirectToVgprA, Self::DirectToVgprB];
    pub(crate) const GLOBAL_READ_COALESCE_GROUP: [Self; 2] =
        [Self::GlobalReadCoalesceGroupA, Self::GlobalReadCoalesceGroupB];
    pub(crate) const GLOBAL_READ_VECTOR_WIDTH: [Self; 2] =
        [Self::GlobalReadVectorWidthA, Self::GlobalReadVectorWidthB];
    pub(crate) const LDS_BLOCK_SIZE_PER_PAD: [Self; 2] =
        [Self::LdsBlockSizePerPadA, Self::LdsBlockSizePerPadB];
    pub(crate) const LDS_PAD: [Self; 2] = [Self::LdsPadA, Self::LdsPadB];
    pub(crate) const LDS_TR_INST: [Self; 2] = [Self::LdsTrInstA, Self::LdsTrInstB];
    pub(crate) const LOCAL_READ_VECTOR_WIDTH: [Self; 2] =
        [Self::LocalReadVectorWidthA, Self::LocalReadVectorWidthB];
    pub(crate) const NUM_LOADS_COALESCED: [Self; 2] =
        [Self::NumLoadsCoalescedA, Self::NumLoadsCoalescedB];
    pub(crate) const VECTOR_WIDTH: [Self; 2] = [Self::VectorWidthA, Self::VectorWidthB];
}
