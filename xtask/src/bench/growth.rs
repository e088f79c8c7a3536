//! Files of every family in any size, to show that the cost of a check grows in step with them.

/// A kind of file: a head, and then one piece for each unit of size.
pub(super) struct Growing {
    pub(super) name: &'static str,
    pub(super) flags: &'static [&'static str],
    head: &'static str,
    piece: fn(usize) -> String,
}

const TENSILE: &str = "BenchmarkProblems:\n  - - {DataType: s, Batched: True}\n";
const SIZES: &str = "BenchmarkProblems:\n  - - {DataType: s}\n    - BenchmarkFinalParameters:\n        - ProblemSizes:\n";
const PROFJOB: &str =
    "defaults: {benchmark: [sdk-buffer-overhead], rocprofv3: {k: [--kernel-trace]}}\njobs:\n";
const FIX: &[&str] = &["--diff", "--unsafe-fixes"];

pub(super) const ALL: &[Growing] = &[
    growing("tensile, groups", &[], TENSILE, |n| {
        format!("    - ForkParameters: [DepthU: [8, 16], GlobalSplitU: [{}]]\n", n % 9 + 1)
    }),
    growing("tensile, sizes", &[], SIZES, |n| {
        format!("            - Exact: [{}, 64, 64]\n", n + 1)
    }),
    growing("catalog", &[], "input:\n", |n| {
        format!("  Unit_{n}: {{<<: *level_2, disabled: [amd_windows]}}\n")
    }),
    growing("rocprof-input", &["--arch", "gfx942"], "jobs:\n", |n| {
        format!("  - {{pmc: [SQ_WAVES], output_file: run{n}}}\n")
    }),
    growing("profjob", &[], PROFJOB, |n| {
        format!("  - {{name: job{n}, command: [./app, --size, '{n}']}}\n")
    }),
    growing("gpu-matrix", &[], "", |n| {
        format!("matrix-{n}: [{{os-release: '24.04', gpu: mi325, arch: gfx94X, runner: r{n}}}]\n")
    }),
    growing("tensile, faults", &[], TENSILE, tensile_faults),
    growing("catalog, faults", &[], "input:\n", |n| {
        format!("  Unit_{}: {{<<: *levle_2, disabeld: [x], unsupported: [amd_windos]}}\n", n / 2)
    }),
    growing("rocprof-input, faults", &["--arch", "gfx942"], "jobs:\n", |n| {
        format!("  - {{pmc: [SQ_WAVEZ{n}], kernel_trac: true}}\n")
    }),
    growing("profjob, faults", &[], PROFJOB, |_| {
        "  - {name: job, command: ./app, benchmark: [baselin]}\n".to_owned()
    }),
    growing("gpu-matrix, faults", &[], "matrix:\n", |n| {
        format!("  - {{os-release: 22.10, gpu: mi235, arch: gfx94x, shard: {n}}}\n")
    }),
    growing("tensile, fixes", FIX, TENSILE, tensile_faults),
];

const fn growing(
    name: &'static str,
    flags: &'static [&'static str],
    head: &'static str,
    piece: fn(usize) -> String,
) -> Growing {
    Growing { name, flags, head, piece }
}

fn tensile_faults(_: usize) -> String {
    "    - ForkParameters: [DepthV: [8], {GlobalSplitU: [1], GlobalSplitU: [-9]}]\n".to_owned()
}

impl Growing {
    pub(super) fn text(&self, pieces: usize) -> String {
        std::iter::once(self.head.to_owned()).chain((0..pieces).map(self.piece)).collect()
    }
}
