//! The curves that are built in, each behind the feature of its name.

mod declare;

#[cfg(feature = "numsp256d1")]
pub mod numsp256d1;
#[cfg(feature = "p192")]
pub mod p192;
#[cfg(feature = "p256")]
pub mod p256;
#[cfg(feature = "p384")]
pub mod p384;
#[cfg(feature = "p521")]
pub mod p521;
#[cfg(feature = "secp256k1")]
pub mod secp256k1;
