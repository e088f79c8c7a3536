//! From the YAML tree to the model, with every check along the way.
//!
//! A job is judged after inheritance, so a fault in a default that no job uses is not reported.

mod environment;
mod sets;

use std::collections::{BTreeMap, HashMap};

use gfxspec_diagnostics::{Diagnostics, Keyword};
use yamldoc::rules::MISSING_KEY;
use yamldoc::{Entry, Map, Node, Value};

use crate::{BenchmarkJob, Environment, Mode, Options, Spec, rules};

pub(crate) const KEYS: [&str; 8] = [
    "name",
    "group",
    "command",
    "launcher",
    "benchmark",
    "rocprofv3",
    "environment",
    "environment-ignore",
];

struct Reader<'a, 'r> {
    own: Map<'a>,
    defaults: Option<Map<'a>>,
    options: &'r Options,
    out: &'r mut Diagnostics,
}

pub(crate) fn spec(root: Node<'_>, options: &Options, out: &mut Diagnostics) -> Option<Spec> {
    let top = root.expect_map("a job file", out)?;
    top.warn_of_unknown_top_level_keys(&["defaults", "jobs"], out);
    let list =
        top.require("jobs", "the file", root, out).and_then(|jobs| jobs.expect_list("`jobs`", out));
    let mut written = Vec::new();
    if let Some(list) = list {
        written.extend(list.iter().filter_map(|job| job.expect_map("a job", out)));
    }
    let defaults = defaults(top, &written, out);
    report_repeated_names(&written, out);

    let mut jobs = Vec::new();
    for own in written {
        own.warn_of_unknown_keys(&KEYS, "in a job", out);
        jobs.extend(Reader { own, defaults, options, out }.job());
    }
    if list.is_some() { Some(Spec { jobs }) } else { None }
}

fn defaults<'a>(top: Map<'a>, jobs: &[Map<'_>], out: &mut Diagnostics) -> Option<Map<'a>> {
    let node = top.get("defaults");
    if let Some(defaults) = node.and_then(Node::as_map) {
        defaults.warn_of_unknown_keys(&KEYS, "in `defaults`", out);
        return Some(defaults);
    }
    // Upstream looks at `defaults` only for a key that a job lacks.
    let is_needed = jobs.iter().any(|job| KEYS.iter().any(|key| job.get(key).is_none()));
    if !is_needed {
        return None;
    }
    if let Some(node) = node {
        return node.expect_map("`defaults`", out);
    }
    out.report(&MISSING_KEY, top.node(), "the file has no `defaults`, which upstream needs")
        .set_help("add `defaults: {}`");
    None
}

fn report_repeated_names(jobs: &[Map<'_>], out: &mut Diagnostics) {
    let mut seen = HashMap::new();
    for job in jobs {
        if let Some(name) = job.get("name")
            && name.is_truthy()
            && let Some(earlier) = seen.insert(python_text(name), name)
        {
            let message =
                format!("an earlier job is also named `{name}`, so filters cannot tell them apart");
            out.report(&rules::REPEATED_JOB_ENTRY, name, message)
                .add_related(earlier, "the earlier job")
                .set_help("rename one");
        }
    }
}

/// Upstream turns each value into text as Python prints it: `yes` becomes `True`.
fn python_text(node: Node<'_>) -> String {
    node.to_value().python_str()
}

impl<'a> Reader<'a, '_> {
    /// A key that the job has, even as null, blocks the default.
    fn entry(&self, key: &str) -> Option<Entry<'a>> {
        self.own.entry(key).or_else(|| self.defaults?.entry(key))
    }

    fn get(&self, key: &str) -> Option<Node<'a>> {
        self.entry(key).map(Entry::value)
    }

    fn true_value(&self, key: &str) -> Option<Node<'a>> {
        self.get(key).filter(|node| node.is_truthy())
    }

    fn job(&mut self) -> Option<BenchmarkJob> {
        let modes = self.modes()?;
        // For a baseline upstream never looks at the sets.
        let is_profiled = modes.iter().any(|&mode| mode != Mode::Baseline);
        let mut absent_keys = vec!["name", "group"];
        absent_keys.retain(|key| self.entry(key).is_none());
        let job = BenchmarkJob {
            name: self.get("name").filter(|name| !name.is_null()).map(python_text),
            groups: self.groups(),
            command: self.command(),
            launcher: self.launcher(),
            sets: if is_profiled { self.sets() } else { Vec::new() },
            modes,
            environment: self.environment(),
            ignored_variables: self.ignored_variables(),
            absent_keys,
            span: self.own.node().site(),
        };
        // Only for its findings. The runner's own environment is not known until a plan is made.
        Environment::of(&job, &BTreeMap::new(), self.out);
        Some(job)
    }

    fn groups(&self) -> Vec<String> {
        let Some(node) = self.true_value("group") else { return Vec::new() };
        match node.as_list() {
            Some(list) => list.iter().map(python_text).collect(),
            None => vec![python_text(node)],
        }
    }

    /// `None` for a job that upstream skips.
    fn modes(&mut self) -> Option<Vec<Mode>> {
        let node = self.get("benchmark").filter(|node| node.is_truthy() || node.is_invalid());
        let Some(node) = node else {
            let at = self.own.get("benchmark").unwrap_or(self.own.node());
            let message = "this job lists no `benchmark` modes, so it never runs";
            self.out
                .report(&rules::SKIPPED_JOB, at, message)
                .set_help("add `benchmark: [baseline, ...]`, to it or to `defaults`");
            return None;
        };
        let mut modes = Vec::new();
        let Some(list) = node.expect_list("`benchmark`", self.out) else { return Some(modes) };
        let mut first_listed = HashMap::new();
        for item in list.iter() {
            let Some(mode) = self.mode(item) else { continue };
            modes.push(mode);
            let Some(&earlier) = first_listed.get(&mode) else {
                first_listed.insert(mode, item);
                continue;
            };
            let message = format!("the mode `{mode}` is listed twice, so it runs twice");
            self.out
                .report(&rules::REPEATED_JOB_ENTRY, item, message)
                .add_related(earlier, "first listed here")
                .set_help("remove one; `-n` gives more samples");
        }
        Some(modes)
    }

    fn mode(&mut self, item: Node<'_>) -> Option<Mode> {
        let word = item.text().unwrap_or_default();
        match word.parse::<Mode>() {
            Ok(mode) => Some(mode),
            Err(unknown) => {
                self.out
                    .report(&rules::UNKNOWN_MODE, item, format!("`{item}` is no `benchmark` mode"))
                    .set_help(unknown.remedy())
                    .suggest(word, Mode::words());
                None
            }
        }
    }

    fn command(&mut self) -> Vec<String> {
        let Some(node) = self.get("command") else {
            self.own.require("command", "this job", self.own.node(), self.out);
            return Vec::new();
        };
        if node.as_list().is_some_and(|list| list.is_empty()) {
            self.out
                .report(&MISSING_KEY, node, "`command` names no program")
                .set_help("write `[program, argument, ...]`");
        }
        self.words(node, "`command`")
    }

    fn launcher(&mut self) -> Vec<String> {
        match self.get("launcher") {
            // The empty text has no letters to be split into.
            Some(node) if node.as_str() != Some("") => self.words(node, "`launcher`"),
            _ => Vec::new(),
        }
    }

    fn words(&mut self, node: Node<'_>, what: &str) -> Vec<String> {
        if let Some(text) = node.as_str() {
            let list = Value::list(text.split_whitespace());
            node.report_shape(what, "a list", self.out)
                .set_help(format!("write `{list}`; upstream splits text into its letters"));
            return Vec::new();
        }
        let Some(list) = node.expect_list(what, self.out) else { return Vec::new() };
        list.iter().map(|item| self.passed_text(item)).collect()
    }

    /// The text that Python makes of a value, with a warning if that is not what was written.
    fn passed_text(&mut self, node: Node<'_>) -> String {
        let text = python_text(node);
        node.warn_if_text_changes(&text, self.out);
        text
    }
}
