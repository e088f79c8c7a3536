//! Values that crash the launcher, or that it misreads.

use std::ops::RangeInclusive;

use gfxspec_words::shortened;
use yamldoc::Value;

use super::JobCheck;
use crate::launcher::{periods_in_nanoseconds, text_of};
use crate::{Key, KeyType, rules};

/// The keys whose items the launcher joins into one text.
const JOINED_LISTS: [&str; 6] =
    ["pmc", "spm", "output_format", "summary_groups", "kernel_iteration_range", "pmc_groups"];

/// In KiB.
const PERFETTO_BUFFER_SIZES: RangeInclusive<i128> = 1..=4_194_303;

/// What becomes of a value of the wrong type that the launcher takes all the same.
struct Misreading {
    effect: String,
    help: String,
}

impl JobCheck<'_> {
    /// What only a file can get wrong, since it bypasses the argument parser.
    pub(super) fn file_values(&mut self) {
        for (key, value) in self.job.settings() {
            let name = key.name();
            if self.job.is_flag(name) {
                continue;
            }
            if key.is_only_for_flags(value) {
                let message = format!(
                    "`{name}` cannot be set in a file: the launcher takes it for a conflict with its own default"
                );
                let flag = key.long_flag().unwrap_or(name);
                self.report_at_key(&rules::FLAG_ONLY_KEY, name, message)
                    .set_help(format!("remove it, and pass `{flag}` instead"));
            } else if let Some(misreading) = misreading(key, value) {
                let message = format!("`{name}` {}", misreading.effect);
                self.out
                    .report(&rules::MISREAD_VALUE, self.job.value_span(name), message)
                    .set_help(misreading.help);
            }
        }
    }

    pub(super) fn joined_lists(&mut self) {
        for key in JOINED_LISTS {
            let Some(value) = self.job.true_value(key) else { continue };
            let can_be_joined = if self.job.has_counter_lists(key) {
                are_all_texts(value)
            } else {
                is_texts(value)
            };
            if can_be_joined {
                continue;
            }
            let is_nested = matches!(value.as_list(), Some([Value::List(_), ..]));
            let help = if key == "pmc" && is_nested && !self.job.upstream().takes_pmc_lists {
                "use `pmc_groups` for several lists".to_owned()
            } else if key == "kernel_iteration_range" {
                format!("quote it: '{value}'")
            } else {
                "write a list, and quote items that are not text".to_owned()
            };
            let written = value.to_string();
            let problem = format!("must be a list of texts, but is `{}`", shortened(&written, 60));
            self.report_bad_value(key, &problem, &help);
        }
    }

    pub(super) fn collection_period(&mut self) {
        let Some(periods) = self.job.true_value("collection_period") else { return };
        if periods_in_nanoseconds(periods).is_none() {
            self.report_bad_value(
                "collection_period",
                "must be a list of `delay:length:repeat` texts",
                "write `['0.5:2:1']`, with the quotes: YAML reads a bare 10:20:1 as one number",
            );
        }
    }

    pub(super) fn perfetto_buffer_size(&mut self) {
        let Some(size) = self.job.get("perfetto_buffer_size") else { return };
        let is_in_range = size.as_int().is_some_and(|size| PERFETTO_BUFFER_SIZES.contains(&size));
        if self.job.upstream().checks_perfetto_buffer_size && !is_in_range {
            self.report_bad_value(
                "perfetto_buffer_size",
                &format!("is `{size}`, which is out of range"),
                "give a whole number of KiB from 1 to 4194303",
            );
        }
    }
}

/// The launcher refuses a file that disagrees with a flag, and cannot tell a flag's default from a
/// flag that was given.
/// Whether Python can join the value.
fn is_texts(value: &Value) -> bool {
    value.python_join("").is_some()
}

/// Whether Python can join each item of the value.
fn are_all_texts(value: &Value) -> bool {
    value.python_items().is_some_and(|lists| lists.iter().all(is_texts))
}

fn misreading(key: &Key, value: &Value) -> Option<Misreading> {
    // As text these two are errors, which other checks report.
    let is_refused_as_text = matches!(key.name(), "output_format" | "collection_period");
    match (key.value_type(), value) {
        (KeyType::Switch, Value::Str(text)) => Some(Misreading {
            effect: format!(
                "is the text `{text}`, and the launcher counts any text but the empty one as true"
            ),
            help: "write `true` or `false`, without quotes".to_owned(),
        }),
        (KeyType::Text, Value::Bool(_)) if key.passes_on(value) => Some(Misreading {
            effect: format!("is read as a boolean, and passed on as `{}`", text_of(value)),
            help: "quote it".to_owned(),
        }),
        (KeyType::List, Value::Str(text)) if !text.is_empty() && !is_refused_as_text => {
            Some(Misreading {
                effect: "is text, of which each character is taken for an item".to_owned(),
                help: format!("write `[{text}]`"),
            })
        }
        (KeyType::Lists, Value::List(_)) if is_flat_list(value) => Some(Misreading {
            effect: "is a flat list, so each name is a group of its characters".to_owned(),
            help: format!("write `[{value}]`"),
        }),
        (KeyType::Lists, Value::Str(text)) if !text.is_empty() => Some(Misreading {
            effect: "is text, of which each character is taken for a group".to_owned(),
            help: format!("write `[[{text}]]`"),
        }),
        (_, Value::Str(text)) if key.name() == "minimum_output_data" => Some(Misreading {
            effect: format!(
                "is the text `{text}`, which the launcher repeats 1024 times instead of multiplying it"
            ),
            help: "write a whole number of KiB, without quotes".to_owned(),
        }),
        _ => None,
    }
}

/// Whether a value that should be a list of lists has a text for an item.
pub(super) fn is_flat_list(value: &Value) -> bool {
    let items = value.as_list().unwrap_or_default();
    items.iter().any(|item| item.as_str().is_some())
}
