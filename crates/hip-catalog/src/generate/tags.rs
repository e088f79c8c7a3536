//! The header that gives each test its Catch2 tags.

use super::{BANNER, identifier, literal};
use crate::{Catalog, Machine, SkipTarget, Test, UnknownTarget};

/// One build of hip-tests, in the words that CMake passes to the generator. Any words will do.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Build {
    platform: String,
    os: String,
    arch: String,
    /// Whether it is built with the address sanitizer.
    pub asan: bool,
    /// The features that the machine is declared to lack.
    pub lacks: Vec<String>,
}

impl Build {
    /// `None` if there is no `arch` and the build needs one. As in upstream's CMake, Windows and
    /// NVIDIA Linux use the name of the operating system instead.
    pub fn new(platform: &str, os: &str, arch: Option<&str>) -> Option<Self> {
        let arch =
            arch.or(matches!((platform, os), (_, "windows") | ("nvidia", "linux")).then_some(os))?;
        Some(Self {
            platform: platform.to_owned(),
            os: os.to_owned(),
            arch: arch.to_owned(),
            asan: false,
            lacks: Vec::new(),
        })
    }

    /// Those of its words that no usual catalog has, so that they skip nothing.
    pub fn unknown_words(&self) -> Vec<UnknownTarget> {
        let words = [format!("{}_{}", self.platform, self.os), self.arch.clone()];
        words.iter().filter_map(|word| word.parse::<SkipTarget>().err()).collect()
    }

    fn machine(&self) -> Machine {
        let Self { platform, os, arch, .. } = self;
        let mut words = vec![format!("{platform}_{os}"), arch.clone(), format!("{os}_{arch}")];
        words.extend(self.asan.then(|| "asan".to_owned()));
        Machine::of_words(&words, &self.lacks)
    }
}

/// The whole header: a comment, then the [`defines`].
pub fn tag_header(catalog: &Catalog, build: &Build) -> String {
    BANNER.to_owned() + &defines(catalog, build)
}

/// One line `#define NAME "NAME", "TAGS"` for each test, as upstream's generator writes them.
pub fn defines(catalog: &Catalog, build: &Build) -> String {
    let machine = build.machine();
    let (mut text, mut tags) = (String::new(), String::new());
    for test in catalog.tests() {
        let of_build = machine
            .skips(test)
            .then(|| "disabled".to_owned())
            .into_iter()
            .chain([build.arch.clone()]);
        let missing = machine.missing(test).map(|feature| format!("missing_{feature}"));
        tags.clear();
        for tag in fixed_tags(test).chain(of_build).chain(exclusion_tags(test)).chain(missing) {
            tags.extend(["[", &tag, "]"]);
        }
        text.extend([
            "#define ",
            &macro_name(test.name()),
            " ",
            &literal(test.name()),
            ", ",
            &literal(&tags),
            "\n",
        ]);
    }
    text
}

/// Upstream writes any name as it is. So does this, unless it could end the line or start code.
fn macro_name(name: &str) -> String {
    let is_harmless = name.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_')
        && name.bytes().all(|byte| {
            byte.is_ascii_alphanumeric() || byte == b'_' || b" -.,:<>+".contains(&byte)
        });
    if is_harmless { name.to_owned() } else { identifier(name) }
}

/// The tags that come before those of the build.
pub(crate) fn fixed_tags(test: &Test) -> impl Iterator<Item = String> {
    let features = test.requires().iter().map(|feature| format!("requires_{feature}"));
    let levels = test.levels().iter().map(|level| format!("level_{level}"));
    let names = test.categories().chain([test.group()]).map(str::to_owned);
    test.tags().iter().cloned().chain(features).chain(levels).chain(names)
}

pub(crate) fn exclusion_tags(test: &Test) -> impl Iterator<Item = String> {
    test.skip_targets().map(|target| format!("exclude_{target}"))
}
