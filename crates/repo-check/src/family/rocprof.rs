//! rocprofv3 input files.

use diagnostics::{ReadError, Rule, Source};
use yamldoc::Schema;

use super::{Candidate, Family, Findings, extension};
use crate::{Checker, Options};

pub(super) struct RocprofInput;

impl Family for RocprofInput {
    fn detect(&self, file: &Candidate<'_>) -> bool {
        let has_job_list = file.outline.section("jobs").is_some_and(|jobs| jobs.is_list());
        match extension(file.path).as_str() {
            "txt" | "text" => rocprofv3_schema::detect_text(file.text),
            _ if file.is_named => {
                has_job_list
                    || (file.outline.section("jobs").is_none()
                        && file.outline.section("pmc").is_some())
            }
            _ => rocprofv3_schema::detect(&file.outline),
        }
    }

    fn check(&self, source: &Source, checker: &Checker) -> Result<Findings, ReadError> {
        let options = &checker.options.rocprofv3;
        // rocprofv3 is usually started beside its input, which a check of a whole tree is not.
        let read = |path: &std::path::Path| {
            Source::read(path).or_else(|error| {
                Source::read(source.path().with_file_name("").join(path)).map_err(|_| error)
            })
        };
        Ok(Findings::of(rocprofv3_schema::parse_with(source, options, read), |input, findings| {
            findings.count("job", input.jobs().len());
            let jobs = input.runs().into_iter().map(|run| run.job());
            checker
                .ci
                .iter()
                .for_each(|ci| ci.check_counters(jobs.clone(), options, &mut findings.diagnostics));
        }))
    }

    fn schema(&self, _: Option<&Source>, options: &Options) -> Schema {
        rocprofv3_schema::schema(&options.rocprofv3)
    }

    fn rules(&self) -> Vec<&'static Rule> {
        rocprofv3_schema::rules::ALL.to_vec()
    }
}
