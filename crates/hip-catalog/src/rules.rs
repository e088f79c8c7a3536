//! The mistakes that the catalog is checked for.

/// A small catalog, from the entries of its one group and any further files.
macro_rules! catalog {
    ($($rest:literal),+) => {
        concat!(
            "# file: definitions.yaml\nlevel_2: &level_2 {level: [2]}\nfeatures: {images: Texture support}\n",
            "# file: unit/memory.yaml\nmemory:\n", $($rest),+
        )
    };
}

/// A catalog of one test with this skip, beside the generator of ROCm 7.14.
macro_rules! in_older_tree {
    ($skip:literal) => {
        concat!(
            "# file: parse_config.py\nSKIPPED = \"[.]\"\n",
            "# file: configs/definitions.yaml\nlevel_2: &level_2 {level: 2}\n",
            "# file: configs/unit/memory.yaml\nmemory:\n  Unit_hipMalloc:\n    <<: *level_2\n    ",
            $skip,
            "\n"
        )
    };
}

/// A catalog of one skipped test, beside a source with this declaration of it.
macro_rules! skipped_and_declared {
    ($declaration:literal) => {
        concat!(
            "# run: perfcat check --sources .\n",
            catalog!(
                "  Unit_hipFree: {<<: *level_2, disabled: [amd_linux]}\n# file: unit/memory/free.cc\n",
                $declaration,
                " {}\n"
            )
        )
    };
}

gfxspec_diagnostics::rules! {
    /// A test has no `level`, or a skip has no `targets`.
    ///
    /// Upstream's checker refuses the catalog. Its generator goes on, with levels 0 to 2 or with
    /// no skip, and so do `perfcat`'s listings.
    INCOMPLETE_ENTRY: Error "incomplete-entry",
    bad: catalog!("  Unit_hipMalloc:\n    tags: [alloc]\n"),
    good: catalog!("  Unit_hipMalloc:\n    <<: *level_2\n    tags: [alloc]\n");

    /// A level outside 0 to 4, no level at all, or lists of levels within a list.
    UNUSUAL_LEVEL: Warning "unusual-level",
    bad: catalog!("  Unit_hipMalloc: {level: [5]}\n"),
    good: catalog!("  Unit_hipMalloc: {level: [4]}\n");

    /// A skip names a target that no build matches, so the test still runs.
    ///
    /// Targets are compared exactly. A period typed for a comma makes one unknown target of two,
    /// and a family such as `gfx94X` or a vendor such as `nvidia` matches nothing.
    UNKNOWN_TARGET: Warning "unknown-target",
    bad: catalog!("  Unit_hipMalloc:\n    <<: *level_2\n    disabled: [amd_windows. amd_linux]\n"),
    good: catalog!("  Unit_hipMalloc:\n    <<: *level_2\n    disabled: [amd_windows, amd_linux]\n");

    /// A skip names a gfx processor that gfxspec does not know.
    ///
    /// If that is a slip, the test still runs on the GPU that was meant. It may also be a GPU that
    /// is newer than gfxspec, so the skip counts as it is written, and no fix replaces the name.
    UNLISTED_GPU: Warning "unlisted-gpu",
    bad: catalog!("  Unit_hipMalloc:\n    <<: *level_2\n    disabled: [gfx924]\n"),
    good: catalog!("  Unit_hipMalloc:\n    <<: *level_2\n    disabled: [gfx942]\n");

    /// A skip that the generator of the catalog's own tree does not read.
    ///
    /// Through ROCm 7.14, `parse_config.py` reads only a flat list under `disabled`. It passes over
    /// `unsupported`, `{targets, reason}` and targets such as `linux_gfx942`, and the test runs.
    IGNORED_SKIP: Warning "ignored-skip",
    bad: in_older_tree!("unsupported: [amd_wsl]"),
    good: in_older_tree!("disabled: [amd_wsl]");

    /// A skip's `reason` names no ticket.
    ///
    /// Today's upstream checker demands one of every skip. With `perfcat check --require-reasons`
    /// this is an error, for flat lists too.
    SKIP_WITHOUT_TICKET: Warning "skip-without-ticket",
    bad: catalog!("  Unit_hipMalloc:\n    <<: *level_2\n    disabled: {targets: [asan], reason: flaky}\n"),
    good: catalog!("  Unit_hipMalloc:\n    <<: *level_2\n    disabled: {targets: [asan], reason: ROCM-12 flaky}\n");

    /// `requires` names a feature that `definitions.yaml` does not declare.
    UNKNOWN_FEATURE: Error "unknown-feature",
    bad: catalog!("  Unit_hipMallocArray: {<<: *level_2, requires: [image]}\n"),
    good: catalog!("  Unit_hipMallocArray: {<<: *level_2, requires: [images]}\n");

    /// The tag `disabled`, which CTest takes as an order to skip the test on every target.
    DISABLED_TAG: Warning "disabled-tag",
    bad: catalog!("  Unit_hipMalloc: {<<: *level_2, tags: [disabled]}\n"),
    good: catalog!("  Unit_hipMalloc: {<<: *level_2, disabled: [amd_wsl]}\n");

    /// A test's name is no C identifier, though it must be the name of a macro.
    BAD_TEST_NAME: Warning "bad-test-name",
    bad: catalog!("  Unit_hipMemset - int: *level_2\n"),
    good: catalog!("  Unit_hipMemset: *level_2\n");

    /// A test has an entry in two groups.
    ///
    /// Both become macros, and the later one replaces the earlier.
    DUPLICATE_TEST: Warning "duplicate-test",
    bad: catalog!("  Unit_hipMalloc: *level_2\n", "# file: stress.yaml\nstress:\n  Unit_hipMalloc: *level_2\n"),
    good: catalog!("  Unit_hipMalloc: *level_2\n", "# file: stress.yaml\nstress:\n  Stress_hipMalloc: *level_2\n");

    /// A key stands beside the group instead of in it.
    STRAY_ENTRY: Warning "stray-entry",
    bad: catalog!("  Unit_hipMalloc: *level_2\nUnit_hipFree: *level_2\n"),
    good: catalog!("  Unit_hipMalloc: *level_2\n  Unit_hipFree: *level_2\n");

    /// A YAML file of the catalog that upstream never reads.
    ///
    /// It reads `unit/*.yaml` and a fixed list of top-level groups, and passes over a `unit/` file
    /// whose key is not its own name.
    UNREAD_FILE: Warning "unread-file",
    bad: catalog!("  Unit_hipMalloc: *level_2\n", "# file: unit/graph.yaml\ngraphs:\n  Unit_hipGraph: *level_2\n"),
    good: catalog!("  Unit_hipMalloc: *level_2\n", "# file: unit/graph.yaml\ngraph:\n  Unit_hipGraph: *level_2\n");

    /// A group file is read without its `definitions.yaml`.
    ///
    /// The standard `level_*` anchors are assumed. There are no categories, and features are not
    /// checked.
    MISSING_DEFINITIONS: Warning "missing-definitions",
    bad: "# file: unit/memory.yaml\nmemory:\n  Unit_hipMalloc: *level_2\n",
    good: catalog!("  Unit_hipMalloc: *level_2\n");

    /// A size under `cmd_options` on which upstream's generator crashes.
    BAD_MEMORY_SIZE: Error "bad-memory-size",
    bad: "# file: definitions.yaml\ncmd_options:\n  level_0: {memory_sizes: [1KB]}\n# file: stress.yaml\nstress:\n",
    good: "# file: definitions.yaml\ncmd_options:\n  level_0: {memory_sizes: [1K]}\n# file: stress.yaml\nstress:\n";

    /// A C++ source declares a test that its group's file does not list.
    ///
    /// Only `perfcat check --sources` looks for this. With `--require-entries` it is an error.
    TEST_WITHOUT_ENTRY: Warning "test-without-entry",
    bad: concat!("# run: perfcat check --sources .\n", catalog!("# file: unit/memory/free.cc\nHIP_TEST_CASE(Unit_hipFree) {}\n")),
    good: concat!(
        "# run: perfcat check --sources .\n",
        catalog!("  Unit_hipFree: *level_2\n# file: unit/memory/free.cc\nHIP_TEST_CASE(Unit_hipFree) {}\n")
    );

    /// An entry skips a test, or requires a feature of it, but the source has its name in quotes.
    ///
    /// Tags reach a test only through the macro of its name, which `TEST_CASE("Name")` does not
    /// expand. So the test runs whatever its entry says. Only `perfcat check --sources` looks for
    /// this.
    SKIP_ON_QUOTED_NAME: Warning "skip-on-quoted-name",
    bad: skipped_and_declared!("TEST_CASE(\"Unit_hipFree\")"),
    good: skipped_and_declared!("HIP_TEST_CASE(Unit_hipFree)");

    /// An entry for a test that no source of its group declares.
    ///
    /// Only `perfcat check --sources --stale` looks for this. Groups whose sources paste names
    /// together with `##` are left out.
    STALE_ENTRY: Warning "stale-entry",
    bad: concat!("# run: perfcat check --sources . --stale\n", catalog!("  Unit_hipFree: *level_2\n# file: unit/memory/free.cc\n")),
    good: concat!("# run: perfcat check --sources . --stale\n", catalog!("# file: unit/memory/free.cc\n"));
}
