//! Helpers for the workspace's own tests.
//!
//! ```
//! let folder = test_support::Folder::with_files("# file: unit/a.yaml\na:\n");
//! assert_eq!(folder.read("unit/a.yaml"), "a:\n");
//! ```

mod documented;
mod saved;

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use gfxspec_diagnostics::{Diagnostics, Rule};
use proptest::test_runner::{Config, RngSeed};

pub use documented::assert_documented_commands;
pub use saved::assert_saved_forms;

/// Text that a shell, a regular expression, a spreadsheet or a browser would each act on.
pub const HOSTILE: &str = "=a'b\"c $(touch x) `y` <script>\\ [z]*|#%0A,\u{1b}[2J\n::error::";

/// Settings for a property test that is quick, and the same on every run.
pub fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(0x0942),
        failure_persistence: None,
        ..Config::default()
    }
}

/// The root of the workspace, where `fixtures/` is.
pub fn workspace_root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).expect("two folders down").to_owned()
}

/// Findings in their long form, for a snapshot.
pub fn rendered(found: &Diagnostics) -> String {
    found.iter().map(|finding| finding.render() + "\n\n").collect()
}

/// Asserts that each rule's bad example draws it, and that its good example draws nothing.
///
/// Only examples whose command starts with `program` are run; `binary` is that program's path.
pub fn assert_rule_examples(rules: &[&Rule], program: &str, binary: &str) {
    let mut faults = Vec::new();
    for rule in rules {
        let id = rule.id();
        if let Some(bad) = run_example(rule.bad_example(), program, binary)
            && !bad.all().contains(&format!("[{id}]"))
        {
            faults.push(format!("the bad example does not draw {id}:\n{bad}"));
        }
        if let Some(good) = run_example(rule.good_example(), program, binary)
            && (good.status != 0 || good.all().contains("warning["))
        {
            faults.push(format!("the good example of {id} is not clean:\n{good}"));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

/// `None` for an example that is empty, or for another program.
fn run_example(example: &str, program: &str, binary: &str) -> Option<Outcome> {
    if example.is_empty() {
        return None;
    }
    let (command, files) = match example.strip_prefix("# run: ") {
        Some(rest) => rest.split_once('\n').expect("a command is followed by files"),
        None => ("gfxspec check .", example),
    };
    let arguments = command.strip_prefix(program)?;
    Some(Folder::with_files(files).run(binary, arguments))
}

/// A temporary folder of files, in which a binary can be run.
#[derive(Debug)]
pub struct Folder(tempfile::TempDir);

impl Folder {
    /// Writes the files that lines `# file: PATH` divide `text` into. Text before the first such
    /// line is `input.yaml`.
    pub fn with_files(text: &str) -> Self {
        let folder = Self(tempfile::tempdir().expect("a temporary folder"));
        let mut parts = text.split("# file: ");
        let unnamed = parts.next().unwrap_or_default();
        if !unnamed.is_empty() {
            folder.write("input.yaml", unnamed);
        }
        for (name, content) in parts.filter_map(|part| part.split_once('\n')) {
            folder.write(name, content);
        }
        folder
    }

    /// A copy of the workspace's `fixtures/` and settings, to run in and to change.
    pub fn with_fixtures() -> Self {
        let folder = Self::with_files("");
        let root = workspace_root();
        let mut pending = vec![root.join("fixtures"), root.join("gfxspec.yaml")];
        while let Some(path) = pending.pop() {
            if let Ok(entries) = fs::read_dir(&path) {
                pending.extend(entries.flatten().map(|entry| entry.path()));
            } else {
                let name = path.strip_prefix(&root).expect("below the root");
                folder.write(name, fs::read(&path).expect("a file"));
            }
        }
        folder
    }

    /// Where the folder is.
    pub fn path(&self) -> &Path {
        self.0.path()
    }

    /// Writes one file, and the folders that lead to it.
    pub fn write(&self, name: impl AsRef<Path>, content: impl AsRef<[u8]>) {
        let path = self.path().join(name);
        fs::create_dir_all(path.parent().expect("a parent")).expect("a writable folder");
        fs::write(path, content).expect("a writable file");
    }

    /// The text of one file.
    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path().join(name)).expect("a readable file")
    }

    /// Replaces the first `old` in a file, and returns the line on which it stood.
    pub fn change(&self, name: &str, old: &str, new: &str) -> usize {
        let text = self.read(name);
        let at = text.find(old).expect("the text to change");
        self.write(name, text.replacen(old, new, 1));
        text[..at].matches('\n').count() + 1
    }

    /// Runs a binary here. `arguments` are split at blanks; single quotes keep words together.
    pub fn run(&self, binary: &str, arguments: &str) -> Outcome {
        self.run_with_input(binary, arguments, "")
    }

    /// Runs a binary once for each of `commands`, and gives them with their outcomes.
    pub fn transcript(&self, binary: &str, commands: &[&str]) -> String {
        let name = Path::new(binary).file_stem().expect("a file name").display();
        let mut text = String::new();
        for arguments in commands {
            text += &format!("$ {name} {arguments}\n{}\n", self.run(binary, arguments));
        }
        text
    }

    /// Runs a binary with text on standard input.
    pub fn run_with_input(&self, binary: &str, arguments: &str, input: &str) -> Outcome {
        let mut child = self
            .command(binary, arguments)
            .stdin(Stdio::piped())
            .spawn()
            .expect("the binary starts");
        child.stdin.take().expect("a pipe").write_all(input.as_bytes()).expect("the input is read");
        let output = child.wait_with_output().expect("the binary ends");
        Outcome {
            status: output.status.code().unwrap_or(-1),
            stdout: with_forward_slashes(&output.stdout),
            stderr: with_forward_slashes(&output.stderr),
        }
    }

    /// The command that [`Folder::run`] runs, with its output piped.
    pub fn command(&self, binary: &str, arguments: &str) -> Command {
        let mut command = Command::new(binary);
        command.args(words(arguments)).current_dir(self.path()).env("NO_COLOR", "1");
        command.stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }
}

/// Splits at blanks, but not between single quotes.
fn words(arguments: &str) -> Vec<&str> {
    let mut words = Vec::new();
    for (index, piece) in arguments.split('\'').enumerate() {
        let is_quoted = index % 2 == 1;
        if is_quoted {
            words.push(piece);
        } else {
            words.extend(piece.split_whitespace());
        }
    }
    words
}

/// Lets one snapshot serve on Windows too, where paths are joined with a backslash.
fn with_forward_slashes(output: &[u8]) -> String {
    let text = String::from_utf8_lossy(output);
    if cfg!(windows) {
        return text.replace("\\\\", "/").replace('\\', "/").replace(".exe", "");
    }
    text.into_owned()
}

/// What a run of a binary gave. It displays as a transcript, for a snapshot.
#[derive(Debug)]
pub struct Outcome {
    /// The exit status.
    pub status: i32,
    /// Standard output.
    pub stdout: String,
    /// Standard error.
    pub stderr: String,
}

impl Outcome {
    /// Both streams.
    pub fn all(&self) -> String {
        format!("{}{}", self.stdout, self.stderr)
    }
}

impl std::fmt::Display for Outcome {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.stdout)?;
        if !self.stderr.is_empty() {
            write!(f, "--- stderr\n{}", self.stderr)?;
        }
        if self.status != 0 {
            writeln!(f, "--- exit {}", self.status)?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quotes_keep_words_together() {
        assert_eq!(words("a  'b c' d ''"), ["a", "b c", "d", ""]);
    }

    #[test]
    fn text_before_the_first_name_is_the_input() {
        let folder = Folder::with_files("a: 1\n# file: b/c.yaml\nb: 2\nc: 3\n");
        assert_eq!(folder.read("input.yaml"), "a: 1\n");
        assert_eq!(folder.change("b/c.yaml", "3", "4"), 2);
        assert_eq!(folder.read("b/c.yaml"), "b: 2\nc: 4\n");
    }
}
