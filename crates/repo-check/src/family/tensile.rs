//! Tensile tuning configs.

use diagnostics::{ReadError, Rule, Source};
use tensile_config::{Config, Dialect};
use yamldoc::Schema;

use super::{Candidate, Family, Findings};
use crate::{Checker, Options};

pub(super) struct Tensile;

impl Family for Tensile {
    fn detect(&self, file: &Candidate<'_>) -> bool {
        tensile_config::detect(&file.outline)
    }

    fn check(&self, source: &Source, checker: &Checker) -> Result<Findings, ReadError> {
        Ok(Findings::of(
            tensile_config::parse(source, &checker.options.tensile),
            |config, findings| {
                findings.count("group", config.groups().len());
                findings.contents.push(("candidate", config.candidate_count()));
                let processors = config.processors_asked_for();
                tensile_tune::kernels::check(&config, processors, &mut findings.diagnostics);
                checker
                    .ci
                    .iter()
                    .for_each(|ci| ci.check_architectures(&config, &mut findings.diagnostics));
            },
        ))
    }

    fn schema(&self, source: Option<&Source>, options: &Options) -> Schema {
        let mut options = options.tensile.clone();
        let read = source.map(|source| tensile_config::parse(source, &options));
        // A config that has only just been begun counts as classic for want of any mark.
        let is_telling =
            |config: &&Config| config.dialect() != Dialect::Classic || !config.groups().is_empty();
        if let Some(config) = read.as_ref().and_then(|read| read.model()).filter(is_telling) {
            (options.dialect, options.edition) = (Some(config.dialect()), config.edition());
        }
        tensile_config::schema(&options)
    }

    fn rules(&self) -> Vec<&'static Rule> {
        [tensile_config::rules::ALL, tensile_tune::rules::ALL].concat()
    }
}
