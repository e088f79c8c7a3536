//! The mistakes that tuning configs are checked for.

/// A config with one problem, from the text of its type and of its group.
macro_rules! config {
    ($problem_type:literal, $group:literal) => {
        concat!("BenchmarkProblems:\n  - - {", $problem_type, "}\n    - ", $group, "\n")
    };
}

/// A classic config from the items of `ForkParameters`.
macro_rules! forking {
    ($($item:literal),+) => {
        concat!("BenchmarkProblems:\n  - - {DataType: s}\n    - ForkParameters:\n", $("        - ", $item, "\n"),+)
    };
}

/// A classic config from the value of `ProblemSizes`.
macro_rules! sized {
    ($sizes:literal) => {
        concat!(
            "BenchmarkProblems:\n  - - {DataType: s, Batched: True}\n",
            "    - BenchmarkFinalParameters:\n        - ProblemSizes: ",
            $sizes,
            "\n"
        )
    };
}

gfxspec_diagnostics::rules! {
    /// A kernel parameter that this version of Tensile lacks.
    ///
    /// Upstream stops at the first one. TensileLite changes quickly, so in a config that was only
    /// detected as 2026 this is a warning, unless the name is a near miss or long retired.
    UNKNOWN_PARAMETER: Error "unknown-parameter",
    bad: forking!("LdsBlockSizePerPad: [128]"),
    good: forking!("LdsBlockSizePerPadA: [128]", "LdsBlockSizePerPadB: [128]");

    /// A value that its parameter does not take.
    ///
    /// A parameter lists the values to try, so a value that is a list needs two pairs of brackets.
    /// In a config that was only detected as TensileLite 2026, this is mostly a warning.
    INVALID_VALUE: Error "invalid-value",
    bad: forking!("ThreadTile: [4, 4]"),
    good: forking!("ThreadTile: [[4, 4]]");

    /// A value of the wrong YAML type, which TensileLite refuses since 2026.
    ///
    /// `1` is no longer `True`, nor `1.0`. This is a warning unless the edition is asked for.
    /// In any version, a global's number or boolean in quotes draws a warning: upstream keeps the text.
    MISTYPED_VALUE: Error "mistyped-value",
    bad: config!("DataType: s", "ForkParameters: [LDSTrInst: [0, 1]]"),
    good: config!("DataType: s", "ForkParameters: [LDSTrInst: [False, True]]");

    /// An 8-bit float type whose letters mean another format since TensileLite 2026.
    ///
    /// `F8`, `B8` and their mixes were the formats of gfx942, which are now `F8N`, `B8N` and so on.
    /// The old letters mean the OCP formats of gfx950 and gfx12. This is checked with
    /// `--edition 2026`, unless `--arch` or the config shows that those are meant; and without that
    /// flag in a 2026 config for gfx942.
    CHANGED_DATA_TYPE: Warning "changed-data-type",
    bad: concat!("# run: gfxspec check --edition 2026 --arch gfx942 .\n", config!("DataType: F8, DestDataType: s, HighPrecisionAccumulate: True", "ForkParameters: [DepthU: [32]]")),
    good: concat!("# run: gfxspec check --edition 2026 --arch gfx942 .\n", config!("DataType: F8N, DestDataType: s, HighPrecisionAccumulate: True", "ForkParameters: [DepthU: [32]]"));

    /// An entry of `GlobalParameters` that this version of Tensile lacks.
    ///
    /// It has no effect. TensileLite refuses it since 2026, so with that edition it is an error.
    UNKNOWN_GLOBAL: Warning "unknown-global",
    bad: "GlobalParameters: {numWarmups: 2}\nBenchmarkProblems: []\n",
    good: "GlobalParameters: {NumWarmups: 2}\nBenchmarkProblems: []\n";

    /// `RotatingBufferSize` is 2048 or more.
    ///
    /// It is in MiB, and TensileLite's client makes bytes of it in 32 bits. So 5120 means 1024, and
    /// 2048 to 4095 are negative. This was read in the client's source, not run.
    ROTATING_OVERFLOW: Warning "rotating-overflow",
    bad: "GlobalParameters: {RotatingBufferSize: 5120}\nBenchmarkProblems: []\n",
    good: "GlobalParameters: {RotatingBufferSize: 2047}\nBenchmarkProblems: []\n";

    /// `MinimumRequiredVersion` is malformed, of another major version, or too new.
    UNSUPPORTED_VERSION: Error "unsupported-version",
    bad: "GlobalParameters: {MinimumRequiredVersion: 4.2}\nBenchmarkProblems: []\n",
    good: "GlobalParameters: {MinimumRequiredVersion: 4.2.0}\nBenchmarkProblems: []\n";

    /// A problem type whose operation, element types or indices upstream cannot build.
    BAD_PROBLEM_TYPE: Error "bad-problem-type",
    bad: config!("DataType: b", "ForkParameters: [DepthU: [16]]"),
    good: config!("DataType: b, HighPrecisionAccumulate: True", "ForkParameters: [DepthU: [16]]");

    /// A setting that upstream takes, but not in the sense that it suggests.
    ///
    /// Any text is true, so `TransposeA: N` transposes. TensileLite's activation depends on
    /// `ActivationType` and on whether the key `Activation` is there, not on its value.
    SURPRISING_SETTING: Warning "surprising-setting",
    bad: config!("DataType: s, TransposeA: N", "ForkParameters: [DepthU: [16]]"),
    good: config!("DataType: s, TransposeA: False", "ForkParameters: [DepthU: [16]]");

    /// A known key stands where upstream does not look for it.
    ///
    /// The usual cause is a missing `-`.
    MISPLACED_KEY: Warning "misplaced-key",
    bad: config!("DataType: s, DepthU: 32", "ForkParameters: [StaggerU: [0]]"),
    good: config!("DataType: s", "ForkParameters: [StaggerU: [0], DepthU: [32]]");

    /// A parameter's values are replaced by a later entry, by `Groups` or by a matrix instruction.
    ///
    /// They are not added together. Where the replaced values still fork, the run builds the same
    /// kernel several times.
    OVERRIDDEN_PARAMETER: Warning "overridden-parameter",
    bad: forking!("DepthU: [8, 16]", "DepthU: [32]"),
    good: forking!("DepthU: [8, 16, 32]");

    /// A list of values holds one twice.
    REPEATED_VALUE: Warning "repeated-value",
    bad: forking!("DepthU: [8, 16, 16]"),
    good: forking!("DepthU: [8, 16, 32]");

    /// A parameter, a group of `Groups` or a whole fork has nothing to try.
    ///
    /// Classic Tensile passes over an empty list. Where upstream stops instead, this is an error.
    NO_VALUES: Warning "no-values",
    bad: forking!("DepthU: []"),
    good: forking!("DepthU: [16]");

    /// A matrix instruction that no GPU has for the problem's input type, or none of `--arch`.
    ///
    /// TensileLite drops its candidates without a word.
    UNSUITED_INSTRUCTION: Warning "unsuited-instruction",
    bad: config!("DataType: s, UseBias: 0", "ForkParameters: [MatrixInstruction: [[32, 32, 8, 1, 1, 2, 2, 2, 2]]]"),
    good: config!("DataType: s, UseBias: 0", "ForkParameters: [MatrixInstruction: [[32, 32, 2, 1, 1, 2, 2, 2, 2]]]");

    /// An entry of `ProblemSizes` that upstream refuses, or never finishes expanding.
    BAD_SIZE: Error "bad-size",
    bad: sized!("[Exact: [512, 512, 512]]"),
    good: sized!("[Exact: [512, 512, 1, 512]]");

    /// A final step has no sizes, so its kernels are built but never timed.
    NO_SIZES: Warning "no-sizes",
    bad: sized!("[]"),
    good: sized!("[Exact: [512, 512, 1, 512]]");

    /// An item of a `Range` starts above its end.
    ///
    /// It gives only its start, and makes the next item turn with every size, so that most
    /// combinations are never tried.
    BACKWARD_RANGE: Warning "backward-range",
    bad: sized!("[Range: [[64, 512, 128, 32], 0, [1], 0]]"),
    good: sized!("[Range: [[64, 32, 512], 0, [1], 0]]");

    /// TensileLite's bias or activation arguments are missing, repeated or unknown.
    BAD_FINAL_ARGUMENT: Error "bad-final-argument",
    bad: config!("DataType: s, UseBias: 1", "BenchmarkFinalParameters:\n        - ProblemSizes: [Exact: [64, 64, 64]]"),
    good: config!(
        "DataType: s, UseBias: 1",
        "BenchmarkFinalParameters:\n        - ProblemSizes: [Exact: [64, 64, 64]]\n        - BiasTypeArgs: [s]"
    );

    /// Two TensileLite problems have the same name, in a config that makes library logic.
    ///
    /// Results are filed by name and group number, so the later problem's replace the earlier's.
    RESULTS_OVERWRITTEN: Warning "results-overwritten",
    bad: "BenchmarkProblems:\n  - [{DataType: s, UseBias: 0}, {}]\n  - [{DataType: s, UseBias: 0}, {}]\nLibraryLogic:\n",
    good: "BenchmarkProblems:\n  - [{DataType: s, UseBias: 0}, {}, {}]\nLibraryLogic:\n";

    /// The config has multi-step sections, which only Tensile up to ROCm 5.0.2 reads.
    ///
    /// It is checked by that version's rules. Pass `--dialect legacy` if that is what you run.
    LEGACY_CONFIG: Warning "legacy-config",
    bad: config!("DataType: s", "ForkParameters: [DepthU: [8, 16]]\n      JoinParameters: [DepthU]"),
    good: config!("DataType: s", "ForkParameters: [DepthU: [8, 16]]");

    /// A multi-step section in a config for a version that has none.
    MULTI_STEP_SECTION: Error "multi-step-section",
    bad: config!("DataType: s, UseBias: 0", "BenchmarkForkParameters: [DepthU: [8, 16]]"),
    good: config!("DataType: s, UseBias: 0", "ForkParameters: [DepthU: [8, 16]]");

    /// `JoinParameters` names something that is neither forked, nor constant, nor `MacroTile`.
    BAD_JOIN: Error "bad-join",
    bad: concat!("# run: gfxspec check --dialect legacy .\n", config!("DataType: s", "JoinParameters: [MacroTiles]")),
    good: concat!("# run: gfxspec check --dialect legacy .\n", config!("DataType: s", "JoinParameters: [MacroTile]"));

    /// A convolution problem, of which only the parameters are checked.
    UNCHECKED_CONVOLUTION: Warning "unchecked-convolution",
    bad: config!("OperationType: ConvolutionForward, DataType: s", "ForkParameters: [DepthU: [16]]"),
    good: config!("OperationType: GEMM, DataType: s", "ForkParameters: [DepthU: [16]]");
}
