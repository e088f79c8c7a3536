//! Why a name was refused.

use std::fmt;

use gfxspec_diagnostics::suggest;
use gfxspec_words::one_of;

use crate::{Base, Family, Feature, Processor, Product, Target, pci, spelling};

const MOST_SUGGESTIONS: usize = 3;
const ASK_ROCMINFO: &str = "`rocminfo` shows the gfx name";

/// A name that is unknown or stands for too much, or a target ID that clang would refuse.
///
/// The message repeats the name as it was given, and suggests the nearest known ones.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(transparent)]
pub struct ParseError(Cause);

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
enum Cause {
    #[error("{0}")]
    Unknown(UnknownName),
    #[error("`{0}` names no processor, since the driver calls many GPUs so; {ASK_ROCMINFO}")]
    Nameless(String),
    #[error("unknown GPU `{0}`, which is not the chip of that name; {ASK_ROCMINFO}")]
    ReusedChipName(String),
    #[error("unknown PCI id `{0}`; {ASK_ROCMINFO}")]
    UnknownPciId(String),
    #[error("`{target}` stands for several processors; choose {}", one_of(choices))]
    Ambiguous { target: Target, choices: Vec<&'static str> },
    #[error("`{id}` is not a valid target ID: {fault}")]
    BadId { id: String, fault: IdFault },
}

/// What is wrong with a target ID.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum IdFault {
    #[error("{0}")]
    UnknownBase(UnknownName),
    #[error("`{group}` is a {noun}; name its processor, {}", one_of(group.processors()))]
    GroupAsBase { group: Target, noun: &'static str },
    #[error("`{0}` is no feature; there are `sramecc` and `xnack`")]
    UnknownFeature(String),
    #[error("write `{0}+` or `{0}-`, or leave it out")]
    NoSign(Feature),
    #[error("{base} has no `{feature}` switch")]
    NoSwitch { base: Base, feature: Feature },
    #[error("`{0}` is set twice")]
    SetTwice(Feature),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct UnknownName {
    noun: &'static str,
    name: String,
    nearest: Vec<&'static str>,
}

impl ParseError {
    pub(crate) fn unknown(
        noun: &'static str,
        name: &str,
        known: impl Iterator<Item = &'static str>,
    ) -> Self {
        Self(Cause::Unknown(UnknownName::new(noun, name, known)))
    }

    pub(crate) fn unknown_gpu(name: &str) -> Self {
        if pci::device_id(name).is_some() {
            return Self(Cause::UnknownPciId(name.to_owned()));
        }
        if spelling::is_nameless(name) {
            return Self(Cause::Nameless(name.to_owned()));
        }
        if spelling::is_reused_chip_name(name) {
            return Self(Cause::ReusedChipName(name.to_owned()));
        }
        let families = Family::all().map(Family::name);
        let products = Product::all().map(Product::name);
        Self::unknown("GPU", name, Base::names().chain(families).chain(products))
    }

    pub(crate) fn ambiguous(target: Target, processors: &[Processor]) -> Self {
        let choices = processors.iter().map(|processor| processor.name()).collect();
        Self(Cause::Ambiguous { target, choices })
    }

    pub(crate) fn bad_id(id: &str, fault: IdFault) -> Self {
        Self(Cause::BadId { id: id.to_owned(), fault })
    }

    /// Known names that are close to the one given, the nearest first.
    pub fn suggestions(&self) -> &[&'static str] {
        match &self.0 {
            Cause::Unknown(unknown) => &unknown.nearest,
            Cause::Ambiguous { choices, .. } => choices,
            _ => &[],
        }
    }
}

impl UnknownName {
    pub(crate) fn new(
        noun: &'static str,
        name: &str,
        known: impl Iterator<Item = &'static str>,
    ) -> Self {
        let mut known: Vec<&str> = known.collect();
        known.retain(|other| !is_another_model(name, other));
        let mut nearest = suggest::ranked(name, known.iter().copied());
        // `Instinct MI300Y` is near to `mi300x` only without its brand.
        if nearest.is_empty() {
            nearest = suggest::ranked(&spelling::key(name), known);
        }
        nearest.truncate(MOST_SUGGESTIONS);
        Self { noun, name: name.to_owned(), nearest }
    }
}

/// One digit makes another product, with another ISA: the RX 6700 is no slip for the RX 7600.
fn is_another_model(given: &str, known: &str) -> bool {
    !known.starts_with("gfx") && digits(given) != digits(known)
}

fn digits(name: &str) -> String {
    name.chars().filter(char::is_ascii_digit).collect()
}

impl fmt::Display for UnknownName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "unknown {} `{}`", self.noun, self.name)?;
        if !self.nearest.is_empty() {
            write!(f, "; did you mean {}?", one_of(&self.nearest))?;
        }
        Ok(())
    }
}
