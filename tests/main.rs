//! Every suite, in one program, so that generic code is compiled and linked once for each target.
//!
//! Pick a family by its module: `cargo test --all-features --test suite pairing::`.

#[cfg(all(
    feature = "std",
    feature = "rsa",
    feature = "p192",
    feature = "p256",
    feature = "p384",
    feature = "secp256k1"
))]
#[cfg(all(feature = "x509", feature = "openssh", feature = "jwk", feature = "encrypted-keys"))]
#[cfg(all(feature = "p521", feature = "x25519", feature = "ed25519"))]
mod any;
#[cfg(all(feature = "bigint", feature = "alloc"))]
mod bigint;
#[cfg(feature = "chacha20poly1305")]
mod chacha20poly1305;
mod common;
#[cfg(all(feature = "std", feature = "p192", feature = "p256", feature = "p384"))]
#[cfg(all(feature = "p521", feature = "secp256k1", feature = "numsp256d1"))]
mod curve;
#[cfg(all(feature = "std", feature = "x25519", feature = "ed25519"))]
mod edwards;
#[cfg(feature = "field")]
mod field;
#[cfg(feature = "fourq")]
mod fourq;
mod harness;
#[cfg(feature = "pairing")]
mod pairing;
#[cfg(not(any(target_arch = "arm", target_arch = "aarch64")))]
#[cfg(all(feature = "std", feature = "getrandom", feature = "serde", feature = "rsa-legacy"))]
#[cfg(all(feature = "p256", feature = "secp256k1", feature = "bls12_381"))]
#[cfg(all(feature = "p521", feature = "x25519", feature = "ed25519"))]
mod ports;
#[cfg(all(feature = "rsa", feature = "std"))]
mod rsa;
#[cfg(any(feature = "ecdsa", feature = "fourq", feature = "pairing"))]
mod vector_checks;

#[cfg(any(feature = "ecdsa", feature = "fourq", feature = "pairing"))]
mod vectors {
    crate::vector_checks::declare_tests!();
}
