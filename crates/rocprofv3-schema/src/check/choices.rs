//! Keys whose value must be one of a few words.
//!
//! The launcher checks that only for flags. A file's word goes on to the tool library, which stops.

use gfxspec_words::one_of;
use yamldoc::Value;

use super::JobCheck;
use crate::launcher::{first_or_itself, text_of};
use crate::{Job, Key, rules};

impl JobCheck<'_> {
    pub(super) fn choices(&mut self) {
        for (key, value) in self.job.settings() {
            if key.choices().is_empty() || !key.passes_on(value) {
                continue;
            }
            let words = words_held_to_choices(self.job, key, value);
            if let Some(word) = words.iter().find(|word| !is_choice(key, word)) {
                self.report_wrong_choice(key, value, word);
            }
        }
    }

    fn report_wrong_choice(&mut self, key: &Key, value: &Value, word: &str) {
        let name = key.name();
        if name == "output_format"
            && let Some(text) = value.as_str()
        {
            let problem = "is text, of which each character is taken for a format";
            self.report_bad_value(name, problem, &format!("write `[{text}]`"));
            return;
        }
        let mut rule = &rules::BAD_SETTING;
        let mut message = format!("`{name}` has no choice `{word}`");
        if falls_back(self.job, name) {
            let default = key.default_value().map(Value::python_str).unwrap_or_default();
            rule = &rules::INEFFECTIVE_SETTING;
            message += &format!(", and falls back to `{default}`");
        }
        self.out
            .report(rule, self.job.value_span(name), message)
            .suggest(word, key.choices())
            .or_help(format!("use {}", one_of(key.choices())));
    }
}

/// Whether any other word than the key's choices means its default.
fn falls_back(job: &Job, key: &str) -> bool {
    match key {
        "agent_index" | "replay_mode" => true,
        "log_level" => job.upstream().survives_bad_log_level,
        _ => false,
    }
}

fn words_held_to_choices(job: &Job, key: &Key, value: &Value) -> Vec<String> {
    match key.name() {
        "output_format" => {
            let joined = value.python_join(",").unwrap_or_default();
            let pieces = joined.split([',', ' ', ';', ':']);
            pieces.filter(|word| !word.is_empty()).map(str::to_owned).collect()
        }
        "perfetto_backend" => vec![text_of(first_or_itself(value))],
        // The library takes a number for a level too.
        "log_level" if text_of(value).parse::<u64>().is_ok() => Vec::new(),
        "att_resource_mode" if !job.has_thread_trace() => Vec::new(),
        // Neither is passed on, and each has a finding of its own.
        "collection_period_unit" | "perfetto_buffer_fill_policy" => Vec::new(),
        _ => vec![text_of(value)],
    }
}

fn is_choice(key: &Key, word: &str) -> bool {
    if matches!(key.name(), "output_format" | "log_level") {
        return key.choices().iter().any(|choice| choice.eq_ignore_ascii_case(word));
    }
    key.choices().contains(&word)
}
