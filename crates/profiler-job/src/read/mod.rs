//! From the YAML tree to the model, with every check along the way.
//!
//! A job is judged after inheritance, so a fault in a default that no job uses is not reported.

mod environment;
mod sets;

use std::collections::{BTreeMap, HashMap};

use diagnostics::{Diagnostics, Keyword};
use yamldoc::rules::MISSING_KEY;
use yamldoc::{Entry, Map, Node};

use crate::{Environment, Job, Mode, Options, Spec, rules};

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
    let written: Vec<Map<'_>> = list
        .iter()
        .flat_map(|list| list.iter())
        .filter_map(|job| job.expect_map("a job", out))
        .collect();

    let defaults = top.get("defaults").and_then(Node::as_map);
    if defaults.is_none() && written.iter().any(|job| KEYS.iter().any(|key| job.get(key).is_none()))
    {
        match top.get("defaults") {
            Some(node) => _ = node.expect_map("`defaults`", out),
            None => {
                _ = out
                    .report(&MISSING_KEY, root, "the file has no `defaults`, which upstream needs")
                    .set_help("add `defaults: {}`")
            }
        }
    }
    defaults.inspect(|defaults| defaults.warn_of_unknown_keys(&KEYS, "in `defaults`", out));

    let (mut jobs, mut names) = (Vec::new(), HashMap::new());
    for own in written {
        own.warn_of_unknown_keys(&KEYS, "in a job", out);
        if let Some(name) = own.get("name").filter(|name| name.is_truthy())
            && let Some(earlier) = names.insert(name.to_value().python_str(), name)
        {
            out.report(
                &rules::REPEATED_JOB_ENTRY,
                name,
                format!("an earlier job is also named `{name}`, so filters cannot tell them apart"),
            )
            .add_related(earlier, "the earlier job")
            .set_help("rename one");
        }
        jobs.extend(Reader { own, defaults, options, out }.job());
    }
    list.map(|_| Spec { jobs })
}

impl<'a> Reader<'a, '_> {
    /// A key that the job has, even as null, blocks the default.
    fn entry(&self, key: &str) -> Option<Entry<'a>> {
        self.own.entry(key).or_else(|| self.defaults?.entry(key))
    }

    fn get(&self, key: &str) -> Option<Node<'a>> {
        self.entry(key).map(Entry::value)
    }

    fn job(&mut self) -> Option<Job> {
        let modes = self.modes()?;
        let text = |node: Node<'_>| node.to_value().python_str();
        let groups = self.get("group").filter(|groups| groups.is_truthy());
        let job = Job {
            name: self.get("name").filter(|name| !name.is_null()).map(text),
            groups: groups
                .map(|groups| {
                    groups
                        .as_list()
                        .map_or(vec![text(groups)], |list| list.iter().map(text).collect())
                })
                .unwrap_or_default(),
            command: self.command(),
            launcher: self
                .get("launcher")
                .map(|node| self.words(node, "launcher"))
                .unwrap_or_default(),
            sets: if modes.iter().any(|&mode| mode != Mode::Baseline) {
                self.sets()
            } else {
                Vec::new()
            },
            modes,
            environment: self.environment(),
            ignored_variables: self.ignored_variables(),
            absent_keys: ["name", "group"]
                .into_iter()
                .filter(|key| self.entry(key).is_none())
                .collect(),
            span: self.own.node().site(),
        };
        Environment::of(&job, &BTreeMap::new(), self.out);
        Some(job)
    }

    /// `None` for a job that upstream skips.
    fn modes(&mut self) -> Option<Vec<Mode>> {
        let Some(node) = self.get("benchmark").filter(|node| node.is_truthy() || node.is_invalid())
        else {
            let at = self.own.get("benchmark").unwrap_or(self.own.node());
            self.out
                .report(
                    &rules::SKIPPED_JOB,
                    at,
                    "this job lists no `benchmark` modes, so it never runs",
                )
                .set_help("add `benchmark: [baseline, ...]`, to it or to `defaults`");
            return None;
        };
        let mut modes: Vec<(Mode, Node<'_>)> = Vec::new();
        for item in node.expect_list("`benchmark`", self.out).iter().flat_map(|list| list.iter()) {
            match item.text().unwrap_or_default().parse::<Mode>() {
                Ok(mode) => {
                    if let Some((_, earlier)) = modes.iter().find(|(known, _)| *known == mode) {
                        self.out
                            .report(
                                &rules::REPEATED_JOB_ENTRY,
                                item,
                                format!("the mode `{mode}` is listed twice, so it runs twice"),
                            )
                            .add_related(earlier, "first listed here")
                            .set_help("remove one; `-n` gives more samples");
                    }
                    modes.push((mode, item));
                }
                Err(unknown) => {
                    _ = self
                        .out
                        .report(
                            &rules::UNKNOWN_MODE,
                            item,
                            format!("`{item}` is no `benchmark` mode"),
                        )
                        .set_help(unknown.remedy())
                        .suggest(item.text().unwrap_or_default(), Mode::words())
                }
            }
        }
        Some(modes.into_iter().map(|(mode, _)| mode).collect())
    }

    fn command(&mut self) -> Vec<String> {
        let node = self
            .get("command")
            .or_else(|| self.own.require("command", "this job", self.own.node(), self.out));
        if let Some(empty) = node.filter(|node| node.as_list().is_some_and(|list| list.is_empty()))
        {
            self.out
                .report(&MISSING_KEY, empty, "`command` names no program")
                .set_help("write `[program, argument, ...]`");
        }
        node.map(|node| self.words(node, "command")).unwrap_or_default()
    }

    fn words(&mut self, node: Node<'_>, key: &str) -> Vec<String> {
        match node.as_str() {
            Some("") if key == "launcher" => {}
            Some(text) => {
                let list = yamldoc::Value::list(text.split_whitespace());
                node.report_shape(&format!("`{key}`"), "a list", self.out)
                    .set_help(format!("write `{list}`; upstream splits text into its letters"));
            }
            None => _ = node.expect_list(&format!("`{key}`"), self.out),
        }
        node.items().map(|item| self.passed_text(item)).collect()
    }

    /// The text that Python makes of a value, with a warning if that is not what was written.
    fn passed_text(&mut self, node: Node<'_>) -> String {
        let text = node.to_value().python_str();
        node.warn_if_text_changes(&text, self.out);
        text
    }
}
