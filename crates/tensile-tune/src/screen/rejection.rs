//! The rules: each one's id, its explanation, and its examples. Add new ones at the end.
//!
//! A doc comment's first line sums the rule up, and the rest explains it. An example is a GPU, a
//! problem type and parameters, with `<rejected|accepted>` in one place.

use super::example::Sketch;

const SINGLE_NT: &str = "DataType: s, TransposeA: false, TransposeB: true";
const SINGLE_TN: &str = "DataType: s, TransposeA: true, TransposeB: false";
const HALF_NT: &str =
    "DataType: h, HighPrecisionAccumulate: true, TransposeA: false, TransposeB: true";
const HALF_TN: &str =
    "DataType: h, HighPrecisionAccumulate: true, TransposeA: true, TransposeB: false";
const INT8_TN: &str = "DataType: I8, DestDataType: i, ComputeDataType: i, \
    HighPrecisionAccumulate: true, TransposeA: true, TransposeB: false";
const FLOAT8_TN: &str = "DataType: F8, DestDataType: h, ComputeDataType: s, \
    HighPrecisionAccumulate: true, TransposeA: true, TransposeB: false";
const BFLOAT_TN: &str =
    "DataType: b, HighPrecisionAccumulate: true, TransposeA: true, TransposeB: false";

rejections! {
    /// The type has no matrix instruction of this shape.
    ///
    /// Each type has its own shapes. The first four numbers of `MatrixInstruction` must be one of
    /// them.
    MiType = "mi-type",
    example("gfx942", SINGLE_NT,
        "MatrixInstruction: [16, 16, <16|4>, 1, 1, 2, 2, 2, 2]; DepthU: 32");

    /// The GPU lacks this matrix instruction.
    ///
    /// Some shapes came or went with a generation, and WMMA has fewer than MFMA. A source kernel
    /// has none. On gfx908, none goes with `MIArchVgpr`.
    MiArch = "mi-arch",
    example("<gfx906|gfx942>", SINGLE_NT,
        "MatrixInstruction: [16, 16, 4, 1, 1, 2, 2, 2, 2]; DepthU: 16"),
    example("<gfx942|gfx90a>", INT8_TN,
        "MatrixInstruction: [16, 16, 16, 1, 1, 2, 2, 2, 2]; DepthU: 64");

    /// The thread tile is no multiple of the instruction.
    ///
    /// Beside a `MatrixInstruction` of four numbers, the second number of `ThreadTile` is the
    /// columns of one wave.
    MiThreadTile = "mi-thread-tile",
    example("gfx942", SINGLE_NT,
        "MatrixInstruction: [16, 16, 4, 1]; WorkGroup: [32, 8, 1]; ThreadTile: [2, <24|32>];
         DepthU: 16");

    /// The work-group is not a whole number of waves.
    ThreadsWave = "threads-wave",
    example("gfx942", SINGLE_NT, "WorkGroup: [8, <4|8>, 1]; DepthU: 16"),
    example("gfx942", SINGLE_NT,
        "WorkGroup: [8, 4, 1]; DepthU: 16;
         MatrixInstruction: <[]|[16, 16, 4, 1, 1, 2, 2, 2, 2]>");

    /// The GPU has no waves of 32.
    ///
    /// Only RDNA has them, and only in assembly kernels.
    Wave32 = "wave32",
    example("gfx942", SINGLE_NT,
        "MatrixInstruction: [16, 16, 4, 1, 1, 2, 2, 2, 2]; DepthU: 16; WavefrontSize: <32|64>");

    /// The type needs `HighPrecisionAccumulate`.
    ///
    /// MFMA sums types of fewer than four bytes in 32 bits.
    NeedsHpa = "needs-hpa",
    example("gfx942", "DataType: h, HighPrecisionAccumulate: <false|true>",
        "MatrixInstruction: [16, 16, 16, 1, 1, 2, 2, 2, 2]; DepthU: 32");

    /// The macro tile's proportions are out of bounds.
    ///
    /// The longer side, divided by the shorter, must lie between `MacroTileShapeMin` and
    /// `MacroTileShapeMax`.
    TileShape = "tile-shape",
    example("gfx942", SINGLE_NT, "ThreadTile: [8, 2]; DepthU: 16; MacroTileShapeMax: <2|4>");

    /// The macro tile cannot be shared among the threads.
    ///
    /// Each thread must get at least one result, and a whole number of vectors. A local split
    /// multiplies the threads, but not the tile.
    TileThreads = "tile-threads",
    example("gfx942", SINGLE_NT, "WorkGroup: [8, 8, 4]; ThreadTile: <[1, 1]|[2, 2]>; DepthU: 32"),
    example("gfx942", SINGLE_NT,
        "MatrixInstruction: [16, 16, 4, 1, 1, 1, 1, 1, 1]; WorkGroup: [4, 4, <16|4>];
         DepthU: 64");

    /// Stream-K needs four waves.
    ///
    /// The last two numbers of `MatrixInstruction` must multiply to 4.
    StreamkWaves = "streamk-waves",
    example("gfx942", SINGLE_NT,
        "MatrixInstruction: [16, 16, 4, 1, 1, 2, 2, 2, <1|2>]; DepthU: 16; StreamK: 3");

    /// Stream-K does not go with another setting.
    ///
    /// It needs MFMA and `StridedBatched`. `StreamKAtomic` also needs single precision,
    /// `BufferStore` and no local split. Classic Tensile refuses it beside `GlobalSplitU` or
    /// `PersistentKernel`, and takes `StreamKXCCMapping` only on gfx942. TensileLite refuses it
    /// beside `GroupedGemm`.
    StreamkOption = "streamk-option",
    example("gfx942", HALF_TN,
        "MatrixInstruction: [16, 16, 16, 1, 1, 2, 2, 2, 2]; DepthU: 32; StreamK: 3;
         StreamKAtomic: <1|0>");

    /// A setting needs a matrix instruction.
    ///
    /// So do `ScheduleIterAlg` 2 and 3, a side of `ThreadTile` above 16, `SourceSwap`, a store
    /// remap, `DirectToVgpr`, `MIArchVgpr`, and a transposed or block-padded LDS.
    ValuOption = "valu-option",
    example("gfx942", SINGLE_NT,
        "MatrixInstruction: <[]|[16, 16, 4, 1, 1, 2, 2, 2, 2]>; DepthU: 16; ScheduleIterAlg: 3");

    /// A setting needs an assembly kernel.
    ///
    /// So do `InnerUnroll`, `PrefetchGlobalRead` 2, and different pads for A and B.
    SourceOption = "source-option",
    example("gfx942", SINGLE_NT, "KernelLanguage: <Source|Assembly>; DepthU: 16; InnerUnroll: 2");

    /// The waves cannot each load a share.
    ///
    /// With `WaveSeparateGlobalRead`, the number of waves must divide the tensor's rows in memory.
    /// It does not go with `FractionalLoad`.
    WaveSeparate = "wave-separate",
    example("gfx942", SINGLE_NT,
        "MatrixInstruction: [32, 32, 2, 1, 1, 2, 2, 2, 2]; DepthU: <6|8>;
         WaveSeparateGlobalReadA: 1");

    /// The stagger stride is too short for the depth.
    ///
    /// `StaggerUStride` must be more than half the bytes of `DepthU` elements. With the defaults,
    /// that refuses every depth of 512 bytes or more.
    StaggerStride = "stagger-stride",
    example("gfx942", SINGLE_NT,
        "MatrixInstruction: [16, 16, 4, 1, 1, 1, 1, 1, 1]; DepthU: 128;
         StaggerUStride: <256|512>");

    /// Half precision needs an even size on this GPU.
    ///
    /// Without `HighPrecisionAccumulate`, such a GPU needs an even `AssertFree0ElementMultiple`.
    HalfEcc = "half-ecc",
    example("gfx90a", "DataType: h", "DepthU: 16; AssertFree0ElementMultiple: <1|2>"),
    example("gfx942", "DataType: h, DataTypeA: s",
        "MatrixInstruction: [16, 16, 16, 1, 1, 2, 2, 2, 2]; DepthU: 32;
         AssertFree0ElementMultiple: <1|2>");

    /// The vector width does not divide the tile.
    ///
    /// It must divide the wave tile, or without a matrix instruction both sides of `ThreadTile`.
    VwTile = "vw-tile",
    example("gfx942", SINGLE_NT, "ThreadTile: [2, 2]; DepthU: 16; VectorWidth: <4|2>"),
    example("gfx942", SINGLE_NT,
        "MatrixInstruction: [16, 16, 4, 1, 1, 2, 2, 2, 2]; DepthU: 16; VectorWidthA: <4|2>");

    /// The vector is narrower than a register.
    ///
    /// Without a matrix instruction, halves are multiplied two at a time, and bytes four.
    VwSmall = "vw-small",
    example("gfx90a", HALF_TN, "DepthU: 16; VectorWidth: <1|2>");

    /// The vector is wider than 16 bytes.
    VwBytes = "vw-bytes",
    example("gfx942", SINGLE_NT,
        "ThreadTile: [8, 8]; DepthU: 16; GlobalReadVectorWidth: 4; VectorWidth: <8|4>"),
    example("gfx942", SINGLE_NT,
        "MatrixInstruction: [16, 16, 4, 1, 1, 8, 1, 1, 4]; DepthU: 16; VectorWidthA: <8|4>");

    /// The store width does not divide the vector.
    ///
    /// `StoreVectorWidth` must divide the results that a lane has in a row. With `SourceSwap` that
    /// is just the vector width of A.
    Svw = "svw",
    example("gfx942", SINGLE_NT,
        "MatrixInstruction: [16, 16, 4, 1, 1, 2, 2, 2, 2]; DepthU: 16; SourceSwap: true;
         StoreVectorWidth: <4|1>");

    /// The tile does not suit a local split.
    ///
    /// With a local split, which is the third number of `WorkGroup`, the threads must be a multiple
    /// of the tile's rows and divide its elements.
    LsuTile = "lsu-tile",
    example("gfx942", SINGLE_NT,
        "MatrixInstruction: [16, 16, 4, 1, 1, <3|2>, 2, 1, 1]; WorkGroup: [16, 4, 2];
         DepthU: 16");

    /// A local split does not go with another setting.
    ///
    /// TensileLite needs the compute type S or I, no store remap, and either `SourceSwap` or a
    /// store no wider than `VectorWidthA`. Classic Tensile needs a matrix instruction for a type of
    /// one byte.
    LsuOption = "lsu-option",
    example("gfx906", INT8_TN,
        "WorkGroup: [8, 8, <2|1>]; DepthU: 32"),
    example("gfx942", SINGLE_NT,
        "MatrixInstruction: [16, 16, 4, 1, 1, 1, 1, 1, 1]; WorkGroup: [16, 4, 2]; DepthU: 16;
         StoreVectorWidth: <4|1>");

    /// The local split does not divide the depth.
    LsuDepth = "lsu-depth",
    example("gfx1100", HALF_NT,
        "MatrixInstruction: [16, 16, 16, 1, 1, 4, 4, 1, 1]; WavefrontSize: 32;
         WorkGroup: [16, 2, 2]; StoreVectorWidth: 1; GlobalReadVectorWidth: 1; DepthU: <33|64>"),
    example("gfx1100", HALF_NT,
        "MatrixInstruction: [16, 16, 16, 1, 1, 4, 4, 1, 1]; WavefrontSize: 32;
         WorkGroup: [16, 2, 2]; LocalReadVectorWidth: 16; DepthU: <33|64>");

    /// The type cannot be split across work-groups.
    ///
    /// It needs atomic additions for the type, unless `GlobalSplitUAlgorithm` gives each split a
    /// buffer. Classic Tensile has none for halves with a result of singles.
    GsuType = "gsu-type",
    example("gfx90a", "DataType: c",
        "DepthU: 8; GlobalSplitU: 2; GlobalSplitUAlgorithm: <SingleBuffer|MultipleBuffer>"),
    example("gfx942", "DataType: c",
        "MatrixInstruction: [16, 16, 4, 1, 1, 2, 2, 2, 2]; DepthU: 16; GlobalSplitU: 2;
         GlobalSplitUAlgorithm: <SingleBuffer|MultipleBuffer>");

    /// An automatic depth needs a square tile.
    DepthuSquare = "depthu-square",
    example("gfx942", SINGLE_NT, "ThreadTile: [8, 4]; DepthU: <-1|16>");

    /// Fractional loads need a depth that is a power of two.
    Fractional = "fractional",
    example("gfx942", SINGLE_NT, "DepthU: 48; FractionalLoad: <1|0>");

    /// A global read width of -2 needs a skinny tile.
    ///
    /// It is for a tensor whose side of the tile is one instruction long, and contiguous in memory.
    GrvwSkinny = "grvw-skinny",
    example("gfx942", SINGLE_NT,
        "MatrixInstruction: [16, 16, 4, 1, 1, <2|1>, 2, 1, 4]; DepthU: 16;
         GlobalReadVectorWidthA: -2");

    /// The global read is narrower than a register.
    ///
    /// Bytes, and on most GPUs halves, are loaded a whole register at a time. A tile too small for
    /// the threads narrows the read, and may end here too.
    GrvwSmall = "grvw-small",
    example("gfx942", HALF_TN,
        "MatrixInstruction: [16, 16, 16, 1, 1, 2, 2, 2, 2]; DepthU: 32;
         GlobalReadVectorWidth: <1|2>");

    /// The global read is wider than 16 bytes.
    GrvwBytes = "grvw-bytes",
    example("gfx942", SINGLE_NT, "DepthU: 32; GlobalReadVectorWidth: <8|4>"),
    example("gfx942", SINGLE_NT,
        "MatrixInstruction: [16, 16, 4, 1, 1, 2, 2, 2, 2]; DepthU: 32;
         GlobalReadVectorWidthA: <8|4>");

    /// The global read is unsafe at the matrix's edge.
    ///
    /// A read that crosses the edge is shifted back, which works only for some widths. An
    /// `AssertFree0ElementMultiple` or `AssertFree1ElementMultiple` that the width divides rules
    /// the crossing out.
    GrvwEdge = "grvw-edge",
    example("gfx942", SINGLE_NT, "DepthU: 16; VectorWidth: 4; GlobalReadVectorWidth: <2|4>"),
    example("gfx942", HALF_NT,
        "MatrixInstruction: [4, 4, 4, 16, 4, 2, 2, 2, 2]; DepthU: 32;
         GlobalReadVectorWidthB: <8|4>");

    /// The loads cannot be shared among the threads.
    ///
    /// The tile's side times `DepthU` must be a multiple of the threads times the width of a global
    /// read. With `FractionalLoad`, a row need only hold whole reads.
    LoadDivide = "load-divide",
    example("gfx942", SINGLE_NT, "DepthU: <24|32>; VectorWidth: 4"),
    example("gfx942", SINGLE_NT,
        "MatrixInstruction: [16, 16, 4, 1, 1, 2, 2, 2, 2]; DepthU: <24|32>;
         GlobalReadVectorWidthA: 4");

    /// A thread's loads cannot be laid over the tile.
    ///
    /// `NumLoadsCoalescedA` and `B` must divide a thread's loads, and those must cover whole rows.
    /// With 1 or -1, upstream searches for a number that does.
    LoadSplit = "load-split",
    example("gfx942", SINGLE_NT,
        "MatrixInstruction: [16, 16, 4, 1, 1, 2, 2, 2, 2]; DepthU: 32;
         NumLoadsCoalescedA: <3|2>");

    /// The local read is narrower than the instruction's input.
    LrvwSmall = "lrvw-small",
    example("gfx942", HALF_TN,
        "MatrixInstruction: [16, 16, 16, 1, 1, 2, 2, 2, 2]; DepthU: 32;
         LocalReadVectorWidth: <2|4>");

    /// The local read does not suit the layout of the LDS.
    ///
    /// A read that feeds several instructions needs K contiguous in the LDS, which `TransposeLDS`
    /// arranges. In an NT problem with `DirectToVgprA` and `SourceSwap`, classic Tensile also takes
    /// one as wide as `VectorWidthB`, if a lane has one input. Without a matrix instruction, the
    /// width must equal `VectorWidth`.
    LrvwLayout = "lrvw-layout",
    example("gfx942", HALF_TN,
        "MatrixInstruction: [16, 16, 16, 1, 1, 2, 2, 2, 2]; DepthU: 64; PrefetchLocalRead: 1;
         TransposeLDS: 0; LocalReadVectorWidth: <8|4>");

    /// The local read is wider than four registers.
    LrvwBytes = "lrvw-bytes",
    example("gfx942", SINGLE_TN,
        "MatrixInstruction: [16, 16, 4, 1, 1, 2, 2, 2, 2]; DepthU: 32; TransposeLDS: 1;
         LocalReadVectorWidth: <8|1>");

    /// The local read does not suit the loop's iterations.
    ///
    /// The iterations must be a multiple of those that one read feeds, and leave room for
    /// `PrefetchLocalRead`.
    LrvwIters = "lrvw-iters",
    example("gfx942", HALF_TN,
        "MatrixInstruction: [16, 16, 16, 1, 1, 2, 2, 2, 2]; DepthU: 48; TransposeLDS: 1;
         LdsBlockSizePerPadA: 0; LdsBlockSizePerPadB: 0; LocalReadVectorWidth: <8|4>");

    /// A wide local read needs clustering or unrolling.
    ///
    /// A read that feeds several instructions needs an `InnerUnroll` as large, a
    /// `PrefetchLocalRead` that covers the whole loop, or TensileLite's `ClusterLocalRead`.
    LrvwCluster = "lrvw-cluster",
    example("gfx942", HALF_TN,
        "MatrixInstruction: [16, 16, 16, 1, 1, 2, 2, 2, 2]; DepthU: 64; TransposeLDS: 1;
         LocalReadVectorWidth: 8; PrefetchLocalRead: <1|5>"),
    example("gfx942", HALF_TN,
        "MatrixInstruction: [16, 16, 16, 1, 1, 2, 2, 2, 2]; DepthU: 64; LocalReadVectorWidth: 8;
         ClusterLocalRead: <0|1>");

    /// `DirectToVgpr` does not go with a local split.
    ///
    /// This holds for a tensor in which K is contiguous.
    DtvLsu = "dtv-lsu",
    example("gfx942", HALF_TN,
        "MatrixInstruction: [16, 16, 16, 1, 1, 2, 2, 2, 1]; WorkGroup: [16, 4, <2|1>];
         DepthU: 64; DirectToVgprA: true");

    /// `DirectToVgpr` is for one tensor only.
    ///
    /// Classic Tensile takes both, unless `PrefetchGlobalRead` is 2.
    DtvBoth = "dtv-both",
    example("gfx942", SINGLE_NT,
        "MatrixInstruction: [16, 16, 4, 1, 1, 2, 2, 1, 1]; DepthU: 16; ScheduleIterAlg: 3;
         DirectToVgprA: true; DirectToVgprB: true; PrefetchGlobalRead: <2|1>"),
    example("gfx942", HALF_TN,
        "MatrixInstruction: [16, 16, 16, 1, 1, 2, 2, 1, 1]; DepthU: 64; DirectToVgprA: true;
         DirectToVgprB: <true|false>");

    /// `DirectToVgpr` does not go with the type.
    ///
    /// Along K, TensileLite takes no type of 8 bytes or more. Along the tile, a lane may hold only
    /// one element of 4 bytes or more. It converts a type only with `ConvertAfterDS`.
    ///
    /// Classic Tensile takes neither S nor C along K. Along the tile, a type of fewer than 4 bytes
    /// needs vectors of 4 bytes or more, and all that `VgprForLocalReadPacking` needs.
    DtvType = "dtv-type",
    example("gfx942", "DataType: s, TransposeA: <true|false>, TransposeB: true",
        "MatrixInstruction: [16, 16, 4, 1, 1, 2, 2, 4, 1]; DepthU: 16; DirectToVgprA: true"),
    example("gfx942", "DataType: d, TransposeA: true, TransposeB: false",
        "MatrixInstruction: [16, 16, 4, 1, 1, 2, 2, 4, 1]; DepthU: 16;
         DirectToVgprA: <true|false>");

    /// `DirectToVgpr` needs prefetched local reads.
    ///
    /// Along K, `PrefetchLocalRead` must be above 0, and classic Tensile takes 1 only with a vector
    /// width of 1. Where TensileLite packs narrow types, it must be above 0 and less than the
    /// loop's iterations.
    DtvPlr = "dtv-plr",
    example("gfx942", HALF_TN,
        "MatrixInstruction: [16, 16, 16, 1, 1, 2, 2, 4, 1]; DepthU: 64; DirectToVgprA: true;
         VectorWidth: 1; GlobalReadVectorWidth: 4; PrefetchLocalRead: <0|1>"),
    example("gfx942", HALF_TN,
        "MatrixInstruction: [16, 16, 16, 1, 1, 2, 2, 4, 1]; DepthU: 64; DirectToVgprA: true;
         PrefetchLocalRead: <0|1>");

    /// `DirectToVgpr` needs another global read width.
    ///
    /// Along K the read must equal the local read, and along the tile the vector width. In
    /// TensileLite it must also have 4 bytes or more.
    DtvWidth = "dtv-width",
    example("gfx942", SINGLE_NT,
        "MatrixInstruction: [16, 16, 4, 1, 1, 2, 2, 4, 1]; DepthU: 16; DirectToVgprA: true;
         VectorWidth: 2; GlobalLoadVectorWidthA: <1|2>"),
    example("gfx942", HALF_TN,
        "MatrixInstruction: [16, 16, 16, 1, 1, 2, 2, 4, 1]; DepthU: 64; DirectToVgprA: true;
         LocalReadVectorWidth: 8; GlobalReadVectorWidthA: <4|8>");

    /// `DirectToVgpr` needs one block, or one wave, along the other side.
    ///
    /// Neither can share a tensor that is in registers. In TensileLite from ROCm 6.4 on, each wave
    /// loads its own copy, so that several are refused only beside `DirectToLds`.
    DtvWaves = "dtv-waves",
    example("gfx942", SINGLE_NT,
        "MatrixInstruction: [16, 16, 4, 1, 1, 2, 2, 2, <2|1>]; DepthU: 16; DirectToVgprA: true"),
    example("gfx942", HALF_TN,
        "MatrixInstruction: [16, 16, 4, 4, <2|4>, 2, 2, 1, 1]; DepthU: 32; DirectToVgprA: true");

    /// `DirectToVgpr` needs another number of coalesced loads.
    ///
    /// Leave `NumLoadsCoalescedA` or `B` at 1, and upstream picks the right number.
    DtvLoads = "dtv-loads",
    example("gfx942", SINGLE_NT,
        "MatrixInstruction: [16, 16, 4, 1, 1, 2, 2, 4, 1]; DepthU: 16; DirectToVgprA: true;
         NumLoadsCoalescedA: <4|1>"),
    example("gfx942", HALF_TN,
        "MatrixInstruction: [16, 16, 16, 1, 1, 2, 2, 4, 1]; DepthU: 64; DirectToVgprA: true;
         NumLoadsCoalescedA: <4|1>");

    /// `DirectToVgpr` does not go with another setting.
    ///
    /// It takes neither `WaveSeparateGlobalRead` nor `InnerUnroll`. TensileLite needs
    /// `ScheduleIterAlg` 3, and no `UnrollLoopSwapGlobalReadOrder`.
    ///
    /// Classic Tensile needs `ExpandPointerSwap` and `PrefetchGlobalRead`, and `ScheduleIterAlg` 3
    /// if that is 2. It takes none of `ThreadSeparateGlobalRead`, `DepthULdsDivisor` and, along K,
    /// `FractionalLoad`.
    DtvOption = "dtv-option",
    example("gfx942", SINGLE_NT,
        "MatrixInstruction: [16, 16, 4, 1, 1, 2, 2, 4, 1]; DepthU: 16; DirectToVgprA: true;
         PrefetchGlobalRead: <0|1>"),
    example("gfx942", HALF_TN,
        "MatrixInstruction: [16, 16, 16, 1, 1, 2, 2, 4, 1]; DepthU: 64; DirectToVgprA: true;
         ScheduleIterAlg: <1|3>");

    /// `DirectToVgpr` does not go with the layout of the LDS.
    ///
    /// `DirectToVgprB` needs both tensors to lie in the LDS as they do in memory. `TransposeLDS` -1
    /// sees to that. In classic Tensile, `DirectToVgprA` takes no local read that feeds several
    /// instructions where K is contiguous in the LDS for A alone.
    DtvLayout = "dtv-layout",
    example("gfx942", "DataType: s, TransposeA: true, TransposeB: true",
        "MatrixInstruction: [16, 16, 4, 1, 1, 2, 2, 1, 4]; DepthU: 16; DirectToVgprB: true;
         TransposeLDS: <0|-1>"),
    example("gfx942", HALF_TN,
        "MatrixInstruction: [16, 16, 16, 1, 1, 2, 2, 1, 4]; DepthU: 64; DirectToVgprB: true;
         GlobalReadVectorWidthB: 4; LocalReadVectorWidth: 4; TransposeLDS: <0|-1>");

    /// `DirectToLds` needs loads of four bytes.
    ///
    /// gfx950 also takes sixteen. With eight, the TensileLite of 2026 loads the ordinary way.
    /// Classic Tensile narrows a wider read by itself, unless `FractionalLoad` is on.
    DtlWidth = "dtl-width",
    example("gfx942", SINGLE_NT,
        "MatrixInstruction: [16, 16, 4, 1, 1, 2, 2, 2, 2]; DepthU: 16; DirectToLdsA: true;
         GlobalReadVectorWidth: 4; FractionalLoad: <1|0>"),
    example("gfx942", SINGLE_NT,
        "MatrixInstruction: [16, 16, 4, 1, 1, 2, 2, 2, 2]; DepthU: 16; DirectToLds: 1;
         GlobalReadVectorWidthA: <4|1>; GlobalReadVectorWidthB: 1");

    /// `DirectToLds` does not go with another setting.
    ///
    /// The TensileLite of 2024 takes none of `StreamK`, `PrefetchGlobalRead` 2 and `1LDSBuffer`
    /// beside it. In 2026, `UnrollLoopSwapGlobalReadOrder` needs it for both tensors or for
    /// neither.
    ///
    /// Classic Tensile takes no local split beside it, no `1LDSBuffer` with a matrix instruction,
    /// and no `LdsPad` without one. `PrefetchGlobalRead` 2 needs an instruction of one block, and a
    /// `PrefetchLocalRead` other than 1. With that, a type of fewer than 4 bytes needs K contiguous
    /// in memory, and one of 8 or more needs `DirectToVgpr` for the other tensor.
    DtlOption = "dtl-option",
    example("gfx942", SINGLE_NT,
        "MatrixInstruction: [16, 16, 4, 1, 1, 2, 2, 2, 2]; DepthU: 16; DirectToLdsA: true;
         PrefetchGlobalRead: <2|1>"),
    example("gfx942", SINGLE_NT,
        "MatrixInstruction: [16, 16, 4, 1, 1, 2, 2, 2, 2]; DepthU: 16; DirectToLds: 1;
         GlobalReadVectorWidthA: 1; GlobalReadVectorWidthB: 1; PrefetchGlobalRead: <2|1>"),
    example("gfx950", BFLOAT_TN,
        "MatrixInstruction: [16, 16, 32, 1, 1, 2, 2, 2, 2]; DepthU: 64; PrefetchGlobalRead: 2;
         UnrollLoopSwapGlobalReadOrder: 1; DirectToLds: <2|1>");

    /// `DirectToLds` needs another local read width.
    ///
    /// A local read may feed only one instruction, and may not have two elements.
    DtlLrvw = "dtl-lrvw",
    example("gfx942", SINGLE_TN,
        "MatrixInstruction: [16, 16, 4, 1, 1, 2, 2, 2, 2]; DepthU: 16; DirectToLds: 1;
         GlobalReadVectorWidthA: 1; GlobalReadVectorWidthB: 1; LocalReadVectorWidth: <2|1>");

    /// `DirectToLds` needs K to be a multiple of the load.
    ///
    /// `AssertSummationElementMultiple` must promise that.
    ///
    /// Classic Tensile divides that by `GlobalSplitU` first, and asks it of the free size instead
    /// where the tile's side is contiguous. With a local read that feeds several instructions, or
    /// several coalesced loads along the tile, K must be a multiple of `DepthU`.
    DtlAsem = "dtl-asem",
    example("gfx942", HALF_TN,
        "MatrixInstruction: [16, 16, 16, 1, 1, 2, 2, 2, 2]; DepthU: 32; DirectToLdsA: true;
         TransposeLDS: 1; AssertSummationElementMultiple: <1|2>"),
    example("gfx942", HALF_TN,
        "MatrixInstruction: [16, 16, 16, 1, 1, 2, 2, 2, 2]; DepthU: 32; DirectToLds: 1;
         GlobalReadVectorWidthA: 2; GlobalReadVectorWidthB: 2;
         AssertSummationElementMultiple: <1|2>");

    /// `DirectToLds` cannot transpose.
    ///
    /// A tensor must lie in the LDS as it does in memory. `TransposeLDS` -1 sees to that.
    DtlLayout = "dtl-layout",
    example("gfx942", SINGLE_TN,
        "MatrixInstruction: [16, 16, 4, 1, 1, 2, 2, 2, 2]; DepthU: 16; DirectToLdsA: true;
         TransposeLDS: <0|-1>"),
    example("gfx942", SINGLE_TN,
        "MatrixInstruction: [16, 16, 4, 1, 1, 2, 2, 2, 2]; DepthU: 16; DirectToLds: 1;
         GlobalReadVectorWidthA: 1; GlobalReadVectorWidthB: 1; TransposeLDS: <0|-1>");

    /// `DirectToLds` does not suit the tile.
    ///
    /// The lanes of one load must cover it without gaps. In TensileLite 2024, each side must also
    /// be a power of two. Classic Tensile takes several coalesced loads only along such a side, and
    /// for doubles only with `UseInstOffsetForGRO` 0.
    DtlTile = "dtl-tile",
    example("gfx942", SINGLE_TN,
        "MatrixInstruction: [16, 16, 4, 1, 1, 2, 2, 2, 2]; DepthU: 16; DirectToLdsA: true;
         TransposeLDS: 1; NumLoadsCoalescedA: <2|1>"),
    example("gfx942", SINGLE_NT,
        "MatrixInstruction: [16, 16, 4, 1, 1, <3|2>, 2, 2, 2]; DepthU: 16; DirectToLds: 1;
         GlobalReadVectorWidthA: 1; GlobalReadVectorWidthB: 1"),
    example("gfx950", BFLOAT_TN,
        "MatrixInstruction: [16, 16, 32, 1, 1, 2, 2, 2, 2]; DepthU: 64; DirectToLds: 1;
         WaveSeparateGlobalReadA: <2|0>");

    /// The padding block does not suit the rows.
    ///
    /// `LdsBlockSizePerPadA` or `B` is in bytes, and should be a multiple of a row of the LDS. With
    /// -1, upstream picks one.
    PadBlock = "pad-block",
    example("gfx942", SINGLE_TN,
        "MatrixInstruction: [16, 16, 4, 1, 1, 1, 1, 1, 1]; DepthU: 128; StaggerU: 0;
         TransposeLDS: 1; LocalReadVectorWidth: 1; LdsBlockSizePerPadA: <64|512>");

    /// A thread's writes would straddle padding.
    ///
    /// With `LdsBlockSizePerPadA` or `B` at -1, upstream gives such a block up and keeps the
    /// kernel.
    PadAddress = "pad-address",
    example("gfx942", SINGLE_TN,
        "MatrixInstruction: [16, 16, 4, 1, 1, 3, 2, 2, 2]; DepthU: 16; TransposeLDS: 0;
         WaveSeparateGlobalReadA: 2; LdsBlockSizePerPadA: <64|-1>");

    /// A single LDS buffer does not go with another setting.
    ///
    /// It needs `PrefetchGlobalRead`, and either `ScheduleIterAlg` 2 or 3 or no
    /// `ScheduleLocalWrite`. For a type of one byte, classic Tensile also refuses it with
    /// `ScheduleIterAlg` 3 where a store remap needs more LDS anyway.
    OneBuffer = "one-buffer",
    example("gfx942", SINGLE_NT,
        "MatrixInstruction: [16, 16, 4, 1, 1, 2, 2, 2, 2]; DepthU: 16; ScheduleIterAlg: 3;
         1LDSBuffer: 1; PrefetchGlobalRead: <0|1>");

    /// The kernel needs more LDS than there is.
    ///
    /// One buffer holds the tile's two sides times `DepthU` elements, and their padding.
    /// `PrefetchGlobalRead` adds a second, which starts at a power of two. A smaller tile or depth
    /// helps, and so does `1LDSBuffer`.
    LdsSize = "lds-size",
    example("gfx942", HALF_TN,
        "MatrixInstruction: [16, 16, 16, 1, 1, 4, 4, 2, 2]; LocalReadVectorWidth: 4;
         DepthU: <128|32>");

    /// There is nothing for `TransposeLDS` to transpose.
    ///
    /// `TransposeLDS` 1 acts on tensors in which K is contiguous, and an NT problem has none. It
    /// also needs a matrix instruction.
    TransposeLds = "transpose-lds",
    example("gfx942", SINGLE_NT,
        "MatrixInstruction: [16, 16, 4, 1, 1, 2, 2, 2, 2]; DepthU: 16; LocalReadVectorWidth: 1;
         TransposeLDS: <1|0>");

    /// No automatic store remap exists.
    ///
    /// Without `SourceSwap`, `StoreRemapVectorWidth` -1 demands a remap. That needs `VectorWidthA`
    /// 1, and rows that are a power of two.
    RemapAuto = "remap-auto",
    example("gfx942", SINGLE_NT,
        "MatrixInstruction: [16, 16, 4, 1, 1, 2, 2, 2, 2]; DepthU: 16;
         StoreRemapVectorWidth: -1; VectorWidthA: <2|1>; VectorWidthB: 1");

    /// A store remap does not go with another setting.
    ///
    /// It does not go with `SourceSwap`, with 4x4 blocks along N, or with a `GlobalSplitU` other
    /// than by `MultipleBuffer`. Classic Tensile needs `BufferStore`, and TensileLite vector widths
    /// of 1.
    RemapOption = "remap-option",
    example("gfx942", SINGLE_NT,
        "MatrixInstruction: [32, 32, 2, 1, 1, 1, 1, 2, 2]; DepthU: 16; StoreRemapVectorWidth: 4;
         SourceSwap: <true|false>");

    /// The store remap's width does not suit the tile.
    ///
    /// The tile's rows must be a power of two. A store must have 4 to 16 bytes, and a wave must
    /// store at least one column at a time, but no more than it holds.
    RemapWidth = "remap-width",
    example("gfx942", SINGLE_NT,
        "MatrixInstruction: [32, 32, 2, 1, 1, 1, 1, 4, 1]; DepthU: 16;
         StoreRemapVectorWidth: <1|2>");

    /// The depth is too small for one iteration.
    ///
    /// One iteration takes the instruction's K, times `InnerUnroll`, times the local split. Classic
    /// Tensile's search for a negative `DepthU` starts at 2, and gives up at once if that is too
    /// small.
    LoopIters = "loop-iters",
    example("gfx942", HALF_NT, "MatrixInstruction: [16, 16, 16, 1, 1, 2, 2, 2, 2]; DepthU: <8|32>");

    /// More is prefetched than the loop can use.
    ///
    /// `PrefetchLocalRead` may be 0, 1, or one more than the loop's iterations.
    PlrIters = "plr-iters",
    example("gfx942", SINGLE_NT,
        "MatrixInstruction: [16, 16, 4, 1, 1, 2, 2, 2, 2]; DepthU: 16; PrefetchLocalRead: <3|5>");

    /// Several reads per instruction do not go with double prefetch.
    ///
    /// With `PrefetchGlobalRead` 2, `GlobalReadPerMfma` may be at most 1.
    ReadPerMfma = "read-per-mfma",
    example("gfx942", SINGLE_NT,
        "MatrixInstruction: [16, 16, 4, 1, 1, 2, 2, 2, 2]; DepthU: 16; ScheduleIterAlg: 3;
         PrefetchGlobalRead: 2; GlobalReadPerMfma: <2.0|1.0>");

    /// Swapping the read order does not go with another setting.
    ///
    /// `UnrollLoopSwapGlobalReadOrder` needs `PrefetchGlobalRead` 2, and A and B of one width. With
    /// doubles it also needs `ExpandPointerSwap` off.
    SwapOrder = "swap-order",
    example("gfx942", HALF_TN,
        "MatrixInstruction: [16, 16, 16, 1, 1, 2, 2, 2, 2]; DepthU: 32;
         UnrollLoopSwapGlobalReadOrder: 1; PrefetchGlobalRead: <1|2>");

    /// Single-kernel accumulation does not go with another setting.
    ///
    /// `MultipleBufferSingleKernel` takes none of `NumElementsPerBatchStore` 1, double precision
    /// and `UseScaleCD`.
    SingleKernel = "single-kernel",
    example("gfx942", HALF_TN,
        "MatrixInstruction: [16, 16, 16, 1, 1, 2, 2, 2, 2]; DepthU: 32; GlobalSplitU: 2;
         GlobalSplitUAlgorithm: MultipleBufferSingleKernel; NumElementsPerBatchStore: <1|2>");

    /// The greatest output cannot be found across work-groups that share a tile.
    ///
    /// `OutputAmaxD` needs `GlobalSplitU` 1, and no Stream-K.
    Amax = "amax",
    example("gfx942", "DataType: s, OutputAmaxD: true",
        "MatrixInstruction: [16, 16, 4, 1, 1, 2, 2, 2, 2]; DepthU: 16; GlobalSplitU: <2|1>");

    /// A list of pointers needs a batched problem.
    ///
    /// `StridedBatched: false` needs `Batched: true`.
    GeneralBatch = "general-batch",
    example("gfx942", "DataType: s, StridedBatched: false, Batched: <false|true>",
        "MatrixInstruction: [16, 16, 4, 1, 1, 2, 2, 2, 2]; DepthU: 16");

    /// A setting is for kernels without a matrix instruction.
    ///
    /// So are `WaveSplitK` and `InterleaveAlpha`.
    MiOption = "mi-option",
    example("gfx942", SINGLE_NT,
        "MatrixInstruction: [16, 16, 4, 1, 1, 2, 2, 2, 2]; DepthU: 16; InterleaveAlpha: <1|0>");

    /// The waves along a side are no power of two.
    ///
    /// This is about the last two numbers of `MatrixInstruction`, and its blocks along each side.
    MiWaves = "mi-waves",
    example("gfx942", SINGLE_NT,
        "MatrixInstruction: [16, 16, 4, 1, 1, 2, 2, <3|2>, 1]; DepthU: 16");

    /// The partial sums cannot be added straight into D.
    ///
    /// `AtomicDest` adds pairs of bfloat16 results, which gfx950 can. It needs an even
    /// `AssertFree0ElementMultiple`, and none of activation, bias and Stream-K.
    AtomicDest = "atomic-dest",
    example("gfx950", BFLOAT_TN,
        "MatrixInstruction: [16, 16, 32, 1, 1, 2, 2, 2, 2]; DepthU: 64; GlobalSplitU: 2;
         GlobalSplitUAlgorithm: AtomicDest; AssertFree0ElementMultiple: <1|2>");

    /// `GlobalSplitU` 0 needs Stream-K.
    ///
    /// A sweep over `GlobalSplitU: [0, 1]` and `StreamK: [0, 3]` loses a quarter of its candidates
    /// here. `Groups` can pair the two.
    GsuOrStreamk = "gsu-or-streamk",
    example("gfx942", SINGLE_NT,
        "MatrixInstruction: [16, 16, 4, 1, 1, 2, 2, 2, 2]; DepthU: 16; GlobalSplitU: <0|1>");

    /// Every kernel needs `BufferStore`.
    BufferStore = "buffer-store",
    example("gfx942", SINGLE_NT,
        "MatrixInstruction: [16, 16, 4, 1, 1, 2, 2, 2, 2]; DepthU: 16;
         BufferStore: <false|true>");

    /// A setting needs `BufferLoad`.
    ///
    /// So do `PrefetchGlobalRead` 2 and above, `DirectToVgpr`, a bias, `GroupedGemm`, and types of
    /// fewer than four bytes.
    BufferLoad = "buffer-load",
    example("gfx942", HALF_TN,
        "MatrixInstruction: [16, 16, 16, 1, 1, 2, 2, 2, 2]; DepthU: 32;
         BufferLoad: <false|true>");

    /// Emulated xf32 does not go with the shape or the schedule.
    ///
    /// gfx950 makes xf32 of bfloat16 instructions. That takes neither `ScheduleIterAlg` 2, nor the
    /// shapes 16x16x8, 16x16x16 and 32x32x4.
    Xf32Emulation = "xf32-emulation",
    example("gfx950", "DataType: s, F32XdlMathOp: x, TransposeA: true, TransposeB: false",
        "MatrixInstruction: [16, 16, <8|32>, 1, 1, 2, 2, 2, 2]; DepthU: 64");

    /// An automatic `WorkGroupMappingXCC` needs Stream-K.
    ///
    /// It also needs `StreamKXCCMapping`, or `PersistentXCCMapping`, to be 0.
    XccAuto = "xcc-auto",
    example("gfx942", SINGLE_NT,
        "MatrixInstruction: [16, 16, 4, 1, 1, 2, 2, 2, 2]; DepthU: 16;
         WorkGroupMappingXCC: <-1|8>");

    /// There is nothing for `ConvertAfterDS` to convert.
    ///
    /// It converts an 8-bit float to 16 bits, or two tensors of single precision to half.
    ConvertAfterDs = "convert-after-ds",
    example("gfx942", HALF_TN,
        "MatrixInstruction: [16, 16, 16, 1, 1, 2, 2, 2, 2]; DepthU: 32;
         ConvertAfterDS: <true|false>");

    /// `DirectToVgpr` needs a local read as wide as the instruction's input.
    DtvLrvw = "dtv-lrvw",
    example("gfx950", FLOAT8_TN,
        "MatrixInstruction: [16, 16, 128, 1, 1, 2, 2, 4, 1]; DepthU: 256;
         DirectToVgprA: <true|false>");

    /// A load that transposes cannot be told that the matrix has no edge.
    ///
    /// On gfx12, `DirectToVgpr` loads a tensor that is contiguous along the tile in this way. Its
    /// `AssertFree0ElementMultiple`, or `AssertFree1ElementMultiple`, may be no multiple of 8.
    DtvEdge = "dtv-edge",
    example("gfx1201", HALF_NT,
        "MatrixInstruction: [16, 16, 16, 1, 1, 2, 2, 4, 1]; DepthU: 64; DirectToVgprA: true;
         AssertFree0ElementMultiple: <8|1>");

    /// The GPU cannot load straight into the LDS.
    DtlArch = "dtl-arch",
    example("gfx1201", HALF_TN,
        "MatrixInstruction: [16, 16, 16, 1, 1, 2, 2, 2, 2]; DepthU: 32; DirectToLds: <1|0>");

    /// `DirectToLds` does not go with the type.
    ///
    /// It cannot convert a tensor as it loads it. Types of 8 bytes or more take it only with few
    /// coalesced loads.
    DtlType = "dtl-type",
    example("gfx942",
        "DataType: h, DataTypeA: s, HighPrecisionAccumulate: true, TransposeA: true",
        "MatrixInstruction: [16, 16, 16, 1, 1, 2, 2, 2, 2]; DepthU: 32; LocalReadVectorWidth: 4;
         GlobalReadVectorWidthA: 1; DirectToLds: <2|0>");

    /// `DirectToLds` needs two LDS buffers.
    ///
    /// With `1LDSBuffer` -1, upstream gives it two.
    DtlOneBuffer = "dtl-one-buffer",
    example("gfx950", BFLOAT_TN,
        "MatrixInstruction: [16, 16, 32, 1, 1, 2, 2, 2, 2]; DepthU: 64; DirectToLds: 1;
         1LDSBuffer: <1|0>");

    /// Prefetching three tiles or more needs `DirectToLds`.
    ///
    /// It needs that for both tensors, and also `PrefetchLocalRead` and `ScheduleIterAlg` 3.
    DeepPrefetch = "deep-prefetch",
    example("gfx950", BFLOAT_TN,
        "MatrixInstruction: [16, 16, 32, 1, 1, 2, 2, 2, 2]; DepthU: 64; PrefetchGlobalRead: 3;
         DirectToLds: <0|1>");

    /// `LDSTrInst` does not go with `ExpandPointerSwap`.
    ///
    /// With `PrefetchGlobalRead` 2, upstream switches `ExpandPointerSwap` off by itself.
    LdstrSwap = "ldstr-swap",
    example("gfx950", HALF_NT,
        "MatrixInstruction: [16, 16, 32, 1, 1, 2, 2, 2, 2]; DepthU: 64; LDSTrInst: true;
         ExpandPointerSwap: <true|false>");

    /// What follows the product does not go with another setting.
    ///
    /// `ActivationAlt` is refused, and so are a bias and an alpha vector along different sides.
    /// `UseE` and a bias gradient take none of `GroupLoadStore`, a store remap, and a split into a
    /// single buffer.
    Epilogue = "epilogue",
    example("gfx942", SINGLE_NT,
        "MatrixInstruction: [16, 16, 4, 1, 1, 2, 2, 2, 2]; DepthU: 16;
         ActivationAlt: <true|false>");

    /// `ThreadSeparateGlobalRead` does not suit the loads.
    ///
    /// It cuts a row into twice as many fragments as it says. Each must hold whole global and local
    /// reads, and one wave must load the row. With `DirectToLds`, K must be contiguous in memory,
    /// and the type may have at most 4 bytes.
    ThreadSeparate = "thread-separate",
    example("gfx942", SINGLE_TN,
        "MatrixInstruction: [16, 16, 4, 1, 1, 2, 2, 2, 2]; DepthU: 32; GlobalReadVectorWidth: 4;
         ThreadSeparateGlobalReadA: <4|2>");

    /// `DepthULdsDivisor` does not go with another setting.
    ///
    /// It needs a TN problem, `TransposeLDS`, `ScheduleIterAlg` 3, and global reads of as many
    /// registers as it says. It takes neither `DirectToLds` nor `PrefetchGlobalRead` 2, and
    /// `PrefetchGlobalRead` 1 only with `PrefetchLocalRead`.
    SplitLds = "split-lds",
    example("gfx942", SINGLE_TN,
        "MatrixInstruction: [16, 16, 4, 1, 1, 2, 2, 2, 2]; DepthU: 32; TransposeLDS: 1;
         ScheduleIterAlg: 3; DepthULdsDivisor: 2; GlobalReadVectorWidth: <1|2>");

    /// The local reads cannot be packed in registers of their own.
    ///
    /// `VgprForLocalReadPacking` needs MFMA, a type of fewer than 4 bytes, `ScheduleIterAlg` 3,
    /// `PrefetchLocalRead`, and a tensor in which K is not contiguous in the LDS. In classic
    /// Tensile, `ClusterLocalRead` needs it, and vectors no wider than the instruction's input.
    ReadPacking = "read-packing",
    example("gfx942", HALF_NT,
        "MatrixInstruction: [16, 16, 16, 1, 1, 2, 2, 2, 2]; DepthU: 32; ScheduleIterAlg: 3;
         ClusterLocalRead: true; VgprForLocalReadPacking: <false|true>");

    /// `LocalDotLayout` does not go with the type or another setting.
    ///
    /// An assembly kernel takes 2 for halves and 4 for bytes, with `HighPrecisionAccumulate`, an
    /// equal `InnerUnroll` and no matrix instruction. It never goes with `WaveSeparateGlobalRead`.
    LocalDot = "local-dot",
    example("gfx906", HALF_TN, "DepthU: 16; LocalDotLayout: 2; InnerUnroll: <1|2>");

    /// `AssertSummationElementMultiple` does not divide the depth.
    ///
    /// It must with `UnrollIncIsDepthU`, `PackSummationDims` or a zero pad, since upstream then
    /// raises it to `DepthU`.
    AsemDepth = "asem-depth",
    example("gfx942", SINGLE_NT,
        "DepthU: 16; UnrollIncIsDepthU: 1; AssertSummationElementMultiple: <32|16>");

    /// `PrefetchAcrossPersistent` does not go with another setting.
    ///
    /// `PrefetchAcrossPersistentMode` 1 needs it, and an `AssertSummationElementMultiple` that is a
    /// multiple of `DepthU`, or with `DirectToLds` of twice that. With `PrefetchGlobalRead` 2 it
    /// needs that mode, `PersistentKernel`, and no `GlobalSplitU`.
    PapOption = "pap-option",
    example("gfx942", SINGLE_NT,
        "DepthU: 16; PersistentKernel: 1; PrefetchAcrossPersistent: 1; PrefetchGlobalRead: <2|1>");

    /// `StoreCInUnroll` does not go with the type or another setting.
    ///
    /// It is for D and Z, in a persistent kernel with `PrefetchAcrossPersistentMode` 1. Among other
    /// things it needs `SourceSwap`, `ScheduleIterAlg` 3, and 1 or 4 waves along N.
    StoreInUnroll = "store-in-unroll",
    example("gfx942", SINGLE_NT,
        "MatrixInstruction: [16, 16, 4, 1, 1, 2, 2, 4, 1]; DepthU: 16;
         StoreCInUnroll: <true|false>");

    /// The atomic additions do not go with the type or another setting.
    ///
    /// `VectorAtomicWidth` is 2 for a compute type of 2 bytes, and otherwise 1. With a
    /// `GlobalSplitU` into a `SingleBuffer`, `VectorWidth` must be as large.
    /// `GlobalSplitUAtomicAdd` needs such a split, the compute type S, `BufferStore`, and a
    /// `VectorAtomicWidth` that is set to 1.
    AtomicOption = "atomic-option",
    example("gfx942", SINGLE_NT, "DepthU: 16; GlobalSplitU: 2; VectorAtomicWidth: <2|1>");
}
