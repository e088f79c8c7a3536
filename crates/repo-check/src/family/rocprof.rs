//! rocprofv3 input files.

use std::path::Path;

use gfxspec_diagnostics::{Checked, ReadError, Rule, Source};
use rocprofv3_schema::Input;
use rocprofv3_schema::rules::{
    OVERFULL_BLOCK, UNCHECKED_COUNTERS, UNDEFINED_PLACEHOLDER, UNKNOWN_COUNTER,
};
use yamldoc::Schema;

use super::{Candidate, Family, Findings, Origin, extension};
use crate::{Error, Options};

pub(super) struct RocprofInput;

impl Family for RocprofInput {
    fn prepare(&self, options: &mut Options) -> Result<(), Error> {
        options.rocprofv3.check_portability = true;
        for path in &options.counter_defs {
            let found = options.rocprofv3.add_counters(&Source::read(path)?);
            Checked::new(Some(()), found).into_result()?;
        }
        Ok(())
    }

    fn detect(&self, file: &Candidate<'_>) -> bool {
        // rocprofv3 picks its reader by the extension.
        if matches!(extension(file.path).as_str(), "txt" | "text") {
            // Old trees hold the first rocprof's inputs by the hundred, and nobody runs them with v3.
            if file.origin == Origin::Found && rocprofv3_schema::detect_first_rocprof(file.text) {
                return false;
            }
            return rocprofv3_schema::detect_text(file.text);
        }
        match file.origin {
            Origin::Named => rocprofv3_schema::detect_named(&file.outline),
            Origin::Found => rocprofv3_schema::detect(&file.outline),
        }
    }

    fn reads_plain_text(&self) -> bool {
        true
    }

    fn telling_words(&self) -> &'static [&'static str] {
        &["_trace:", "pmc:", "\"pmc\"", "“pmc”"]
    }

    fn check(&self, source: &Source, options: &Options) -> Result<Findings, ReadError> {
        let checked = rocprofv3_schema::parse_with(source, &options.rocprofv3, |path: &Path| {
            read_named_file(source, path)
        });
        Ok(findings_of(checked))
    }

    fn check_found(&self, source: &Source, options: &Options) -> Result<Findings, ReadError> {
        // CMake fills a template in before rocprofv3 reads it.
        if !rocprofv3_schema::detect_template(source) {
            return self.check(source, options);
        }
        let checked =
            rocprofv3_schema::parse_template(source, &options.rocprofv3, |path: &Path| {
                read_named_file(source, path)
            });
        Ok(findings_of(checked))
    }

    fn schema(&self, _: Option<&Source>, options: &Options) -> Schema {
        rocprofv3_schema::schema(&options.rocprofv3)
    }

    fn rules(&self) -> Vec<&'static Rule> {
        [rocprofv3_schema::rules::ALL, rocprofv3_schema::counter_rules::ALL].concat()
    }

    fn idle_rules(&self, options: &Options) -> Vec<&'static Rule> {
        // A template has this one only where it is named, and not in a walk.
        let mut idle = vec![&UNDEFINED_PLACEHOLDER];
        if options.rocprofv3.architectures.is_empty() {
            idle.extend([&OVERFULL_BLOCK, &UNCHECKED_COUNTERS, &UNKNOWN_COUNTER]);
        }
        idle
    }
}

fn findings_of(checked: Checked<Input>) -> Findings {
    let (input, diagnostics) = checked.into_parts();
    let mut findings = Findings::new(diagnostics);
    let Some(input) = input else { return findings };
    findings.count("job", input.jobs().len());
    for run in input.runs() {
        // What stands in for a placeholder is no counter that the GPUs of CI could have.
        if !run.job().has_unfilled_counters() {
            findings.facts.add_job(run.job());
        }
    }
    findings
}

/// rocprofv3 looks for a file that an input names in the working folder. It is usually started
/// beside its input, which a check of a whole tree is not, so that folder is tried too.
fn read_named_file(input: &Source, path: &Path) -> Result<Source, ReadError> {
    let error = match Source::read(path) {
        Ok(source) => return Ok(source),
        Err(error) => error,
    };
    let beside_input = input.path().with_file_name("").join(path);
    Source::read(beside_input).map_err(|_| error)
}
