//! The regular expressions that choose kernels.
//!
//! The first tool libraries match with C++'s `std::regex`. Later ones have a small engine of their
//! own, which takes nearly any text and gives some of it another meaning. The `regex` crate is
//! like neither, so it cannot be the judge.

mod faults;
mod groups;
mod syntax;

use gfxspec_words::shortened;
use indexmap::IndexSet;

use super::JobCheck;
use crate::rules;
use faults::Fault;

/// Something that the library's own engine reads in another way than others do.
#[derive(PartialEq, Eq, Hash)]
struct Misreading {
    effect: String,
    help: String,
}

/// Each is told once, however often the expression has it.
type Misreadings = IndexSet<Misreading>;

impl JobCheck<'_> {
    pub(super) fn expression(&mut self, key: &str, pattern: &str) {
        let has_own_engine = self.job.upstream().has_own_regex_engine;
        if let Some(fault) = Fault::of(pattern) {
            let problem = if has_own_engine {
                fault.in_own_engine().to_owned()
            } else {
                format!("is no ECMAScript expression: {}", fault.in_ecmascript())
            };
            self.report_bad_value(key, &problem, fault.help(has_own_engine));
            return;
        }
        if !has_own_engine {
            return;
        }
        let mut misreadings = Misreadings::new();
        if let Some(alternatives) = syntax::parse(pattern, &mut misreadings) {
            groups::check(&alternatives, &mut misreadings);
        }
        let version = self.job.version();
        for misreading in misreadings {
            let message = format!("in `{key}`, rocprofv3 {version} {}", misreading.effect);
            self.out
                .report(&rules::MISREAD_FILTER, self.job.value_span(key), message)
                .set_help(misreading.help);
        }
    }
}

/// A part of an expression, for a message.
fn quoted(part: &str) -> String {
    format!("`{}`", shortened(part, 60))
}
