//! The JSON of GitHub's runner API.

use gfxspec_diagnostics::{Diagnostics, Source};
use gfxspec_words::grouped;
use serde_json::Value;

use super::{ANY_MACHINE, FETCH, KnownRunners};

/// One answer of GitHub's API: how many runners it lists, and how many it says that there are.
struct Page {
    listed: u64,
    total: u64,
}

impl KnownRunners {
    pub(super) fn read_json(&mut self, source: &Source, out: &mut Diagnostics) {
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
}
