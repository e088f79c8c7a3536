//! Headers, edits and selections have the effect that they say, in the tree that they are for.

use hip_catalog::edit::{self, EditError};
use hip_catalog::generate::{self, Build, BuildOs, Vendor};
use hip_catalog::{
    Catalog, Files, Filter, Generator, Machine, Options, Platform, SkipTarget, Source,
};
use test_support::Folder;

const OLDER: &str = "# file: config/parse_config.py\ntags = \"[.]\"\n";
const NEWER: &str = "# file: config/parse_config.py\n# Was \"[.]\".\ntags += \"[disabled]\"\n";

/// A catalog with these entries, among the files of a tree.
fn files(tree: &str, entries: &str) -> Files {
    let folder = Folder::with_files(tree);
    folder.write("config/configs/definitions.yaml", "level_1: &level_1 {level: 1}\n");
    folder.write("config/configs/unit/memory.yaml", format!("memory:\n{entries}"));
    Files::find(folder.path()).expect("a catalog")
}

fn catalog(files: &Files) -> Catalog {
    hip_catalog::parse_files(files, &Options::default()).into_parts().0.expect("a catalog")
}

/// The tags of each test in a build for AMD Linux.
fn tags(files: &Files, arch: &str) -> Vec<String> {
    let build = Build::new(Vendor::Amd, BuildOs::Linux, Some(arch)).expect("a build");
    let header = generate::defines(&catalog(files), &build);
    header.lines().filter_map(|line| line.split('"').nth(3)).map(str::to_owned).collect()
}

fn targets(word: &str) -> [SkipTarget; 1] {
    [word.parse().expect("a target")]
}

fn generator(tree: &str) -> Generator {
    files(tree, "").generator()
}

/// The rule of each finding.
fn rules(files: &Files) -> Vec<&'static str> {
    let checked = hip_catalog::parse_files(files, &Options::default());
    checked.diagnostics().iter().map(|finding| finding.rule().id()).collect()
}

fn is_ignored(outcome: Result<Vec<edit::Change>, EditError>) -> bool {
    matches!(outcome, Err(EditError::Ignored(_)))
}

#[test]
fn the_tree_tells_its_generator() {
    assert_eq!(generator(OLDER), Generator::Hidden);
    assert_eq!(generator(NEWER), Generator::Tagged);
    assert_eq!(
        generator("# file: config/CMakeLists.txt\nadd_custom_target(c)\n"),
        Generator::Hidden
    );
    assert_eq!(
        generator("# file: config/CMakeLists.txt\noption(HIP_TESTS_RUN_DISABLED)\n"),
        Generator::Tagged
    );
    assert_eq!(generator(""), Generator::Tagged);
}

#[test]
fn another_projects_cmake_file_tells_nothing() {
    let folder = Folder::with_files("# file: CMakeLists.txt\n# file: tests/stress.yaml\nstress:\n");
    assert_eq!(Files::find(folder.path().join("tests")).unwrap().generator(), Generator::Tagged);
}

#[test]
fn an_older_tree_hides_a_skipped_test_and_a_newer_one_tags_it() {
    let entries = "  A: {<<: *level_1, disabled: [gfx942]}\n  B: {<<: *level_1, tags: [x]}\n  C:\n";
    assert_eq!(
        tags(&files(OLDER, entries), "gfx942"),
        ["[.]", "[x][level_1][memory]", "[level_2][memory]"]
    );
    assert_eq!(
        tags(&files(NEWER, entries), "gfx942")[0],
        "[level_1][memory][disabled][gfx942][exclude_gfx942]"
    );
}

#[test]
fn a_skip_that_an_older_generator_ignores_draws_a_warning() {
    for skip in [
        "unsupported: [gfx942]",
        "disabled: {targets: [gfx942], reason: ROCM-1}",
        "disabled: [linux_gfx942]",
    ] {
        let entry = format!("  A: {{<<: *level_1, {skip}}}\n");
        assert_eq!(rules(&files(OLDER, &entry)), ["ignored-skip"], "{skip}");
        assert_eq!(rules(&files(NEWER, &entry)), [""; 0], "{skip}");
        assert_eq!(tags(&files(OLDER, &entry), "gfx942"), ["[level_1][memory]"]);
    }
}

#[test]
fn in_an_older_tree_disable_writes_only_what_is_read() {
    let mut tree = files(
        OLDER,
        "  A: *level_1\n  B: {<<: *level_1}\n  C: {level: 1, disabled: {targets: [asan]}}\n",
    );
    assert!(is_ignored(edit::mark_unsupported(&tree, &["A"], &targets("gfx942"), "ROCM-1")));
    assert!(is_ignored(edit::disable(&tree, &["A"], &targets("linux_gfx942"), "ROCM-1")));
    assert!(is_ignored(edit::disable(&tree, &["C"], &targets("gfx942"), "ROCM-1")));

    let changes = edit::disable(&tree, &["A", "B"], &targets("gfx942"), "ROCM-1").unwrap();
    assert_eq!(changes[0].text.matches("# ROCM-1\n").count(), 2);
    tree.replace(&changes[0].source.with_text(&changes[0].text));
    assert_eq!(tags(&tree, "gfx942")[..2], ["[.]", "[.]"]);
}

#[test]
fn a_skip_that_no_amd_build_matches_is_refused_unless_its_platform_comes_too() {
    let tree = files("", "  A: *level_1\n");
    for (idle, meant) in [("linux", "amd_linux"), ("windows_gfx1100", "amd_windows")] {
        let refusal = edit::disable(&tree, &["A"], &targets(idle), "ROCM-1").unwrap_err();
        assert!(refusal.to_string().contains(&format!("write `{meant}`")), "{refusal}");
        let both = [targets(idle), targets(meant)].concat();
        assert!(edit::disable(&tree, &["A"], &both, "ROCM-1").is_ok());
    }
    assert!(edit::disable(&tree, &["A"], &targets("nvidia_linux"), "ROCM-1").is_ok());
}

#[track_caller]
fn check_takes_unsupported(tree: &str, other_entry: &str, expected: bool) {
    let tree = files(tree, &format!("  A: *level_1\n  B: {other_entry}\n"));
    match edit::mark_unsupported(&tree, &["A"], &targets("asan"), "ROCM-1") {
        Ok(_) => assert!(expected),
        Err(error) => assert!(!expected && matches!(error, EditError::PredatesUnsupported)),
    }
}

#[test]
fn unsupported_is_written_only_where_the_tree_or_an_entry_shows_that_it_is_read() {
    check_takes_unsupported("", "{level: 1, disabled: [asan]}", false);
    check_takes_unsupported(NEWER, "*level_1", false);
    check_takes_unsupported(&format!("{NEWER}entry.get(\"unsupported\")\n"), "*level_1", true);
    check_takes_unsupported("", "{level: [1]}", true);
    check_takes_unsupported("", "{level: 1, unsupported: [asan]}", true);
    check_takes_unsupported("", "{level: 1, disabled: {targets: [asan]}}", true);
}

#[test]
fn any_name_of_a_gpu_has_its_skips() {
    let tree = files(OLDER, "  A: {<<: *level_1, disabled: [gfx942, gfx1fff]}\n");
    for name in ["mi300x", "gfx942:xnack-", "gfx1fff"] {
        assert_eq!(tags(&tree, name), ["[.]"], "{name}");
        let machine = Machine::new(Platform::AmdLinux).with_arch(name);
        assert!(catalog(&tree).tests().all(|test| machine.skips(test)), "{name}");
    }
    assert!(Build::new(Vendor::Amd, BuildOs::Linux, Some("gfx110X")).is_err());
    assert!(Build::new(Vendor::Amd, BuildOs::Linux, Some("linux")).is_err());
}

#[test]
fn a_gpu_runs_no_test_that_every_amd_platform_skips() {
    let entries = "  Both: {level: 1, disabled: [amd_linux, windows]}
  Linux: {level: 1, disabled: [amd_linux]}
  Mixed: {level: 1, disabled: [linux_gfx942, amd_windows]}\n";
    let catalog = catalog(&files("", entries));
    let [gfx942] = targets("gfx942");
    let mut filter = Filter::default();
    filter.enabled_on = Some(Machine::new(gfx942));
    let selected: Vec<&str> = filter.select(&catalog).iter().map(|test| test.name()).collect();
    assert_eq!(selected, ["Linux"]);

    filter.disabled_on = filter.enabled_on.take();
    assert!(filter.select(&catalog).is_empty());
}

#[test]
fn a_regex_that_ctest_cannot_compile_is_refused() {
    let entries: String =
        (0..1200).map(|number| format!("  Unit_{number:045}: *level_1\n")).collect();
    let catalog = catalog(&files("", &entries));
    let tests: Vec<_> = catalog.tests().collect();
    assert_eq!(generate::ctest_regex(&tests).unwrap_err().parts, 2);
    assert!(generate::ctest_regex(&tests[..600]).is_ok());
}

#[test]
fn a_byte_order_mark_before_the_key_makes_upstream_skip_the_file() {
    let mut tree = files("", "");
    let path = tree.sources().last().unwrap().path().to_owned();
    tree.replace(&Source::new(&path, "\u{feff}memory:\n  A: *level_1\n"));
    assert_eq!(rules(&tree), ["unread-file"]);
    assert_eq!(catalog(&tree).tests().count(), 0);

    tree.replace(&Source::new(&path, "\u{feff}# Licence\nmemory:\n  A: *level_1\n"));
    assert_eq!(rules(&tree)[0], "syntax-error");
}
