//! Any name for one or more processors.

use std::fmt;
use std::str::FromStr;

use crate::target_id::normalized;
use crate::{Base, Family, ParseError, Processor, ProcessorList, Product, TargetId, pci, spelling};

/// A target ID, a family, a product or a list of them: whatever a user may type for a GPU.
///
/// A PCI id, `1002:74a1` or `0x74a1`, parses as its processor.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Target {
    /// A processor or generic target, perhaps with features.
    Id(TargetId),
    /// A build family.
    Family(Family),
    /// A product or code name.
    Product(Product),
    /// Several names, joined by `;` or `,`.
    List(ProcessorList),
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
        spelling::product(name).map(Self::Product)
    }

    /// Each name of a list that is joined by `;` or `,`, in its order. There is at least one.
    pub fn parse_list(text: &str) -> Result<Vec<Self>, ParseError> {
        // The vendor's name has a comma of its own.
        let names = spelling::without_lspci_vendor(text);
        let mut targets = Vec::new();
        for name in names.split([';', ',']).map(str::trim) {
            if !name.is_empty() {
                targets.push(Self::parse_one(name)?);
            }
        }
        if targets.is_empty() {
            return Err(ParseError::unknown_gpu(text));
        }
        Ok(targets)
    }

    fn parse_one(name: &str) -> Result<Self, ParseError> {
        let device_id = pci::device_id(name).or(pci::appended_device_id(name));
        if let Some(processor) = device_id.as_deref().and_then(pci::processor) {
            return Ok(processor.into());
        }
        match name.parse() {
            Ok(id) => return Ok(Self::Id(id)),
            // Only a target ID has features, so the fault is the ID's.
            Err(error) if device_id.is_none() && normalized(name).contains(':') => {
                return Err(error);
            }
            Err(_) => {}
        }
        if let Some(family) = Family::named(name) {
            return Ok(Self::Family(family));
        }
        if let Some(product) = Product::named(name) {
            return Ok(Self::Product(product));
        }
        Err(ParseError::unknown_gpu(name))
    }

    /// The processors that the name stands for, in ISA order. There is at least one.
    pub fn processors(self) -> Vec<Processor> {
        match self {
            Self::Id(id) => id.processors(),
            Self::Family(family) => family.processors(),
            Self::Product(product) => product.processors(),
            Self::List(list) => list.processors(),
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

    fn from_str(text: &str) -> Result<Self, ParseError> {
        match Self::parse_list(text)?.as_slice() {
            &[only] => Ok(only),
            several => Ok(Self::List(ProcessorList::of(several))),
        }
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
            Self::List(list) => list.fmt(f),
        }
    }
}
