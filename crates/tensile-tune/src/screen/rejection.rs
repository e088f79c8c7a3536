//! The ids of the rules.

diagnostics::keywords! {
    /// A rule by which upstream drops a candidate.
    pub enum Rejection: "screening rule" {
        /// The type has no matrix instruction of this shape.
        MiType = "mi-type",
        /// The GPU lacks this matrix instruction.
        MiArch = "mi-arch",
        /// The thread tile is no multiple of the instruction.
        MiThreadTile = "mi-thread-tile",
        /// The work-group is not a whole number of waves.
        ThreadsWave = "threads-wave",
        /// The GPU has no waves of 32.
        Wave32 = "wave32",
        /// The type needs `HighPrecisionAccumulate`.
        NeedsHpa = "needs-hpa",
        /// The macro tile's proportions are out of bounds.
        TileShape = "tile-shape",
        /// The macro tile cannot be shared among the threads.
        TileThreads = "tile-threads",
        /// Stream-K needs four waves.
        StreamkWaves = "streamk-waves",
        /// Stream-K does not go with another setting.
        StreamkOption = "streamk-option",
        /// A setting needs a matrix instruction.
        ValuOption = "valu-option",
        /// A setting needs an assembly kernel.
        SourceOption = "source-option",
        /// The waves cannot each load a share.
        WaveSeparate = "wave-separate",
        /// The stagger stride is too short for the depth.
        StaggerStride = "stagger-stride",
        /// Half precision needs an even size on this GPU.
        HalfEcc = "half-ecc",
        /// The vector width does not divide the tile.
        VwTile = "vw-tile",
        /// The vector is narrower than a register.
        VwSmall = "vw-small",
        /// The vector is wider than 16 bytes.
        VwBytes = "vw-bytes",
        /// The store width does not divide the vector.
        Svw = "svw",
        /// The tile does not suit a local split.
        LsuTile = "lsu-tile",
        /// A local split does not go with another setting.
        LsuOption = "lsu-option",
        /// The local split does not divide the depth.
        LsuDepth = "lsu-depth",
        /// The type cannot be split across work-groups.
        GsuType = "gsu-type",
        /// An automatic depth needs a square tile.
        DepthuSquare = "depthu-square",
        /// Fractional loads need a depth that is a power of two.
        Fractional = "fractional",
        /// A global read width of -2 needs a skinny tile.
        GrvwSkinny = "grvw-skinny",
        /// The global read is narrower than a register.
        GrvwSmall = "grvw-small",
        /// The global read is wider than 16 bytes.
        GrvwBytes = "grvw-bytes",
        /// The global read is unsafe at the matrix's edge.
        GrvwEdge = "grvw-edge",
        /// The loads cannot be shared among the threads.
        LoadDivide = "load-divide",
        /// A thread's loads cannot be laid over the tile.
        LoadSplit = "load-split",
        /// The local read is narrower than the instruction's input.
        LrvwSmall = "lrvw-small",
        /// The local read does not suit the layout of the LDS.
        LrvwLayout = "lrvw-layout",
        /// The local read is wider than four registers.
        LrvwBytes = "lrvw-bytes",
        /// The local read does not suit the loop's iterations.
        LrvwIters = "lrvw-iters",
        /// A wide local read needs clustering or unrolling.
        LrvwCluster = "lrvw-cluster",
        /// `DirectToVgpr` does not go with a local split.
        DtvLsu = "dtv-lsu",
        /// `DirectToVgpr` is for one tensor only.
        DtvBoth = "dtv-both",
        /// `DirectToVgpr` does not go with the type.
        DtvType = "dtv-type",
        /// `DirectToVgpr` needs prefetched local reads.
        DtvPlr = "dtv-plr",
        /// `DirectToVgpr` needs another global read width.
        DtvWidth = "dtv-width",
        /// `DirectToVgpr` needs one wave along the other side.
        DtvWaves = "dtv-waves",
        /// `DirectToVgpr` needs another number of coalesced loads.
        DtvLoads = "dtv-loads",
        /// `DirectToVgpr` does not go with another setting.
        DtvOption = "dtv-option",
        /// `DirectToVgpr` does not go with the layout of the LDS.
        DtvLayout = "dtv-layout",
        /// `DirectToLds` needs loads of four bytes.
        DtlWidth = "dtl-width",
        /// `DirectToLds` does not go with another setting.
        DtlOption = "dtl-option",
        /// `DirectToLds` needs another local read width.
        DtlLrvw = "dtl-lrvw",
        /// `DirectToLds` needs K to be a multiple of the load.
        DtlAsem = "dtl-asem",
        /// `DirectToLds` cannot transpose.
        DtlLayout = "dtl-layout",
        /// `DirectToLds` does not suit the tile.
        DtlTile = "dtl-tile",
        /// The padding block does not suit the rows.
        PadBlock = "pad-block",
        /// A thread's writes would straddle padding.
        PadAddress = "pad-address",
        /// A single LDS buffer does not go with another setting.
        OneBuffer = "one-buffer",
        /// The kernel needs more LDS than there is.
        LdsSize = "lds-size",
        /// There is nothing for `TransposeLDS` to transpose.
        TransposeLds = "transpose-lds",
        /// No automatic store remap exists.
        RemapAuto = "remap-auto",
        /// A store remap does not go with another setting.
        RemapOption = "remap-option",
        /// The store remap's width does not suit the tile.
        RemapWidth = "remap-width",
        /// The depth is too small for one iteration.
        LoopIters = "loop-iters",
        /// More is prefetched than the loop can use.
        PlrIters = "plr-iters",
        /// Several reads per instruction do not go with double prefetch.
        ReadPerMfma = "read-per-mfma",
        /// Swapping the read order does not go with another setting.
        SwapOrder = "swap-order",
        /// Single-kernel accumulation does not go with another setting.
        SingleKernel = "single-kernel",
    }
}
