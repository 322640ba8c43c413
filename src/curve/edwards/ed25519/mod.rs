//! Ed25519 signatures (RFC 8032), with the names of the `ed25519-dalek` crate.
//!
//! ```
//! use twinlane::curve::ed25519::{Signer, SigningKey, VerifyingKey};
//!
//! let key = SigningKey::try_generate(&mut getrandom::SysRng)?;
//! let signature = key.sign(b"firmware 1.4");
//! VerifyingKey::from_bytes(key.verifying_key().as_bytes())?.verify_strict(b"firmware 1.4", &signature)?;
//! # Ok::<(), twinlane::curve::ed25519::Error>(())
//! ```
//!
//! # What verifies
//!
//! The rules agree on every signature that an honest signer makes. The first two are exactly dalek's.
//!
//! | | `verify` | `verify_strict` | [`verify_batch`] |
//! |---|---|---|---|
//! | s is the order or more; R is not in its one canonical encoding | Refused | Refused | Refused |
//! | The key's encoding is not canonical | Accepted | Accepted | Accepted |
//! | The key or R has a small order | Accepted | Refused | Accepted |
//! | The equation holds only after multiplying by 8 | Refused | Refused | Accepted |

mod batch;
mod hashing;
mod signing;
mod verifying;

pub use super::error::Error;
pub use ::ed25519::{self, Signature};
pub use batch::verify_batch;
pub use pkcs8;
pub use sha2::{Digest, Sha512};
pub use signature::{self, Error as SignatureError, Signer, Verifier};
pub use signing::SigningKey;
pub use verifying::VerifyingKey;

/// The bytes from which a [`SigningKey`] is hashed.
pub type SecretKey = [u8; SECRET_KEY_LENGTH];

/// The length of a [`SecretKey`].
pub const SECRET_KEY_LENGTH: usize = 32;
/// The length of a [`VerifyingKey`].
pub const PUBLIC_KEY_LENGTH: usize = 32;
/// The length of both together.
pub const KEYPAIR_LENGTH: usize = SECRET_KEY_LENGTH + PUBLIC_KEY_LENGTH;
/// The length of a [`Signature`].
pub const SIGNATURE_LENGTH: usize = Signature::BYTE_SIZE;

super::files::key_files!(Ed25519, SigningKey, VerifyingKey, VerifyingKey::from_bytes);
