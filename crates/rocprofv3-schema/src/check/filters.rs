//! Iteration ranges, and the expressions that choose kernels.

use super::{JobCheck, Problem};
use crate::job::filter::iteration_range;
use crate::rules;

const RANGE: &str = "kernel_iteration_range";

const LEADING_REPETITION: Problem = Problem {
    text: "it starts with a repetition",
    help: "it is no glob: the expression is searched for, so leave a leading `*` out",
};
const UNBALANCED: Problem = Problem {
    text: "its brackets are not balanced",
    help: "escape a literal bracket with a backslash",
};
const UNKNOWN_GROUP: Problem = Problem {
    text: "it has no such `(?` group",
    help: "only `(?:`, `(?=` and `(?!` exist; for either case write `[Gg]`",
};

impl JobCheck<'_> {
    pub(super) fn filters(&mut self) {
        for word in self.job.iteration_words() {
            let Some(range) = iteration_range(&word) else {
                let problem = format!("holds `{word}`, which is neither N nor A-B");
                self.report_bad_value(RANGE, &problem, "write ranges as `2-4`, without blanks");
                return;
            };
            if range.is_empty() {
                let problem = "runs backward, so it adds nothing";
                self.report_idle_range(&word, problem, "put the smaller number first");
            } else if *range.start() == 0 {
                let problem = "names iteration 0, which never comes";
                self.report_idle_range(&word, problem, "iterations count from 1");
            }
        }
        let filter = self.job.kernel_filter();
        self.expression("kernel_include_regex", filter.include.as_deref());
        self.expression("kernel_exclude_regex", filter.exclude.as_deref());
    }

    fn report_idle_range(&mut self, word: &str, problem: &str, help: &str) {
        let message = format!("`{word}` in `{RANGE}` {problem}");
        self.out
            .report(&rules::INEFFECTIVE_SETTING, self.job.value_span(RANGE), message)
            .set_help(help);
    }

    fn expression(&mut self, key: &str, pattern: Option<&str>) {
        if let Some(problem) = pattern.and_then(regex_problem) {
            let text = format!("is no ECMAScript expression: {}", problem.text);
            self.report_bad_value(key, &text, problem.help);
        }
    }
}

/// What C++'s `std::regex` would refuse. Look-ahead and back-references are fine there, so the
/// `regex` crate cannot be the judge.
fn regex_problem(pattern: &str) -> Option<Problem> {
    if pattern.starts_with(['*', '+', '?']) {
        return Some(LEADING_REPETITION);
    }
    let mut depth = 0_usize;
    let mut is_in_class = false;
    let mut rest = pattern.chars();
    while let Some(c) = rest.next() {
        match c {
            '\\' => {
                rest.next();
            }
            ']' => is_in_class = false,
            _ if is_in_class => {}
            '[' => is_in_class = true,
            '(' if opens_an_unknown_group(rest.as_str()) => return Some(UNKNOWN_GROUP),
            '(' => depth += 1,
            ')' if depth == 0 => return Some(UNBALANCED),
            ')' => depth -= 1,
            _ => {}
        }
    }
    if depth > 0 || is_in_class { Some(UNBALANCED) } else { None }
}

fn opens_an_unknown_group(after_bracket: &str) -> bool {
    let Some(kind) = after_bracket.strip_prefix('?') else { return false };
    !kind.starts_with([':', '=', '!'])
}
