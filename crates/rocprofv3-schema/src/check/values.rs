//! Checks of one key's value by itself.

use diagnostics::words::one_of;
use yamldoc::Value;

use super::Checker;
use crate::environment::{period_in_nanoseconds, text_of};
use crate::job::{iterated, python_join};
use crate::sections::iteration_range;
use crate::{Key, KeyType, Version, rules};

/// The keys whose items the launcher joins into one text.
const JOINED_LISTS: [&str; 5] =
    ["pmc", "spm", "output_format", "summary_groups", "kernel_iteration_range"];

impl Checker<'_> {
    /// What only a file can get wrong, since it bypasses the argument parser.
    pub(super) fn file_values(&mut self) {
        for (key, value) in self.job.settings() {
            let name = key.name();
            if name == "input"
                || key.flag_default.as_ref().is_some_and(|default| !default.python_eq(value))
            {
                let message = format!(
                    "`{name}` cannot be set in a file: the launcher takes it for a conflict with its own default"
                );
                self.at_key(&rules::FLAG_ONLY_KEY, name, message).set_help(format!(
                    "remove it, and pass `{}` instead",
                    key.long_flag().unwrap_or(name)
                ));
            } else if let Some((effect, help)) = swallowed(key, value) {
                self.out
                    .report(
                        &rules::MISREAD_VALUE,
                        self.value_span(name),
                        format!("`{name}` {effect}"),
                    )
                    .set_help(help);
            }
        }
    }

    pub(super) fn joined_lists(&mut self) {
        let job = self.job;
        for key in JOINED_LISTS.into_iter().chain(["pmc_groups"]) {
            let Some(value) = job.get(key).filter(|value| value.is_truthy()) else { continue };
            let lists = if matches!(key, "pmc" | "pmc_groups") && job.has_counter_lists(key) {
                iterated(value)
            } else {
                Some(vec![value.clone()])
            };
            if !lists.is_some_and(|lists| lists.iter().all(|list| python_join(list, "").is_some()))
            {
                let help = match value.as_list() {
                    Some([Value::List(_), ..])
                        if key == "pmc" && job.version() == Version::Y2025 =>
                    {
                        "use `pmc_groups` for several lists".to_owned()
                    }
                    _ if key == "kernel_iteration_range" => format!("quote it: '{value}'"),
                    _ => "write a list, and quote items that are not text".to_owned(),
                };
                self.bad_value(
                    key,
                    format!(
                        "must be a list of texts, but is `{}`",
                        diagnostics::words::shortened(&value.to_string(), 60)
                    ),
                    help,
                );
            }
        }
        if let Some(periods) = job.get("collection_period").filter(|value| value.is_truthy())
            && !iterated(periods)
                .is_some_and(|items| items.iter().all(|item| period_in_nanoseconds(item).is_some()))
        {
            let help =
                "write `['0.5:2:1']`, with the quotes: YAML reads a bare 10:20:1 as one number";
            self.bad_value(
                "collection_period",
                "must be a list of `delay:length:repeat` texts",
                help,
            );
        }
        if let Some(size) =
            job.get("perfetto_buffer_size").filter(|_| job.version() > Version::Y2025)
            && !size.as_int().is_some_and(|size| (1..1 << 22).contains(&size))
        {
            self.bad_value(
                "perfetto_buffer_size",
                format!("is `{size}`, which is out of range"),
                "give a whole number of KiB from 1 to 4194303",
            );
        }
    }

    /// Only what reaches the library is held to its choices.
    pub(super) fn choices(&mut self) {
        let job = self.job;
        for (key, value) in job.settings().filter(|(key, value)| {
            !key.choices().is_empty() && (value.is_truthy() || key.written_when_set)
        }) {
            let name = key.name();
            let words = match name {
                "output_format" => python_join(value, ",")
                    .unwrap_or_default()
                    .split([',', ' ', ';', ':'])
                    .filter(|word| !word.is_empty())
                    .map(str::to_owned)
                    .collect(),
                "perfetto_backend" => {
                    vec![text_of(value.as_list().and_then(<[Value]>::first).unwrap_or(value))]
                }
                "log_level" if text_of(value).parse::<u64>().is_ok() => continue,
                "att_resource_mode" if !job.has_thread_trace() => continue,
                "collection_period_unit" | "perfetto_buffer_fill_policy" => continue,
                _ => vec![text_of(value)],
            };
            let ignores_case = matches!(name, "output_format" | "log_level");
            let is_choice = |word: &&String| {
                key.choices().iter().any(|choice| {
                    choice == word || (ignores_case && choice.eq_ignore_ascii_case(word))
                })
            };
            let Some(word) = words.iter().find(|word| !is_choice(word)) else { continue };
            let (rule, message) = match name {
                "agent_index" | "replay_mode" => {
                    let default =
                        key.default_value(job.version()).map(Value::python_str).unwrap_or_default();
                    (
                        &rules::INEFFECTIVE_SETTING,
                        format!("`{name}` has no choice `{word}`, and falls back to `{default}`"),
                    )
                }
                "output_format" if value.as_str().is_some() => {
                    self.bad_value(
                        name,
                        "is text, of which each character is taken for a format",
                        format!("write `[{}]`", value.python_str()),
                    );
                    continue;
                }
                _ => (&rules::BAD_SETTING, format!("`{name}` has no choice `{word}`")),
            };
            self.out
                .report(rule, self.value_span(name), message)
                .suggest(word, key.choices())
                .or_help(format!("use {}", one_of(key.choices())));
        }
    }

    pub(super) fn filters(&mut self) {
        const RANGE: &str = "kernel_iteration_range";
        for word in self.job.iteration_words() {
            let (problem, help) = match iteration_range(&word) {
                None => {
                    return self.bad_value(
                        RANGE,
                        format!("holds `{word}`, which is neither N nor A-B"),
                        "write ranges as `2-4`, without blanks",
                    );
                }
                Some(range) if range.is_empty() => {
                    ("runs backward, so it adds nothing", "put the smaller number first")
                }
                Some(range) if *range.start() == 0 => {
                    ("names iteration 0, which never comes", "iterations count from 1")
                }
                Some(_) => continue,
            };
            self.out
                .report(
                    &rules::INEFFECTIVE_SETTING,
                    self.value_span(RANGE),
                    format!("`{word}` in `{RANGE}` {problem}"),
                )
                .set_help(help);
        }
        let filter = self.job.kernel_filter();
        for (key, pattern) in
            [("kernel_include_regex", filter.include), ("kernel_exclude_regex", filter.exclude)]
        {
            if let Some((problem, help)) = pattern.as_deref().and_then(regex_fault) {
                self.bad_value(key, format!("is no ECMAScript expression: {problem}"), help);
            }
        }
    }
}

/// What becomes of a value of the wrong type that the launcher takes all the same, and the remedy.
fn swallowed(key: &Key, value: &Value) -> Option<(String, String)> {
    let as_list = |text: &str| format!("write `[{text}]`");
    Some(match (key.value_type(), value) {
        (KeyType::Switch, Value::Str(text)) => (
            format!(
                "is the text `{text}`, and the launcher counts any text but the empty one as true"
            ),
            "write `true` or `false`, without quotes".to_owned(),
        ),
        (KeyType::Text, Value::Bool(_)) if value.is_truthy() || key.written_when_set => (
            format!("is read as a boolean, and passed on as `{}`", text_of(value)),
            "quote it".to_owned(),
        ),
        (KeyType::List, Value::Str(text))
            if !text.is_empty() && !matches!(key.name(), "output_format" | "collection_period") =>
        {
            ("is text, of which each character is taken for an item".to_owned(), as_list(text))
        }
        (KeyType::Lists, Value::List(items))
            if items.iter().any(|item| item.as_str().is_some()) =>
        {
            (
                "is a flat list, so each name is a group of its characters".to_owned(),
                as_list(&value.to_string()),
            )
        }
        (KeyType::Lists, Value::Str(text)) if !text.is_empty() => (
            "is text, of which each character is taken for a group".to_owned(),
            as_list(&format!("[{text}]")),
        ),
        (KeyType::Integer, Value::Str(text)) if key.name() == "minimum_output_data" => (
            format!(
                "is the text `{text}`, which the launcher repeats 1024 times instead of multiplying it"
            ),
            "write a whole number of KiB, without quotes".to_owned(),
        ),
        _ => return None,
    })
}

/// What C++'s `std::regex` would refuse. Look-ahead and back-references are fine there.
fn regex_fault(pattern: &str) -> Option<(&'static str, &'static str)> {
    if pattern.starts_with(['*', '+', '?']) {
        return Some((
            "it starts with a repetition",
            "it is no glob: the expression is searched for, so leave a leading `*` out",
        ));
    }
    const UNBALANCED: Option<(&str, &str)> =
        Some(("its brackets are not balanced", "escape a literal bracket with a backslash"));
    let (mut depth, mut in_class) = (0_usize, false);
    let mut rest = pattern.chars();
    while let Some(c) = rest.next() {
        match c {
            '\\' => _ = rest.next(),
            ']' => in_class = false,
            _ if in_class => {}
            '[' => in_class = true,
            '(' if rest
                .as_str()
                .strip_prefix('?')
                .is_some_and(|group| !group.starts_with([':', '=', '!'])) =>
            {
                return Some((
                    "it has no such `(?` group",
                    "only `(?:`, `(?=` and `(?!` exist; for either case write `[Gg]`",
                ));
            }
            '(' => depth += 1,
            ')' if depth == 0 => return UNBALANCED,
            ')' => depth -= 1,
            _ => {}
        }
    }
    UNBALANCED.filter(|_| depth > 0 || in_class)
}
