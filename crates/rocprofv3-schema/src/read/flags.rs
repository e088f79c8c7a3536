//! A command line's flags, as the launcher's argument parser takes them.

use gfxspec_diagnostics::{Checked, Diagnostics, Span, Spanned};
use gfxspec_words::{joined, one_of};
use yamldoc::Value;

use crate::job::{Entry, Place};
use crate::key::{Arity, Case};
use crate::{Job, Key, KeyType, Options, Version, check, rules};

pub(crate) fn flags(words: &[Spanned<String>], options: &Options) -> Checked<Job> {
    let (job, mut out) = unchecked(words, options.version);
    // An input file brings settings that are not seen here.
    if !out.has_errors() && job.get("input").is_none() && !words.is_empty() {
        check::flags(&job, options, &mut out);
    }
    Checked::new(Some(job), out)
}

/// The findings are only those of the argument parser.
pub(super) fn unchecked(words: &[Spanned<String>], version: Version) -> (Job, Diagnostics) {
    let mut reader = Reader { job: Job::new(version), out: Diagnostics::new() };
    if let Some(first) = words.first() {
        reader.job.span = first.span().clone();
    }
    let mut rest = words;
    while let Some((word, after)) = rest.split_first() {
        let values = after.iter().take_while(|next| !is_flag(next)).count();
        reader.flag(word, &after[..values]);
        rest = &after[values..];
    }
    (reader.job, reader.out)
}

/// To argparse, a negative number and anything with a blank before its `=` is a value.
fn is_flag(word: &str) -> bool {
    let name = word.split('=').next().unwrap_or_default();
    // Not `-inf` or `-1e3`.
    let is_number = word.parse::<f64>().is_ok() && !word.contains(char::is_alphabetic);
    word.len() > 1 && word.starts_with('-') && !is_number && !name.contains(' ')
}

/// A flag's name, and the value that is attached as in `--flag=value` or `-fvalue`.
fn split_flag(word: &str) -> (&str, Option<&str>) {
    // In `-oa=b` the `=` is part of the value.
    if let Some((name, value)) = word.split_once('=')
        && (name.starts_with("--") || name.len() == 2)
    {
        return (name, Some(value));
    }
    if !word.starts_with("--")
        && let Some((name, value)) = word.split_at_checked(2)
        && !value.is_empty()
    {
        return (name, Some(value));
    }
    (word, None)
}

/// The words that a switch takes for on and off, in any case.
fn boolean(word: &str) -> Option<bool> {
    match word.to_lowercase().as_str() {
        "y" | "yes" | "t" | "true" | "on" | "1" => Some(true),
        "n" | "no" | "f" | "false" | "off" | "0" => Some(false),
        _ => None,
    }
}

struct Reader {
    job: Job,
    out: Diagnostics,
}

impl Reader {
    /// Reads one flag. `following` are the words up to the next flag.
    fn flag(&mut self, word: &Spanned<String>, following: &[Spanned<String>]) {
        if !is_flag(word) {
            self.report_stray(word);
            return;
        }
        let (name, attached) = split_flag(word);
        let Some(key) = Key::of_flag(name, self.job.version()) else {
            self.report_unknown(name, word.span());
            return;
        };

        let mut values = Vec::new();
        let mut taken = 0;
        if let Some(value) = attached {
            values.push(Spanned::new(value.to_owned(), word.span().clone()));
        } else {
            taken = match key.arity {
                Arity::Zero => 0,
                Arity::One | Arity::ZeroOrOne => following.len().min(1),
                Arity::ZeroOrMore | Arity::OneOrMore => following.len(),
            };
            values.extend_from_slice(&following[..taken]);
        }
        if let Some(surplus) = following.get(taken) {
            self.report_stray(surplus);
        }
        if values.is_empty() && matches!(key.arity, Arity::One | Arity::OneOrMore) {
            self.out
                .report(&rules::BAD_FLAG, word, format!("`{name}` needs a value"))
                .set_help("add it as the next word");
            return;
        }

        let Some(value) = self.value(key, name, &values) else { return };
        let place = Place {
            span: values.first().unwrap_or(word).span().clone(),
            items: values.iter().map(|value| Place::at(value.span().clone())).collect(),
        };
        self.store(key, Entry { value, key: word.span().clone(), place });
    }

    fn value(&mut self, key: &'static Key, flag: &str, words: &[Spanned<String>]) -> Option<Value> {
        if key.value_type() == KeyType::Switch {
            return self.switch(key, flag, words).map(Value::Bool);
        }
        let mut items = Vec::new();
        for word in words {
            items.push(self.item(key, flag, word)?);
        }
        if key.arity == Arity::One && key.value_type() != KeyType::List {
            return items.pop();
        }
        Some(Value::List(items))
    }

    fn item(&mut self, key: &Key, flag: &str, word: &Spanned<String>) -> Option<Value> {
        let text = match key.flag_case {
            Some(Case::Lower) => word.to_lowercase(),
            Some(Case::Upper) => word.to_uppercase(),
            None => word.to_string(),
        };
        if !key.choices().is_empty() && !key.choices().contains(&text.as_str()) {
            self.report_bad_value(flag, word, &one_of(key.choices()));
            return None;
        }
        if key.value_type() != KeyType::Integer {
            return Some(Value::Str(text));
        }
        let Ok(number) = text.trim().parse() else {
            self.report_bad_value(flag, word, "a whole number");
            return None;
        };
        Some(Value::Int(number))
    }

    fn switch(&mut self, key: &'static Key, flag: &str, words: &[Spanned<String>]) -> Option<bool> {
        let Some(first) = words.first() else { return Some(true) };
        if words.len() == 1
            && let Some(is_on) = boolean(first)
        {
            return Some(is_on);
        }
        if let Some(stray) = words.iter().find(|word| !key.flag_words.contains(&word.as_str())) {
            let expected = one_of(["true", "false"].iter().chain(&key.flag_words));
            self.report_bad_value(flag, stray, &expected);
            return None;
        }
        // Only `--ompt-trace` takes such words, and a file has a key of its own for them.
        if !words.iter().any(|word| word.as_str() == "all") {
            let operations = Entry {
                value: Value::Str(joined(words, ",")),
                key: first.span().clone(),
                place: Place::at(first.span().clone()),
            };
            self.job.entries.insert(format!("{}_operations", key.name()), operations);
        }
        Some(true)
    }

    /// A repeated flag replaces the earlier one, unless each `--pmc` is a pass of its own.
    fn store(&mut self, key: &'static Key, mut entry: Entry) {
        if key.name() == "pmc"
            && self.job.upstream().takes_pmc_lists
            && let Some(earlier) = self.job.entries.get("pmc")
        {
            entry = with_another_pass(earlier, entry);
        }
        self.job.entries.insert(key.name().to_owned(), entry);
    }

    fn report_unknown(&mut self, flag: &str, at: &Span) {
        // argparse adds these itself, so they are no key.
        if matches!(flag, "-h" | "--help") {
            return;
        }
        let version = self.job.version();
        let message = format!("rocprofv3 {version} has no flag `{flag}`");
        let found = self.out.report(&rules::BAD_FLAG, at, message);
        if let Some(newer) = Key::of_flag(flag, Version::NEWEST) {
            found.set_help(format!("it came with version {}", newer.since()));
        } else {
            found.suggest(flag, Key::all(version).flat_map(Key::flags));
            found.or_help("flags cannot be abbreviated");
        }
    }

    fn report_stray(&mut self, word: &Spanned<String>) {
        let message = format!("`{word}` is neither a flag nor a value of one");
        let help = if word.contains(' ') {
            "make each flag and each value a word of its own"
        } else {
            "put a flag before it, or remove it"
        };
        self.out.report(&rules::BAD_FLAG, word, message).set_help(help);
    }

    fn report_bad_value(&mut self, flag: &str, word: &Spanned<String>, expected: &str) {
        self.out
            .report(&rules::BAD_FLAG, word, format!("`{flag}` does not take `{word}`"))
            .set_help(format!("use {expected}"));
    }
}

/// `pmc` as a list of lists: those of the earlier flags, and that of `next`.
fn with_another_pass(earlier: &Entry, next: Entry) -> Entry {
    let mut lists = Vec::new();
    let mut places = Vec::new();
    if let Some(several @ [Value::List(_), ..]) = earlier.value.as_list() {
        lists.extend_from_slice(several);
        places.extend_from_slice(&earlier.place.items);
    } else {
        lists.push(earlier.value.clone());
        places.push(earlier.place.clone());
    }
    lists.push(next.value);
    places.push(next.place);
    let place = Place { span: next.key, items: places };
    Entry { value: Value::List(lists), key: earlier.key.clone(), place }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_are_told_apart_as_argparse_does() {
        assert_eq!(split_flag("-oa=b"), ("-o", Some("a=b")));
        assert_eq!(split_flag("-o=b"), ("-o", Some("b")));
        assert_eq!(["-inf", "-1.5"].map(is_flag), [true, false]);
    }
}
