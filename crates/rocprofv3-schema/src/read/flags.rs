//! A command line's flags, as the launcher's argument parser takes them.

use diagnostics::words::one_of;
use diagnostics::{Checked, Diagnostics, Span, Spanned};
use yamldoc::Value;

use crate::job::{Entry, Place};
use crate::{Job, Key, KeyType, Options, Version, check, rules};

pub(crate) fn flags(words: &[Spanned<String>], options: &Options) -> Checked<Job> {
    let mut reader = Reader { job: Job::new(options.version), out: Diagnostics::new() };
    if let Some(first) = words.first() {
        reader.job.span = first.span().clone();
    }
    let mut rest = words;
    while let Some((word, after)) = rest.split_first() {
        let values = after.iter().take_while(|next| !is_flag(next)).count();
        reader.flag(word, &after[..values]);
        rest = &after[values..];
    }
    let Reader { job, mut out } = reader;
    // An input file brings settings that are not seen here.
    if !out.has_errors() && job.get("input").is_none() && !words.is_empty() {
        check::flags(&job, options, &mut out);
    }
    Checked::new(Some(job), out)
}

/// A negative number, and anything with a blank in it, is a value.
fn is_flag(word: &str) -> bool {
    word.len() > 1
        && word.starts_with('-')
        && word.parse::<f64>().is_err()
        && !word.split('=').next().is_some_and(|name| name.contains(' '))
}

struct Reader {
    job: Job,
    out: Diagnostics,
}

impl Reader {
    fn flag(&mut self, word: &Spanned<String>, following: &[Spanned<String>]) {
        if !is_flag(word) {
            return self.stray(word);
        }
        let (name, attached) = match word.split_once('=') {
            Some((name, value)) => (name, Some(value)),
            None if !word.starts_with("--") && word.len() > 2 && word.is_char_boundary(2) => {
                (&word[..2], Some(&word[2..]))
            }
            None => (word.as_str(), None),
        };
        let Some(key) = self.key_of(name, word.span()) else { return };
        let attached = attached.map(|value| [Spanned::new(value.to_owned(), word.span().clone())]);
        let most = match key.arity {
            _ if attached.is_some() => 0,
            "0" => 0,
            "1" | "?" => 1,
            _ => following.len(),
        };
        let (taken, surplus) = following.split_at(most.min(following.len()));
        let values = attached.as_ref().map_or(taken, |only| only.as_slice());
        surplus.first().inspect(|first| self.stray(first));
        if values.is_empty() && matches!(key.arity, "1" | "+") {
            self.out
                .report(&rules::BAD_FLAG, word, format!("`{name}` needs a value"))
                .set_help("add it as the next word");
        } else if let Some(value) = self.value(key, name, values) {
            let place = Place {
                span: values.first().unwrap_or(word).span().clone(),
                items: values.iter().map(|value| Place::at(value.span().clone())).collect(),
            };
            self.store(key, Entry { value, key: word.span().clone(), place });
        }
    }

    fn key_of(&mut self, flag: &str, at: &Span) -> Option<&'static Key> {
        let version = self.job.version();
        let find = |version| Key::all(version).find(|key| key.flags().contains(&flag));
        if find(version).is_none() && !matches!(flag, "-h" | "--help") {
            let found = self.out.report(
                &rules::BAD_FLAG,
                at,
                format!("rocprofv3 {version} has no flag `{flag}`"),
            );
            match find(Version::NEWEST) {
                Some(newer) => found.set_help(format!("it came with version {}", newer.since())),
                None => found
                    .suggest(flag, Key::all(version).flat_map(Key::flags))
                    .or_help("flags cannot be abbreviated"),
            };
        }
        find(version)
    }

    fn value(&mut self, key: &'static Key, flag: &str, words: &[Spanned<String>]) -> Option<Value> {
        if key.value_type() == KeyType::Switch {
            return self.switch(key, flag, words);
        }
        let mut items = Vec::new();
        for word in words {
            let text = match key.flag_case {
                Some("lower") => word.to_lowercase(),
                Some(_) => word.to_uppercase(),
                None => word.to_string(),
            };
            if !key.choices().is_empty() && !key.choices().contains(&text.as_str()) {
                return self.bad_value(flag, word, one_of(key.choices()));
            }
            items.push(match text.trim().parse() {
                Ok(number) if key.value_type() == KeyType::Integer => Value::Int(number),
                _ if key.value_type() == KeyType::Integer => {
                    return self.bad_value(flag, word, "a whole number".to_owned());
                }
                _ => Value::Str(text),
            });
        }
        if key.arity == "1" && key.value_type() != KeyType::List {
            items.pop()
        } else {
            Some(Value::List(items))
        }
    }

    fn switch(
        &mut self,
        key: &'static Key,
        flag: &str,
        words: &[Spanned<String>],
    ) -> Option<Value> {
        let Some(first) = words.first() else { return Some(true.into()) };
        match first.to_lowercase().as_str() {
            "y" | "yes" | "t" | "true" | "on" | "1" if words.len() == 1 => {
                return Some(true.into());
            }
            "n" | "no" | "f" | "false" | "off" | "0" if words.len() == 1 => {
                return Some(false.into());
            }
            _ => {}
        }
        if let Some(stray) = words.iter().find(|word| !key.flag_words.contains(&word.as_str())) {
            return self.bad_value(
                flag,
                stray,
                one_of(["true", "false"].iter().chain(&key.flag_words)),
            );
        }
        // Only `--ompt-trace` takes such words, and a file has a key of its own for them.
        if !words.iter().any(|word| word.as_str() == "all") {
            let operations = Entry {
                value: diagnostics::words::joined(words, ",").into(),
                key: first.span().clone(),
                place: Place::at(first.span().clone()),
            };
            self.job.entries.insert(format!("{}_operations", key.name()), operations);
        }
        Some(true.into())
    }

    /// A repeated flag replaces the earlier one, but since 2026 each `--pmc` is a pass of its own.
    fn store(&mut self, key: &'static Key, mut entry: Entry) {
        if let Some(earlier) = self
            .job
            .entries
            .get("pmc")
            .filter(|_| key.name() == "pmc" && self.job.version() > Version::Y2025)
        {
            let (mut lists, mut places) =
                match (self.job.has_counter_lists("pmc"), earlier.value.as_list()) {
                    (true, Some(lists)) => (lists.to_vec(), earlier.place.items.clone()),
                    _ => (vec![earlier.value.clone()], vec![earlier.place.clone()]),
                };
            lists.push(entry.value);
            places.push(entry.place);
            entry = Entry {
                value: Value::List(lists),
                key: earlier.key.clone(),
                place: Place { span: entry.key, items: places },
            };
        }
        self.job.entries.insert(key.name().to_owned(), entry);
    }

    fn stray(&mut self, word: &Spanned<String>) {
        let help = if word.contains(' ') {
            "make each flag and each value a word of its own"
        } else {
            "put a flag before it, or remove it"
        };
        self.out
            .report(
                &rules::BAD_FLAG,
                word,
                format!("`{word}` is neither a flag nor a value of one"),
            )
            .set_help(help);
    }

    fn bad_value(&mut self, flag: &str, word: &Spanned<String>, expected: String) -> Option<Value> {
        self.out
            .report(&rules::BAD_FLAG, word, format!("`{flag}` does not take `{word}`"))
            .set_help(format!("use {expected}"));
        None
    }
}
