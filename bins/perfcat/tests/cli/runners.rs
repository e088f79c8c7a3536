//! What `perfcat` hands to CTest and Catch2.

use insta::assert_snapshot;
use test_support::Folder;

use crate::PERFCAT;

const LIST: &str = r#"{"kind": "ctestInfo", "tests": [
  {"name": "Unit_hipStreamQuery_Busy - char"},
  {"name": "Unit_hipMalloc_Basic"},
  {"name": "Sample_vectorAdd"},
  {"name": "Unit_hipStreamQuery_Busy - long long"}
]}"#;

#[test]
fn ctests_own_tests_are_chosen() {
    let folder = Folder::with_fixtures();
    folder.write("tests.json", LIST);
    folder.write("plain.txt", "Test project /build\n  Test #1: Unit_hipMalloc_Basic\n");
    let commands = [
        "--group stream --ctest-list tests.json --format ctest-numbers",
        "--group stream --ctest-list tests.json --format ctest-names",
        "--name Nothing --ctest-list tests.json --format ctest-numbers",
        "--name Nothing --format ctest",
        "--name Nothing --format catch2",
        "--format ctest-numbers",
        "--ctest-list tests.json",
        "--ctest-list plain.txt --format ctest-names",
        "- --ctest-list - --format ctest-names",
    ];
    assert_snapshot!(folder.transcript(PERFCAT, &commands));
}

#[test]
fn ctests_list_may_be_piped() {
    let arguments = "--group stream --ctest-list - --format ctest-numbers";
    let outcome = Folder::with_fixtures().run_with_input(PERFCAT, arguments, LIST);
    assert_eq!(outcome.stdout, "0,0,0,1,4\n");
}

#[test]
fn a_spec_that_is_too_long_for_an_argument_is_printed_with_a_warning() {
    let folder = Folder::with_fixtures();
    let entries: String = (0..2000).map(|n| format!("  Unit_{n:030}: *level_2\n")).collect();
    folder.write("fixtures/catalog/unit/many.yaml", format!("many:\n{entries}"));
    let outcome = folder.run(PERFCAT, "--group many --format catch2");
    assert_eq!((outcome.status, outcome.stdout.matches(" - *").count()), (0, 2000));
    assert!(outcome.stderr.contains("`-f FILE`"), "{}", outcome.stderr);
    assert_eq!(folder.run(PERFCAT, "--group stream --format catch2").stderr, "");
}
