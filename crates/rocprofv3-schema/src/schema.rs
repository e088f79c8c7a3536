//! The shape of an input file, from the table of keys.

use hwcounters::{Definitions, Table};
use indexmap::IndexSet;
use yamldoc::Schema;

use crate::{Key, KeyType, Options, Version};

/// The shape of a YAML or JSON input for the options' version, with the counters of their GPUs.
pub fn schema(options: &Options) -> Schema {
    let counter = counter(&options.counters, options).named("counter");
    let keys =
        Key::all(options.version).map(|key| (key.name(), value_of(key, options.version, &counter)));
    let jobs = Schema::list(Schema::map(keys)).described("Each job is a run of the application.");
    // Any other top-level key may be there to hold anchors.
    Schema::map([("jobs", jobs)])
        .requiring(["jobs"])
        .with_others(Schema::any())
        .described("An input file of rocprofv3.")
}

fn counter(definitions: &Definitions, options: &Options) -> Schema {
    let is_wanted = |table: &Table<'_>| {
        options.architectures.is_empty()
            || options
                .architectures
                .iter()
                .any(|target| target.processors().contains(&table.processor()))
    };
    let names: IndexSet<&str> =
        definitions.tables().filter(is_wanted).flat_map(Table::names).collect();
    Schema::text().suggesting(names)
}

fn value_of(key: &Key, version: Version, counter: &Schema) -> Schema {
    let word = match key.choices() {
        _ if matches!(key.name(), "pmc" | "pmc_groups" | "spm") => counter.clone(),
        [] => Schema::scalar(),
        choices => {
            Schema::one_of(choices.iter().copied()).tolerating(Schema::ignoring_case(choices))
        }
    };
    let words = Schema::list(word.clone());
    let value = match key.value_type() {
        KeyType::Switch => Schema::boolean().tolerating(Schema::integers(0..=1)),
        KeyType::Text => word,
        KeyType::Integer => Schema::integer().tolerating(Schema::matching("-?[0-9]+")),
        KeyType::Number => Schema::integer().tolerating(Schema::text()),
        KeyType::List if key.name() == "pmc" && version > Version::Y2025 => {
            Schema::list(word.tolerating(words))
        }
        KeyType::List => words,
        KeyType::TextOrList => Schema::either([word, words]),
        KeyType::Lists => Schema::list(words),
    };
    let mut facts = Vec::from_iter(key.long_flag().map(|flag| format!("As the flag `{flag}`.")));
    if !key.implies().is_empty() {
        facts.push(format!("It switches on {}.", diagnostics::words::all_of(key.implies())));
    }
    let value = value.or_null().described(if facts.is_empty() {
        "Only files have this key.".to_owned()
    } else {
        facts.join(" ")
    });
    key.default_value(version).cloned().into_iter().fold(value, Schema::with_default)
}
