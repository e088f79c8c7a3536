//! From a log to a config, through its runs, to what they gained.

mod counting;
mod duplicates;
mod estimating;
mod from_log;
mod narrowing;
mod nothing_is_lost;
mod pruning;
mod screening;
#[cfg(unix)]
mod scripts;
mod split;
mod status;
mod stock;

use tensile_config::{Config, Dialect, Edition, Options};
use tensile_library::results::Results;
use tensile_tune::Source;
use tensile_tune::screen::Screener;

const HALF_TN: &str =
    "DataType: h, HighPrecisionAccumulate: true, TransposeA: true, TransposeB: false";
const SINGLE_NT: &str = "DataType: s, TransposeA: false, TransposeB: true";
const TILE_128: &str = "MatrixInstruction: [[16, 16, 16, 1, 1, 4, 4, 2, 2]]";

#[derive(Clone, Copy, Debug)]
enum Version {
    Classic,
    Lite2024,
    Lite2026,
}

impl Version {
    fn options(self) -> Options {
        let mut options = Options::default();
        match self {
            Self::Classic => options.dialect = Some(Dialect::Classic),
            Self::Lite2024 => options.edition = Some(Edition::Y2024),
            Self::Lite2026 => options.edition = Some(Edition::Y2026),
        }
        options
    }

    fn read(self, text: &str) -> Config {
        let source = Source::new("c.yaml", text);
        tensile_config::parse(&source, &self.options()).into_result().expect("a config")
    }
}

/// A config of one group, with `;` between its fork parameters.
fn config(version: Version, problem: &str, parameters: &str) -> Config {
    version.read(&config_text(problem, parameters))
}

fn config_text(problem: &str, parameters: &str) -> String {
    let mut text = format!("BenchmarkProblems:\n- - {{{problem}}}\n  - ForkParameters:\n");
    for parameter in format!("KernelLanguage: [Assembly]; {parameters}").split("; ") {
        text += &format!("    - {parameter}\n");
    }
    text
}

/// The text of a run's timings and solutions, for [`test_support::Folder::with_files`].
///
/// Each of `solutions` is the entries of a mapping, and each of `rows` a size and then its figures.
fn results_text(stem: &str, solutions: &[&str], rows: &[&str]) -> String {
    let mut text = format!("# file: {stem}_00.csv\nGFlops, SizeI, SizeJ, SizeK, SizeL, TotalFlops");
    for column in 0..solutions.len() {
        text += &format!(", k{column}");
    }
    for row in rows {
        text += &format!("\n0, {}", row.replace(':', ", 0,"));
    }
    text += &format!("\n# file: {stem}_00.yaml\n");
    for entries in solutions {
        text += &format!("- {{{entries}}}\n");
    }
    text
}

fn read_results(text: &str) -> (test_support::Folder, Results) {
    let folder = test_support::Folder::with_files(text);
    let results = Results::read(&[folder.path().to_owned()]).expect("results");
    (folder, results)
}

fn screener<'a>(config: &'a Config, gpu: &str) -> Screener<'a> {
    Screener::new(config, &config.groups()[0], gpu.parse().expect("a GPU")).expect("a screener")
}
