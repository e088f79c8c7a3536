//! `--baseline`: the speed of the library that is installed.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use gfxspec_cli::{Failure, Result};
use tensile_library::ReadError;
use tensile_tune::stock::{Gain, Stock};

pub(crate) const ADVICE: &str =
    "Two harnesses can differ by over 10%, so time the rebuilt library before you ship it.";

pub(crate) fn read(paths: &[PathBuf]) -> Result<Stock> {
    let mut stock = Stock::default();
    for path in paths {
        let figures = if path == Path::new("-") {
            stock.read(io::stdin().lock())
        } else {
            File::open(path).and_then(|file| stock.read(file))
        };
        if figures.map_err(|cause| ReadError::new(path, cause))? == 0 {
            return Err(Failure::input(format!(
                "{} has no figure; give what hipblaslt-bench printed, which has a column `hipblaslt-Gflops`",
                path.display()
            )));
        }
    }
    Ok(stock)
}

pub(crate) fn warn_if_nothing_compares(gains: &[Gain]) {
    if gains.iter().all(|one| one.stock.is_none()) {
        gfxspec_cli::warn(
            "no figure of the baseline has the size, transposes and types of a result",
        );
    } else if gains.iter().all(|one| one.gain.is_none() && one.winner.gflops.is_some()) {
        gfxspec_cli::warn("the results are for each compute unit, so they have no gain");
    }
}
