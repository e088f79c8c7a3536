//! `gpu-mismatch`: a job that is for one GPU, on a machine with another.

use gfxspec_diagnostics::{Diagnostics, Spanned};
use gfxspec_words::{all_of, joined};
use hwtarget::Processor;

use super::inputs::{Event, Input, Inputs};
use super::keys::{self, Reads};
use super::possible::{Choice, Scope};
use super::runs_on::{self, Labels};
use super::targets::{self, TargetKey};
use super::template::{Piece, Template};
use super::{Workflow, WorkflowJob};
use crate::claims::processors_in_label;
use crate::rules::GPU_MISMATCH;

pub(super) fn check(workflow: &Workflow, out: &mut Diagnostics) {
    let mut events = Event::ALL.to_vec();
    events.retain(|&event| workflow.inputs.iter().any(|input| input.event == event));
    for job in &workflow.jobs {
        if events.is_empty() {
            check_job(job, Choice::Defaults, &[], out);
        }
        // Whoever picks another machine from the options picks another GPU with it.
        for &event in &events {
            check_job(job, Choice::DefaultsOf(event), &inputs_for(job, event), out);
        }
    }
    for event in events {
        check_inputs_alone(workflow, event, out);
    }
}

fn check_job(job: &WorkflowJob, choice: Choice, inputs: &[TargetKey<'_>], out: &mut Diagnostics) {
    if job.label_sources().next().is_none() {
        return;
    }
    let env = targets::find(&job.env);
    let with = targets::find(&job.with);
    for run in job.runs(choice) {
        if run.may_be_excluded {
            continue;
        }
        let labels = job.labels(Scope { inputs: &job.inputs, choice, run: Some(&run) }).concat();
        let matrix = targets::find(run.matrix.entries());
        for target in matrix.iter().chain(&env).chain(&with).chain(inputs) {
            // A job whose steps ask for the GPU knows the difference: it builds for one on another.
            if !job.conditions.has(target.key) {
                compare(target, &labels, out);
            }
        }
    }
}

/// The defaults of the target inputs that the job reads. If it reads none, but its labels come from
/// inputs, then those of all: a script may read them.
fn inputs_for(job: &WorkflowJob, event: Event) -> Vec<TargetKey<'_>> {
    let mut all = defaults(&job.inputs, event);
    let reads_a_target = all.iter().any(|target| job.reads.has_input(target.key));
    if reads_a_target || !read_by_labels(job).has_any_input() {
        all.retain(|target| job.reads.has_input(target.key));
    }
    all
}

fn read_by_labels(job: &WorkflowJob) -> Reads {
    let mut reads = Reads::default();
    for source in job.label_sources() {
        add_expressions(source, &mut reads);
    }
    reads
}

fn add_expressions(template: &Template, reads: &mut Reads) {
    if let Piece::Expression(text) = &template.piece {
        reads.add_text(text);
    }
    for child in template.children() {
        add_expressions(child, reads);
    }
}

/// An input such as `test_runs_on` may go to a script, which then picks the machine.
fn check_inputs_alone(workflow: &Workflow, event: Event, out: &mut Diagnostics) {
    let mut targets = defaults(&workflow.inputs, event);
    targets.retain(|target| !workflow.jobs.iter().any(|job| job.conditions.has(target.key)));
    // With more than one, nothing tells which of them goes with which labels.
    let [target] = targets.as_slice() else { return };
    let read_by_jobs: Vec<Reads> = workflow.jobs.iter().map(read_by_labels).collect();
    let mut labels = Labels::new();
    for input in workflow.inputs.iter().filter(|input| input.holds_labels()) {
        if let Some(default) = default_under(input, event)
            && !read_by_jobs.iter().any(|reads| reads.has_input(&input.name))
        {
            labels.extend(runs_on::of_text(default, default.span()));
        }
    }
    compare(target, &labels, out);
}

fn defaults(inputs: &Inputs, event: Event) -> Vec<TargetKey<'_>> {
    let mut found = Vec::new();
    for input in inputs.iter().filter(|input| keys::is_target(&input.name)) {
        if let Some(default) = default_under(input, event)
            && !default.is_empty()
        {
            found.push(TargetKey { key: &input.name, texts: vec![default.clone()] });
        }
    }
    found
}

fn default_under(input: &Input, event: Event) -> Option<&Spanned<String>> {
    if input.event == event { input.default.as_ref() } else { None }
}

/// `labels` has those of every machine that the job may get. One that fits is enough.
fn compare(target: &TargetKey<'_>, labels: &[Spanned<String>], out: &mut Diagnostics) {
    let mut machines: Vec<(&Spanned<String>, Vec<Processor>)> = Vec::new();
    for label in labels {
        let processors = processors_in_label(label);
        if !processors.is_empty() && !machines.iter().any(|(seen, _)| seen.value() == label.value())
        {
            machines.push((label, processors));
        }
    }
    if machines.is_empty() {
        return;
    }
    let Some(wanted) = target.processors() else { return };
    let Some(first) = target.texts.first() else { return };
    if machines.iter().any(|(_, processors)| processors.iter().any(|one| wanted.contains(one))) {
        return;
    }
    let message = format!(
        "`{}` is `{}`, but the job runs on {}, which has another GPU",
        target.key,
        joined(&target.texts, ", "),
        all_of(machines.iter().map(|(label, _)| label)),
    );
    let found = out.report(&GPU_MISMATCH, first, message);
    found.set_help("if the job moved to other machines, one of the two is stale");
    for (label, processors) in machines {
        found.add_related(label, format!("this machine has {}", joined(processors, " or ")));
    }
}
