//! Dividing jobs until their counters fit.

use rocprofv3_schema::{DivideError, Format, Input, Source};

use crate::{NEW, jobs, options, summary};

fn divided(jobs: &str) -> Result<Input, DivideError> {
    let mut options = options(NEW);
    options.architectures.push("gfx942".parse().expect("a GPU"));
    let source = Source::new("in.yaml", format!("jobs: [{jobs}]"));
    let checked = rocprofv3_schema::parse_for_dividing(&source, &options);
    checked.into_result().expect("no error").divided(Format::Yaml, &options)
}

#[track_caller]
fn check(written: &str, expected: &str) {
    let divided = divided(written).expect("a result");
    assert_eq!(divided.write(Format::Yaml), jobs(NEW, expected).write(Format::Yaml));
}

#[test]
fn an_overfull_list_becomes_jobs_that_keep_the_other_settings() {
    check(
        "{pmc: [FETCH_SIZE, WRITE_SIZE], stats: true}",
        "{pmc: [FETCH_SIZE], stats: true}, {pmc: [WRITE_SIZE], stats: true}",
    );
}

#[test]
fn an_overfull_group_becomes_groups() {
    check("{pmc_groups: [[FETCH_SIZE, WRITE_SIZE]]}", "{pmc_groups: [[FETCH_SIZE], [WRITE_SIZE]]}");
    check(
        "{pmc: [[SQ_WAVES], [FETCH_SIZE, WRITE_SIZE]]}",
        "{pmc: [[SQ_WAVES], [FETCH_SIZE], [WRITE_SIZE]]}",
    );
}

#[test]
fn a_job_that_fits_is_left_as_it_is_written() {
    check("{pmc: ['SQ_WAVES, GRBM_COUNT']}", "{pmc: ['SQ_WAVES, GRBM_COUNT']}");
}

#[test]
fn an_unknown_word_stays_in_the_first_pass() {
    check(
        "{pmc: [FETCH_SIZE, WRITE_SIZE, MINE]}",
        "{pmc: [FETCH_SIZE, MINE]}, {pmc: [WRITE_SIZE]}",
    );
}

#[test]
fn a_result_that_rocprofv3_would_refuse_is_an_error() {
    let result = divided("{pmc: [FETCH_SIZE, WRITE_SIZE], pid: 7}");
    let Err(DivideError::Refused(found)) = result else { panic!("{result:?}") };
    assert_eq!(summary(&found), "error conflicting-settings, error conflicting-settings");
}
