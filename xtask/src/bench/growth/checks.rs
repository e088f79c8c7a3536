//! `gfxspec check` of one file of each family.

use super::{Files, Growing, repeat};

const CHECK: &str = "gfxspec check input.yaml";
const CHECK_FOR_GPU: &str = "gfxspec check --arch gfx942 input.yaml";

const TENSILE: &str = "BenchmarkProblems:\n  - - {DataType: s, Batched: True}\n";
const SIZES: &str = "BenchmarkProblems:\n  - - {DataType: s}\n    - BenchmarkFinalParameters:\n        - ProblemSizes:\n";
const LOGIC: &str = "MinimumRequiredVersion: 5.0.0\nScheduleName: gfx950\nArchitectureName: gfx950
DeviceNames: []\nProblemType: {DataType: 0, UseBias: 0}\nSolutions: [{}]\nLibraryType: Equality\nExactLogic:\n";
const PROFJOB: &str =
    "defaults: {benchmark: [sdk-buffer-overhead], rocprofv3: {k: [--kernel-trace]}}\njobs:\n";

pub(super) const ALL: &[Growing] = &[
    Growing {
        name: "tensile, groups",
        command: CHECK,
        status: 0,
        files: |pieces| {
            input(TENSILE, pieces, |n| {
                format!("    - ForkParameters: [DepthU: [8, 16], GlobalSplitU: [{}]]\n", n % 9 + 1)
            })
        },
    },
    Growing {
        name: "tensile, sizes",
        command: CHECK,
        status: 0,
        files: |pieces| {
            input(SIZES, pieces, |n| format!("            - Exact: [{}, 64, 64]\n", n + 1))
        },
    },
    Growing {
        name: "tensile-logic",
        command: CHECK,
        status: 0,
        files: |pieces| input(LOGIC, pieces, |n| format!("- [[{}, 64, 1, 64], [0, 1.5]]\n", n + 1)),
    },
    Growing {
        name: "catalog",
        command: CHECK,
        status: 0,
        files: |pieces| {
            input("input:\n", pieces, |n| {
                format!("  Unit_{n}: {{<<: *level_2, disabled: [amd_windows]}}\n")
            })
        },
    },
    Growing {
        name: "rocprof-input",
        command: CHECK_FOR_GPU,
        status: 0,
        files: |pieces| {
            input("jobs:\n", pieces, |n| format!("  - {{pmc: [SQ_WAVES], output_file: run{n}}}\n"))
        },
    },
    Growing {
        name: "profjob",
        command: CHECK,
        status: 0,
        files: |pieces| {
            input(PROFJOB, pieces, |n| {
                format!("  - {{name: job{n}, command: [./app, --size, '{n}']}}\n")
            })
        },
    },
    Growing {
        name: "gpu-matrix",
        command: CHECK,
        status: 0,
        files: |pieces| {
            input("", pieces, |n| {
                format!(
                    "matrix-{n}: [{{os-release: '24.04', gpu: mi325, arch: gfx94X, runner: r{n}}}]\n"
                )
            })
        },
    },
    Growing {
        name: "tensile, faults",
        command: CHECK,
        status: 1,
        files: |pieces| input(TENSILE, pieces, tensile_faults),
    },
    Growing {
        name: "catalog, faults",
        command: CHECK,
        status: 1,
        files: |pieces| {
            input("input:\n", pieces, |n| {
                format!(
                    "  Unit_{}: {{<<: *levle_2, disabeld: [x], unsupported: [amd_windos]}}\n",
                    n / 2
                )
            })
        },
    },
    Growing {
        name: "rocprof-input, faults",
        command: CHECK_FOR_GPU,
        status: 0,
        files: |pieces| {
            input("jobs:\n", pieces, |n| format!("  - {{pmc: [SQ_WAVEZ{n}], kernel_trac: true}}\n"))
        },
    },
    Growing {
        name: "profjob, faults",
        command: CHECK,
        status: 1,
        files: |pieces| {
            input(PROFJOB, pieces, |_| {
                "  - {name: job, command: ./app, benchmark: [baselin]}\n".to_owned()
            })
        },
    },
    Growing {
        name: "gpu-matrix, faults",
        command: CHECK,
        status: 1,
        files: |pieces| {
            input("matrix:\n", pieces, |n| {
                format!("  - {{os-release: 22.10, gpu: mi235, arch: gfx94x, shard: {n}}}\n")
            })
        },
    },
    Growing {
        name: "tensile, fixes",
        command: "gfxspec check --diff --unsafe-fixes input.yaml",
        status: 1,
        files: |pieces| input(TENSILE, pieces, tensile_faults),
    },
];

fn input(head: &str, pieces: usize, piece: fn(usize) -> String) -> Files {
    vec![("input.yaml", repeat(head, pieces, piece))]
}

fn tensile_faults(_: usize) -> String {
    "    - ForkParameters: [DepthV: [8], {GlobalSplitU: [1], GlobalSplitU: [-9]}]\n".to_owned()
}
