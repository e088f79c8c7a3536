//! Target IDs, and which code runs on which device.

use std::fmt;
use std::str::FromStr;

use crate::error::{IdFault, UnknownName};
use crate::{Family, Generic, ParseError, Processor, Product, Target};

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
    /// The ID that sets no feature.
    pub(crate) fn of(base: Base) -> Self {
        Self { base, features: [None; 2] }
    }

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
        let is_covered = match device.base {
            Base::Processor(processor) => self.processors().contains(&processor),
            Base::Generic(_) => false,
        };
        if !is_covered {
            return Err(Mismatch::Processor { code: self.base, device: device.base });
        }
        for feature in Feature::ALL {
            if let Some(needed) = self.feature(feature)
                && device.feature(feature) != Some(needed)
            {
                return Err(Mismatch::Feature { feature, needed });
            }
        }
        Ok(())
    }

    /// Whether one build may hold both IDs. For one processor, clang refuses to mix an ID that
    /// sets a feature with one that leaves it out.
    pub fn can_build_with(self, other: TargetId) -> bool {
        if self.base != other.base {
            return true;
        }
        Feature::ALL.iter().all(|&one| self.feature(one).is_some() == other.feature(one).is_some())
    }

    /// Sets the feature of a word such as `xnack+`.
    fn set(&mut self, word: &str) -> Result<(), IdFault> {
        let name = word.strip_suffix(['+', '-']).unwrap_or(word);
        let Some(feature) = Feature::ALL.into_iter().find(|feature| feature.name() == name) else {
            return Err(IdFault::UnknownFeature(name.to_owned()));
        };
        if name == word {
            return Err(IdFault::NoSign(feature));
        }
        if !self.base.takes(feature) {
            return Err(IdFault::NoSwitch { base: self.base, feature });
        }
        if self.feature(feature).is_some() {
            return Err(IdFault::SetTwice(feature));
        }
        self.features[feature as usize] = Some(word.ends_with('+'));
        Ok(())
    }
}

impl Base {
    pub(crate) fn named(name: &str) -> Option<Self> {
        match Processor::named(name) {
            Some(processor) => Some(Self::Processor(processor)),
            None => Generic::named(name).map(Self::Generic),
        }
    }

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
        let Some(base) = Base::named(name) else { return Err(refusal_of_base(given, name)) };
        let mut id = Self::of(base);
        for word in words {
            id.set(word).map_err(|fault| ParseError::bad_id(given, fault))?;
        }
        Ok(id)
    }
}

/// Why `name`, with which the ID `given` starts, is no processor and no generic target.
fn refusal_of_base(given: &str, name: &str) -> ParseError {
    let fault = if let Some(family) = Family::named(name) {
        IdFault::GroupAsBase { group: Target::Family(family), noun: "family" }
    } else if let Some(product) = Product::named(name) {
        IdFault::GroupAsBase { group: Target::Product(product), noun: "product" }
    } else if normalized(given).contains(':') {
        IdFault::UnknownBase(UnknownName::new("processor", name, Base::names()))
    } else {
        return ParseError::unknown("processor", given, Base::names());
    };
    ParseError::bad_id(given, fault)
}

impl From<Processor> for TargetId {
    fn from(processor: Processor) -> Self {
        Self::of(Base::Processor(processor))
    }
}

impl From<Generic> for TargetId {
    fn from(generic: Generic) -> Self {
        Self::of(Base::Generic(generic))
    }
}

impl fmt::Display for TargetId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = self.base.to_string();
        for feature in Feature::ALL {
            if let Some(is_on) = self.feature(feature) {
                text += &format!(":{feature}{}", sign(is_on));
            }
        }
        f.pad(&text)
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
