//! The checks of vector files alone: `cargo test --all-features --test vectors NAME`. `TWINLANE_VECTORS` may name
//! another folder than tests/vectors/.
#![cfg(any(feature = "ecdsa", feature = "fourq", feature = "pairing"))]

mod common;
mod vector_checks;

vector_checks::declare_tests!();
