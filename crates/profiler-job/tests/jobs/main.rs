//! Reading and planning job files, through the public API.

mod findings;
mod plan;

use profiler_job::{Checked, Options, Source, Spec};

/// Reads a file whose `defaults` and jobs are given in YAML's flow style.
fn parse(defaults: &str, jobs: &str) -> Checked<Spec> {
    let text = format!("defaults: {{{defaults}}}\njobs: [{jobs}]\n");
    profiler_job::parse(&Source::new("jobs.yaml", text), &Options::default())
}
