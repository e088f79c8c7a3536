//! One row of a matrix.

use std::collections::HashMap;

use gfxspec_diagnostics::{Diagnostics, Severity, Spanned};
use gfxspec_words::{all_of, joined, one_of};
use hwtarget::{ParseError, Processor, Target};
use indexmap::IndexSet;
use yamldoc::rules::{DUPLICATE_KEY, MISSING_KEY};
use yamldoc::{Entry, Map, Node};

use crate::{GpuName, Row, json, rules};

/// A row's entries as GitHub looks them up: in any letter case, and the last of equals wins.
struct Fields<'a> {
    map: Map<'a>,
    by_lower_case: HashMap<String, Entry<'a>>,
}

pub(super) fn read(map: Map<'_>, index: usize, out: &mut Diagnostics) -> Row {
    json::warn_of_changed_numbers(map.node(), out);
    let fields = Fields::of(map, out);
    // Without a runner GitHub fails at `runs-on`. The other keys are then just empty.
    let runner = fields.require("runner", Severity::Error, out);
    let os_release = fields.require("os-release", Severity::Warning, out);
    let gpu = fields.require("gpu", Severity::Warning, out);
    let arch = fields.require("arch", Severity::Warning, out);
    let row = Row {
        index,
        labels: runner.map(labels).unwrap_or_default(),
        os_release: os_release.map(text_of),
        gpu: gpu.map(|node| gpu_name(node, "gpu", out)),
        arch: arch.map(|node| gpu_name(node, "arch", out)),
        job_gpu: None,
        value: json::of(map.node()),
        span: map.node().site(),
    };
    warn_of_disagreement(&row, out);
    row
}

impl<'a> Fields<'a> {
    fn of(map: Map<'a>, out: &mut Diagnostics) -> Self {
        let mut by_lower_case = HashMap::new();
        for entry in map.iter() {
            let name = entry.name();
            let Some(earlier) = by_lower_case.insert(name.to_lowercase(), entry) else { continue };
            let message = format!(
                "GitHub takes `{}` and `{name}` for one key, and keeps this value",
                earlier.name()
            );
            out.report(&DUPLICATE_KEY, entry, message)
                .add_related(earlier, "this value is lost")
                .set_help("remove one of the two");
        }
        Self { map, by_lower_case }
    }

    /// The value under `key`. An empty one is as good as none, and is reported.
    fn require(&self, key: &str, severity: Severity, out: &mut Diagnostics) -> Option<Node<'a>> {
        if let Some(entry) = self.by_lower_case.get(key)
            && (entry.value().is_truthy() || entry.value().is_invalid())
        {
            return Some(entry.value());
        }
        // A merge that could not be read may have had the key.
        if !self.map.is_complete() {
            return None;
        }
        let message = format!("this row has no `{key}`");
        let found = out.report(&MISSING_KEY, self.map.node().site(), message);
        found.set_severity(severity);
        if let Some(similar) = self.map.similar_key(key)
            && !similar.eq_ignore_ascii_case(key)
        {
            found.set_help(format!("rename `{similar}` to `{key}`"));
            found.set_fix(self.map.renaming(similar, key));
        } else {
            found.set_help(format!("give it one, or the job sees an empty `{key}`"));
        }
        None
    }
}

/// A value as the job sees it.
fn text_of(node: Node<'_>) -> String {
    json::text(&json::of(node))
}

/// `runs-on` takes one label, or a list of them.
fn labels(runner: Node<'_>) -> Vec<Spanned<String>> {
    match runner.as_list() {
        Some(list) => list.iter().map(|label| label.spanned(text_of(label))).collect(),
        None => vec![runner.spanned(text_of(runner))],
    }
}

fn gpu_name(node: Node<'_>, key: &str, out: &mut Diagnostics) -> Spanned<GpuName> {
    let text = text_of(node);
    let target = text.parse::<Target>();
    match &target {
        Err(error) => report_unknown_gpu(node, key, error, out),
        Ok(target) if key == "arch" => warn_of_wrong_case(node, &text, &target.to_string(), out),
        Ok(_) => {}
    }
    node.spanned(GpuName { text, target: target.ok() })
}

fn report_unknown_gpu(node: Node<'_>, key: &str, error: &ParseError, out: &mut Diagnostics) {
    let message = format!("`{key}` is `{}`, which is no known GPU", text_of(node));
    let found = out.report(&rules::UNKNOWN_GPU, node, message);
    let near = error.suggestions();
    if near.is_empty() {
        found.set_help("`gfxspec target` lists the known names");
    } else {
        found.set_help(format!("did you mean {}?", one_of(near)));
    }
    if let [only] = near {
        found.set_fix(node.rewriting(only.as_ref()));
    }
}

fn warn_of_wrong_case(node: Node<'_>, text: &str, right: &str, out: &mut Diagnostics) {
    if text == right || !text.eq_ignore_ascii_case(right) {
        return;
    }
    let message = format!(
        "`arch` is part of an image's tag, where letter case counts, and `{text}` has the wrong one"
    );
    out.report(&rules::UNKNOWN_GPU, node, message)
        .set_help(format!("write `{right}`"))
        .set_fix(node.rewriting(right));
}

fn warn_of_disagreement(row: &Row, out: &mut Diagnostics) {
    let claims = row.claims();
    let mut at_odds = Vec::new();
    for claim in &claims {
        if claims.iter().any(|other| other.shared_with(&claim.processors).is_empty()) {
            at_odds.push(claim);
        }
    }
    if at_odds.is_empty() {
        return;
    }
    let words = all_of(at_odds.iter().map(|claim| claim.word));
    let found = out
        .report(&rules::GPU_MISMATCH, &row.span, format!("{words} do not name the same GPU"))
        .set_help("a row that was copied may have kept a value of the old one");
    for claim in at_odds {
        let distinct: IndexSet<&Processor> = claim.processors.iter().collect();
        found.add_related(claim.span, joined(distinct, ", "));
    }
}
