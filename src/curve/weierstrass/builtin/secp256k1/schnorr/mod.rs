//! Schnorr signatures (BIP-340), with the names and the behaviour of `k256::schnorr`.
//!
//! **`Signer` and `Verifier` hash the message with SHA-256 first**, as `k256`'s do. BIP-340 itself, for a message of any
//! length, is [`SigningKey::sign_raw`] and [`VerifyingKey::verify_raw`], or the `Prehash` traits.
//!
//! ```
//! use twinlane::curve::secp256k1::schnorr::{SigningKey, VerifyingKey};
//!
//! let key = SigningKey::from(twinlane::curve::generate_key(&mut getrandom::SysRng)?);
//! let signature = key.sign_raw(b"message", &[7; 32])?;
//! VerifyingKey::from_bytes(&key.verifying_key().to_bytes())?.verify_raw(b"message", &signature)?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod encoded;
mod signing;
mod tags;
mod verifying;

pub use encoded::{Signature, SignatureBytes};
pub use signature::{self, Error};
pub use signing::SigningKey;
pub use verifying::VerifyingKey;

use crate::curve::weierstrass::error::Error as Cause;

/// With an allocator, the cause is the error's source.
#[inline]
fn refusal(_cause: Cause) -> Error {
    core::cfg_select! {
        feature = "alloc" => { Error::from_source(_cause) }
        _ => { Error::new() }
    }
}
