//! What an editor needs to help with a file, besides its findings.

use gfxspec_diagnostics::{Keyword, Source};
use rocprofv3_schema::{Key, Version};
use yamldoc::{Outline, Schema};

use crate::family::Origin;
use crate::{Checker, Kind, Level, detect, rule_sections};

/// What is known of one file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Guide {
    /// The shape that it should have, in the dialect that it seems to be written in.
    pub schema: Schema,
    /// Another file whose anchors it sees.
    pub prelude: Option<Source>,
}

impl Guide {
    /// What is known of a `gfxspec.yaml`.
    pub fn to_settings() -> Self {
        Self { schema: settings_schema(), prelude: None }
    }
}

impl Checker {
    /// The kind of a file that the user has opened. `None` if it is excluded or of no family, or if
    /// it looks like the pipeline of another tool, many of which have `jobs` too.
    pub fn kind_of(&self, source: &Source) -> Option<Kind> {
        if source.path().ends_with(gfxspec_settings::FILE_NAME) || self.is_excluded(source.path()) {
            return None;
        }
        // A file that has only just been begun gives a walk too little to go by.
        let outline = Outline::of(source.text());
        let origin = if has_foreign_jobs(&outline) { Origin::Found } else { Origin::Named };
        let kind = detect::kind_of(source, origin);
        if kind.is_none() && outline.section("GlobalParameters").is_some() {
            return Some(Kind::Tensile);
        }
        kind
    }

    /// What is known of a file of that kind.
    pub fn guide(&self, kind: Kind, source: &Source) -> Guide {
        let family = kind.family();
        Guide {
            schema: family.schema(Some(source), &self.options),
            prelude: family.prelude(source, &self.options),
        }
    }
}

fn has_foreign_jobs(outline: &Outline<'_>) -> bool {
    let Some(jobs) = outline.section("jobs") else { return false };
    jobs.keys().any(|key| Key::find(key, Version::NEWEST).is_none())
}

/// The shape of `gfxspec.yaml`.
pub fn settings_schema() -> Schema {
    let keys = [
        ("version", Schema::one_of([1_i64]).with_default(1_i64), "The format of this file."),
        ("catalog", Schema::text(), "The catalog that `perfcat` reads when it is given none."),
        ("ci-matrix", Schema::text(), "The matrix file that says which GPUs CI has."),
        ("known-runners", Schema::text(), "The file that lists the runner labels that there are."),
        (
            "defines",
            Schema::map_of(Schema::scalar()),
            "Values for `@NAME@` placeholders in rocprofv3 inputs.",
        ),
        (
            "exclude",
            Schema::list(Schema::text()),
            "Patterns, as in `.gitignore`, that a walk leaves out.",
        ),
        ("baseline", Schema::text(), "The file of findings that are known, and not to be shown."),
        ("rules", levels(), "Levels in place of the rules' own."),
        ("tensile-dialect", words::<tensile_config::Dialect>(), "The Tensile dialect to assume."),
        (
            "tensilelite-edition",
            words::<tensile_config::Edition>(),
            "The edition to hold TensileLite configs to.",
        ),
        (
            "rocprofv3-version",
            words::<rocprofv3_schema::Version>(),
            "The rocprofv3 to follow: its keys, rules and counters.",
        ),
    ];
    Schema::map(keys.map(|(name, value, purpose)| (name, value.described(purpose))))
        .described("The settings of gfxspec.")
}

fn words<K: Keyword>() -> Schema {
    // A year or a release may be written without quotes.
    let mut numbers = Vec::new();
    for word in K::words() {
        if let Ok(year) = word.parse() {
            numbers.push(yamldoc::Value::Int(year));
        } else if let Ok(release) = word.parse() {
            numbers.push(yamldoc::Value::Float(release));
        }
    }
    Schema::one_of(K::words().iter().copied()).tolerating(Schema::one_of(numbers))
}

fn levels() -> Schema {
    // To YAML 1.1, `off` is false.
    let level = Schema::one_of(Level::words().iter().copied()).tolerating(Schema::one_of([false]));
    let mut keys = Vec::new();
    for (_, rules) in rule_sections() {
        for rule in rules {
            let described = level.clone().described(rule.summary());
            keys.push((rule.id(), described.with_default(rule.severity().to_string())));
        }
    }
    Schema::map(keys)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_settings_schema_has_the_keys_that_are_read() {
        // For a key that resembles none, the refusal lists them all.
        let refusal =
            gfxspec_settings::parse(&Source::new("s", "zzzzzzzz: 1")).unwrap_err().to_string();
        let read: Vec<&str> = refusal.split('`').skip(3).step_by(2).collect();
        let schema = settings_schema();
        let described: Vec<&str> = schema.keys().into_iter().map(|(name, _)| name).collect();
        assert_eq!(read, described);
    }
}
