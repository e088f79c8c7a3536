//! How an earlier run on the user's machine compares with its own estimate.

use std::path::Path;

use gfxspec_diagnostics::Source;
use tensile_config::Options;

use super::{Cost, Estimator};
use crate::{Error, status, tree};

/// Real over estimated time.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Calibration {
    /// How many shards it rests on.
    pub shards: usize,
    /// For building.
    pub build: f64,
    /// For timing.
    pub timing: f64,
}

impl Calibration {
    pub(super) fn by(run: &Path, estimator: &Estimator, reading: &Options) -> Result<Self, Error> {
        let mut real = Cost::default();
        let mut estimated = Cost::default();
        let mut shards = 0;
        for shard in status::of_run(run)? {
            let Some([seconds, timing]) = shard.real_seconds else { continue };
            if !shard.has_timed_all() {
                continue;
            }
            let source = Source::read(status::config_as_run(run, &shard.shard))?;
            for group in estimator.groups(&tree::config(&source, reading)?)? {
                estimated += group.cost;
            }
            real.build += (seconds - timing).max(0.0);
            real.timing += timing;
            shards += 1;
        }
        if estimated.seconds() == 0.0 {
            return Err(Error::NothingToCalibrateBy(run.to_owned()));
        }
        // Only the rows of some clients end in a time stamp, which tells the two apart.
        if real.timing == 0.0 || estimated.timing == 0.0 {
            let both = real.seconds() / estimated.seconds();
            return Ok(Self { shards, build: both, timing: both });
        }
        let build = real.build / estimated.build;
        Ok(Self { shards, build, timing: real.timing / estimated.timing })
    }
}
