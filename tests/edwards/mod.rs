//! X25519 and Ed25519, against the standards and a model.

mod agreement;
mod key_files;
pub mod model;
mod signatures;

fn array<const N: usize>(digits: &str) -> [u8; N] {
    crate::common::unhex(digits).try_into().unwrap()
}
