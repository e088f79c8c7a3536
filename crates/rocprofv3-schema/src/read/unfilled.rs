//! Checking a CMake template in which some placeholders are left for CMake to fill.
//!
//! Each gets a stand-in, so that the file can be read. What is then found of a stand-in says
//! nothing of the real file, and is dropped.

use std::collections::HashSet;
use std::ops::Range;
use std::sync::LazyLock;

use gfxspec_diagnostics::{Diagnostic, Diagnostics, Edit, Source, Span};
use regex::Regex;

use super::template::is_in_a_comment;
use crate::job::Place;
use crate::{Format, Input, Options, rules};

/// CMake's `configure_file` fills in both forms.
static PLACEHOLDER: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"@[A-Za-z_][A-Za-z0-9_]*@|\$\{[A-Za-z_][A-Za-z0-9_]*\}").expect("a valid pattern")
});

/// The placeholders of a template that have no value.
pub(super) struct Unfilled {
    /// In file order.
    places: Vec<Span>,
    /// Whether one has a line to itself, where it may stand for any keys or jobs.
    may_hide_keys: bool,
}

impl Unfilled {
    /// Also gives the edits that put a value or a stand-in in the place of each placeholder.
    pub(super) fn of(source: &Source, format: Format, options: &Options) -> (Self, Vec<Edit>) {
        let mut unfilled = Self { places: Vec::new(), may_hide_keys: false };
        let mut edits = Vec::new();
        for found in PLACEHOLDER.find_iter(source.text()) {
            let name = found.as_str().trim_matches(['@', '$', '{', '}']);
            if let Some(value) = options.defines.get(name) {
                edits.push(Edit::replace(found.range(), value));
                continue;
            }
            let span = source.span(found.range());
            if is_in_a_comment(&span) {
                continue;
            }
            let line = &source.text()[source.line_range(span.line())];
            let stand_in = if line.trim() == found.as_str() {
                unfilled.may_hide_keys = true;
                ""
            } else if format == Format::Json {
                // Only a number is valid both within quotes and without.
                "1"
            } else {
                name
            };
            edits.push(Edit::replace(found.range(), stand_in));
            unfilled.places.push(span);
        }
        (unfilled, edits)
    }

    /// Notes in each job whether its counters are known.
    pub(super) fn mark(&self, input: &mut Input) {
        for job in &mut input.jobs {
            let mut lists = ["pmc", "pmc_groups"].into_iter().filter_map(|key| job.entry(key));
            job.has_unfilled_counters = lists.any(|entry| self.is_within(&entry.place));
        }
    }

    /// Drops the findings that may not hold once CMake has filled the template in.
    pub(super) fn drop_doubtful(
        &self,
        source: &Source,
        input: Option<&Input>,
        out: &mut Diagnostics,
    ) {
        let open = self.open_settings(input);
        out.retain(|finding| {
            if finding.span().source() != source {
                return true;
            }
            if self.may_hide_keys && (input.is_none() || tells_of_a_lack(finding)) {
                return false;
            }
            // A key is misspelt whatever its value is.
            if finding.rule() == &yamldoc::rules::UNKNOWN_KEY {
                return !self.touches(finding.span());
            }
            let mut spans = vec![finding.span()];
            spans.extend(finding.related().iter().map(|related| related.span()));
            !spans.iter().any(|span| self.touches(span) || open.contains(&span.range()))
        });
    }

    /// Where the keys and values stand of the settings that hold a placeholder.
    fn open_settings(&self, input: Option<&Input>) -> HashSet<Range<usize>> {
        let mut open = HashSet::new();
        for job in input.map(Input::jobs).unwrap_or_default() {
            for entry in job.entries.values() {
                if self.is_within(&entry.place) {
                    open.insert(entry.key.range());
                    open.insert(entry.place.span.range());
                }
            }
        }
        open
    }

    fn is_within(&self, place: &Place) -> bool {
        self.touches(&place.span) || place.items.iter().any(|item| self.is_within(item))
    }

    fn touches(&self, span: &Span) -> bool {
        let range = span.range();
        let first = self.places.partition_point(|place| place.range().end <= range.start);
        self.places.get(first).is_some_and(|place| place.range().start < range.end)
    }
}

/// Whether a further key or job could make the finding go away.
fn tells_of_a_lack(finding: &Diagnostic) -> bool {
    let lacks = [
        &rules::DROPPED_JOB,
        &rules::IDLE_JOB,
        &rules::INEFFECTIVE_SETTING,
        &rules::MISSING_SETTING,
    ];
    lacks.contains(&finding.rule())
}
