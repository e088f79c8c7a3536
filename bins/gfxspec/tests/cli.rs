//! What users of `gfxspec` see.

use insta::assert_snapshot;
use test_support::{Folder, Outcome};

const GFXSPEC: &str = env!("CARGO_BIN_EXE_gfxspec");

fn on_fixtures(arguments: &str) -> Outcome {
    Folder::with_fixtures().run(GFXSPEC, arguments)
}

#[test]
fn every_rule_has_examples_that_hold() {
    for (_, rules) in repo_check::rule_sections() {
        test_support::assert_rule_examples(&rules, "gfxspec", GFXSPEC);
    }
}

#[test]
fn the_readme_shows_real_output() {
    let readme = std::fs::read_to_string(test_support::workspace_root().join("README.md")).unwrap();
    let folder = Folder::with_files(
        "# file: sgemm.yaml
BenchmarkProblems:
  - - {OperationType: GEMM, DataType: s}
    - ForkParameters:
        - ThreadTile: [4, 4]
      BenchmarkFinalParameters:
        - ProblemSizes: [Exact: [512, 512, 512]]
",
    );
    let (_, rest) = readme.split_once("```console\n$ gfxspec check sgemm.yaml\n").unwrap();
    let (shown, _) = rest.split_once("```").unwrap();
    assert_eq!(folder.run(GFXSPEC, "check sgemm.yaml").stdout, shown);
}

#[test]
fn the_help_leads_to_every_other_command() {
    let help = Folder::with_files("").run(GFXSPEC, "--help").stdout;
    for entry in std::fs::read_dir(test_support::workspace_root().join("bins")).unwrap() {
        let name = entry.unwrap().file_name().into_string().unwrap();
        let is_command = name != "all" && !name.starts_with('.');
        assert!(!is_command || help.contains(&format!("\n  {name} ")), "{name}");
    }
}

#[test]
fn the_input_for_any_topic_is_clean_on_its_gpu() {
    let mut checked = 0;
    for table in rocprofv3_schema::Definitions::built_in().tables() {
        let gpu = table.processor();
        let mut options = rocprofv3_schema::Options::default();
        options.architectures.push(gpu.to_string().parse().unwrap());
        let folder = Folder::with_files("");
        for &topic in rocprofv3_schema::Topic::ALL {
            // Some GPUs have no counter for a topic.
            let Ok(input) = rocprofv3_schema::input_for(&[topic], None, &options) else { continue };
            folder.write(format!("{topic}.yaml"), input);
            checked += 1;
        }
        let outcome = folder.run(GFXSPEC, &format!("check --arch {gpu} --deny warnings"));
        assert!(outcome.status == 0 && !outcome.stdout.contains("skipped"), "{gpu}: {outcome}");
    }
    assert!(checked > 50, "only {checked} inputs were made");
}

#[test]
fn the_families_answer_together() {
    assert_snapshot!(on_fixtures(
        "check fixtures --ci-matrix fixtures/ci/matrix.yml --known-runners fixtures/ci/runners.txt --format concise"
    ));
}

#[test]
fn a_job_spec_is_checked_against_the_matrix_only_where_it_fails() {
    let folder = Folder::with_fixtures();
    let check = || folder.run(GFXSPEC, "check fixtures/profjob --ci-matrix fixtures/ci/matrix.yml");
    assert!(!check().stdout.contains("warning"), "{}", check());
    folder.change("fixtures/profjob/overhead.yaml", "SQ_WAVES", "FETCH_SIZE, WRITE_SIZE");
    assert_snapshot!(check());
}

#[test]
fn a_test_that_is_disabled_for_the_platform_is_no_surprise() {
    let folder = Folder::with_fixtures();
    folder.change("fixtures/catalog/unit/memory.yaml", "[gfx90a,", "[amd_linux, gfx90a,");
    let outcome = folder.run(GFXSPEC, "check fixtures/catalog --ci-matrix fixtures/ci/matrix.yml");
    assert!(outcome.status == 0 && !outcome.stdout.contains("test-never-runs"), "{outcome}");
}

#[test]
fn runners_are_read_from_githubs_answer() {
    let folder = Folder::with_fixtures();
    let runner = |label| serde_json::json!({"name": "host", "labels": [{"name": label}]});
    let runners = ["linux-gfx942-1gpu", "linux-gfx1100-1gpu", "linux-gfx90a-gpu"].map(runner);
    folder.write("runners.json", serde_json::json!({"runners": runners}).to_string());
    assert_snapshot!(
        folder.run(GFXSPEC, "check fixtures/ci --known-runners runners.json --format concise")
    );
}

#[test]
fn findings_as_json() {
    let input = "jobs:\n  - {hip_trace: true, kernel_trac: true}\n";
    assert_snapshot!(Folder::with_files("").run_with_input(
        GFXSPEC,
        "check - --format json",
        input
    ));
}

#[test]
fn one_unreadable_file_hides_no_other() {
    let outcome = Folder::with_files("name: x\n").run(GFXSPEC, "check absent.yaml input.yaml");
    assert_eq!(outcome.status, 2);
    assert!(outcome.stderr.contains("absent.yaml") && outcome.stdout.contains("[unknown-kind]"));
}

#[test]
fn resolve_sees_the_preludes_anchors() {
    assert_snapshot!(on_fixtures(
        "resolve fixtures/catalog/performance.yaml --prelude fixtures/catalog/definitions.yaml"
    ));
}

#[test]
fn targets_and_rules_are_looked_up() {
    let commands = [
        "target mi325",
        "target gfx94X-dcgpu",
        "target gfx9-4-generic --runs-on gfx942:xnack-",
        "target gfx9422",
        "explain dropped-job",
        "explain droped-job",
        "explain vw-tile",
    ];
    assert_snapshot!(Folder::with_files("").transcript(GFXSPEC, &commands));
}

#[cfg(unix)]
#[test]
fn the_commands_in_the_docs_work() {
    test_support::assert_documented_commands(GFXSPEC);
}

#[test]
fn man_pages_and_completions_cover_the_subcommands() {
    let folder = Folder::with_files("");
    folder.run(GFXSPEC, "--man-pages man");
    assert!(folder.read("man/gfxspec-check.1").contains(r"unsafe\-fixes"));
    assert!(folder.run(GFXSPEC, "--completions bash").stdout.contains("--unsafe-fixes"));
}

#[test]
fn a_users_table_overrides_the_settings_but_must_agree_with_the_flags() {
    let folder =
        Folder::with_files("BenchmarkProblems: [[{DataType: s}, {ForkParameters: [Turbo: [2]]}]]");
    folder.write("gfxspec.yaml", "tensilelite-edition: 2026\n");
    let table = r#"{"format": 1, "like": "classic", "version": [4, 50, 0],
        "parameters": [{"name": "Turbo", "default": 0, "valid": [0, 1]}]}"#;
    folder.write("mine.json", table);
    let commands = [
        "check input.yaml --table mine.json",
        "check input.yaml --table mine.json --dialect lite",
        "check input.yaml --table input.yaml",
    ];
    assert_snapshot!(folder.transcript(GFXSPEC, &commands));
}

#[test]
fn a_workflows_labels_and_gpus_are_checked() {
    let folder = Folder::with_fixtures();
    let sound = folder.read("fixtures/ci/test.yml");
    folder.write("moved.yml", sound.replace("default: linux-gfx942", "default: linux-mi355"));
    folder.write("slips.yml", sound.replace("linux-${{ matrix.arch }}-1gpu", "${{ matrix.arhc }}"));
    let commands = ["check moved.yml --known-runners fixtures/ci/runners.txt", "check slips.yml"];
    assert_snapshot!(folder.transcript(GFXSPEC, &commands));
}

#[test]
fn a_folder_of_workflows_is_a_ci_matrix_if_one_has_a_job_on_a_gpu() {
    let folder = Folder::with_fixtures();
    let check = "check fixtures/tensile/sgemm.yaml --ci-matrix flows";
    folder.write("flows/build.yml", folder.read("fixtures/ci/build.yml"));
    folder.write("flows/labeler.yml", "docs: ['*.md']\n");
    let outcome = folder.run(GFXSPEC, check);
    assert!(outcome.status == 2 && outcome.stderr.contains("no job of flows"), "{outcome}");

    folder.write("flows/old.yaml", "jobs:\n  test:\n    runs-on: rack-mi50\n");
    let outcome = folder.run(GFXSPEC, check);
    assert!(outcome.stdout.contains("the rows have gfx906"), "{outcome}");
}

#[test]
fn a_list_a_product_and_its_own_form_are_looked_up() {
    let commands =
        ["target mi300a", "target gfx1103,mi210", "target gfx908,gfx90a --runs-on mi210"];
    assert_snapshot!(Folder::with_fixtures().transcript(GFXSPEC, &commands));
}
