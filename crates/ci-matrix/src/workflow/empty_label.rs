//! `empty-runs-on`: a `runs-on` that reads a key which the matrix does not give.

use gfxspec_diagnostics::{Diagnostic, Diagnostics, Severity, suggest};
use gfxspec_words::{all_of, counted};
use indexmap::IndexSet;
use yamldoc::Value;

use super::possible::{self, Choice};
use super::runs::Run;
use super::syntax::{self, Expression, Part};
use super::template::{Piece, Template};
use super::{WorkflowJob, keys};
use crate::rules::EMPTY_RUNS_ON;

/// How many of the matrix's keys a message lists.
const MOST_KEYS: usize = 12;

pub(super) fn check(job: &WorkflowJob, out: &mut Diagnostics) {
    let Some(runs_on) = &job.runs_on else { return };
    if !runs_on.has_expression() {
        return;
    }
    let runs = job.runs(Choice::Any);
    if !runs.iter().all(|run| run.is_certain) {
        return;
    }
    if let Piece::Expression(text) = &runs_on.piece
        && let [Part::Expression { parsed: Expression::Path(path), .. }] = &syntax::parts(text)[..]
    {
        check_whole(path, runs_on, &runs, out);
    } else {
        check_parts(runs_on, &runs, out);
    }
}

/// `runs-on` is this one path, so a single job without it fails the run.
fn check_whole(path: &[String], runs_on: &Template, runs: &[Run], out: &mut Diagnostics) {
    let Some(keys) = possible::matrix_keys(path) else { return };
    let lacking: Vec<&Run> = runs.iter().filter(|run| lacks(run, keys)).collect();
    let Some(first) = lacking.first() else { return };
    let name = path.join(".");
    let mut jobs = "every job".to_owned();
    if lacking.len() < runs.len() {
        jobs = format!("{} of {}", lacking.len(), counted(runs.len(), "job"));
    }
    let message = format!("`{name}` is empty in {jobs}, and GitHub refuses an empty `runs-on`");
    let found = out.report(&EMPTY_RUNS_ON, keys::placed(&name, &runs_on.span), message);
    advise(found, keys, &lacking);
    if lacking.len() < runs.len() {
        found.add_related(&first.matrix.span, "a job of this has none");
    }
}

/// Within longer text, a key that only some jobs have may well be an optional ending.
fn check_parts(written: &Template, runs: &[Run], out: &mut Diagnostics) {
    for child in written.children() {
        check_parts(child, runs, out);
    }
    let Piece::Expression(text) = &written.piece else { return };
    for part in syntax::parts(text) {
        if let Part::Expression { parsed: Expression::Path(path), .. } = part
            && let Some(keys) = possible::matrix_keys(&path)
            && runs.iter().all(|run| run.matrix.at_path(keys).is_none())
        {
            let name = path.join(".");
            let message = format!("no job has `{name}`, so this part of `runs-on` is empty");
            let found = out.report(&EMPTY_RUNS_ON, keys::placed(&name, &written.span), message);
            found.set_severity(Severity::Warning);
            advise(found, keys, &runs.iter().collect::<Vec<_>>());
        }
    }
}

fn lacks(run: &Run, keys: &[String]) -> bool {
    let Some(value) = run.matrix.at_path(keys) else { return true };
    match &value.piece {
        Piece::Scalar(Value::Null) => true,
        Piece::Scalar(Value::Str(text)) => text.is_empty(),
        _ => false,
    }
}

/// Looks for a slip in the first key of the path that the jobs lack.
fn advise(found: &mut Diagnostic, path: &[String], lacking: &[&Run]) {
    const REMEDY: &str = "give each job a value, or add a fallback with `|| 'label'`";
    found.set_help(REMEDY);
    let Some(first) = lacking.first() else { return };
    let Some(depth) =
        (0..path.len()).find(|&depth| first.matrix.at_path(&path[..=depth]).is_none())
    else {
        return;
    };
    let mut present = IndexSet::new();
    for owner in lacking.iter().filter_map(|run| run.matrix.at_path(&path[..depth])) {
        present.extend(owner.entries().iter().map(|(key, _)| key.as_str()));
    }
    let key = &path[depth];
    present.retain(|other| !other.eq_ignore_ascii_case(key));
    if let Some(nearest) = suggest::closest(key, &present) {
        found.set_help(format!(
            "where `{key}` is missing there is `{nearest}`; spell the two alike"
        ));
    } else if !present.is_empty() {
        let keys = all_of(present.iter().take(MOST_KEYS));
        found.set_help(format!("in place of `{key}` there is only {keys}; {REMEDY}"));
    }
}
