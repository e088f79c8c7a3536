//! One gfx processor and its facts.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::table::{ProcessorRow, TABLE};
use crate::{Family, Feature, Generic, ParseError, Product};

/// A processor such as `gfx942`. Processors order by [`Isa`].
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Processor(usize);

/// An instruction set version. gfx90a is 9.0.10.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Isa {
    /// The name's digits but for the last two.
    pub major: u8,
    /// The name's last digit but one.
    pub minor: u8,
    /// The name's last digit, in hexadecimal.
    pub stepping: u8,
}

/// AMD's name for a processor's architecture.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "UPPERCASE")]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant is AMD's own name")]
pub enum Generation {
    Gcn1,
    Gcn2,
    Gcn3,
    Gcn4,
    Gcn5,
    Cdna1,
    Cdna2,
    Cdna3,
    Cdna4,
    Cdna5,
    Rdna1,
    Rdna2,
    Rdna3,
    #[serde(rename = "RDNA3.5")]
    Rdna3_5,
    Rdna4,
}

/// How a processor is usually built in. gfx942 counts as discrete, although the MI300A is an APU.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Form {
    /// A discrete GPU.
    Dgpu,
    /// Part of a CPU.
    Apu,
}

impl Processor {
    /// Every known processor, in ISA order.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (0..TABLE.processors.len()).map(Self)
    }

    /// The processor of an instruction set version.
    pub fn from_isa(isa: Isa) -> Option<Self> {
        Self::all().find(|processor| processor.isa() == isa)
    }

    pub(crate) fn named(name: &str) -> Option<Self> {
        Self::all().find(|processor| processor.is_called(name))
    }

    fn is_called(self, name: &str) -> bool {
        self.name().eq_ignore_ascii_case(name)
            || self.aliases().iter().any(|alias| alias.eq_ignore_ascii_case(name))
    }

    /// Its place in the table, from 0.
    pub(crate) fn position(self) -> usize {
        self.0
    }

    fn row(self) -> &'static ProcessorRow {
        &TABLE.processors[self.0]
    }

    /// The gfx name.
    pub fn name(self) -> &'static str {
        self.row().name
    }

    /// Old names that clang also takes, such as `fiji`.
    pub fn aliases(self) -> &'static [&'static str] {
        &self.row().aliases
    }

    /// The instruction set version.
    pub fn isa(self) -> Isa {
        let [major, minor, stepping] = self.row().isa;
        Isa { major, minor, stepping }
    }

    /// The architecture, where it is public.
    pub fn generation(self) -> Option<Generation> {
        self.row().generation
    }

    /// Discrete or integrated, where that is public.
    pub fn form(self) -> Option<Form> {
        self.row().form
    }

    /// The wavefront sizes that clang compiles for. The first is the default.
    pub fn wavefront_sizes(self) -> &'static [u32] {
        &self.row().wavefront_sizes
    }

    /// The most local memory that one work-group may use.
    pub fn lds_bytes(self) -> u32 {
        self.row().lds_bytes
    }

    /// Whether a target ID may set the feature.
    pub fn takes(self, feature: Feature) -> bool {
        match feature {
            Feature::Sramecc => self.row().sramecc,
            Feature::Xnack => self.row().xnack,
        }
    }

    /// Whether it has MFMA matrix instructions.
    pub fn has_mfma(self) -> bool {
        self.row().mfma
    }

    /// Whether it has WMMA matrix instructions.
    pub fn has_wmma(self) -> bool {
        self.row().wmma
    }

    /// Whether its 8-bit floats are the FNUZ formats. Later processors have those of OCP.
    pub fn has_fnuz_floats(self) -> bool {
        self.generation() == Some(Generation::Cdna3)
    }

    /// Whether current compilers refuse it. Older ROCm files still name such processors.
    pub fn is_retired(self) -> bool {
        self.row().retired
    }

    /// The generic target that covers it.
    pub fn generic(self) -> Option<Generic> {
        Generic::all().find(|generic| generic.contains(self))
    }

    /// The families that hold it, by name. Short forms such as `gfx94X` are left out.
    pub fn families(self) -> impl Iterator<Item = Family> {
        Family::all().filter(move |family| !family.is_short_form() && family.contains(self))
    }

    /// The product and code names that stand for it, alone or among others.
    pub fn products(self) -> impl Iterator<Item = Product> {
        Product::all().filter(move |product| product.contains(self))
    }
}

impl FromStr for Processor {
    type Err = ParseError;

    fn from_str(name: &str) -> Result<Self, ParseError> {
        Self::named(name)
            .ok_or_else(|| ParseError::unknown("processor", name, Self::all().map(Self::name)))
    }
}

impl fmt::Display for Processor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl fmt::Display for Isa {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}.{}", self.major, self.minor, self.stepping)
    }
}

impl fmt::Display for Generation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // serde writes a variant to a formatter by the name that the table has for it.
        self.serialize(f)
    }
}

impl fmt::Display for Form {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Dgpu => "dGPU",
            Self::Apu => "APU",
        })
    }
}
