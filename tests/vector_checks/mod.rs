//! Checks the files of tests/vectors/, or those of the folder named by `TWINLANE_VECTORS`. Each file describes its
//! format in its `format` key.

#[cfg(feature = "fourq")]
pub mod fourq;
#[cfg(feature = "ecdsa")]
pub mod g1;
#[cfg(feature = "pairing")]
pub mod g2;
/// The curves that have vectors but no feature.
#[cfg(feature = "pairing")]
#[rustfmt::skip]
mod generated;
#[cfg(feature = "pairing")]
pub mod pairing;

use serde_json::Value;
use std::path::{Path, PathBuf};

/// The contents of `NAME.json`.
pub fn vectors(name: &str) -> Value {
    crate::common::assert_expected_backend();
    let own = || Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/vectors");
    let path = std::env::var_os("TWINLANE_VECTORS").map_or_else(own, PathBuf::from).join(format!("{name}.json"));
    let text = std::fs::read_to_string(&path).unwrap_or_else(|error| panic!("{}: {error}", path.display()));
    serde_json::from_str(&text).unwrap_or_else(|error| panic!("{}: {error}", path.display()))
}

/// Declares a test for each file, under the file's name.
macro_rules! declare_tests {
    () => {
        #[cfg(any(feature = "ecdsa", feature = "pairing"))]
        #[test]
        fn g1_mul() {
            #[cfg(feature = "ecdsa")]
            $crate::vector_checks::g1::g1_mul();
            #[cfg(feature = "pairing")]
            $crate::vector_checks::g2::pairing_curves_g1_mul();
        }

        #[cfg(feature = "pairing")]
        #[test]
        fn g2_mul() {
            $crate::vector_checks::g2::g2_mul();
        }

        #[cfg(feature = "fourq")]
        #[test]
        fn fourq() {
            $crate::vector_checks::fourq::check(&$crate::vector_checks::vectors("fourq"));
        }

        #[cfg(feature = "pairing")]
        #[test]
        fn pairing() {
            $crate::vector_checks::pairing::pairing();
        }
    };
}
pub(crate) use declare_tests;
