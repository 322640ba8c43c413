//! The optimal ate pairing on BN and BLS12 curves, its three groups, hashing to them, and [BLS signatures](bls).
//!
//! One generic implementation serves every curve, behind the traits of the [`group`] and [`pairing`] crates. Each curve
//! has a feature and a module of the same name, which names its types.
//!
//! ```
//! # #[cfg(feature = "bls12_381")] {
//! use twinlane::pairing::bls12_381::{Bls12381, G1Projective, G2Affine, Scalar};
//! use twinlane::pairing::group::{Curve, CurveAffine};
//! use twinlane::pairing::Engine;
//!
//! let p = G1Projective::hash(b"message", b"MYAPP-V01-CS01-with-BLS12381G1_XMD:SHA-256_SSWU_RO_")?;
//! let (q, k) = (G2Affine::generator(), Scalar::from(7));
//! assert_eq!(Bls12381::pairing(&(p * k).to_affine(), &q), Bls12381::pairing(&p.to_affine(), &q) * k);
//! # }
//! # Ok::<(), twinlane::pairing::Error>(())
//! ```
//!
//! # Curves
//!
//! | Module | Security in bits | Bytes in Fp | Suite for G1 | Use |
//! |---|---|---|---|---|
//! | `bls12_381` | about 126 | 48 | `BLS12381G1_XMD:SHA-256_SSWU_RO_` | New work |
//! | `alt_bn128` | about 100 | 32 | `BN254G1_XMD:SHA-256_SVDW_RO_` | Ethereum and snarkjs |
//! | `bn254` | about 100 | 32 | `BN254NG1_XMD:SHA-256_SVDW_RO_` | Comparison with the literature |
//! | `bn446` | about 128 | 56 | `BN446G1_XMD:SHA-256_SVDW_RO_` | |
//! | `bn462` | about 134 | 58 | `BN462G1_XMD:SHA-256_SVDW_RO_` | The CFRG's draft |
//! | `bn638` | 150 to 160, estimated | 80 | `BN638G1_XMD:SHA-384_SVDW_RO_` | |
//!
//! **`bn254` and `alt_bn128` are different curves.** What arkworks, gnark and circom call BN254 or bn128 is `alt_bn128`.
//!
//! # The pairing's value
//!
//! With x the curve's parameter, the result is the exact optimal ate pairing, whose exponent is (p¹² - 1)/r, raised to
//! 2x(6x² + 3x + 1) on a BN curve and to 3 on BLS12-381. These are the values of arkworks and of the `bls12_381` crate.
//! They will never change.
//!
//! # Encodings
//!
//! An element of Fp is a big-endian integer below p. An uncompressed point is x and then y, and a compressed one is x
//! alone; in G2 the imaginary part of each comes first. Of y and -y, the *larger* is the one whose bytes compare so. The
//! identity's coordinates are zero. Flags take the top bits of the first byte:
//!
//! | | Uncompressed | Its identity | Compressed, smaller y | Larger y | Its identity |
//! |---|---|---|---|---|---|
//! | BN curves | `00` | `00` | `10` | `11` | `01` |
//! | BLS12-381 | `000` | `010` | `100` | `101` | `110` |
//!
//! On BLS12-381 that is Zcash's format. On `alt_bn128` the uncompressed form is that of EIP-196 and EIP-197.
//!
//! An element of [`Gt`] is its twelve coefficients, those of 1, i, v, iv, v², iv² and of the same six times w, in the
//! tower of [`Fp12`](crate::field::Fp12).
//!
//! # Hashing
//!
//! BLS12-381 has the suites of RFC 9380. The BN curves follow its section 8.9, with the Z of appendix H.1 and a target
//! security of 128 bits (192 on BN638). The cofactor of their G2 is cleared by x + 3xψ + xψ² + ψ³, where ψ is the twist's
//! Frobenius map. On `alt_bn128` the results equal gnark-crypto's.

pub(crate) mod arithmetic;
pub mod bls;
mod declare;
#[cfg(feature = "bls12_381")]
pub mod eip2537;
mod error;
#[cfg(feature = "alt_bn128")]
pub mod ethereum;
mod miller;
#[rustfmt::skip]
mod generated;
mod points;
#[cfg(feature = "bls12_381")]
mod ported;
pub mod runtime;
mod scaling;
mod subgroup;
mod target;
mod working;

pub use arithmetic::Coordinates;
pub use error::Error;
pub use group;
pub use miller::{G2Prepared, MillerProduct};
pub use pairing::{Engine, MillerLoopResult, MultiMillerLoop, PairingCurveAffine};
pub use points::{Affine, Projective};
pub use subgroup::{G1, G2, PairingCurve, Subgroup};
pub use target::Gt;

use declare::curve_module;

curve_module! {
    /// Ethereum's BN curve, which others call BN254 or bn128. It has about 100 bits of security.
    ///
    /// [`ethereum`] has its precompiled contracts. This crate's `bn254` is another curve.
    #[cfg(feature = "alt_bn128")]
    pub mod alt_bn128: AltBn128, signatures in G1;
}

curve_module! {
    /// BLS12-381, with about 126 bits of security. Its signatures are Ethereum's, and [`eip2537`] has the
    /// precompiled contracts.
    ///
    /// **A scalar's `from_repr` and `to_repr` are big-endian here, and little-endian in the `bls12_381` crate.** The same
    /// source compiles, and reads a stored key as another number. Use `from_le_bytes` and `to_le_bytes`, or that crate's
    /// own `from_bytes` and `to_bytes`, which are little-endian here too.
    #[cfg(feature = "bls12_381")]
    pub mod bls12_381: Bls12381, signatures in G2;

    /// The `bls12_381` crate's name for the engine.
    pub type Bls12 = Bls12381;
}

curve_module! {
    /// The 254-bit BN curve of Nogami et al., with about 100 bits of security. Ethereum's curve is `alt_bn128`.
    #[cfg(feature = "bn254")]
    pub mod bn254: Bn254, signatures in G1;
}

curve_module! {
    /// A 446-bit BN curve, with about 128 bits of security.
    #[cfg(feature = "bn446")]
    pub mod bn446: Bn446, signatures in G1;
}

curve_module! {
    /// The 462-bit BN curve of the CFRG's draft on pairing-friendly curves, with about 134 bits of security.
    #[cfg(feature = "bn462")]
    pub mod bn462: Bn462, signatures in G1;
}

curve_module! {
    /// A 638-bit BN curve, with an estimated 150 to 160 bits of security.
    #[cfg(feature = "bn638")]
    pub mod bn638: Bn638, signatures in G1;
}
