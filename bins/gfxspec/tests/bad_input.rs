//! Files that are mangled, hostile or huge, and disks that fail.

use test_support::{Folder, HOSTILE};

const GFXSPEC: &str = env!("CARGO_BIN_EXE_gfxspec");
const KINDS: [&str; 5] = ["tensile", "catalog", "rocprof-input", "profjob", "gpu-matrix"];

#[test]
fn a_walk_says_what_happened_to_each_mangled_file() {
    let files = "\
# file: bars.yaml
| jobs: |
|   - kernel_trace: true |
# file: chat.json
```json
{\"jobs\": [{\"pmc\": [\"SQ_WAVES\"]}]}
```
# file: curly.json
{“jobs”: [{“pmc”: [“SQ_WAVES”]}]}
# file: dashes.yaml
jobs:
  – kernel_trace: true
# file: prose.yml
jobs:
  test: {runs-on: linux, name: “Smoke” tests – nightly}  #gfxspec:ignore[bad-matrix]
# file: flat.yaml
jobs:
- kernel_trace: true
hip_trace: true
stats: true
# file: merged.txt
<<<<<<< ours
pmc: SQ_WAVES
=======
>>>>>>> theirs
# file: numbered.yaml
1 jobs:
2   - kernel_trace: true
3     stats: true
# file: page.yaml
<!DOCTYPE html>
<td>BenchmarkProblems:</td>
# file: spaces.yml
matrix:
  - {os-release: “24.04”, gpu: mi325, arch: gfx94X, runner: a\u{200b}, note: it’s\u{a0}fine}
# file: tests/definitions.yaml
level_2: &level_2 {level: [2]}
# file: tests/unit/memory.YAML
memory: {}
# file: tests/unit/stream.yaml
stream: {}
# file: UPPER.YAML
BenchmarkProblems: []
";
    let commands = [
        "check --format concise",
        "check --format concise tests/unit/memory.YAML",
        "check --diff --unsafe-fixes spaces.yml",
    ];
    insta::assert_snapshot!(Folder::with_files(files).transcript(GFXSPEC, &commands));
}

#[test]
fn bombs_depths_and_binaries_are_refused_in_every_family() {
    let level = |n: usize| format!("a{n}: &a{n} [{}]\n", format!("*a{}, ", n - 1).repeat(9));
    let bomb: String =
        std::iter::once("a0: &a0 [1]\n".to_owned()).chain((1..30).map(level)).collect();
    let cases = [
        (bomb, "20,000,000 nodes"),
        (format!("a: {}", "[".repeat(100_000)), "128 levels"),
        ("\x7fELF\0\0\0".to_owned(), "binary"),
    ];
    let folder = Folder::with_files("");
    for (text, cause) in cases {
        folder.write("input.yaml", text);
        for kind in KINDS {
            let outcome =
                folder.run(GFXSPEC, &format!("check --kind {kind} --format concise input.yaml"));
            assert!(outcome.status == 1 && outcome.stdout.contains(cause), "{kind}: {outcome}");
        }
    }
}

#[test]
fn the_output_for_faults_on_one_long_line_is_in_step_with_their_number() {
    let folder = Folder::with_files(&format!("jobs: [{{pmc: [{}]}}]", "*x, ".repeat(3_000)));
    let printed = folder.run(GFXSPEC, "check input.yaml").stdout;
    assert!(
        printed.contains("3,000 errors")
            && printed.contains("input.yaml:1:12011")
            && printed.len() < 3_000 * 200
    );
}

#[test]
fn annotations_cannot_be_forged() {
    let key = serde_json::to_string(HOSTILE).unwrap();
    let folder = Folder::with_files(&format!("jobs: [{{kernel_trace: true, {key}: 1}}]"));
    for format in ["github", "concise"] {
        let printed = folder.run(GFXSPEC, &format!("check --format {format}")).stdout;
        assert!(printed.lines().count() == 2 && !printed.contains('\x1b'), "{printed}");
    }
}

#[cfg(unix)]
mod unix {
    use std::os::unix::fs::{PermissionsExt, symlink};

    use super::*;

    const FIXABLE: &str = "jobs: [{kernel_trace: 0, kernel_trace: 1}]\n";

    #[test]
    fn loops_of_links_and_unreadable_files_hide_nothing_else() {
        let folder = Folder::with_files(FIXABLE);
        symlink(".", folder.path().join("again")).unwrap();
        symlink("loop.yaml", folder.path().join("loop.yaml")).unwrap();
        assert!(folder.run(GFXSPEC, "check").stdout.contains("Checked 1 "));
        let named = folder.run(GFXSPEC, "check loop.yaml input.yaml");
        assert!(
            named.status == 2
                && named.stderr.contains("loop.yaml")
                && named.stdout.contains("duplicate-key")
        );
    }

    #[test]
    fn a_write_that_fails_leaves_the_original_and_no_litter() {
        let folder = Folder::with_files(FIXABLE);
        let mut full_disk = folder.command("sh", "-c");
        let output = full_disk
            .args(["trap '' XFSZ; ulimit -f 0; \"$0\" check --fix", GFXSPEC])
            .output()
            .unwrap();
        assert_eq!(output.status.code(), Some(2));
        assert!(String::from_utf8_lossy(&output.stderr).contains("cannot write input.yaml"));
        assert_eq!(folder.read("input.yaml"), FIXABLE);
        assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 1);
        assert!(String::from_utf8_lossy(&output.stdout).contains("duplicate-key"));
    }

    #[test]
    fn a_file_that_may_not_be_written_is_left_and_the_others_are_fixed() {
        let folder = Folder::with_files(&format!("{FIXABLE}# file: other.yaml\n{FIXABLE}"));
        std::fs::set_permissions(
            folder.path().join("input.yaml"),
            PermissionsExt::from_mode(0o444),
        )
        .unwrap();
        let outcome = folder.run(GFXSPEC, "check --fix");
        // Root may write any file.
        let is_refused =
            std::fs::File::options().write(true).open(folder.path().join("input.yaml")).is_err();
        assert_eq!(outcome.stderr.contains("cannot write input.yaml"), is_refused, "{outcome}");
        assert_eq!(folder.read("input.yaml") == FIXABLE, is_refused);
        assert_ne!(folder.read("other.yaml"), FIXABLE);
    }
}
