//! The shape of an input file, from the table of keys.

use gfxspec_words::all_of;
use indexmap::IndexSet;
use yamldoc::Schema;

use crate::{Key, KeyType, Options, Version};

/// The shape of a YAML or JSON input for the options' version, with the counters of their GPUs.
pub fn schema(options: &Options) -> Schema {
    let counter = counter(options).named("counter");
    let keys =
        Key::all(options.version).map(|key| (key.name(), value_of(key, options.version, &counter)));
    let jobs = Schema::list(Schema::map(keys)).described("Each job is a run of the application.");
    // Any other top-level key may be there to hold anchors.
    Schema::map([("jobs", jobs)])
        .requiring(["jobs"])
        .with_others(Schema::any())
        .described("An input file of rocprofv3.")
}

/// Any text will do, since an install may have more counters. The known ones are suggested.
fn counter(options: &Options) -> Schema {
    let definitions = options.counters();
    let processors = options.processors();
    let mut names: IndexSet<&str> = IndexSet::new();
    for table in definitions.tables() {
        if processors.is_empty() || processors.contains(&table.processor()) {
            names.extend(table.names());
        }
    }
    Schema::text().suggesting(names)
}

fn value_of(key: &Key, version: Version, counter: &Schema) -> Schema {
    let word = word_of(key, counter);
    let words = Schema::list(word.clone());
    let value = match key.value_type() {
        KeyType::Switch => Schema::boolean().tolerating(Schema::integers(0..=1)),
        KeyType::Text => word,
        KeyType::Integer => Schema::integer().tolerating(Schema::matching("-?[0-9]+")),
        KeyType::Number => Schema::integer().tolerating(Schema::text()),
        KeyType::List if key.name() == "pmc" && version.upstream().takes_pmc_lists => {
            Schema::list(word.tolerating(words))
        }
        KeyType::List => words,
        KeyType::TextOrList => Schema::either([word, words]),
        KeyType::Lists => Schema::list(words),
    };
    let value = value.or_null().described(description(key));
    match key.default_value() {
        Some(default) => value.with_default(default.clone()),
        None => value,
    }
}

/// The value of a key that takes text, or an item of one that takes a list.
fn word_of(key: &Key, counter: &Schema) -> Schema {
    if matches!(key.name(), "pmc" | "pmc_groups" | "spm") {
        return counter.clone();
    }
    let choices = key.choices();
    if choices.is_empty() {
        return Schema::scalar();
    }
    Schema::one_of(choices.iter().copied()).tolerating(Schema::ignoring_case(choices))
}

fn description(key: &Key) -> String {
    let mut sentences = Vec::new();
    if let Some(flag) = key.long_flag() {
        sentences.push(format!("As the flag `{flag}`."));
    }
    if !key.implies().is_empty() {
        sentences.push(format!("It switches on {}.", all_of(key.implies())));
    }
    if sentences.is_empty() {
        return "Only files have this key.".to_owned();
    }
    sentences.join(" ")
}
