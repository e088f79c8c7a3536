//! What `perfcat` may replace, and edits that meet.

use test_support::Folder;

use crate::PERFCAT;

const HEADER: &str = "header --platform amd --os windows --output";

#[test]
fn a_header_replaces_only_a_header() {
    let folder = Folder::with_fixtures();
    folder.write("helper.hh", "int helper();\n");
    folder.write("theirs.hh", "// Auto-generated\n#define A \"A\", \"[.]\"\n");
    let group = folder.read("fixtures/catalog/unit/memory.yaml");
    let commands = [
        &format!("{HEADER} fixtures/catalog/unit/memory.yaml"),
        &format!("{HEADER} helper.hh"),
        &format!("{HEADER} theirs.hh"),
        "params --output theirs.hh",
    ];
    insta::assert_snapshot!(folder.transcript(PERFCAT, &commands));
    assert_eq!(folder.read("fixtures/catalog/unit/memory.yaml"), group);
    assert_eq!(folder.read("helper.hh"), "int helper();\n");
    assert!(folder.read("theirs.hh").contains("#define Unit_hipMalloc_Basic"));
}

#[cfg(unix)]
#[test]
fn writing_to_standard_output_adds_to_a_log() {
    let folder = Folder::with_fixtures();
    folder.write("log", "earlier\n");
    let script = format!("{{ \"$0\" {HEADER} /dev/stdout; echo later; }} >> log");
    assert!(folder.command("sh", "-c").args([&script, PERFCAT]).status().unwrap().success());
    let log = folder.read("log");
    assert!(log.starts_with("earlier\n// Generated") && log.ends_with("\"\nlater\n"), "{log}");
}

#[cfg(unix)]
#[test]
fn edits_at_the_same_time_all_land() {
    let entries: String = (0..200).map(|number| format!("  Unit_{number}: *level_2\n")).collect();
    let folder = Folder::with_files(&format!("input:\n{entries}"));
    let disable = |number: usize| {
        let arguments =
            format!("disable input.yaml --test Unit_{number} --on asan --reason ROCM-1");
        folder.command(PERFCAT, &arguments).spawn().unwrap()
    };
    let children: Vec<_> = (0..8).map(disable).collect();
    for child in children {
        assert!(child.wait_with_output().unwrap().status.success());
    }
    let skipped = folder.run(PERFCAT, "input.yaml --disabled-on asan --format names");
    assert_eq!(skipped.stdout.lines().count(), 8, "{skipped}");
}

#[cfg(unix)]
#[test]
fn an_edit_of_two_files_that_fails_at_the_second_changes_neither() {
    let folder = Folder::with_files("# file: unit/a.yaml\na:\n  Unit_a: *level_2\n");
    folder.write("unit/b.yaml", format!("b:\n  Unit_b: *level_2\n{}", "# filler\n".repeat(999)));
    // The limit on a file's size lets the first through. Its signal ends the process, as Ctrl-C would.
    let script =
        "ulimit -f 2; exec \"$0\" disable --test Unit_a --test Unit_b --on asan --reason x";
    let output = folder.command("sh", "-c").args([script, PERFCAT]).output().unwrap();
    assert!(!output.status.success());
    assert_eq!(folder.read("unit/a.yaml"), "a:\n  Unit_a: *level_2\n");
    assert_eq!(std::fs::read_dir(folder.path().join("unit")).unwrap().count(), 2);
}
