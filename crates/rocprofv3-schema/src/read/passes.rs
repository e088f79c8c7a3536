//! The jobs that a command line comes to: its flags, joined with each job of its input file.

use gfxspec_diagnostics::Diagnostics;
use yamldoc::Value;

use crate::job::Entry;
use crate::{Job, rules};

/// Without an input file, `of_file` is one job with no keys.
pub(super) fn of(flags: &Job, of_file: &[Job], out: &mut Diagnostics) -> Vec<Job> {
    let mut shared = flags.clone();
    shared.entries.shift_remove("input");
    let own_passes = own_passes(flags);
    let has_company = own_passes.len() > 1 || of_file.len() > 1 || of_file.iter().any(has_pmc);
    if !flags.upstream().takes_pmc_lists || own_passes.is_empty() || !has_company {
        return of_file.iter().map(|job| joined(&shared, job, out)).collect();
    }

    // The flags' passes come first, with the other settings of the file's first job.
    shared.entries.shift_remove("pmc");
    let mut jobs = Vec::new();
    let Some(first) = of_file.first() else { return jobs };
    for pass in own_passes {
        let mut job = joined(&shared, first, out);
        job.span = pass.place.span.clone();
        job.raw_pmc = None;
        job.entries.insert("pmc".to_owned(), pass);
        jobs.push(job);
    }
    for (position, job) in of_file.iter().enumerate() {
        if position > 0 || has_pmc(job) {
            jobs.push(joined(&shared, job, out));
        }
    }
    jobs
}

fn has_pmc(job: &Job) -> bool {
    job.is_set("pmc")
}

/// Each `--pmc` is a run of the application, unless its kernels are replayed within one.
fn own_passes(flags: &Job) -> Vec<Entry> {
    let Some(all) = flags.entry("pmc") else { return Vec::new() };
    if !flags.has_counter_lists("pmc") || flags.text("replay_mode") == Some("kernel") {
        return vec![all.clone()];
    }
    let lists: &[Value] = all.value.as_list().unwrap_or_default();
    let mut passes = Vec::new();
    for (position, list) in lists.iter().enumerate() {
        let place = all.place.item(position).clone();
        passes.push(Entry { value: list.clone(), key: place.span.clone(), place });
    }
    passes
}

/// The launcher refuses a setting that both give, unless they agree.
fn joined(flags: &Job, of_file: &Job, out: &mut Diagnostics) -> Job {
    let mut job = of_file.clone();
    for (name, entry) in &flags.entries {
        let Some(written) = of_file.entry(name) else {
            job.entries.insert(name.clone(), entry.clone());
            continue;
        };
        // A flag's one value is a list of one where a file may have text.
        let is_same = written.value.python_eq(&entry.value)
            || entry.value.as_list() == Some(std::slice::from_ref(&written.value));
        if !is_same {
            let message = format!("`{name}` has another value in the input file");
            out.report(&rules::CONFLICTING_SETTINGS, &entry.key, message)
                .add_related(&written.key, "set here too")
                .set_help("remove one of the two");
        }
    }
    job
}
