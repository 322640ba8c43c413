//! Why an integer was refused.

use core::fmt;

/// Why an integer was refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// The integer does not fit in the type or the buffer.
    TooLarge,
    /// The modulus is even, or one.
    UnusableModulus,
}

impl fmt::Display for Error {
    #[inline]
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::TooLarge => "the integer does not fit; use a larger type or buffer",
            Self::UnusableModulus => "the modulus must be odd and greater than one",
        })
    }
}

impl core::error::Error for Error {}
