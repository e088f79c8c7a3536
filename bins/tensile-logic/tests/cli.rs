//! What users of `tensile-logic` see.

use insta::assert_snapshot;
use test_support::Folder;

const TENSILE_LOGIC: &str = env!("CARGO_BIN_EXE_tensile-logic");
const NAME: &str = "aquavanjaram_Cijk_Alik_Bljk_HHS_BH_Bias_HAS_UserArgs.yaml";
const EQUALITY: &str = "fixtures/logic/shipped/gfx942/Equality";
const TUNED: &str = "fixtures/logic/run/3_LibraryLogic";

/// With `base.yaml` and `new.yaml`, which are the shipped file and the run's.
fn folder() -> Folder {
    let folder = Folder::with_fixtures();
    folder.write("base.yaml", folder.read(&format!("{EQUALITY}/{NAME}")));
    folder.write("new.yaml", folder.read(&format!("{TUNED}/{NAME}")));
    folder
}

#[test]
fn listings() {
    let commands = [
        "base.yaml",
        "fixtures/logic/shipped",
        "fixtures/logic/shipped --arch mi250 --format jsonl",
        "fixtures/logic/shipped --arch gfx1100",
        "sizes base.yaml fixtures/logic/shipped/gfx950",
        "sizes fixtures/logic/shipped/gfx90a --format csv",
        "solutions base.yaml --parameters",
        "solutions fixtures/logic/shipped/gfx950 --parameters --format jsonl",
    ];
    assert_snapshot!(folder().transcript(TENSILE_LOGIC, &commands));
}

#[test]
fn a_bad_file_names_its_cause_and_hides_no_other() {
    let folder = folder();
    let base = folder.read("base.yaml");
    folder.write("tree/a.yaml", base.split("- [2, 3, 0, 1]").next().unwrap());
    folder.write("tree/b.yaml", &base);
    let mut bomb = base.replace("- [Device 74a1]", "- &a0 [x, x, x, x, x, x, x, x, x]");
    for level in 1..10 {
        bomb += &format!("- &a{level} [{}]\n", vec![format!("*a{}", level - 1); 9].join(", "));
    }
    folder.write("tree/c.yaml", bomb);
    folder.write("tree/d.yaml", base.replace("[1, 2210.5]", "[2, 2210.5]"));
    let commands = ["tree", "fixtures/tensile/sgemm.yaml base.yaml --format csv", "lost.yaml"];
    assert_snapshot!(folder.transcript(TENSILE_LOGIC, &commands));
}

#[test]
fn merging_and_its_diff() {
    let commands = [
        "merge base.yaml new.yaml",
        "merge base.yaml new.yaml --diff",
        "merge base.yaml new.yaml --out merged.yaml --format csv",
        "diff base.yaml merged.yaml",
        "diff merged.yaml base.yaml --format markdown",
        "diff base.yaml base.yaml",
        "merge merged.yaml base.yaml --in-place",
    ];
    assert_snapshot!(folder().transcript(TENSILE_LOGIC, &commands));
}

#[test]
fn a_merge_replaces_no_input_and_no_other_kind_of_file() {
    let grid = format!("merge base.yaml fixtures/logic/shipped/gfx942/GridBased/{NAME} --in-place");
    let commands = [
        "merge base.yaml new.yaml --out new.yaml",
        "merge base.yaml new.yaml --out fixtures/tensile/sgemm.yaml",
        &format!("merge base.yaml {TUNED}"),
        &grid,
    ];
    assert_snapshot!(folder().transcript(TENSILE_LOGIC, &commands));
}

#[test]
fn shards_are_merged_only_if_each_has_its_logic() {
    let folder = folder();
    folder.write("s0/a.yaml", folder.read("base.yaml"));
    folder.write("s1/a.yaml", folder.read("new.yaml"));
    folder.write("s1/more/b.yaml", folder.read("new.yaml"));
    folder.write("stopped/notes.txt", "");
    folder.write("cut/a.yaml", "");
    let refusals = [
        "merge s0 s1 lost --out all",
        "merge s0 s1 stopped --out all",
        "merge s0 s1 cut --out all",
    ];
    let refused = folder.transcript(TENSILE_LOGIC, &refusals);
    assert!(!folder.path().join("all").exists());

    let merged = folder.transcript(TENSILE_LOGIC, &["merge s0 s1 --keep-faster --out all"]);
    assert_eq!(folder.run(TENSILE_LOGIC, "merge s0 s1 --in-place").status, 0);
    let compared = folder.transcript(TENSILE_LOGIC, &["diff s0 all"]);
    assert_snapshot!(refused + &merged + &compared);
}

#[cfg(unix)]
#[test]
fn a_tree_is_compared_with_a_commit() {
    let folder = folder();
    let script = "git init -q . && git add . && git -c user.name=a -c user.email=a@example.com commit -qm a\n\
        mv fixtures/logic/shipped/gfx90a fixtures/logic/shipped/mi200";
    folder.write("commit.sh", script);
    assert_eq!(folder.run("sh", "commit.sh").status, 0);
    folder.run(TENSILE_LOGIC, &format!("merge {EQUALITY} {TUNED} --in-place"));
    let commands = [
        "diff fixtures/logic/shipped --base HEAD --format markdown",
        &format!("diff {EQUALITY}/{NAME} --base HEAD --format csv"),
        "diff base.yaml --base HEAD",
    ];
    assert_snapshot!(folder.transcript(TENSILE_LOGIC, &commands));
}

#[test]
fn from_a_log_to_what_is_untuned() {
    let cover = "cover fixtures/tensile/gemms.log fixtures/logic/shipped --arch mi300x";
    let commands = [cover, &format!("{cover} -q --missing"), &format!("{cover} -q --format jsonl")];
    assert_snapshot!(folder().transcript(TENSILE_LOGIC, &commands));
}

#[test]
fn results_and_a_config() {
    let commands = [
        "results fixtures/logic/run",
        "results fixtures/logic/run --parameters",
        "results fixtures/logic/shipped",
        "to-config base.yaml --solution 1",
        "to-config base.yaml --solution 2",
    ];
    assert_snapshot!(folder().transcript(TENSILE_LOGIC, &commands));
}

#[cfg(unix)]
#[test]
fn documented_commands_run() {
    test_support::assert_documented_commands(TENSILE_LOGIC);
}

#[test]
fn files_as_people_save_them() {
    test_support::assert_saved_forms(
        TENSILE_LOGIC,
        &format!("{EQUALITY}/{NAME}"),
        "solutions {} --parameters --format jsonl",
    );
}

#[test]
fn a_file_that_would_be_copied_keeps_only_its_gains() {
    let folder = folder();
    let listed = folder.run(TENSILE_LOGIC, "sizes new.yaml --format csv").stdout;
    let mut bench =
        "transA,transB,m,n,batch_count,k,a_type,b_type,c_type,compute_type,hipblaslt-Gflops"
            .to_owned();
    for (row, size) in listed.split("\"[").skip(1).enumerate() {
        let size = size.split(']').next().unwrap();
        let figure = if row == 0 { 1 } else { 9_000_000 };
        bench += &format!("\nT,N,{size},f16_r,f16_r,f16_r,f32_r,{figure}");
    }
    folder.write("stock.txt", &bench);
    folder.write("library/notes.txt", "");
    let merge = format!(
        "merge library {TUNED} --results fixtures/logic/run --baseline stock.txt --in-place"
    );
    let commands = [
        "results fixtures/logic/run --baseline stock.txt",
        "results fixtures/logic/run --baseline fixtures/tensile/gemms.log",
        "results fixtures/logic/run --baseline fixtures/loop/stock.txt --format csv",
        &format!("{merge} --min-gain 1e12%"),
        &merge,
        "sizes library",
    ];
    assert_snapshot!(folder.transcript(TENSILE_LOGIC, &commands));
}

#[test]
fn slips_with_folders_and_rounds_are_told() {
    let folder = folder();
    folder.write("old/left.yaml", folder.read("base.yaml"));
    folder.write("slow.yaml", folder.read("new.yaml").replace("488020", "450000"));
    let commands = [
        &*format!("merge fixtures/logic/shipped {TUNED} --in-place"),
        &format!("merge {EQUALITY} fixtures/logic/run --in-place"),
        &format!("merge {EQUALITY} {TUNED} --out old --format csv"),
        "merge base.yaml slow.yaml --results fixtures/logic/run --baseline fixtures/logic/stock.txt --format csv",
    ];
    assert_snapshot!(folder.transcript(TENSILE_LOGIC, &commands));
}

#[test]
fn out_loses_no_tuned_size_unless_forced() {
    let folder = folder();
    let shipped = format!("{EQUALITY}/{NAME}");
    for merge in [
        format!("merge {TUNED} {TUNED} --out {EQUALITY}"),
        format!("merge new.yaml new.yaml --out {shipped}"),
    ] {
        let refused = folder.run(TENSILE_LOGIC, &merge);
        assert!(refused.status == 2 && refused.stderr.contains("lose 2 tuned sizes"), "{refused}");
        assert_eq!(folder.read(&shipped), folder.read("base.yaml"));
    }
    folder.run(TENSILE_LOGIC, &format!("merge new.yaml new.yaml --out {shipped} --force"));
    assert_eq!(folder.read(&shipped), folder.read("new.yaml"));
}
