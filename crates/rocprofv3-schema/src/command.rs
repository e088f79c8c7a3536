//! The command line that does what a job does.

use gfxspec_diagnostics::Span;
use yamldoc::Value;

use crate::{Key, KeyType, Run};

/// A job that flags cannot express.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CommandError {
    /// Only files have this key.
    #[error("{place}: `{key}` has no flag; keep this job in an input file")]
    #[non_exhaustive]
    NoFlag {
        /// The key.
        key: &'static str,
        /// Where it is written.
        place: Span,
    },
    /// The key holds a list of lists.
    #[error(
        "{place}: `{key}` has several lists, which as flags would be passes and not groups; keep this job in an input file"
    )]
    #[non_exhaustive]
    SeveralLists {
        /// The key.
        key: &'static str,
        /// Where it is written.
        place: Span,
    },
}

impl Run<'_> {
    /// `rocprofv3`, the job's settings as flags in their order, `--`, and `application`.
    pub fn command(&self, application: &[String]) -> Result<Vec<String>, CommandError> {
        let mut words = vec!["rocprofv3".to_owned()];
        for (key, value) in self.job.settings() {
            let name = key.name();
            // The folder comes last, with its pass number.
            if name == "output_directory" || says_nothing(key, value) {
                continue;
            }
            let Some(flag) = key.long_flag() else {
                return Err(CommandError::NoFlag { key: name, place: self.job.key_span(name) });
            };
            let Some(value) = without_nesting(value) else {
                let place = self.job.key_span(name);
                return Err(CommandError::SeveralLists { key: name, place });
            };
            words.extend(flag_words(flag, value));
        }
        let directory = self.output_directory();
        if directory != "." {
            words.extend(flag_words("--output-directory", &Value::Str(directory)));
        }
        words.push("--".to_owned());
        words.extend_from_slice(application);
        Ok(words)
    }
}

fn says_nothing(key: &Key, value: &Value) -> bool {
    match value {
        Value::List(items) => items.is_empty(),
        // A file's integer 0 is dropped as false, where the flag's text `0` would count.
        Value::Int(0) => key.value_type() == KeyType::Number && !key.passes_on(value),
        _ => false,
    }
}

/// `[[A, B]]` as `[A, B]`. `None` for any other list that holds a list.
fn without_nesting(value: &Value) -> Option<&Value> {
    match value.as_list() {
        Some([only @ Value::List(_)]) => Some(only),
        Some(items) if items.iter().any(|item| item.as_list().is_some()) => None,
        _ => Some(value),
    }
}

fn flag_words(flag: &str, value: &Value) -> Vec<String> {
    match value {
        Value::Bool(true) => vec![flag.to_owned()],
        Value::Bool(false) => vec![format!("{flag}=false")],
        Value::List(items) => {
            let mut words = vec![flag.to_owned()];
            words.extend(items.iter().map(Value::python_str));
            words
        }
        _ => {
            let text = value.python_str();
            // As a word of its own, argparse would take it for a flag.
            if text.starts_with('-') {
                return vec![format!("{flag}={text}")];
            }
            vec![flag.to_owned(), text]
        }
    }
}
