//! Enums that users spell as words, and what to say when they misspell one.

use std::str::FromStr;

use crate::suggest;
use gfxspec_words::one_of;

/// An enum declared with [`keywords!`](crate::keywords!).
pub trait Keyword: Copy + FromStr<Err = UnknownKeyword> + 'static {
    /// Every word that parses, in the order declared.
    fn words() -> &'static [&'static str];
}

/// A word that is none of a [`Keyword`]'s. The message lists them, or suggests the nearest.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("unknown {noun} `{word}`; {}", self.remedy())]
pub struct UnknownKeyword {
    noun: &'static str,
    word: String,
    known: &'static [&'static str],
}

impl UnknownKeyword {
    /// Says that `word` is no `noun`, which would be one of `known`.
    pub fn new(noun: &'static str, word: &str, known: &'static [&'static str]) -> Self {
        Self { noun, word: word.to_owned(), known }
    }

    /// "did you mean ...?", or else the words that there are.
    pub fn remedy(&self) -> String {
        // A release such as `7.2` is no slip for `7.12`.
        if self.word.contains('.') && self.word.parse::<f64>().is_ok() {
            return format!("use {}", one_of(self.known));
        }
        match suggest::closest(&self.word, self.known) {
            Some(nearest) => format!("did you mean `{nearest}`?"),
            None => format!("use {}", one_of(self.known)),
        }
    }
}

/// Declares an enum whose variants parse from, display as and serialize as words.
///
/// ```
/// gfxspec_diagnostics::keywords! {
///     /// A side of the road.
///     pub enum Side: "side" {
///         /// As in Japan.
///         Left = "left",
///         /// As in Peru.
///         Right = "right" | "starboard",
///     }
/// }
///
/// assert_eq!("starboard".parse(), Ok(Side::Right));
/// assert_eq!(Side::ALL[0].to_string(), "left");
/// assert_eq!("lefft".parse::<Side>().unwrap_err().to_string(), "unknown side `lefft`; did you mean `left`?");
/// ```
#[macro_export]
macro_rules! keywords {
    (
        $(#[$attribute:meta])*
        $visibility:vis enum $name:ident: $noun:literal {
            $($(#[$variant_attribute:meta])* $variant:ident = $word:literal $(| $alias:literal)*,)+
        }
    ) => {
        $(#[$attribute])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        $visibility enum $name {
            $($(#[$variant_attribute])* $variant,)+
        }

        impl $name {
            /// Every variant, in order.
            $visibility const ALL: &[Self] = &[$(Self::$variant),+];

            /// The word that stands for it.
            $visibility fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $word,)+
                }
            }
        }

        impl $crate::Keyword for $name {
            fn words() -> &'static [&'static str] {
                &[$($word $(, $alias)*),+]
            }
        }

        impl ::std::str::FromStr for $name {
            type Err = $crate::UnknownKeyword;

            fn from_str(word: &str) -> ::std::result::Result<Self, Self::Err> {
                match word {
                    $($word $(| $alias)* => Ok(Self::$variant),)+
                    _ => Err($crate::UnknownKeyword::new($noun, word, <Self as $crate::Keyword>::words())),
                }
            }
        }

        impl ::std::fmt::Display for $name {
            fn fmt(&self, f: &mut ::std::fmt::Formatter<'_>) -> ::std::fmt::Result {
                f.pad(self.name())
            }
        }

        impl $crate::__serde::Serialize for $name {
            fn serialize<S: $crate::__serde::Serializer>(&self, serializer: S) -> ::std::result::Result<S::Ok, S::Error> {
                serializer.serialize_str(self.name())
            }
        }
    };
}
