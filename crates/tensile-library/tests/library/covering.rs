//! Which file serves a call, and which row it has for it.

use tensile_library::cover::{Gpu, cover};
use tensile_library::files;
use tensile_library::gemm_log::Log;
use test_support::Folder;

use crate::{Text, text};

const CALL: &str = "hipblaslt-bench -m 64 -n 64 -k 64 --transA T";

fn with_size(m: i64) -> Text {
    text(&["DepthU: 32"], &[&format!("{m}, 64, 1, 64: 0, 5")])
}

/// `expected` is the match, and the file of its row.
#[track_caller]
fn check_on(gpu: Gpu, options: &str, tree: &[(&str, Text)], expected: &str) {
    let folder = Folder::with_files("");
    for (name, file) in tree {
        folder.write(format!("{name}.yaml"), file.yaml());
    }
    let log = Log::read(format!("{CALL} {options}").as_bytes()).expect("a log");
    let found = files::find(&[folder.path().to_owned()]).expect("a folder");
    let coverage = cover(&log, &found, gpu, |_| {});
    assert!(coverage.faults.is_empty());
    let covered = &coverage.gemms[0];
    let file = covered.entry.as_ref().and_then(|entry| entry.path.file_stem()?.to_str());
    assert_eq!(format!("{} {}", covered.matched, file.unwrap_or("-")), expected, "{options}");
}

fn gfx942() -> Gpu {
    Gpu::new("gfx942".parse().expect("a processor"))
}

#[track_caller]
fn check(options: &str, tree: &[(&str, Text)], expected: &str) {
    check_on(gfx942(), options, tree, expected);
}

#[test]
fn exact_comes_before_a_range_and_that_before_the_nearest() {
    let range = text(&["DepthU: 32"], &["1, 64, -1, -1, 1, 1, 64, -1: 0, 5"]).of_type("Range");
    let tree = [("a", with_size(256)), ("b", with_size(32)), ("c", range), ("d", with_size(64))];
    check("", &tree, "exact d");
    check("", &tree[..3], "range c");
    check("", &tree[..2], "near b");
    check("", &[("a", with_size(64).of_type("FreeSize"))], "untabled -");
    check("", &[], "none -");
}

#[test]
fn equality_wins_a_tie() {
    check("", &[("a", with_size(64).of_type("GridBased")), ("b", with_size(64))], "exact b");
}

#[test]
fn a_file_for_another_gpu_or_type_does_not_serve() {
    let others = [
        with_size(64).on("gfx90a"),
        with_size(64).on("{Architecture: gfx942, CUCount: 80}"),
        with_size(64).with("TransposeA: false"),
        with_size(64).with("DestDataType: 0"),
        with_size(64).with("StridedBatched: false"),
        with_size(64).with("GroupedGemm: true"),
    ];
    for other in others {
        check("", &[("a", other)], "none -");
    }
    check("", &[("experimental/a", with_size(64))], "none -");
    check("", &[("a", with_size(64).on("fallback"))], "exact a");
}

#[test]
fn a_grid_for_this_very_part_hides_the_general_files() {
    let mut gpu = gfx942();
    gpu.compute_units = Some(80);
    let own = with_size(8).on("{Architecture: gfx942, CUCount: 80}");
    check_on(gpu, "", &[("a", with_size(64)), ("b", own.clone())], "exact a");
    check_on(gpu, "", &[("a", with_size(64)), ("b", own.of_type("GridBased"))], "near b");
}

#[test]
fn a_file_must_have_what_the_call_uses_and_may_have_more() {
    let features = [
        ("--bias_vector", "UseBias: 1"),
        ("--activation_type relu", "Activation: true, ActivationType: all"),
        ("--scaleA 1 --scaleB 1", "UseScaleAB: Scalar"),
        ("--scaleD", "UseScaleCD: true"),
        ("--scaleAlpha_vector", "UseScaleAlphaVec: 3"),
    ];
    for (option, keys) in features {
        check(option, &[("a", with_size(64))], "none -");
        check(option, &[("a", with_size(64).with(keys))], "exact a");
        check("", &[("a", with_size(64).with(keys))], "exact a");
    }
    check("--bias_vector --bias_type bf16_r", &[("a", with_size(64).with("UseBias: 1"))], "none -");
}

#[test]
fn before_2026_both_spellings_of_fp8_are_one_type() {
    let tree = [("a", with_size(64).with("DataType: F8B8"))];
    check("--a_type f8_fnuz_r --b_type bf8_fnuz_r", &tree, "exact a");
    check("--a_type bf8_r --b_type f8_r", &tree, "none -");
}

#[test]
fn a_file_that_cannot_serve_is_not_read_past_its_header() {
    let folder = Folder::with_files("");
    folder.write("a.yaml", with_size(64).on("gfx90a").yaml() + "- [cut");
    folder.write("b.yaml", with_size(64).with("TransposeB: true").yaml() + "- [cut");
    folder.write("c.yaml", with_size(64).yaml() + "- [cut");
    let found = files::find(&[folder.path().to_owned()]).unwrap();
    assert_eq!(
        cover(&Log::read(CALL.as_bytes()).unwrap(), &found, gfx942(), |_| {}).faults.len(),
        1
    );
}
