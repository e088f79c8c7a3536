//! Job files of the profiler benchmark.

use diagnostics::{ReadError, Rule, Source};
use profiler_job::{Job, Options, Set};
use yamldoc::Schema;

use super::{Candidate, Family, Findings};
use crate::Checker;

pub(super) struct Profjob;

impl Family for Profjob {
    fn detect(&self, file: &Candidate<'_>) -> bool {
        if file.is_named {
            profiler_job::detect_named(&file.outline)
        } else {
            profiler_job::detect(&file.outline)
        }
    }

    fn check(&self, source: &Source, checker: &Checker) -> Result<Findings, ReadError> {
        let options = options(&checker.options);
        Ok(Findings::of(profiler_job::parse(source, &options), |spec, findings| {
            let sets = spec.jobs().iter().flat_map(Job::sets);
            findings.count("job", spec.jobs().len());
            findings.count("set", sets.clone().count());
            checker.ci.iter().for_each(|ci| {
                ci.check_counters(
                    sets.clone().filter_map(Set::settings),
                    &options.rocprofv3,
                    &mut findings.diagnostics,
                )
            });
        }))
    }

    fn schema(&self, _: Option<&Source>, all: &crate::Options) -> Schema {
        profiler_job::schema(&options(all))
    }

    fn rules(&self) -> Vec<&'static Rule> {
        profiler_job::rules::ALL.to_vec()
    }
}

fn options(all: &crate::Options) -> Options {
    let mut options = Options::default();
    (options.rocprofv3, options.check_portability) = (all.rocprofv3.clone(), true);
    options
}
