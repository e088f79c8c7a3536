//! Which files a walk checks, and by which settings.

use gfxspec_diagnostics::Safety;
use repo_check::Checker;
use test_support::Folder;

const REPEAT: &str = "jobs:\n  - kernel_trace: true\n    kernel_trace: true\n";

/// The files that fixing `path` would change.
fn fixed(folder: &Folder, path: &str) -> Vec<String> {
    let paths = [folder.path().join(path)];
    let report = Checker::check_tree(&paths, |options| options.fix = Some(Safety::Safe), |_, _| ());
    let mut names = Vec::new();
    for change in report.expect("a report").changes {
        let name = change.source.path().strip_prefix(folder.path()).expect("a file of the folder");
        names.push(name.to_string_lossy().replace('\\', "/"));
    }
    names
}

fn repository(settings: &str) -> Folder {
    let folder = Folder::with_files(&format!("# file: repo/gfxspec.yaml\n{settings}\n"));
    for name in ["outside.yaml", "repo/own.yaml", "repo/vendor/theirs.yaml"] {
        folder.write(name, REPEAT);
    }
    folder
}

#[test]
fn a_named_folder_is_checked_by_its_own_settings() {
    assert_eq!(fixed(&repository("exclude: [vendor]"), "repo"), ["repo/own.yaml"]);
}

#[test]
fn so_is_one_that_a_walk_comes_upon() {
    assert_eq!(fixed(&repository("exclude: [vendor]"), ""), ["outside.yaml", "repo/own.yaml"]);
    assert_eq!(fixed(&repository("rules: {duplicate-key: off}"), ""), ["outside.yaml"]);
}

#[test]
fn what_outer_settings_exclude_stays_excluded() {
    let folder = repository("");
    folder.write("gfxspec.yaml", "exclude: [repo/vendor]\n");
    assert_eq!(fixed(&folder, ""), ["outside.yaml", "repo/own.yaml"]);
}

#[test]
fn an_excluded_file_of_a_catalog_is_not_fixed() {
    let folder = Folder::with_files("# file: gfxspec.yaml\nexclude: [b.yaml]\n");
    folder.write("tests/definitions.yaml", "level_2: &level_2 {level: [2]}\n");
    folder.write("tests/unit/a.yaml", "a:\n  A: *level_2\n  A: *level_2\n");
    folder.write("tests/unit/b.yaml", "b:\n  B: *level_2\n  B: *level_2\n");
    assert_eq!(fixed(&folder, ""), ["tests/unit/a.yaml"]);
}

#[test]
fn a_slip_in_the_key_that_tells_the_kind_hides_no_file() {
    let folder = Folder::with_files(
        "# file: a.yaml\nGlobalParameters: {}\nBenchmarkProblem: []
# file: b.json\n{\"job\": [{\"pmc\": [\"SQ_WAVES\"]}]}
# file: c.yml\nmatirx-ci: [{gpu: mi325, arch: gfx94X}]
# file: d.yml\njob: {test: {runs-on: gpu}}
# file: e.yml\njobs: {test: {runs-on: gpu, strategy: {matirx: {arch: [gfx942]}}}}
# file: other.yml\njob: [{name: build}]\nmetrics: [{gpu: 1}]\n",
    );
    let report = Checker::check_tree(&[folder.path().to_owned()], |_| {}, |_, _| ()).unwrap();
    let remedies: Vec<_> = report.diagnostics.iter().filter_map(|found| found.help()).collect();
    let meant = ["BenchmarkProblems", "jobs", "matrix", "jobs", "matrix"];
    assert_eq!(remedies, meant.map(|key| format!("did you mean `{key}`?")));
    assert_eq!(report.skipped, 1);
}

#[cfg(unix)]
#[test]
fn a_link_leads_neither_into_an_excluded_folder_nor_to_a_second_fix() {
    let folder = repository("exclude: [vendor/]");
    for (link, file) in [("repo/a.yaml", "vendor/theirs.yaml"), ("repo/b.yaml", "own.yaml")] {
        std::os::unix::fs::symlink(file, folder.path().join(link)).unwrap();
    }
    assert_eq!(fixed(&folder, "repo"), ["repo/own.yaml"]);
}
