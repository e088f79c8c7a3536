//! The command line that does what a job does.

use yamldoc::Value;

use crate::{Key, KeyType, Run};

/// A job that flags cannot express.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{place}: {reason}; keep this job in an input file")]
pub struct CommandError {
    place: String,
    reason: String,
}

impl Run<'_> {
    /// `rocprofv3`, the job's settings as flags in their order, `--`, and `application`.
    pub fn command(&self, application: &[String]) -> Result<Vec<String>, CommandError> {
        let mut words = vec!["rocprofv3".to_owned()];
        for (key, value) in self
            .job
            .settings()
            .filter(|(key, value)| key.name() != "output_directory" && !says_nothing(key, value))
        {
            let refusal = |reason: String| CommandError {
                place: self.job.place(key.name()).to_string(),
                reason,
            };
            let flag =
                key.long_flag().ok_or_else(|| refusal(format!("`{}` has no flag", key.name())))?;
            let value = match value.as_list() {
                Some([only]) if only.as_list().is_some() => only,
                Some(lists) if lists.iter().any(|item| item.as_list().is_some()) => {
                    return Err(refusal(format!(
                        "`{}` has several lists, which as flags would be passes and not groups",
                        key.name()
                    )));
                }
                _ => value,
            };
            words.extend(flag_words(flag, value));
        }
        let directory = self.output_directory();
        if directory != "." {
            words.extend(flag_words("--output-directory", &directory.into()));
        }
        Ok(words.into_iter().chain(["--".to_owned()]).chain(application.iter().cloned()).collect())
    }
}

/// A file's integer 0 is dropped as false, where the flag's text `0` would count.
fn says_nothing(key: &Key, value: &Value) -> bool {
    value.as_list().is_some_and(<[Value]>::is_empty)
        || (key.value_type() == KeyType::Number && !key.written_when_set && *value == Value::Int(0))
}

fn flag_words(flag: &str, value: &Value) -> Vec<String> {
    match value {
        Value::Bool(true) => vec![flag.to_owned()],
        Value::Bool(false) => vec![format!("{flag}=false")],
        Value::List(items) => {
            std::iter::once(flag.to_owned()).chain(items.iter().map(Value::python_str)).collect()
        }
        _ => match value.python_str() {
            text if text.starts_with('-') => vec![format!("{flag}={text}")],
            text => vec![flag.to_owned(), text],
        },
    }
}
