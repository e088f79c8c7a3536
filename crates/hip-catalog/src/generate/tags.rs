//! The header that gives each test its Catch2 tags.

use super::{BANNER, Build, identifier, literal};
use crate::{Catalog, Field, Generator, Machine, Test};

/// The whole header: a comment, then the [`defines`].
pub fn tag_header(catalog: &Catalog, build: &Build) -> String {
    BANNER.to_owned() + &defines(catalog, build)
}

/// One line `#define NAME "NAME", "TAGS"` for each test, as the catalog's own
/// [generator](Catalog::generator) writes them.
pub fn defines(catalog: &Catalog, build: &Build) -> String {
    let machine = build.machine();
    let mut text = String::new();
    for test in catalog.tests() {
        let tags = match catalog.generator() {
            Generator::Hidden => hiding_tags(test, &machine),
            Generator::Tagged => full_tags(test, &machine, build),
        };
        let name = test.name();
        // Catalogs have thousands of tests, and appending is quicker than `format!`.
        text.extend(["#define ", &macro_name(name), " ", &literal(name)]);
        text.extend([", ", &literal(&tags), "\n"]);
    }
    text
}

/// In upstream's order, with repeats kept.
fn full_tags(test: &Test, machine: &Machine, build: &Build) -> String {
    let mut tags = String::with_capacity(128);
    add_tags(&mut tags, fixed_tags(test));
    if machine.is_skipped_by(Generator::Tagged, test) {
        add_tags(&mut tags, ["disabled"]);
    }
    add_tags(&mut tags, [&build.arch]);
    add_tags(&mut tags, exclusion_tags(test));
    add_tags(&mut tags, machine.missing(test).map(|feature| format!("missing_{feature}")));
    tags
}

/// As the older generator writes them: `[.]` hides a test from Catch2.
fn hiding_tags(test: &Test, machine: &Machine) -> String {
    if machine.is_skipped_by(Generator::Hidden, test) {
        return "[.]".to_owned();
    }
    let mut tags = String::new();
    add_tags(&mut tags, test.tags());
    if test.origin(Field::Level).is_some() {
        add_tags(&mut tags, test.levels().iter().map(|level| format!("level_{level}")));
    } else {
        // That generator has a default of its own.
        add_tags(&mut tags, ["level_2"]);
    }
    add_tags(&mut tags, [test.group()]);
    tags
}

fn add_tags(text: &mut String, tags: impl IntoIterator<Item = impl AsRef<str>>) {
    for tag in tags {
        text.extend(["[", tag.as_ref(), "]"]);
    }
}

/// Upstream writes any name as it is. So does this, unless it could end the line or start code.
fn macro_name(name: &str) -> String {
    let starts_well = name.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_');
    if starts_well && name.bytes().all(is_harmless) { name.to_owned() } else { identifier(name) }
}

fn is_harmless(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_' || b" -.,:<>+".contains(&byte)
}

/// The tags that come before those of the build.
pub(crate) fn fixed_tags(test: &Test) -> impl Iterator<Item = String> {
    let features = test.requires().iter().map(|feature| format!("requires_{feature}"));
    let levels = test.levels().iter().map(|level| format!("level_{level}"));
    let names = test.categories().chain([test.group()]).map(str::to_owned);
    test.tags().iter().cloned().chain(features).chain(levels).chain(names)
}

/// One for each target of a skip, whether or not the build matches it.
pub(crate) fn exclusion_tags(test: &Test) -> impl Iterator<Item = String> {
    test.skip_targets().map(|target| format!("exclude_{target}"))
}
