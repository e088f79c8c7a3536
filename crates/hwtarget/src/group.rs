//! The three kinds of name that stand for a set of processors.

use std::fmt;
use std::str::FromStr;

use crate::table::{GroupRow, TABLE};
use crate::{Feature, Form, ParseError, Processor, spelling};

/// Declares one kind: its type, its rows in the table, its noun, and how to find one by name.
macro_rules! group {
    ($(#[$doc:meta])* $name:ident, $rows:ident, $noun:literal, $find:expr) => {
        $(#[$doc])*
        #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(usize);

        impl $name {
            #[doc = concat!("Every known ", $noun, ".")]
            pub fn all() -> impl Iterator<Item = Self> + Clone {
                (0..TABLE.$rows.len()).map(Self)
            }

            pub(crate) fn named(name: &str) -> Option<Self> {
                $find(name)
            }

            fn row(self) -> &'static GroupRow {
                &TABLE.$rows[self.0]
            }

            /// The canonical spelling.
            pub fn name(self) -> &'static str {
                self.row().name
            }

            /// Whether it stands for `processor`, perhaps among others.
            pub fn contains(self, processor: Processor) -> bool {
                self.row().processors.contains(&processor.name())
            }

            /// The processors that it stands for, in ISA order.
            pub fn processors(self) -> Vec<Processor> {
                Processor::all().filter(|&processor| self.contains(processor)).collect()
            }
        }

        impl FromStr for $name {
            type Err = ParseError;

            fn from_str(name: &str) -> Result<Self, ParseError> {
                Self::named(name).ok_or_else(|| ParseError::unknown($noun, name, Self::all().map(Self::name)))
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.pad(self.name())
            }
        }
    };
}

group! {
    /// A compiler target whose code runs on several processors, such as `gfx11-generic`.
    Generic, generics, "generic target", generic_named
}

group! {
    /// One of TheRock's build lists, such as `gfx94X-dcgpu`. It is no wildcard: that one is gfx942
    /// alone.
    Family, families, "family", family_named
}

group! {
    /// A product or code name, such as `mi325` or `strix-halo`.
    ///
    /// Parsing takes the names that lspci, amd-smi and rocminfo print. It ignores blanks, `-`, `_`,
    /// brand words such as Radeon, and endings such as `OAM`.
    Product, products, "product", spelling::product_as_printed
}

impl Generic {
    /// Whether a target ID may set the feature.
    pub fn takes(self, feature: Feature) -> bool {
        match feature {
            Feature::Sramecc => self.row().sramecc,
            Feature::Xnack => self.row().xnack,
        }
    }
}

impl Family {
    /// Whether this is a bare name such as `gfx110X`, which CI files write for `gfx110X-all`.
    pub(crate) fn is_short_form(self) -> bool {
        !self.name().contains('-')
    }
}

impl Product {
    /// How it is built in, where that differs from its processor's usual [`Processor::form`].
    pub fn form(self) -> Option<Form> {
        self.row().form
    }
}

fn generic_named(name: &str) -> Option<Generic> {
    Generic::all().find(|generic| generic.name().eq_ignore_ascii_case(name))
}

fn family_named(name: &str) -> Option<Family> {
    Family::all().find(|family| family.name().eq_ignore_ascii_case(name))
}
