//! Building the release binaries, and measuring a command with `profjob meter`.

use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

use gfxspec_cli::{Failure, Result};
use serde_json::Value;

/// What a command used. Times are in seconds.
pub(super) struct Usage {
    pub(super) wall: f64,
    pub(super) cpu: f64,
    pub(super) peak_mb: f64,
}

pub(super) struct Bench {
    binaries: PathBuf,
    /// Where the meter writes, without the extension.
    stem: PathBuf,
}

impl Bench {
    pub(super) fn build(scratch: &Path) -> Result<Self> {
        let root = crate::workspace_root();
        let mut cargo = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
        cargo.args(["build", "--release", "--workspace", "--exclude", "xtask"]).current_dir(root);
        cargo.args(["--bins", "--example", "one_by_one"]);
        if !cargo.status()?.success() {
            return Err(Failure::reported());
        }
        let binaries = crate::target_folder().join("release");
        Ok(Self { binaries, stem: scratch.join("usage") })
    }

    pub(super) fn ours(&self, name: &str) -> Command {
        Command::new(self.binaries.join(name))
    }

    /// `gfxspec check`, whose status 1 only means that it found errors. The meter takes it for
    /// a failure, and records nothing.
    pub(super) fn check(&self) -> Command {
        let mut shell = Command::new("sh");
        shell.args(["-c", r#""$0" check "$@"; [ $? -le 1 ]"#]).arg(self.binaries.join("gfxspec"));
        shell
    }

    /// A line for the shell that calls our binaries by name, in `folder`, and must end with `status`.
    pub(super) fn shell(&self, folder: &Path, line: &str, status: u8) -> Command {
        let script = format!(r#"PATH=$0:$PATH; cd "$1" || exit; {line}; [ $? -eq {status} ]"#);
        let mut shell = Command::new("sh");
        shell.args(["-c", &script]).arg(&self.binaries).arg(folder);
        shell
    }

    /// The least of each figure over `runs` runs.
    pub(super) fn best_of(&self, runs: usize, command: &Command) -> Result<Usage> {
        let mut best = self.measure(command)?;
        for _ in 1..runs {
            let next = self.measure(command)?;
            best.wall = best.wall.min(next.wall);
            best.cpu = best.cpu.min(next.cpu);
            best.peak_mb = best.peak_mb.min(next.peak_mb);
        }
        Ok(best)
    }

    /// Runs a command with its output going through a pipe, which is drained.
    fn measure(&self, command: &Command) -> Result<Usage> {
        let errors = self.stem.with_extension("log");
        let mut meter = self.ours("profjob");
        meter.args(["meter", "--output"]).arg(&self.stem).arg("--");
        meter.arg(command.get_program()).args(command.get_args());
        let mut child = meter.stdout(Stdio::piped()).stderr(fs::File::create(&errors)?).spawn()?;
        if let Some(mut output) = child.stdout.take() {
            let mut buffer = vec![0; 1 << 16];
            while output.read(&mut buffer)? > 0 {}
        }
        if !child.wait()?.success() {
            return Err(Failure::input(format!(
                "{command:?} failed:\n{}",
                fs::read_to_string(errors)?
            )));
        }

        let document: Value = serde_json::from_slice(&fs::read(self.stem.with_extension("json"))?)?;
        Ok(Usage {
            wall: figure(&document, "wall_clock")?,
            cpu: figure(&document, "cpu_clock")?,
            peak_mb: figure(&document, "peak_rss")?,
        })
    }
}

fn figure(document: &Value, name: &str) -> Result<f64> {
    let value = document["timemory"]["timem"][0][name]["value"].as_f64();
    value.ok_or_else(|| Failure::input(format!("{name} cannot be measured on this system")))
}
