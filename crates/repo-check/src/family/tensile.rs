//! Tensile tuning configs.

use diagnostics::{ReadError, Rule, Source};

use super::{Candidate, Family, Findings};
use crate::Checker;

pub(super) struct Tensile;

impl Family for Tensile {
    fn detect(&self, file: &Candidate<'_>) -> bool {
        tensile_config::detect(&file.outline)
    }

    fn check(&self, source: &Source, checker: &Checker) -> Result<Findings, ReadError> {
        let mut options = checker.options.tensile.clone();
        options.check_portability = true;
        Ok(Findings::of(tensile_config::parse(source, &options), |config, findings| {
            findings.count("group", config.groups().len());
            findings.contents.push(("candidate", config.candidate_count()));
            checker
                .ci
                .iter()
                .for_each(|ci| ci.check_architectures(&config, &mut findings.diagnostics));
        }))
    }

    fn rules(&self) -> &'static [&'static Rule] {
        tensile_config::rules::ALL
    }
}
