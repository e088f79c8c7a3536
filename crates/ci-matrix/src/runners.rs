//! The labels of the machines that there are, and those that no machine has.

use std::collections::BTreeSet;

use gfxspec_diagnostics::{Checked, Diagnostics, Source, Spanned, suggest};
use gfxspec_words::{all_of, grouped};
use indexmap::IndexMap;
use serde_json::Value;

use crate::rules;

const FETCH: &str = "save the output of `gh api orgs/ORG/actions/runners --paginate`";

/// Finding the nearest label takes a look at all of them. Past this many findings nobody reads on.
const MOST_WITH_NEAREST: usize = 100;

/// The labels of the machines that there are. Labels ignore letter case, as on GitHub.
#[derive(Clone, Debug, Default)]
pub struct KnownRunners {
    /// By the label in lower case.
    labels: IndexMap<String, Label>,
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

/// One answer of GitHub's API: how many runners it lists, and how many it says that there are.
struct Page {
    listed: u64,
    total: u64,
}

impl KnownRunners {
    /// Reads one label a line, with `#` for comments, or the JSON of GitHub's runner API: one
    /// answer, several in a row as `gh api --paginate` prints them, or an array of either.
    pub fn parse(source: &Source) -> Checked<Self> {
        let mut out = Diagnostics::new();
        source.check(&mut out);
        let mut known = Self::default();
        if source.text().trim_start().starts_with(['{', '[']) {
            known.read_json(source, &mut out);
        } else {
            for line in source.text().lines() {
                let label = line.split('#').next().unwrap_or_default().trim();
                known.add(label, ANY_MACHINE);
            }
        }
        if known.labels.is_empty() && !out.has_errors() {
            let message = "this file names no runner labels";
            out.report(&yamldoc::rules::MISSING_KEY, source.start(), message)
                .set_help(format!("list one a line, or {FETCH}"));
        }
        Checked::new(Some(known), out)
    }

    fn read_json(&mut self, source: &Source, out: &mut Diagnostics) {
        let mut pages = Vec::new();
        for answer in serde_json::Deserializer::from_str(source.text()).into_iter::<Value>() {
            match answer {
                Ok(answer) => self.add_json(&answer, &mut pages),
                Err(error) => {
                    let at = source.span(source.line_range(error.line()));
                    let message = format!("this is not the JSON of GitHub's runner API: {error}");
                    out.report(&yamldoc::rules::SYNTAX_ERROR, at, message);
                    return;
                }
            }
        }
        // Each page of one listing repeats its total. A part cannot prove that no machine has a label.
        for listing in pages.chunk_by(|a, b| a.total == b.total) {
            let listed: u64 = listing.iter().map(|page| page.listed).sum();
            let total = listing[0].total;
            if listed < total {
                let message = format!(
                    "this lists only {} of the {} runners that its `total_count` says there are",
                    grouped(listed),
                    grouped(total)
                );
                out.report(&yamldoc::rules::MISSING_KEY, source.start(), message)
                    .set_help(format!("GitHub gives one page at a time; {FETCH}"));
            }
        }
    }

    /// `value` is a machine, a bare label, an answer of the API, or an array of any of these.
    fn add_json(&mut self, value: &Value, pages: &mut Vec<Page>) {
        if let Some(labels) = value["labels"].as_array() {
            self.machines += 1;
            for label in labels {
                let name = label["name"].as_str().or(label.as_str());
                self.add(name.unwrap_or_default(), self.machines);
            }
        } else if let Some(label) = value.as_str() {
            self.add(label, ANY_MACHINE);
        }
        let Some(items) = value["runners"].as_array().or(value.as_array()) else { return };
        if let Some(total) = value["total_count"].as_u64() {
            pages.push(Page { listed: items.len() as u64, total });
        }
        for item in items {
            self.add_json(item, pages);
        }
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
        let own: Vec<_> = labels.iter().filter(|label| !is_hosted(label)).collect();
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
fn is_hosted(label: &str) -> bool {
    let Some((os, release)) = label.split_once('-') else { return false };
    matches!(os, "ubuntu" | "windows" | "macos")
        && (release.starts_with("latest") || release.starts_with(|c: char| c.is_ascii_digit()))
}

#[cfg(test)]
mod tests {
    use serde_json::json;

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
    fn the_nearest_label_is_sought_only_for_the_first_findings() {
        let found = findings(&read("linux").unwrap(), &["other"; 500]);
        let with_nearest = found.iter().filter(|one| one.help() == Some("the nearest is `linux`"));
        assert_eq!((found.len(), with_nearest.count()), (500, MOST_WITH_NEAREST));
    }
}
