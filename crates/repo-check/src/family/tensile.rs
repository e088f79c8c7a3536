//! Tensile tuning configs.

use gfxspec_diagnostics::{ReadError, Rule, Source};
use tensile_config::{Config, Dialect};
use yamldoc::Schema;

use super::{Candidate, Family, Findings};
use crate::{Error, Options};

pub(super) struct Tensile;

impl Family for Tensile {
    fn prepare(&self, options: &mut Options) -> Result<(), Error> {
        options.tensile.check_portability = true;
        match options.tensile.conflict() {
            Some(conflict) => Err(Error::Conflict(conflict)),
            None => Ok(()),
        }
    }

    fn detect(&self, file: &Candidate<'_>) -> bool {
        tensile_config::detect(&file.outline)
    }

    fn telling_words(&self) -> &'static [&'static str] {
        &["BenchmarkProblems:"]
    }

    fn check(&self, source: &Source, options: &Options) -> Result<Findings, ReadError> {
        let (config, diagnostics) = tensile_config::parse(source, &options.tensile).into_parts();
        let mut findings = Findings::new(diagnostics);
        let Some(config) = config else { return Ok(findings) };
        findings.count("group", config.groups().len());
        findings.contents.push(("candidate", config.candidate_count()));
        let processors = config.processors_asked_for();
        tensile_tune::kernels::check(&config, processors, &mut findings.diagnostics);
        findings.facts.architectures = config.architectures().to_vec();
        Ok(findings)
    }

    fn schema(&self, source: Option<&Source>, options: &Options) -> Schema {
        let mut options = options.tensile.clone();
        if let Some(source) = source
            && let Some(config) = tensile_config::parse(source, &options).model()
            && shows_its_dialect(config)
        {
            options.dialect = Some(config.dialect());
            options.edition = config.edition();
        }
        tensile_config::schema(&options)
    }

    fn rules(&self) -> Vec<&'static Rule> {
        [tensile_config::rules::ALL, tensile_tune::rules::ALL].concat()
    }

    fn idle_rules(&self, options: &Options) -> Vec<&'static Rule> {
        let mut idle = Vec::new();
        if options.tensile.architectures.is_empty() {
            idle.push(&tensile_tune::rules::NO_KERNEL);
            idle.push(&tensile_config::rules::UNSUITED_INSTRUCTION);
        }
        if options.tensile.edition.is_none() {
            idle.push(&tensile_config::rules::CHANGED_DATA_TYPE);
        }
        idle
    }
}

/// A config that has only just been begun is read in the default dialect, for want of any mark.
fn shows_its_dialect(config: &Config) -> bool {
    config.dialect() != Dialect::Classic || !config.groups().is_empty()
}
