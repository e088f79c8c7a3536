//! The mistakes that take screening to find.

/// A config of one candidate with this `DepthU`, to be checked for gfx90a.
macro_rules! with_depth {
    ($depth:literal) => {
        concat!(
            "# run: gfxspec check --arch gfx90a .\n",
            "BenchmarkProblems:\n  - - {DataType: s}\n    - ForkParameters:\n",
            "        - KernelLanguage: [Assembly]\n        - ThreadTile: [[8, 8]]\n",
            "        - DepthU: [",
            $depth,
            "]\n"
        )
    };
}

gfxspec_diagnostics::rules! {
    /// Tensile rejects every candidate of a group.
    ///
    /// The run ends there with "0 valid solutions": no later group is timed, and no library logic is
    /// written for any problem. `gfxspec check` looks for this when it is given `--arch`, in
    /// configs that name no other GPU and have no mark that skips it, and
    /// `tensile-expand screen` shows what is rejected and why. It is a warning, since screening
    /// follows one commit of each version of Tensile.
    NO_KERNEL: Warning "no-kernel",
    bad: with_depth!(64),
    good: with_depth!(16);
}
