//! The portable backend: Rust in the machine's own word size.

#![deny(unsafe_code)]
#![cfg_attr(not(twinlane_portable), allow(dead_code, unused_imports, reason = "the wide tier uses a share"))]

#[cfg(feature = "bigint")]
pub(crate) mod bigint;
#[cfg(feature = "chacha20poly1305")]
pub(crate) mod cipher;
#[cfg(feature = "field")]
pub(crate) mod field;
#[cfg(feature = "fourq")]
pub(crate) mod fourq;
