//! What an editor needs to help with a file, besides its findings.

use diagnostics::{Keyword, Source};
use rocprofv3_schema::{Key, Version};
use yamldoc::{Outline, Schema};

use crate::document::detect;
use crate::{Checker, Kind, Level, rule_sections};

/// What is known of one file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Guide {
    /// The shape that it should have, in the dialect that it seems to be written in.
    pub schema: Schema,
    /// Another file whose anchors it sees.
    pub prelude: Option<Source>,
}

impl Checker {
    /// The kind of a file that the user has opened. `None` if it is excluded or of no family, or if
    /// it looks like the pipeline of another tool, many of which have `jobs` too.
    pub fn kind_of(&self, source: &Source) -> Option<Kind> {
        // A file that has only just been begun gives a walk too little to go by.
        let is_ours = |key: &str| Key::find(key, Version::NEWEST).is_some();
        let outline = Outline::of(source.text());
        let is_foreign = outline.section("jobs").is_some_and(|jobs| !jobs.keys().all(is_ours));
        let is_settings = source.path().ends_with(settings::FILE_NAME);
        let begun = outline.section("GlobalParameters").map(|_| Kind::Tensile);
        detect(source, !is_foreign)
            .or(begun)
            .filter(|_| !is_settings && !self.is_excluded(source.path()))
    }

    /// What is known of a file of that kind.
    pub fn guide(&self, kind: Kind, source: &Source) -> Guide {
        let family = kind.family();
        Guide {
            schema: family.schema(Some(source), &self.options),
            prelude: family.prelude(source, self),
        }
    }
}

/// The shape of `gfxspec.yaml`.
pub fn settings_schema() -> Schema {
    fn words<K: Keyword>() -> Schema {
        // A year may be written without quotes.
        let years = K::words().iter().filter_map(|word| word.parse::<i64>().ok());
        Schema::one_of(K::words().iter().copied()).tolerating(Schema::one_of(years))
    }
    // To YAML 1.1, `off` is false.
    let level = Schema::one_of(Level::words().iter().copied()).tolerating(Schema::one_of([false]));
    let rules = rule_sections().into_iter().flat_map(|(_, rules)| rules);
    let levels = Schema::map(rules.map(|rule| {
        (
            rule.id(),
            level.clone().described(rule.summary()).with_default(rule.severity().to_string()),
        )
    }));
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
        ("rules", levels, "Levels in place of the rules' own."),
        ("tensile-dialect", words::<tensile_config::Dialect>(), "The Tensile dialect to assume."),
        (
            "tensilelite-edition",
            words::<tensile_config::Edition>(),
            "The edition to hold TensileLite configs to.",
        ),
        (
            "rocprofv3-version",
            words::<rocprofv3_schema::Version>(),
            "The rocprofv3 launcher to follow.",
        ),
    ];
    Schema::map(keys.map(|(name, value, purpose)| (name, value.described(purpose))))
        .described("The settings of gfxspec.")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_settings_schema_has_the_keys_that_are_read() {
        // For a key that resembles none, the refusal lists them all.
        let refusal = settings::parse(&Source::new("s", "zzzzzzzz: 1")).unwrap_err().to_string();
        let read: Vec<&str> = refusal.split('`').skip(3).step_by(2).collect();
        let schema = settings_schema();
        assert_eq!(read, Vec::from_iter(schema.keys().into_iter().map(|(name, _)| name)));
    }
}
