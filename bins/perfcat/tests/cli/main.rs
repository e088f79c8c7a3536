//! What users of `perfcat` see.

mod runners;
mod writing;

use insta::assert_snapshot;
use test_support::Folder;

const PERFCAT: &str = env!("CARGO_BIN_EXE_perfcat");

#[test]
fn its_own_rules_have_examples_that_hold() {
    test_support::assert_rule_examples(hip_catalog::rules::ALL, "perfcat", PERFCAT);
}

#[test]
fn listing() {
    let commands = [
        "--disabled-on amd_windows",
        "--disabled-on amd_windwos",
        "--enabled-on amd_linux --arch mi300x --tag quick --format catch2",
        "--group stream --shard 1/2 --format ctest",
    ];
    assert_snapshot!(Folder::with_fixtures().transcript(PERFCAT, &commands));
}

#[test]
fn reports() {
    let commands = [
        "show --test Unit_hipMemcpyPeer_Async",
        "summary",
        "coverage --ci-matrix fixtures/ci/matrix.yml",
    ];
    assert_snapshot!(Folder::with_fixtures().transcript(PERFCAT, &commands));
}

#[test]
fn edits() {
    let commands = [
        "disable --test Unit_hipStreamQuery_Busy --test Unit_hipStreamAddCallback_Order --on amd_wsl --reason 'ROCM-7 hangs' --diff",
        "enable --test Performance_hipLaunchKernel_Latency --on amd_wsl",
        "--disabled-on amd_wsl",
        "enable --test Unit_hipMaloc_Basic --on amd_wsl",
    ];
    assert_snapshot!(Folder::with_fixtures().transcript(PERFCAT, &commands));
}

#[test]
fn edits_take_the_names_of_a_failed_run_and_have_the_effect_that_they_say() {
    let folder = Folder::with_files(
        "# file: definitions.yaml\nlevel_1: &level_1 {level: 1}\n# file: stress.yaml\nstress:\n  Fill: *level_1\n  Copy: {level: 1, disabled: [amd_linux]}\n",
    );
    let commands = [
        "disable --test 'Fill - int' --on gfx950-dcgpu --reason ROCM-7 --diff",
        "disable --test Fill --on gfx924 --reason ROCM-7 --diff",
        "disable --test Fill --on gfx120X-all --reason ROCM-7",
        "disable --test Fill --on linux --reason ROCM-7",
        "disable --test Fill --on windows_gfx1100 --reason ROCM-7",
        "disable --test Fill --on asan --unsupported --reason ROCM-7",
        "enable --test 'Copy - int' --on mi300x",
        "enable --test Copy --on linux",
        "--enabled-on amd_linux --arch gfx924 --format names",
    ];
    assert_snapshot!(folder.transcript(PERFCAT, &commands));
}

#[test]
fn a_skip_on_a_quoted_name_is_shown_and_may_be_ignored() {
    let folder = Folder::with_fixtures();
    let entry = "A: {level: [1], disabled: [asan]}";
    folder.write("fixtures/catalog/unit/new.yaml", format!("new:\n  {entry}\n"));
    folder.write("catch/unit/new/a.cc", "TEST_CASE(\"A\") {}\n");
    assert_snapshot!(folder.run(PERFCAT, "check --sources catch"));

    let ignored = format!("{entry}  # gfxspec: ignore[skip-on-quoted-name]");
    folder.change("fixtures/catalog/unit/new.yaml", entry, &ignored);
    for arguments in ["check", "check --sources catch"] {
        assert!(folder.run(PERFCAT, arguments).stdout.ends_with("no problems\n"), "{arguments}");
    }
}

#[test]
fn the_working_tree_is_compared_with_a_commit() {
    let folder = Folder::with_fixtures();
    let commit = "-c user.name=test -c user.email=test@example.invalid -c commit.gpgsign=false commit -qm base";
    for arguments in ["init -q", "add .", commit] {
        assert_eq!(folder.run("git", arguments).status, 0);
    }
    folder.run(PERFCAT, "disable --test Unit_hipMalloc_Basic --on gfx942 --reason 'ROCM-7 a|b'");
    folder.run(PERFCAT, "enable --test Unit_hipStreamAddCallback_Order --on asan");
    folder.change("fixtures/catalog/unit/stream.yaml", "Busy: *level_1", "Busy: *level_2");
    folder.change("fixtures/catalog/performance.yaml", "hipMemcpy_Band", "hipMemset_Band");
    assert_snapshot!(folder.run(PERFCAT, "diff --base HEAD --format markdown"));
}

#[test]
fn an_unchanged_header_is_not_rewritten() {
    let folder = Folder::with_fixtures();
    let generate = || {
        assert_eq!(folder.run(PERFCAT, "params --output params.hh").status, 0);
        std::fs::metadata(folder.path().join("params.hh")).unwrap().modified().unwrap()
    };
    generate();
    let file = std::fs::File::options().write(true).open(folder.path().join("params.hh")).unwrap();
    file.set_modified(std::time::UNIX_EPOCH).unwrap();
    drop(file);
    assert_eq!(generate(), std::time::UNIX_EPOCH);
}

#[cfg(unix)]
#[test]
fn both_headers_compile_and_keep_a_tags_text() {
    let folder = Folder::with_fixtures();
    folder.change("fixtures/catalog/definitions.yaml", "[multigpu]", r#"['say "hi"', 'C:\new\']"#);
    folder.run(PERFCAT, "header --platform amd --os linux --arch gfx942 --output tags.hh");
    folder.run(PERFCAT, "params --output params.hh");
    folder.write(
        "main.cc",
        r#"#include "params.hh"
#include "tags.hh"
#include <cstdio>
void print(const char* name, const char* tags) { std::printf("%s %s\n", name, tags); }
int main() { print(Unit_hipMemcpyPeer_Async); }
"#,
    );
    let compiled = folder.run("c++", "-std=c++17 -Wall -Werror main.cc -o main");
    assert_eq!(compiled.status, 0, "{compiled}");
    let printed = folder.run(folder.path().join("main").to_str().unwrap(), "").stdout;
    assert!(printed.contains(r#"[say "hi"][C:\new\]"#), "{printed}");
}

#[cfg(unix)]
#[test]
fn the_commands_in_the_docs_work() {
    test_support::assert_documented_commands(PERFCAT);
}

#[test]
fn files_as_people_save_them_give_the_same_or_say_why_not() {
    test_support::assert_saved_forms(
        PERFCAT,
        "fixtures/catalog/unit/memory.yaml",
        "{} --format json",
    );
}

#[test]
fn a_name_stays_text_in_selectors_and_headers() {
    let folder =
        Folder::with_files("input:\n  \"A.*|(b)[c],\\\"d\\\\\\n#include <x>\": *level_2\n");
    let commands = [
        "input.yaml --format ctest",
        "input.yaml --format catch2",
        "header input.yaml --platform amd --os windows --no-banner",
    ];
    insta::assert_snapshot!(
        commands.map(|arguments| folder.run(PERFCAT, arguments).stdout).concat()
    );
}

#[test]
fn check_honours_ignores() {
    let folder = Folder::with_fixtures();
    folder.write(
        "fixtures/catalog/unit/new.yaml",
        "new:\n  A: {level: [1], colour: red}  # gfxspec: ignore[unknown-key]\n",
    );
    assert!(folder.run(PERFCAT, "check").stdout.ends_with("no problems\n"));
}

#[test]
fn what_would_lose_skips_or_run_nothing_is_refused() {
    let folder = Folder::with_fixtures();
    let entries: String =
        (0..2000).map(|n| format!("  Unit_with_a_name_that_is_long_{n}: *level_2\n")).collect();
    folder.write("fixtures/catalog/unit/many.yaml", format!("many:\n{entries}"));
    let commands = [
        "header --platform amd --os Linux --arch gfx942",
        "header --platform amd --os linux --arch gfx110X",
        "header --platform amd --os linux --arch gfx942 --lacks managed_memroy",
        "--format ctest",
    ];
    assert_snapshot!(folder.transcript(PERFCAT, &commands));
}

#[test]
fn a_list_of_gpus_is_not_taken_for_its_first() {
    let command = "fixtures/catalog --enabled-on amd_linux --arch gfx90a:xnack-,gfx942";
    let outcome = Folder::with_fixtures().run(PERFCAT, command);
    assert!(outcome.status == 2 && outcome.stderr.contains("several processors"), "{outcome}");
}

#[test]
fn from_a_nightly_to_an_edit() {
    let triage = "triage fixtures/nightly/monday.log fixtures/nightly/tuesday.xml --on mi300x";
    let commands = [
        triage,
        &format!("{triage} --lift --diff"),
        &format!("{triage} --disable --reason 'ROCM-7 fails' --lift --format markdown"),
        &format!("{triage} --disable --reason 'ROCM-7 fails' --format jsonl"),
        "--ticket ROCM-7",
        "triage fixtures/catalog/definitions.yaml --on asan",
    ];
    assert_snapshot!(Folder::with_fixtures().transcript(PERFCAT, &commands));
}

#[test]
fn adding_tagging_and_enabling_everywhere() {
    let folder = Folder::with_fixtures();
    folder.write(
        "catch/unit/stream/a.cc",
        "HIP_TEST_CASE(Unit_hipStreamQuery_Busy)\nHIP_TEST_CASE(Unit_New)",
    );
    let commands = [
        "check --sources catch --diff",
        "check --sources catch --fix",
        "tag --add slow",
        "tag --group performance --tag multigpu --add peer --remove multigpu --diff",
        "disable --test Unit_New --on gfx950 --reason hangs",
        "--without-ticket --format names",
        "enable --test Unit_New --everywhere --diff",
    ];
    assert_snapshot!(folder.transcript(PERFCAT, &commands));
}

#[test]
fn three_dots_compare_a_branch_with_where_it_began() {
    let folder = Folder::with_fixtures();
    let git = |words: &str| {
        let outcome =
            folder.run("git", &format!("-c user.name=a -c user.email=a@example.com {words}"));
        assert_eq!(outcome.status, 0, "{outcome}");
    };
    for words in ["init -q -b main", "add .", "commit -qm first", "branch topic"] {
        git(words);
    }
    folder.change("fixtures/catalog/unit/stream.yaml", "Busy: *level_1", "Busy: *level_2");
    git("commit -qam later");
    git("checkout -q topic");
    folder.change("fixtures/catalog/unit/memory.yaml", "Malloc_Basic", "Malloc_Positive");
    git("commit -qam rename");
    let commands = ["diff --base main...HEAD", "diff --base main..HEAD"];
    assert_snapshot!(folder.transcript(PERFCAT, &commands));
}
