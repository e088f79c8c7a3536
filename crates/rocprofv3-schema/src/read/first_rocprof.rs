//! The lines of the first rocprof's input, which is a text file with `pmc:` lines too.

use gfxspec_diagnostics::{Edit, Fix, Safety, Span};

/// The words that only the first rocprof reads. Each holds for every `pmc` line of the file.
const FILTERS: [&str; 3] = ["gpu", "kernel", "range"];

/// What has a meaning of its own in a regular expression.
const SPECIAL: &str = r"\^$.|?*+()[]{}";

/// A line as the first rocprof reads it: `word : value`, with any blanks, up to a `#`.
pub(crate) struct Line<'a> {
    pub(crate) word: &'a str,
    pub(crate) value: &'a str,
}

impl<'a> Line<'a> {
    pub(crate) fn of(text: &'a str) -> Option<Self> {
        let content = text.split('#').next().unwrap_or_default();
        let (word, value) = content.split_once(':')?;
        Some(Self { word: word.trim(), value: value.trim() })
    }

    pub(crate) fn is_filter(&self) -> bool {
        FILTERS.contains(&self.word)
    }

    /// The items of the value, which commas separate like blanks.
    pub(super) fn items(&self) -> Vec<&'a str> {
        self.value.split([' ', '\t', ',']).filter(|item| !item.is_empty()).collect()
    }

    /// For a `kernel:` line, the expression that chooses the same kernels: those whose name holds
    /// any of its items. It is empty if they are all chosen.
    pub(super) fn kernel_regex(&self) -> String {
        let escaped: Vec<String> = self.items().into_iter().map(escaped).collect();
        escaped.join("|")
    }

    /// For a filter, what to use in its place.
    pub(super) fn successor(&self) -> &'static str {
        match self.word {
            "gpu" => "write `:device=N` after each counter",
            "kernel" => "`rocprof-input convert` makes a `kernel_include_regex` of it",
            _ => {
                "it counts all dispatches from 0, but `kernel_iteration_range` of a YAML or JSON input counts each kernel's from 1, so work the numbers out anew"
            }
        }
    }
}

fn escaped(text: &str) -> String {
    let mut escaped = String::new();
    for c in text.chars() {
        if SPECIAL.contains(c) {
            escaped.push('\\');
        }
        escaped.push(c);
    }
    escaped
}

/// Makes `pmc:` of `pmc :`. It is unsafe, since rocprofv3 then runs one more job.
pub(super) fn closing_up(line: &Span) -> Option<Fix> {
    let (before_colon, _) = line.text().split_once(':')?;
    if before_colon.trim() != "pmc" {
        return None;
    }
    let start = line.range().start;
    let blanks = start + before_colon.trim_end().len()..start + before_colon.len();
    Some(Fix::new(Safety::Unsafe, "write `pmc:`", [Edit::delete(blanks)]))
}
