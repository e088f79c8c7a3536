//! The three kinds of name that stand for a set of processors.

use std::fmt;
use std::str::FromStr;

use crate::table::{GroupRow, TABLE};
use crate::{Feature, ParseError, Processor};

/// Declares one kind: its type, its rows in the table, its noun, and what makes two spellings equal.
macro_rules! group {
    ($(#[$doc:meta])* $name:ident, $rows:ident, $noun:literal, $normalize:expr) => {
        $(#[$doc])*
        #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(usize);

        impl $name {
            #[doc = concat!("Every known ", $noun, ".")]
            pub fn all() -> impl Iterator<Item = Self> + Clone {
                (0..TABLE.$rows.len()).map(Self)
            }

            pub(crate) fn named(name: &str) -> Option<Self> {
                let name = $normalize(name);
                Self::all().find(|known| $normalize(known.name()) == name)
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
    Generic, generics, "generic target", str::to_ascii_lowercase
}

group! {
    /// One of TheRock's build lists, such as `gfx94X-dcgpu`. It is no wildcard: that one is gfx942
    /// alone.
    Family, families, "family", str::to_ascii_lowercase
}

group! {
    /// A product or code name, such as `mi325` or `strix-halo`.
    ///
    /// Parsing ignores blanks, `-` and `_`, and the leading words AMD, Instinct, Radeon and Pro.
    Product, products, "product", product_key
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

/// A product's name without its separators, its letter case and its brand.
pub(crate) fn product_key(name: &str) -> String {
    const BRAND_WORDS: [&str; 4] = ["amd", "instinct", "radeon", "pro"];
    let squeezed = name.to_ascii_lowercase().replace([' ', '-', '_'], "");
    let mut key = squeezed.as_str();
    while let Some(rest) = BRAND_WORDS.iter().find_map(|word| key.strip_prefix(word)) {
        key = rest;
    }
    key.to_owned()
}
