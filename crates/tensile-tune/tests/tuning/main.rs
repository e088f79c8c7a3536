//! Screening, pruning and splitting configs, and making them from logs.

mod counting;
mod duplicates;
mod from_log;
mod nothing_is_lost;
mod pruning;
mod screening;
mod split;

use tensile_config::{Config, Dialect, Edition, Options};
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

fn screener<'a>(config: &'a Config, gpu: &str) -> Screener<'a> {
    Screener::new(config, &config.groups()[0], gpu.parse().expect("a GPU")).expect("a screener")
}
