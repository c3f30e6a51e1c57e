//! `Display` and `FromStr` for enums whose variants have names.

use thiserror::Error;

use super::Excerpt;

/// A string that names no variant of the enum being parsed.
#[derive(Clone, Debug, Error, PartialEq, Eq, Hash)]
#[error("unknown name \"{found}\": expected one of {}", .expected.join(", "))]
#[non_exhaustive]
pub struct UnknownName {
    /// The string that was parsed.
    pub found: Excerpt,
    /// The valid names.
    pub expected: &'static [&'static str],
}

/// Implements `ALL`, `as_str`, `Display` and a case-insensitive `FromStr` from one list of names.
macro_rules! impl_names {
    ($enum:ty { $($variant:ident => $name:literal),+ $(,)? }) => {
        impl $enum {
            /// Every variant, in declaration order.
            pub const ALL: &[Self] = &[$(Self::$variant),+];

            /// The name that `Display` writes and `FromStr` parses.
            pub const fn as_str(self) -> &'static str {
                match self {
                    $(Self::$variant => $name),+
                }
            }
        }

        impl std::fmt::Display for $enum {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(self.as_str())
            }
        }

        impl std::str::FromStr for $enum {
            type Err = $crate::UnknownName;

            fn from_str(text: &str) -> Result<Self, Self::Err> {
                let variant = Self::ALL.iter().find(|variant| variant.as_str().eq_ignore_ascii_case(text));
                variant.copied().ok_or_else(|| $crate::UnknownName {
                    found: $crate::Excerpt::new(text.as_bytes()),
                    expected: &[$($name),+],
                })
            }
        }
    };
}

pub(crate) use impl_names;
