//! Runner labels: those that no machine has, and those on which two files disagree.

use diagnostics::words::{all_of, one_of};
use diagnostics::{Checked, Diagnostics, Source, Spanned};
use indexmap::IndexMap;
use serde_json::Value;

use crate::{MatrixFile, Row, rules};

/// The labels of the machines that there are. Labels ignore letter case, as on GitHub.
#[derive(Clone, Debug, Default)]
pub struct KnownRunners {
    /// Each machine's labels. A plain list does not tell machines apart, and counts as one.
    machines: Vec<Vec<String>>,
}

impl KnownRunners {
    /// Reads one label a line, with `#` for comments, or the JSON of GitHub's runner API: one
    /// answer, several in a row as `gh api --paginate` prints them, or an array of either.
    pub fn parse(source: &Source) -> Checked<Self> {
        let mut out = Diagnostics::new();
        source.check(&mut out);
        let mut machines = Vec::new();
        if source.text().trim_start().starts_with(['{', '[']) {
            for page in serde_json::Deserializer::from_str(source.text()).into_iter::<Value>() {
                match page {
                    Ok(page) => collect_machines(&page, &mut machines),
                    Err(error) => {
                        let at = source.span(source.line_range(error.line()));
                        out.report(
                            &yamldoc::rules::SYNTAX_ERROR,
                            at,
                            format!("this is not the JSON of GitHub's runner API: {error}"),
                        );
                    }
                }
            }
        } else {
            let labels =
                source.text().lines().map(|line| line.split('#').next().unwrap_or_default().trim());
            machines.push(labels.filter(|label| !label.is_empty()).map(str::to_owned).collect());
        }
        if machines.iter().all(Vec::is_empty) && !out.has_errors() {
            out.report(&yamldoc::rules::MISSING_KEY, source.start(), "this file names no runner labels")
                .set_help("list one a line, or save the output of `gh api orgs/ORG/actions/runners --paginate`");
        }
        Checked::new(Some(Self { machines }), out)
    }

    /// Warns unless one machine has all of `labels`.
    pub(crate) fn check(&self, labels: &[Spanned<String>], out: &mut Diagnostics) {
        let has = |machine: &[String], label: &str| {
            machine.iter().any(|own| own.eq_ignore_ascii_case(label))
        };
        // GitHub's own machines are in nobody's list.
        let is_hosted = |label: &str| {
            label.split_once('-').is_some_and(|(os, release)| {
                matches!(os, "ubuntu" | "windows" | "macos")
                    && (release.starts_with("latest")
                        || release.starts_with(|c: char| c.is_ascii_digit()))
            })
        };
        let own: Vec<_> = labels.iter().filter(|label| !is_hosted(label)).collect();
        let unknown: Vec<_> = own
            .iter()
            .filter(|label| !self.machines.iter().any(|machine| has(machine, label)))
            .collect();
        for label in &unknown {
            // Labels change by whole words, so even a distant one is worth showing.
            let nearest = self
                .machines
                .iter()
                .flatten()
                .min_by_key(|known| diagnostics::suggest::edit_distance(label, known));
            out.report(
                &rules::UNKNOWN_RUNNER,
                label,
                format!("no machine has the label `{label}`, so the job would wait for ever"),
            )
            .set_help(format!("the nearest is `{}`", nearest.map_or("", String::as_str)));
        }
        if unknown.is_empty()
            && !self.machines.iter().any(|machine| own.iter().all(|label| has(machine, label)))
        {
            out.report(
                &rules::UNKNOWN_RUNNER,
                own[0],
                format!(
                    "no one machine has all of {}, so the job would wait for ever",
                    all_of(&own)
                ),
            )
            .set_help("list only labels that one machine has together");
        }
    }
}

fn collect_machines(value: &Value, machines: &mut Vec<Vec<String>>) {
    if let Some(labels) = value["labels"].as_array() {
        machines.push(
            labels
                .iter()
                .filter_map(|label| label["name"].as_str().or(label.as_str()))
                .map(str::to_owned)
                .collect(),
        );
    } else if let Some(label) = value.as_str() {
        machines.resize(1, Vec::new());
        machines[0].push(label.to_owned());
    }
    value["runners"]
        .as_array()
        .or(value.as_array())
        .into_iter()
        .flatten()
        .for_each(|inner| collect_machines(inner, machines));
}

/// Warns where two files give one `gpu` different labels, as when a rename reached only one.
///
/// A file that has all of the other's labels and more agrees with it.
pub fn compare_labels(files: &[&MatrixFile], out: &mut Diagnostics) {
    type Runners<'a> = IndexMap<String, &'a Row>;
    let mut first_seen: IndexMap<String, Runners<'_>> = IndexMap::new();
    for file in files {
        let mut by_gpu: IndexMap<String, Runners<'_>> = IndexMap::new();
        for (gpu, row) in file
            .rows()
            .filter(|row| !row.labels.is_empty())
            .filter_map(|row| Some((row.gpu()?, row)))
        {
            let name =
                gpu.target().map_or_else(|| gpu.text().to_lowercase(), |target| target.to_string());
            by_gpu.entry(name).or_default().entry(row.runner().to_lowercase()).or_insert(row);
        }
        for (gpu, own) in by_gpu {
            let earlier = first_seen.entry(gpu.clone()).or_insert_with(|| own.clone());
            let Some((_, other)) = earlier.iter().find(|(runner, _)| !own.contains_key(*runner))
            else {
                continue;
            };
            for (_, row) in own.iter().filter(|(runner, _)| !earlier.contains_key(*runner)) {
                let message = format!(
                    "{gpu} runs on `{}` here, but on {} in another matrix file",
                    row.runner(),
                    one_of(earlier.values().map(|row| row.runner()))
                );
                out.report(&rules::INCONSISTENT_RUNNER, &row.labels[0], message)
                    .add_related(&other.labels[0], "the other label")
                    .set_help("if the machines were relabelled, one of the two is stale");
            }
        }
    }
}
