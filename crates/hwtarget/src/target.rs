//! Any name for one or more processors.

use std::fmt;
use std::str::FromStr;

use crate::target_id::normalized;
use crate::{Base, Family, ParseError, Processor, Product, TargetId};

/// A target ID, a family or a product: whatever a user may type for a GPU.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Target {
    /// A processor or generic target, perhaps with features.
    Id(TargetId),
    /// A build family.
    Family(Family),
    /// A product or code name.
    Product(Product),
}

impl Target {
    /// The target of a plain name, without features. Unlike parsing, a miss costs no suggestions.
    pub fn find(name: &str) -> Option<Self> {
        if let Some(base) = Base::named(name) {
            return Some(Self::Id(TargetId::of(base)));
        }
        if let Some(family) = Family::named(name) {
            return Some(Self::Family(family));
        }
        Product::named(name).map(Self::Product)
    }

    /// The processors that the name stands for, in ISA order. There is at least one.
    pub fn processors(self) -> Vec<Processor> {
        match self {
            Self::Id(id) => id.processors(),
            Self::Family(family) => family.processors(),
            Self::Product(product) => product.processors(),
        }
    }

    /// The one processor that the name stands for, where a family or a generic target will not do.
    pub fn processor(self) -> Result<Processor, ParseError> {
        match self.processors().as_slice() {
            &[only] => Ok(only),
            several => Err(ParseError::ambiguous(self, several)),
        }
    }

    /// Whether the two names have a processor in common.
    pub fn overlaps(self, other: Target) -> bool {
        let ours = self.processors();
        other.processors().iter().any(|processor| ours.contains(processor))
    }
}

impl FromStr for Target {
    type Err = ParseError;

    fn from_str(name: &str) -> Result<Self, ParseError> {
        match name.parse() {
            Ok(id) => return Ok(Self::Id(id)),
            // Only a target ID has features, so the fault is the ID's.
            Err(error) if normalized(name).contains(':') => return Err(error),
            Err(_) => {}
        }
        if let Some(target) = Self::find(name.trim()) {
            return Ok(target);
        }
        let families = Family::all().map(Family::name);
        let products = Product::all().map(Product::name);
        Err(ParseError::unknown("GPU", name, Base::names().chain(families).chain(products)))
    }
}

impl From<Processor> for Target {
    fn from(processor: Processor) -> Self {
        Self::Id(processor.into())
    }
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Id(id) => id.fmt(f),
            Self::Family(family) => family.fmt(f),
            Self::Product(product) => product.fmt(f),
        }
    }
}
