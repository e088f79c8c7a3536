//! Iteration ranges, and the expressions that choose kernels.

use super::JobCheck;
use crate::job::filter::iteration_range;
use crate::rules;

const RANGE: &str = "kernel_iteration_range";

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
        if let Some(pattern) = &filter.include {
            self.expression("kernel_include_regex", pattern);
        }
        if let Some(pattern) = &filter.exclude {
            self.expression("kernel_exclude_regex", pattern);
        }
    }

    fn report_idle_range(&mut self, word: &str, problem: &str, help: &str) {
        let message = format!("`{word}` in `{RANGE}` {problem}");
        self.out
            .report(&rules::INEFFECTIVE_SETTING, self.job.value_span(RANGE), message)
            .set_help(help);
    }
}
