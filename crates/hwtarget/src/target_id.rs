//! Target IDs, and which code runs on which device.

use std::fmt;
use std::str::FromStr;

use crate::{Family, Generic, ParseError, Processor, Product};

/// What `rocminfo` prints before a target ID.
const TRIPLE: &str = "amdgcn-amd-amdhsa--";

/// A processor or generic target with its features, such as `gfx90a:sramecc+:xnack-`.
///
/// It also parses from Tensile's file-name form (`gfx90a-xnack+`) and from `rocminfo`'s.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct TargetId {
    base: Base,
    /// By [`Feature`]. `None` is "any".
    features: [Option<bool>; 2],
}

/// What a [`TargetId`] names before its features.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Base {
    /// One processor.
    Processor(Processor),
    /// A generic target.
    Generic(Generic),
}

/// A mode that a [`TargetId`] may switch on or off.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Feature {
    /// Error correction for SRAM.
    Sramecc,
    /// Retrying memory accesses after a page fault.
    Xnack,
}

/// Why code does not run on a device.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Mismatch {
    /// The code is for another processor. A newer processor never runs an older one's code.
    #[error("code for {code} does not cover {device}")]
    #[non_exhaustive]
    Processor {
        /// What the code was built for.
        code: Base,
        /// What the device is.
        device: Base,
    },
    /// The code sets a feature that the device sets the other way, or not at all.
    #[error("the code needs {feature}{}, which the device does not set", sign(*needed))]
    #[non_exhaustive]
    Feature {
        /// The feature.
        feature: Feature,
        /// How the code sets it.
        needed: bool,
    },
}

impl TargetId {
    /// The processor or generic target.
    pub fn base(self) -> Base {
        self.base
    }

    /// How the ID sets a feature. `None` means that either way will do.
    pub fn feature(self, feature: Feature) -> Option<bool> {
        self.features[feature as usize]
    }

    /// The processors that code for this ID is meant for, in ISA order.
    pub fn processors(self) -> Vec<Processor> {
        match self.base {
            Base::Processor(processor) => vec![processor],
            Base::Generic(generic) => generic.processors(),
        }
    }

    /// Whether code built for this ID runs on `device`, and if not, why.
    ///
    /// A device is one processor, so nothing runs on a generic target.
    pub fn runs_on(self, device: TargetId) -> Result<(), Mismatch> {
        if !matches!(device.base, Base::Processor(processor) if self.processors().contains(&processor))
        {
            return Err(Mismatch::Processor { code: self.base, device: device.base });
        }
        match self.set_features().find(|&(feature, needed)| device.feature(feature) != Some(needed))
        {
            Some((feature, needed)) => Err(Mismatch::Feature { feature, needed }),
            None => Ok(()),
        }
    }

    /// Whether one build may hold both IDs. For one processor, clang refuses to mix an ID that
    /// sets a feature with one that leaves it out.
    pub fn can_build_with(self, other: TargetId) -> bool {
        self.base != other.base
            || self.features.map(|set| set.is_some()) == other.features.map(|set| set.is_some())
    }

    fn set_features(self) -> impl Iterator<Item = (Feature, bool)> {
        Feature::ALL.into_iter().filter_map(move |feature| Some((feature, self.feature(feature)?)))
    }

    fn set(&mut self, word: &str) -> Result<(), String> {
        let name = word.strip_suffix(['+', '-']).unwrap_or(word);
        let Some(feature) = Feature::ALL.into_iter().find(|feature| feature.name() == name) else {
            return Err(format!("`{name}` is no feature; there are `sramecc` and `xnack`"));
        };
        if name == word {
            return Err(format!("write `{name}+` or `{name}-`, or leave it out"));
        }
        if !self.base.takes(feature) {
            return Err(format!("{} has no `{name}` switch", self.base));
        }
        match self.features[feature as usize].replace(word.ends_with('+')) {
            Some(_) => Err(format!("`{name}` is set twice")),
            None => Ok(()),
        }
    }
}

impl Base {
    pub(crate) fn names() -> impl Iterator<Item = &'static str> {
        let aliases = Processor::all().flat_map(|processor| processor.aliases().iter().copied());
        Processor::all()
            .map(Processor::name)
            .chain(Generic::all().map(Generic::name))
            .chain(aliases)
    }

    fn takes(self, feature: Feature) -> bool {
        match self {
            Self::Processor(processor) => processor.takes(feature),
            Self::Generic(generic) => generic.takes(feature),
        }
    }
}

impl Feature {
    /// In canonical order.
    const ALL: [Self; 2] = [Self::Sramecc, Self::Xnack];

    /// The name as a target ID spells it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Sramecc => "sramecc",
            Self::Xnack => "xnack",
        }
    }
}

/// Lower case, without a triple, and with a `:` before each feature.
pub(crate) fn normalized(id: &str) -> String {
    let id = id.trim().to_ascii_lowercase();
    let id = id.strip_prefix(TRIPLE).unwrap_or(&id);
    if id.contains(':') {
        id.to_owned()
    } else {
        id.replace("-xnack", ":xnack").replace("-sramecc", ":sramecc")
    }
}

fn sign(on: bool) -> char {
    if on { '+' } else { '-' }
}

impl FromStr for TargetId {
    type Err = ParseError;

    fn from_str(given: &str) -> Result<Self, ParseError> {
        let text = normalized(given);
        let mut words = text.split(':');
        let name = words.next().unwrap_or_default();
        let base = Processor::named(name)
            .map(Base::Processor)
            .or_else(|| Generic::named(name).map(Base::Generic));
        let Some(base) = base else {
            let group =
                Family::named(name).map(|family| (family.name(), "family", family.processors()));
            let group = group.or_else(|| {
                Product::named(name)
                    .map(|product| (product.name(), "product", product.processors()))
            });
            return Err(match group {
                Some((name, kind, processors)) => {
                    let processors = diagnostics::words::one_of(processors);
                    ParseError::bad_id(
                        given,
                        &format!("`{name}` is a {kind}; name its processor, {processors}"),
                    )
                }
                None if name == text => ParseError::unknown("processor", given, Base::names()),
                None => ParseError::bad_id(
                    given,
                    &ParseError::unknown("processor", name, Base::names()).to_string(),
                ),
            });
        };
        let mut id = Self { base, features: [None; 2] };
        words
            .try_for_each(|word| id.set(word))
            .map_err(|reason| ParseError::bad_id(given, &reason))?;
        Ok(id)
    }
}

impl From<Processor> for TargetId {
    fn from(processor: Processor) -> Self {
        Self { base: Base::Processor(processor), features: [None; 2] }
    }
}

impl From<Generic> for TargetId {
    fn from(generic: Generic) -> Self {
        Self { base: Base::Generic(generic), features: [None; 2] }
    }
}

impl fmt::Display for TargetId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let features: String =
            self.set_features().map(|(feature, on)| format!(":{feature}{}", sign(on))).collect();
        f.pad(&format!("{}{features}", self.base))
    }
}

impl fmt::Display for Base {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Processor(processor) => processor.fmt(f),
            Self::Generic(generic) => generic.fmt(f),
        }
    }
}

impl fmt::Display for Feature {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
