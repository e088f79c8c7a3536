//! The mistakes in library logic.

/// A file of TensileLite 2024, from its solutions, its rows and its library type.
macro_rules! logic {
    ($solutions:literal, $rows:literal, $library:literal) => {
        concat!(
            "- {MinimumRequiredVersion: 4.33.0}\n- aquavanjaram\n- gfx942\n- [Device 74a1]\n",
            "- {DataType: 0, Batched: true, UseBias: 0}\n",
            $solutions,
            "\n- [2, 3, 0, 1]\n",
            $rows,
            "\n- null\n- null\n- DeviceEfficiency\n- ",
            $library,
            "\n"
        )
    };
    (solutions: $solutions:literal) => {
        logic!($solutions, "- - [[64, 64, 1, 64], [0, 1.5]]", "Equality")
    };
    (rows: $rows:literal) => {
        logic!("- - {ProblemType: derive, DepthU: 16}", $rows, "Equality")
    };
    (library: $library:literal) => {
        logic!("- - {ProblemType: derive, DepthU: 16}", "- - [[64, 64, 1, 64], [0, 1.5]]", $library)
    };
}

/// A file of 2026 at a path, from its devices and its one solution.
macro_rules! of_2026 {
    ($path:literal, $devices:literal, $solution:literal) => {
        concat!(
            "# file: ",
            $path,
            "\nMinimumRequiredVersion: 5.0.0\nScheduleName: gfx942\nArchitectureName: gfx942\n",
            "CUCount: 20\nDeviceNames: ",
            $devices,
            "\nProblemType: {DataType: 0, Batched: true, UseBias: 0}\nSolutions: [",
            $solution,
            "]\nLibraryType: FreeSize\n"
        )
    };
}

gfxspec_diagnostics::rules! {
    /// Library logic lacks a part, or has one of another shape.
    ///
    /// Upstream takes the parts of a list by their position, so the build stops. Most often the
    /// file was cut off, or a row was typed by hand.
    BAD_LOGIC: Error "bad-logic",
    bad: logic!(rows: "- - [[64, 64, 1, 64], [0]]"),
    good: logic!(rows: "- - [[64, 64, 1, 64], [0, 1.5]]");

    /// A row names a solution that the file lacks.
    ///
    /// A row names a solution by its position in the list, from 0. `SolutionIndex` is only a label.
    DANGLING_SOLUTION: Error "dangling-solution",
    bad: logic!(rows: "- - [[64, 64, 1, 64], [1, 1.5]]"),
    good: logic!(rows: "- - [[64, 64, 1, 64], [0, 1.5]]");

    /// A solution is for another problem type than its file.
    ///
    /// Before 2026 upstream stops at this, unless the kernel is hand-written.
    MIXED_PROBLEM_TYPE: Error "mixed-problem-type",
    bad: logic!(solutions: "- - ProblemType: {DataType: 1, Batched: true}"),
    good: logic!(solutions: "- - ProblemType: {DataType: 0, Batched: true}");

    /// Logic for the TensileLite of 2024 has an alias.
    ///
    /// That version loads logic with a reader of its own, which knows none. PyYAML writes them
    /// wherever a script has used one list twice.
    LOGIC_ALIAS: Error "logic-alias",
    bad: logic!(solutions: "- - {ProblemType: derive, MIWaveGroup: &id001 [2, 2], MIWaveTile: *id001}"),
    good: logic!(solutions: "- - {ProblemType: derive, MIWaveGroup: [2, 2], MIWaveTile: [2, 2]}");

    /// `WorkGroupMappingXCC` does not suit the GPU's compute units.
    ///
    /// In a folder whose name ends as `_20cu` does, it must be -1, or a power of two that divides
    /// that number. The checker of 2026 fails the build otherwise.
    XCC_MAPPING: Error "xcc-mapping",
    bad: of_2026!("gfx942_20cu/a.yaml", "[Device 74a1]", "{WorkGroupMappingXCC: 8}"),
    good: of_2026!("gfx942_20cu/a.yaml", "[Device 74a1]", "{WorkGroupMappingXCC: 4}");

    /// A `SolutionIndex` is not its solution's position.
    ///
    /// Rows go by position. Whoever added or removed a solution by hand may have meant them to go
    /// by this label, and then they name other kernels.
    SOLUTION_INDEX: Warning "solution-index",
    bad: logic!(solutions: "- - {ProblemType: derive, SolutionIndex: 7}"),
    good: logic!(solutions: "- - {ProblemType: derive, SolutionIndex: 0}");

    /// No row names a solution.
    ///
    /// It is built and shipped, but no size leads to it.
    UNUSED_SOLUTION: Warning "unused-solution",
    bad: logic!(solutions: "- - {ProblemType: derive, DepthU: 16}\n  - {ProblemType: derive, DepthU: 32}"),
    good: logic!(solutions: "- - {ProblemType: derive, DepthU: 16}");

    /// An `Equality` or `GridBased` table has a size twice.
    ///
    /// Only one of the rows is used. Leading dimensions make no difference.
    DUPLICATE_SIZE: Warning "duplicate-size",
    bad: logic!(rows: "- - [[64, 64, 1, 64], [0, 1.5]]\n  - [[64, 64, 1, 64], [0, 2.5]]"),
    good: logic!(rows: "- - [[64, 64, 1, 64], [0, 2.5]]");

    /// Logic is not what its folder's name says.
    ///
    /// That is its library type, its compute units or its architecture. The build goes by the file,
    /// so a grid that was copied over a file in `Equality` ends all exact matches for that type.
    MISFILED_LOGIC: Warning "misfiled-logic",
    bad: concat!("# file: Equality/a.yaml\n", logic!(library: "GridBased")),
    good: concat!("# file: GridBased/a.yaml\n", logic!(library: "GridBased"));

    /// The library type is none that upstream is known to have.
    UNKNOWN_LIBRARY: Warning "unknown-library",
    bad: logic!(library: "Gridbased"),
    good: logic!(library: "GridBased");

    /// Two files of one library name different devices.
    ///
    /// They have the same name, schedule, architecture and `CUCount`, so they are built into one.
    /// Since late 2026 upstream's checker then fails the build. A folder such as `gfx950_id75a3`
    /// sets its files apart.
    DEVICE_NAMES: Warning "device-names",
    bad: concat!(
        of_2026!("old/a.yaml", "[Device 74a1]", "{DepthU: 16}"),
        of_2026!("new/a.yaml", "[Device 74a5]", "{DepthU: 32}")
    ),
    good: concat!(
        of_2026!("old/a.yaml", "[Device 74a1]", "{DepthU: 16}"),
        of_2026!("new/a.yaml", "[Device 74a1]", "{DepthU: 32}")
    );
}
