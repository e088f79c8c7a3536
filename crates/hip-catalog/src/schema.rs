//! The shape of a catalog's files.

use yamldoc::Schema;

use crate::option_keys::{OPTION_KEYS, OptionType};
use crate::target::usual_targets;
use crate::{Field, Options};

/// The shape of a group file, of `definitions.yaml` and of `test_categories.yaml`.
pub fn schema(_options: &Options) -> Schema {
    let levels = Schema::list(Schema::integers(0..=4));
    let category = Schema::map([("test_levels", levels)]).with_others(Schema::any());
    let test = Schema::map(Field::ALL.iter().map(|&field| (field.name(), value_of(field))))
        .or_null()
        .named("test");
    let group = Schema::map_of(test)
        .or_null()
        .described("The tests of the group that the file is named for.");
    let definitions = Schema::map_of(Schema::any());
    let features = Schema::map_of(Schema::any()).or_null();
    let keys = [
        ("definitions", definitions.described("Anchors that every group file sees.")),
        ("features", features.described("What a test may name under `requires`.")),
        ("cmd_options", Schema::map_of(level_options()).described("The parameters of each level.")),
        ("test_categories", Schema::map_of(category).described("Names for sets of levels.")),
    ];
    Schema::map(keys).with_others(group).described("A file of the hip-tests catalog.")
}

fn value_of(field: Field) -> Schema {
    match field {
        Field::Level => {
            let level = Schema::integers(0..=4);
            Schema::either([Schema::list(level.clone()), level])
                .described("The levels whose runs include the test.")
        }
        Field::Tags => Schema::list(Schema::text()).described("Further Catch2 tags."),
        Field::Requires => {
            Schema::list(Schema::text()).described("The features that the machine must have.")
        }
        Field::Disabled => skip().described("Where the test is skipped for now."),
        Field::Unsupported => skip().described("Where the test will never run."),
    }
}

fn skip() -> Schema {
    // Words such as `linux_gfx942` are valid, but too many to offer.
    let words = usual_targets().into_iter().filter(|word| !word.contains("_gfx"));
    let any_arch = Schema::matching("((linux|windows)_)?(gfx[0-9a-f]{3,4}|amdgcnspirv)");
    let targets = Schema::list(Schema::one_of(words).tolerating(any_arch).named("target"));
    let reason = Schema::text().described("Why, with a ticket such as ROCM-1234.");
    Schema::either([
        targets.clone(),
        Schema::map([("targets", targets), ("reason", reason)]).requiring(["targets"]),
    ])
}

/// Upstream adds keys here from time to time, so others are allowed.
fn level_options() -> Schema {
    let mut keys = Vec::new();
    for key in &OPTION_KEYS {
        let one = match key.kind {
            OptionType::Size => Schema::either([Schema::integer(), Schema::text()])
                .described("Bytes, or a number with K, M or G."),
            _ => Schema::number().tolerating(Schema::text()),
        };
        let value = if key.is_list { Schema::list(one) } else { one };
        for name in key.names() {
            keys.push((name, value.clone()));
        }
    }
    Schema::map(keys).with_others(Schema::any())
}
