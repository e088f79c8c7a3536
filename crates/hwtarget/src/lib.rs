//! AMD GPU names as types: gfx processors, generic targets, build families, products and target
//! IDs, with look-ups between them.
//!
//! Every name parses with `FromStr`, in any letter case, and displays and serializes in its
//! canonical spelling. [`Target`] takes any of them, also as lspci, amd-smi and rocminfo print them,
//! and lists of them as CMake writes those.
//!
//! ```
//! use hwtarget::{Processor, Target, TargetId};
//!
//! let gpu: Target = "AMD Instinct MI325X".parse()?;
//! let gfx942: Processor = "gfx942".parse()?;
//! assert_eq!(gpu.processors(), [gfx942]);
//! assert!(gfx942.families().any(|family| family.name() == "gfx94X-dcgpu"));
//!
//! let code: TargetId = "gfx9-4-generic:xnack-".parse()?;
//! assert!(code.runs_on("gfx942:sramecc+:xnack-".parse()?).is_ok());
//! assert!(code.runs_on("gfx90a:xnack-".parse()?).is_err());
//! # Ok::<(), hwtarget::ParseError>(())
//! ```

mod error;
mod group;
mod label;
mod list;
mod pci;
mod processor;
mod spelling;
mod table;
mod target;
mod target_id;

pub use error::ParseError;
pub use group::{Family, Generic, Product};
pub use list::ProcessorList;
pub use processor::{Form, Generation, Isa, Processor};
pub use target::Target;
pub use target_id::{Base, Feature, Mismatch, TargetId};

/// Serializes types as their names, and deserializes them through `FromStr`.
macro_rules! serde_by_name {
    ($($name:ty),+) => {$(
        impl serde::Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
            }
        }

        impl std::fmt::Debug for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                std::fmt::Display::fmt(self, f)
            }
        }
    )+};
}

serde_by_name!(Processor, Generic, Family, Product, TargetId, Target);
