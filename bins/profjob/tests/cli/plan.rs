//! What `profjob plan` shows.

use test_support::Folder;

use crate::PROFJOB;

#[test]
fn a_plan_for_people() {
    let plan = "plan fixtures/profjob/overhead.yaml --data-dir data --filter-name copy --filter-rocprofv3 kernel";
    insta::assert_snapshot!(Folder::with_fixtures().run(PROFJOB, plan));
}

#[test]
fn a_sets_flags_are_checked() {
    let folder = Folder::with_fixtures();
    folder.change("fixtures/profjob/overhead.yaml", "--hip-trace", "--hip-trac");
    folder.change("fixtures/profjob/overhead.yaml", "SQ_WAVES", "SQ_WAVE");
    insta::assert_snapshot!(
        folder.run(PROFJOB, "plan fixtures/profjob/overhead.yaml --arch mi300x").stderr
    );
}

#[cfg(unix)]
#[test]
fn the_commands_in_the_docs_work() {
    test_support::assert_documented_commands(PROFJOB);
}

#[test]
fn files_as_people_save_them_give_the_same_or_say_why_not() {
    test_support::assert_saved_forms(
        PROFJOB,
        "fixtures/profjob/overhead.yaml",
        "plan {} --timem timem --format jsonl",
    );
}

#[cfg(unix)]
#[test]
fn a_line_holds_no_secret_and_does_the_same_when_pasted() {
    let folder = Folder::with_files(
        r#"defaults: {}
jobs:
  - command: [sh, -c, "printf %s \"$TOKEN|$0\" > seen", "two\n\tlines"]
    benchmark: [baseline]
    environment: {TOKEN: "it's $TOKEN"}
"#,
    );
    let plan = "plan input.yaml --data-dir data -w 0 --timem ./meter";
    let printed = folder.command(PROFJOB, plan).env("TOKEN", "s3cr3t").output().unwrap().stdout;
    let printed = String::from_utf8(printed).unwrap();
    assert!(!printed.contains("s3cr3t"), "{printed}");

    folder.write("meter", "#!/bin/sh\nshift 3; exec \"$@\"\n");
    let measured = &printed[printed.rfind("env ").unwrap()..printed.rfind("Total").unwrap()];
    let script = format!("chmod +x meter; {measured}");
    folder.command("sh", "-c").arg(script).env("TOKEN", "s3cr3t").status().unwrap();
    assert_eq!(folder.read("seen"), "it's s3cr3t|two\n\tlines");
}
