//! What users of `rocprof-input` see.

use insta::assert_snapshot;
use test_support::Folder;

const ROCPROF_INPUT: &str = env!("CARGO_BIN_EXE_rocprof-input");

#[test]
fn reading() {
    let commands = [
        "show fixtures/rocprof/trace.yaml",
        "show fixtures/rocprof/traffic.txt --arch mi200",
        "env fixtures/rocprof/cache.json",
        "command fixtures/rocprof/cache.json -- ./app 'two words'",
        "convert fixtures/rocprof/traffic.txt --to yaml",
    ];
    assert_snapshot!(Folder::with_fixtures().transcript(ROCPROF_INPUT, &commands));
}

#[test]
fn counters_are_listed_and_split() {
    let commands = [
        "counters --arch mi300x _SIZE$",
        "passes --arch gfx90a --arch mi300x FETCH_SIZE WRITE_SIZE SQ_WAVES",
        "passes --arch gfx942 SQ_WAVE",
    ];
    assert_snapshot!(Folder::with_files("").transcript(ROCPROF_INPUT, &commands));
}

#[test]
fn the_version_picks_the_counters() {
    let folder = Folder::with_files("# file: gfxspec.yaml\nrocprofv3-version: 7.10\n");
    let commands = [
        "counters --arch gfx1201 ^FETCH_SIZE",
        "counters --arch gfx1201 ^FETCH_SIZE --rocprofv3-version newest",
        "counters --arch gfx1152",
        "counters --arch gfx942 --rocprofv3-version 7.2",
        "passes --arch gfx1151 GL1C_BUSY SQ_WAVES TCC_HIT SQ_WAVS",
    ];
    assert_snapshot!(folder.transcript(ROCPROF_INPUT, &commands));
}

#[test]
fn a_file_of_the_first_rocprof_is_converted() {
    let text =
        "# file: old.txt\npmc : SQ_WAVES\npmc: GRBM_COUNT\nrange: 0:4\nkernel: fft copy.kd\n";
    let commands = ["convert old.txt --to yaml", "env old.txt"];
    assert_snapshot!(Folder::with_files(text).transcript(ROCPROF_INPUT, &commands));
}

#[test]
fn extra_counters_are_divided_for_a_gpu_without_a_table() {
    let mut text = "jobs: [{pmc: [T1, T2, T3], extra_counters: e.yaml}]\n".to_owned();
    text += "# file: e.yaml\nrocprofiler-sdk:\n  counters:\n";
    for event in 1..=3 {
        let definition = format!("{{architectures: [gfx1103], block: TA, event: {event}}}");
        text += &format!("    - {{name: T{event}, description: t, definitions: [{definition}]}}\n");
    }
    let commands =
        ["passes --input input.yaml --arch gfx1103", "passes --input input.yaml --arch gfx1036"];
    assert_snapshot!(Folder::with_files(&text).transcript(ROCPROF_INPUT, &commands));
}

#[test]
fn an_overfull_job_is_split_into_a_file_that_passes() {
    let folder = Folder::with_files(
        "jobs:\n  - pmc: [FETCH_SIZE, WRITE_SIZE, SQ_WAVES]\n    kernel_include_regex: gemm\n",
    );
    let split = folder.run(ROCPROF_INPUT, "passes --input input.yaml --arch gfx942");
    folder.write("split.yaml", &split.stdout);
    assert_eq!(folder.run(ROCPROF_INPUT, "show split.yaml --arch gfx942").stderr, "");
    assert_snapshot!(format!(
        "{}\n{split}",
        folder.run(ROCPROF_INPUT, "show input.yaml --arch gfx942")
    ));
}

#[cfg(unix)]
#[test]
fn the_commands_in_the_docs_work() {
    test_support::assert_documented_commands(ROCPROF_INPUT);
}

#[test]
fn files_as_people_save_them_give_the_same_or_say_why_not() {
    test_support::assert_saved_forms(
        ROCPROF_INPUT,
        "fixtures/rocprof/trace.yaml",
        "env {} --format json",
    );
    test_support::assert_saved_forms(
        ROCPROF_INPUT,
        "fixtures/rocprof/cache.json",
        "env {} --format json",
    );
    test_support::assert_saved_forms(
        ROCPROF_INPUT,
        "fixtures/rocprof/traffic.txt",
        "convert {} --to json",
    );
}

#[cfg(unix)]
#[test]
fn a_shell_reads_a_printed_command_back_word_for_word() {
    let value = format!("{:?}", test_support::HOSTILE).replace("\\u{1b}", "\\e");
    let folder =
        Folder::with_files(&format!("jobs: [{{kernel_trace: true, output_file: {value}}}]"));
    let line = folder.run(ROCPROF_INPUT, "command input.yaml -- app").stdout;
    folder.write("run.sh", format!("rocprofv3() {{ printf %s \"$3\"; }}\n{line}"));
    assert_eq!(folder.run("sh", "run.sh").stdout, test_support::HOSTILE);
}

#[test]
fn each_gpu_of_a_list_needs_counter_data() {
    let folder = Folder::with_fixtures();
    assert_eq!(folder.run(ROCPROF_INPUT, "passes SQ_WAVES --arch gfx90a,gfx942").status, 0);
    let outcome = folder.run(ROCPROF_INPUT, "passes SQ_WAVES --arch gfx90a,gfx803");
    assert!(outcome.status == 2 && outcome.stderr.contains("gfx803"), "{outcome}");
}

#[test]
fn command_lines() {
    let commands = [
        "show --arch mi300x -- rocprofv3 --pmc FETCH_SIZE WRITE_SIZE --pmc SQ_WAVE --kernel-trace -- ./app",
        "show -- rocprofv3 --kernel-trce -- ./app",
        "convert -- rocprofv3 --sys-trace --preload a.so -f csv -- ./app",
        "convert -- fixtures/rocprof/traffic.txt",
    ];
    assert_snapshot!(Folder::with_fixtures().transcript(ROCPROF_INPUT, &commands));
}

#[test]
fn questions() {
    let commands = [
        "new --arch gfx1201 --for cache,timeline --kernel gemm",
        "new --arch gfx1100 --for lds,matrix-cores",
        "new --arch gfx90c --for lds",
        "counters --arch gfx942 --search l2 hits",
        "passes --arch gfx942 FETCH_SIZE SQ_WAVES --together WRITE_SIZE,SQ_WAVES --format yaml",
        "passes --arch gfx90a --input fixtures/rocprof/traffic.txt --together TCC_EA_RDREQ,SQ_WAVES",
    ];
    assert_snapshot!(Folder::with_fixtures().transcript(ROCPROF_INPUT, &commands));
}

#[test]
fn every_topic_on_every_gpu_gives_a_file_without_findings_or_says_that_it_has_no_counter() {
    let folder = Folder::with_files("");
    let mut lacking = Vec::new();
    for table in hwcounters::Definitions::built_in().tables() {
        let gpu = table.processor();
        for topic in rocprofv3_schema::Topic::ALL {
            let made = folder.run(ROCPROF_INPUT, &format!("new --arch {gpu} --for {topic}"));
            if made.stderr.contains("has no counter for") {
                lacking.push(format!("{gpu} {topic}"));
                continue;
            }
            // `show` has the findings of `gfxspec check`.
            let shown =
                folder.run_with_input(ROCPROF_INPUT, &format!("show - --arch {gpu}"), &made.stdout);
            assert_eq!(
                (made.status, shown.status, shown.stderr.as_str()),
                (0, 0, ""),
                "{gpu} {topic}"
            );
        }
    }
    assert_snapshot!(lacking.join("\n"));
}
