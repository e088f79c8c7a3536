//! What a baseline records, keeps and excuses.

use gfxspec_diagnostics::Safety;
use repo_check::{Baseline, Checker, Options, Report};
use tensile_config::Edition;
use test_support::Folder;

const TYPO: &str = "jobs:\n  - hip_trace: true\n    kernel_trac: true\n";
/// A warning, but an error once the config is held to 2026.
const OLD_GLOBAL: &str = "GlobalParameters:\n  numWarmups: 2\nBenchmarkProblems: []\n";

/// Records the findings below `path` in `known.json`.
fn record(folder: &Folder, path: &str) {
    let file = folder.path().join("known.json");
    let mut baseline = Baseline::load(&file).unwrap_or_else(|_| Baseline::new(&file));
    let paths = [folder.path().join(path)];
    let report = Checker::check_tree(&paths, Options::for_recording, |_, _| ()).expect("a report");
    baseline.record(&report, &paths);
    folder.write("known.json", baseline.to_json());
}

fn check(folder: &Folder, adjust: fn(&mut Options)) -> Report {
    let with_baseline = |options: &mut Options| {
        options.baseline = Some(folder.path().join("known.json"));
        adjust(options);
    };
    Checker::check_tree(&[folder.path().to_owned()], with_baseline, |_, _| ()).expect("a report")
}

fn hold_to_2026(options: &mut Options) {
    options.tensile.edition = Some(Edition::Y2026);
}

#[test]
fn recording_one_folder_keeps_the_entries_of_the_others() {
    let folder = Folder::with_files(&format!("# file: a/x.yaml\n{TYPO}# file: b/x.yaml\n{TYPO}"));
    record(&folder, ".");
    record(&folder, "a");
    let report = check(&folder, |_| {});
    assert_eq!((report.diagnostics.len(), report.known), (0, 2));
}

#[test]
fn entries_go_when_their_file_is_mended_or_is_gone_from_the_folder_recorded() {
    let folder = Folder::with_files("");
    for name in ["a/mended.yaml", "a/gone.yaml", "b/absent.yaml"] {
        folder.write(name, TYPO);
    }
    record(&folder, ".");
    folder.change("a/mended.yaml", "kernel_trac", "kernel_trace");
    std::fs::remove_file(folder.path().join("a/gone.yaml")).unwrap();
    std::fs::remove_dir_all(folder.path().join("b")).unwrap();
    record(&folder, "a");
    let recorded = folder.read("known.json");
    assert!(recorded.contains("b/absent.yaml") && !recorded.contains("\"a/"), "{recorded}");
}

#[test]
fn a_recorded_warning_excuses_no_error_on_its_line() {
    let folder = Folder::with_files(OLD_GLOBAL);
    record(&folder, ".");
    assert_eq!(check(&folder, hold_to_2026).diagnostics.error_count(), 1);
}

#[test]
fn it_stays_excused_where_only_a_level_or_a_flag_makes_it_fail() {
    let settings = "# file: gfxspec.yaml\nrules: {unknown-global: error}\n";
    let folder = Folder::with_files(&format!("{OLD_GLOBAL}{settings}"));
    record(&folder, ".");
    assert_eq!(check(&folder, |_| {}).known, 1);
    assert_eq!(check(&folder, |options| options.deny_warnings = true).known, 1);
}

#[test]
fn a_known_finding_is_fixed_all_the_same() {
    let folder = Folder::with_files(TYPO);
    record(&folder, ".");
    let report = check(&folder, |options| options.fix = Some(Safety::Unsafe));
    assert_eq!(report.changes[0].text, TYPO.replace("kernel_trac", "kernel_trace"));
}

#[test]
fn a_baseline_of_the_first_release_excuses_all_that_it_did() {
    let files = format!("# file: a.yaml\n{OLD_GLOBAL}# file: deep/input.yaml\n{TYPO}");
    let folder = Folder::with_files(&files);
    let stored = include_str!("../stored/baseline-1.json");
    folder.write("known.json", stored);
    let report = check(&folder, hold_to_2026);
    assert_eq!((report.diagnostics.len(), report.known), (0, 2));
    assert_eq!(Baseline::load(folder.path().join("known.json")).unwrap().to_json(), stored);
}

#[test]
fn an_entry_excuses_only_as_many_findings_as_it_counted() {
    let job = "  - pmc: [SQ_WAVES]\n    kernel_trac: true\n";
    let folder = Folder::with_files(&format!("jobs:\n{job}"));
    record(&folder, ".");
    folder.write("input.yaml", format!("jobs:\n{job}{}", job.replace("SQ_WAVES", "GRBM_COUNT")));
    let report = check(&folder, |_| {});
    assert_eq!((report.diagnostics.len(), report.known), (1, 1));
}

#[test]
fn a_baseline_of_any_format_is_told_from_other_json() {
    assert!(Baseline::detect(r#"{"version": 9, "findings": {}}"#));
    assert!(!Baseline::detect(r#"{"jobs": []}"#));
}
