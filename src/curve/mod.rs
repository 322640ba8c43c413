//! Weierstrass curves of prime order, with ECDH and ECDSA; and X25519 and Ed25519.
//!
//! | Curve | Where | Feature |
//! |---|---|---|
//! | Built in | `p192`, `p256`, `p384`, `p521`, `secp256k1`, `numsp256d1` | The module's name |
//! | Curve25519 | `x25519`, `ed25519` | The module's name |
//! | Your own, declared at compile time | `weierstrass_curve!` | `ecdsa` |
//! | Chosen at run time | `runtime` | `ecdsa` |
//!
//! Declared curves implement the traits of the `elliptic-curve`, `ecdsa`, `group` and `signature` crates. A built-in
//! curve's module has the names of its RustCrypto crate, so code moves by changing an import.
//!
//! ```
//! # #[cfg(feature = "p256")] {
//! use p256::ecdsa::signature::{Signer, Verifier};
//! use p256::ecdsa::{Signature, SigningKey, VerifyingKey};
//! use twinlane::curve::{generate_key, p256};
//!
//! let key = SigningKey::from(generate_key(&mut getrandom::SysRng)?);
//! let signature: Signature = key.sign(b"message");
//!
//! let public = VerifyingKey::from_sec1_bytes(key.verifying_key().to_sec1_point(true).as_bytes())?;
//! public.verify(b"message", &Signature::from_der(signature.to_der().as_bytes())?)?;
//! # }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#[cfg(any(feature = "ecdsa", feature = "pairing", feature = "curve25519"))]
pub(crate) mod digits;
#[cfg(feature = "curve25519")]
pub(crate) mod edwards;
#[cfg(feature = "fourq")]
pub(crate) mod fourq;
#[cfg(any(feature = "ecdsa", feature = "pairing"))]
pub(crate) mod weierstrass;

#[cfg(any(
    feature = "p192",
    feature = "p256",
    feature = "p384",
    feature = "p521",
    feature = "secp256k1",
    feature = "numsp256d1"
))]
pub use weierstrass::builtin::*;

#[cfg(feature = "ed25519")]
pub use edwards::ed25519;
#[cfg(feature = "x25519")]
pub use edwards::x25519;
#[cfg(feature = "curve")]
pub use group;
#[cfg(feature = "ecdsa")]
pub use {
    ecdsa, elliptic_curve,
    weierstrass::error::Error,
    weierstrass::named::{AffinePoint, DeclaredCurve, ProjectivePoint, Scalar, generate_key},
    weierstrass::runtime,
};
