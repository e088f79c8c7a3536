//! The seconds of a run.

use tensile_tune::Error;
use tensile_tune::estimate::{self, Basis, Estimate};
use test_support::Folder;

use crate::{HALF_TN, TILE_128, Version, config_text};

/// One launch at 16384 cubed, in halves on an MI300X.
const LAUNCH: f64 = 2.66 * (2.0 * 4_398_046_511_104.0 / 1307.4e12 + 3.0 * TENSOR / 5.3e12);
const TENSOR: f64 = 2.0 * 16384.0 * 16384.0;

/// Two of its four candidates are kernels.
fn text(globals: &str, sizes: &str) -> String {
    let problem = format!("{HALF_TN}, ComputeDataType: s, Batched: true");
    let groups =
        config_text(&problem, &format!("{TILE_128}; DepthU: [32, 1024]; WorkGroupMapping: [1, 8]"));
    format!(
        "GlobalParameters: {{{globals}}}\n{groups}    BenchmarkFinalParameters: [ProblemSizes: [{sizes}]]\n"
    )
}

const SIZE: &str = "Exact: [16384, 16384, 1, 16384]";

fn on(gpu: &str, version: Version, text: &str) -> Result<Estimate, Error> {
    estimate::estimate(&version.read(text), gpu.parse().expect("a GPU"))
}

/// Asserts how many launches and copied tensors the globals make for each kernel.
#[track_caller]
fn check(globals: &str, launches: f64, tensors: f64) {
    let cost = on("mi300x", Version::Lite2024, &text(globals, SIZE)).expect("an estimate").cost();
    let copying = 0.74 * 2.0 * tensors * TENSOR / 50e9;
    let timing = 0.74 * 2.0 * (launches * LAUNCH + 0.0002) + copying;
    assert!((cost.timing - timing).abs() < 1e-9, "{cost:?}, not {timing}");
    assert!((cost.copying - copying).abs() < 1e-9, "{cost:?}, not {copying}");
    assert_eq!(cost.build, 11.02);
}

#[test]
fn warm_ups_syncs_sleep_and_skipping_make_the_launches() {
    check("", 5.0, 1.0);
    check("NumElementsToValidate: 0, SleepPercent: 0", 1.0, 0.0);
    check("NumWarmups: 7, SyncsPerBenchmark: 2, EnqueuesPerSync: 10, SleepPercent: 50", 37.0, 1.0);
    check("EnqueuesPerSync: 100, SleepPercent: 0, SkipSlowSolutionRatio: 0.5", 68.0, 1.0);
}

#[test]
fn the_least_flop_raise_the_enqueues_up_to_their_cap() {
    check("SleepPercent: 0, MinFlopsPerSync: 100000000000000", 13.0, 1.0);
    check("SleepPercent: 0, MinFlopsPerSync: 100000000000000, MaxEnqueuesPerSync: 3", 4.0, 1.0);
}

#[test]
fn a_pattern_that_depends_on_the_problem_is_sent_for_each_kernel() {
    check("DataInitTypeAB: 12", 5.0, 5.0);
    check("DataInitTypeAB: 12, DataInitTypeA: 3, DataInitTypeB: 16", 5.0, 1.0);
    let estimate = on("mi300x", Version::Lite2024, &text("DataInitTypeC: 8", SIZE)).unwrap();
    assert!(estimate.cause_of_much_copying().unwrap().starts_with("`DataInitTypeC: 8`"));
}

#[test]
fn a_vast_range_is_summed_from_a_sample() {
    let timing = |sizes| on("mi300x", Version::Lite2024, &text("", sizes)).unwrap().cost().timing;
    let walked = timing("Range: [[1000, 100, 10900], [1000, 100, 10900], [1], [4096]]");
    let sampled = timing("Range: [[1000, 1, 10999], [1000, 1, 10999], [1], [4096]]");
    assert!((sampled / walked / 1e4 - 1.0).abs() < 0.05, "{sampled} {walked}");
}

#[test]
fn only_what_was_measured_has_the_narrow_range() {
    let bfloat16 = text("", SIZE).replace("DataType: h", "DataType: b");
    let basis = |gpu, text: &str| on(gpu, Version::Lite2026, text).map(|estimate| estimate.basis);
    assert_eq!(basis("gfx950", &bfloat16).unwrap(), Basis::Measured);
    assert_eq!(basis("mi355x", &bfloat16).unwrap(), Basis::Guess);
    assert_eq!(basis("gfx950", &text("", SIZE)).unwrap(), Basis::Guess);
    assert!(matches!(basis("gfx1100", &bfloat16), Err(Error::NoRates(_))));
}

fn calibrated(log: &str) -> Result<Estimate, Error> {
    let shard = text("", SIZE);
    let folder = Folder::with_files(&format!(
        "# file: shard-0.yaml\n{shard}# file: results/shard-0.log\n{log}"
    ));
    let twice = text("NumBenchmarks: 2", SIZE);
    let config = Version::Lite2024.read(&twice);
    estimate::calibrated(&config, "mi300x".parse()?, folder.path(), &Version::Lite2024.options())
}

#[test]
fn calibration_scales_build_and_timing_apart_also_after_a_recovery() {
    let log = "0,0/0,0/1,a,FAILED,2026-12-31 23:59:50.5\n0,0/0,1/1,b,PASSED,2027-01-01 00:00:20.5\n\
        End - 100.0s\nclientExit=1 (ERROR)\n";
    let recovered = format!("{log}# Converting Config\nEnd - 0.5s\n# Finish Analysing\n");
    for log in [log, &recovered] {
        let cost = calibrated(log).unwrap().cost();
        assert_eq!([cost.build.round(), cost.timing.round()], [70.0, 60.0]);
    }
}

#[test]
fn without_time_stamps_both_are_scaled_alike_and_without_an_end_not_at_all() {
    let calibration = calibrated("End - 100.0s\nclientExit=0\n").unwrap().calibration.unwrap();
    assert_eq!(calibration.build, calibration.timing);
    assert!(matches!(calibrated("0,0/0,0/1,a,PASSED,\n"), Err(Error::NothingToCalibrateBy(_))));
}
