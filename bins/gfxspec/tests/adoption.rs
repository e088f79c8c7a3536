//! Bringing `gfxspec check` into a repository that has findings already.

use insta::assert_snapshot;
use test_support::Folder;

const GFXSPEC: &str = env!("CARGO_BIN_EXE_gfxspec");
const TYPO: &str = "jobs:\n  - hip_trace: true\n    kernel_trac: true\n";

#[test]
fn comments_silence_a_line_or_a_file() {
    let folder = Folder::with_files(
        "# file: line.yaml
jobs:
  - hip_trace: true  # gfxspec: ignore[unknown-key, unknown-kye, counter-fails-in-ci]
    kernel_trac: true  # gfxspec: ignore[unknown-key]
    # gfxspec: ignore[unknown-key]
    hsa_trac: true
    marker_trac: true
# file: whole.yaml
# gfxspec: ignore[unknown-key]
jobs:
  - {hip_trace: true, kernel_trac: true}
",
    );
    assert_snapshot!(folder.run(GFXSPEC, "check --format concise"));
}

#[test]
fn levels_come_from_the_settings_and_the_flag() {
    let folder = Folder::with_files(TYPO);
    let check = |rules: &str, flags: &str| {
        folder.write("gfxspec.yaml", format!("rules: {{{rules}}}"));
        folder.run(GFXSPEC, &format!("check {flags}"))
    };
    assert_eq!(check("", "").status, 0);
    assert_eq!(check("", "--deny warnings").status, 1);
    assert_eq!(check("unknown-key: error", "").status, 1);
    assert_eq!(check("unknown-key: off", "--deny warnings").status, 0);
    assert_snapshot!(format!("{}{}", check("unknown-kye: off", ""), check("unknown-key: of", "")));
}

#[test]
fn a_baseline_outlives_moved_lines_and_excuses_nothing_new() {
    let folder = Folder::with_files(&format!("# file: deep/input.yaml\n{TYPO}"));
    let written = folder.run(GFXSPEC, "check --deny warnings --write-baseline known.json");
    let check = "check --deny warnings --baseline ../known.json --format concise";
    let from_below =
        || folder.command(GFXSPEC, check).current_dir(folder.path().join("deep")).output().unwrap();

    folder.write("deep/input.yaml", format!("# moved\n\n{}", TYPO.replace("\n  ", "\n")));
    let moved = from_below();
    folder.write(
        "deep/input.yaml",
        format!("{TYPO}    pmc: []\n  - pmc: [SQ_WAVES]\n    kernel_trac: true\n"),
    );
    let doubled = from_below();
    assert_eq!(
        [written.status, moved.status.code().unwrap(), doubled.status.code().unwrap()],
        [0, 0, 1]
    );
    assert_snapshot!(format!(
        "{written}{}{}",
        folder.read("known.json"),
        String::from_utf8_lossy(&doubled.stdout)
    ));

    folder.write("known.json", r#"{"version": 2, "findings": {}}"#);
    assert!(String::from_utf8_lossy(&from_below().stderr).contains("needs a newer gfxspec"));
}

#[test]
fn formats_for_code_hosts_keep_text_as_text() {
    let folder = Folder::with_files(
        "# file: a, é.yaml\njobs:\n  - {hip_trace: true, \"100%\\n::error\": 1}\n",
    );
    assert_snapshot!(
        folder.transcript(GFXSPEC, &["check --format github", "check --format sarif"])
    );
}

#[test]
fn a_baseline_replaces_nothing_but_a_baseline() {
    let folder = Folder::with_files(&format!("# file: a.yaml\n{TYPO}# file: b.yaml\n{TYPO}"));
    let commands = [
        "check --write-baseline a.yaml b.yaml",
        "check a.yaml --write-baseline ./a.yaml",
        "check a.yaml --write-baseline known.json",
        "check b.yaml --write-baseline known.json",
    ];
    assert_snapshot!(folder.transcript(GFXSPEC, &commands));
    assert_eq!(folder.read("a.yaml"), TYPO);
}
