//! Writes a rocprofv3 input whose passes fit every GPU of a CI matrix.

use std::error::Error;
use std::io::{Write, stdout};

use hwcounters::Definitions;
use rocprofv3_schema::{Format, Input, Job, Version};

fn input_for(matrix: &str, counters: &[&str]) -> Result<String, Box<dyn Error>> {
    let document = ci_matrix::load(matrix, &Default::default())?.into_result()?;
    let rows = document.as_matrix_file().ok_or("this is a workflow")?.rows();
    let processors: Vec<_> = rows.flat_map(|row| row.processors()).collect();

    let definitions = Definitions::built_in();
    let mut tables: Vec<_> = definitions.tables().collect();
    tables.retain(|table| processors.contains(&table.processor()));
    let split = hwcounters::split(&tables, counters)?;

    let mut jobs = Vec::new();
    for pass in split.passes {
        jobs.push(Job::new(Version::NEWEST).with_counters(pass));
    }
    Ok(Input::new(Version::NEWEST, jobs).write(Format::Yaml))
}

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let (matrix, counters) = arguments.split_first().ok_or("name a matrix file, and counters")?;
    let counters: Vec<&str> = counters.iter().map(String::as_str).collect();
    Ok(stdout().write_all(input_for(matrix, &counters)?.as_bytes())?)
}

#[test]
fn counters_that_share_a_block_get_a_job_each() {
    let text = input_for("../fixtures/ci/matrix.yml", &["FETCH_SIZE", "WRITE_SIZE"]).unwrap();
    assert_eq!(text, "jobs:\n  - pmc: [FETCH_SIZE]\n  - pmc: [WRITE_SIZE]\n");
}
