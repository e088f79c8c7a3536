//! Job files of the profiler benchmark.

use gfxspec_diagnostics::{ReadError, Rule, Source};
use yamldoc::Schema;

use super::{Candidate, Family, Findings, Origin};
use crate::Options;

pub(super) struct Profjob;

impl Family for Profjob {
    fn detect(&self, file: &Candidate<'_>) -> bool {
        match file.origin {
            Origin::Named => profiler_job::detect_named(&file.outline),
            Origin::Found => profiler_job::detect(&file.outline),
        }
    }

    fn telling_words(&self) -> &'static [&'static str] {
        &["rocprofv3:"]
    }

    fn check(&self, source: &Source, options: &Options) -> Result<Findings, ReadError> {
        let (spec, diagnostics) = profiler_job::parse(source, &own_options(options)).into_parts();
        let mut findings = Findings::new(diagnostics);
        let Some(spec) = spec else { return Ok(findings) };
        let sets: Vec<_> = spec.jobs().iter().flat_map(|job| job.sets()).collect();
        findings.count("job", spec.jobs().len());
        findings.count("set", sets.len());
        for set in sets {
            if let Some(job) = set.settings() {
                findings.facts.add_job(job);
            }
        }
        Ok(findings)
    }

    fn schema(&self, _: Option<&Source>, options: &Options) -> Schema {
        profiler_job::schema(&own_options(options))
    }

    fn rules(&self) -> Vec<&'static Rule> {
        profiler_job::rules::ALL.to_vec()
    }
}

fn own_options(options: &Options) -> profiler_job::Options {
    let mut own = profiler_job::Options::default();
    own.rocprofv3 = options.rocprofv3.clone();
    own.check_portability = true;
    own
}
