//! Keys in PKCS#1, PKCS#8 and SPKI, and for `serde`.

mod read;
#[cfg(feature = "serde")]
mod serde;
#[cfg(feature = "alloc")]
mod write;
