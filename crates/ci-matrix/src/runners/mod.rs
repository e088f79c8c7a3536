//! The labels of the machines that there are, and those that no machine has.

mod api;
mod settings;

use std::collections::BTreeSet;

use gfxspec_diagnostics::{Checked, Diagnostics, Source, Spanned, suggest};
use gfxspec_words::all_of;
use globset::GlobMatcher;
use indexmap::IndexMap;
use yamldoc::Outline;

use crate::rules;

const FETCH: &str = "save the output of `gh api orgs/ORG/actions/runners --paginate`";

/// The labels that a machine is given when it is set up. Nobody puts those in a list by hand.
const DEFAULT_LABELS: [&str; 7] =
    ["self-hosted", "linux", "windows", "macos", "x64", "arm", "arm64"];

/// Finding the nearest label takes a look at all of them. Past this many findings nobody reads on.
const MOST_WITH_NEAREST: usize = 100;

/// The labels of the machines that there are. Labels ignore letter case, as on GitHub.
#[derive(Clone, Debug, Default)]
pub struct KnownRunners {
    /// By the label in lower case.
    labels: IndexMap<String, Label>,
    /// From actionlint's settings, such as `linux-mi355-*`.
    patterns: Vec<GlobMatcher>,
    /// How many machines have been read. They are numbered from 1.
    machines: usize,
}

#[derive(Clone, Debug)]
struct Label {
    written: String,
    machines: BTreeSet<usize>,
}

/// A plain list of labels does not tell machines apart, and counts as this one.
const ANY_MACHINE: usize = 0;

impl KnownRunners {
    /// Reads any of these:
    ///
    /// - one label a line, with `#` for comments;
    /// - the JSON of GitHub's runner API: one answer, several in a row as `gh api --paginate` prints
    ///   them, or an array of either;
    /// - actionlint's settings, whose `self-hosted-runner.labels` are patterns;
    /// - a `runner-config.yml`, whose `runners` has a key for each label.
    pub fn parse(source: &Source) -> Checked<Self> {
        let mut out = Diagnostics::new();
        source.check(&mut out);
        let mut known = Self::default();
        if source.text().trim_start().starts_with(['{', '[']) {
            known.read_json(source, &mut out);
        } else if !Outline::of(source.text()).sections().is_empty() {
            known.read_settings(source, &mut out);
        } else {
            for line in source.text().lines() {
                let label = line.split('#').next().unwrap_or_default().trim();
                known.add(label, ANY_MACHINE);
            }
        }
        if known.labels.is_empty() && known.patterns.is_empty() && !out.has_errors() {
            let message = "this file names no runner labels";
            out.report(&yamldoc::rules::MISSING_KEY, source.start(), message)
                .set_help(format!("list one a line, name actionlint's settings, or {FETCH}"));
        }
        Checked::new(Some(known), out)
    }

    fn add(&mut self, label: &str, machine: usize) {
        if label.is_empty() {
            return;
        }
        let entry = self.labels.entry(label.to_ascii_lowercase());
        let known =
            entry.or_insert_with(|| Label { written: label.to_owned(), machines: BTreeSet::new() });
        known.machines.insert(machine);
    }

    /// Warns unless one machine has all of `labels`.
    pub(crate) fn check(&self, labels: &[Spanned<String>], out: &mut Diagnostics) {
        let own: Vec<_> = labels.iter().filter(|label| self.needs_entry(label)).collect();
        let mut holders = Vec::new();
        for label in &own {
            match self.labels.get(&label.to_ascii_lowercase()) {
                Some(known) => holders.push(&known.machines),
                None => self.report_unknown(label, out),
            }
        }
        if holders.len() < own.len() {
            return;
        }
        // A machine that has them all is among the few that have the rarest.
        let Some(rarest) = holders.iter().min_by_key(|machines| machines.len()) else { return };
        if !rarest.iter().any(|machine| holders.iter().all(|machines| machines.contains(machine))) {
            let message = format!(
                "no one machine has all of {}, so the job would wait for ever",
                all_of(&own)
            );
            out.report(&rules::UNKNOWN_RUNNER, own[0], message)
                .set_help("list only labels that one machine has together");
        }
    }

    /// Whether `label` can only be right if it is among `labels`.
    fn needs_entry(&self, label: &str) -> bool {
        let label = label.to_ascii_lowercase();
        // Only the API tells all that a machine has.
        let is_implied = self.machines == 0 && DEFAULT_LABELS.contains(&label.as_str());
        let fits_a_pattern = self.patterns.iter().any(|pattern| pattern.is_match(&label));
        !is_hosted(&label) && !is_implied && !fits_a_pattern
    }

    fn report_unknown(&self, label: &Spanned<String>, out: &mut Diagnostics) {
        let mut help = "use a label that a machine has".to_owned();
        if out.len() < MOST_WITH_NEAREST {
            // Labels change by whole words, so even a distant one is worth showing.
            let known = self.labels.values().map(|known| &known.written);
            if let Some(nearest) = known.min_by_key(|known| suggest::edit_distance(label, known)) {
                help = format!("the nearest is `{nearest}`");
            }
        }
        let message = format!("no machine has the label `{label}`, so the job would wait for ever");
        out.report(&rules::UNKNOWN_RUNNER, label, message).set_help(help);
    }
}

/// GitHub's own machines are in nobody's list.
pub(crate) fn is_hosted(label: &str) -> bool {
    let label = label.to_ascii_lowercase();
    if label == "ubuntu-slim" {
        return true;
    }
    let Some((os, release)) = label.split_once('-') else { return false };
    matches!(os, "ubuntu" | "windows" | "macos")
        && (release.starts_with("latest") || release.starts_with(|c: char| c.is_ascii_digit()))
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::*;

    /// A page of the API with a machine for each list of labels.
    fn page(total: usize, machines: &[&[&str]]) -> String {
        let runners: Vec<Value> = machines.iter().map(|labels| json!({"labels": labels})).collect();
        json!({"total_count": total, "runners": runners}).to_string()
    }

    fn read(text: &str) -> Result<KnownRunners, Diagnostics> {
        KnownRunners::parse(&Source::new("runners", text)).into_result()
    }

    fn findings(known: &KnownRunners, labels: &[&str]) -> Diagnostics {
        let place = Source::new("matrix", "").start();
        let labels: Vec<Spanned<String>> =
            labels.iter().map(|label| Spanned::new(label.to_string(), place.clone())).collect();
        let mut out = Diagnostics::new();
        known.check(&labels, &mut out);
        out
    }

    #[test]
    fn a_first_page_is_not_taken_for_all_runners() {
        let first = page(3, &[&["a"], &["b"]]);
        let refusal = read(&first).unwrap_err().to_string();
        assert!(refusal.contains("only 2 of the 3") && refusal.contains("--paginate"), "{refusal}");
        assert!(read(&format!("{first}{}", page(3, &[&["c"]]))).is_ok());
        assert!(read(&format!("[{first}, {}]", page(3, &[&["c"]]))).is_ok());
    }

    #[test]
    fn another_listing_does_not_make_up_for_the_missing_pages() {
        assert!(read(&(page(3, &[&["a"], &["b"]]) + &page(1, &[&["c"]]))).is_err());
    }

    #[test]
    fn one_machine_must_have_all_labels_in_any_letter_case() {
        let known = read(&page(2, &[&["Linux", "mi300"], &["Windows", "navi31"]])).unwrap();
        assert!(findings(&known, &["linux", "MI300"]).is_empty());
        assert!(findings(&known, &["ubuntu-24.04"]).is_empty());
        assert!(findings(&known, &["linux", "navi31"])[0].message().starts_with("no one machine"));
        assert_eq!(findings(&known, &["mi325"])[0].help(), Some("the nearest is `mi300`"));
    }

    #[test]
    fn only_the_api_has_to_list_the_labels_that_every_machine_gets() {
        let wanted = ["self-hosted", "Linux", "X64", "pool"];
        assert!(findings(&read("pool").unwrap(), &wanted).is_empty());
        assert_eq!(findings(&read(&page(1, &[&["pool", "linux"]])).unwrap(), &wanted).len(), 2);
    }

    #[test]
    fn actionlints_labels_are_patterns() {
        let known = read("self-hosted-runner:\n  labels: ['MI3?0-*', 'navi[34]', cpu]\n").unwrap();
        assert!(findings(&known, &["mi300-8", "Navi4", "cpu"]).is_empty());
        assert_eq!(findings(&known, &["mi325-8", "navi2"]).len(), 2);
        assert!(read("self-hosted-runner:\n  labels: ['navi[3']\n").is_err());
    }

    #[test]
    fn a_runner_config_has_a_key_for_each_label() {
        let known = read("# Pools\nrunners:\n  big: {gpu_count: 8}\n  9700:\n").unwrap();
        assert!(findings(&known, &["big", "9700"]).is_empty());
        assert_eq!(findings(&known, &["gpu_count"]).len(), 1);
    }

    #[test]
    fn other_yaml_is_no_list_of_labels_but_a_label_may_have_a_colon() {
        assert!(read("config-variables: null\n").is_err());
        assert!(findings(&read("gpu:mi300\n").unwrap(), &["gpu:mi300"]).is_empty());
    }

    #[test]
    fn the_nearest_label_is_sought_only_for_the_first_findings() {
        let found = findings(&read("pool").unwrap(), &["other"; 500]);
        let with_nearest = found.iter().filter(|one| one.help() == Some("the nearest is `pool`"));
        assert_eq!((found.len(), with_nearest.count()), (500, MOST_WITH_NEAREST));
    }
}
