//! The public module of a curve.

/// Names a curve's types, and makes its marker the engine. `$signed` is the group that holds signatures by default.
macro_rules! curve_module {
    ($(#[$attribute:meta])* pub mod $module:ident: $curve:ident, signatures in $signed:ident; $($more:item)*) => {
        $(#[$attribute])*
        pub mod $module {
            use super::{Affine, G1, G2, MillerProduct, Projective, bls};
            use crate::field::operator_macros::by_reference;
            use ::pairing::{Engine, MultiMillerLoop, PairingCurveAffine};

            pub use super::arithmetic::curves::$module::{BaseModulus, Fp, Scalar, ScalarModulus, $curve};

            /// A point of G1, to store, encode or pair.
            pub type G1Affine = Affine<G1<$curve>>;
            /// A point of G1, to compute with.
            pub type G1Projective = Projective<G1<$curve>>;
            /// A point of G2, to store, encode or pair.
            pub type G2Affine = Affine<G2<$curve>>;
            /// A point of G2, to compute with.
            pub type G2Projective = Projective<G2<$curve>>;
            /// A point of G2, to pair many times.
            pub type G2Prepared = super::G2Prepared<$curve>;
            /// A value of the pairing.
            pub type Gt = super::Gt<$curve>;

            #[doc = concat!("A secret key for BLS signatures in ", stringify!($signed), ".")]
            pub type SecretKey = bls::SecretKey<$signed<$curve>>;
            /// The public key of a [`SecretKey`].
            pub type PublicKey = bls::PublicKey<$signed<$curve>>;
            /// A [`PublicKey`] that may be aggregated.
            pub type ProvenKey = bls::ProvenKey<$signed<$curve>>;
            /// A signature by a [`SecretKey`], or an aggregate of them.
            pub type Signature = bls::Signature<$signed<$curve>>;
            /// What makes a [`PublicKey`] a [`ProvenKey`].
            pub type ProofOfPossession = bls::ProofOfPossession<$signed<$curve>>;

            $($more)*

            /// The pairing of two points.
            #[inline]
            pub fn pairing(p: &G1Affine, q: &G2Affine) -> Gt {
                p.pairing_with(q)
            }

            /// The product of the terms' Miller loops, which awaits its final exponentiation.
            #[inline]
            pub fn multi_miller_loop(terms: &[(&G1Affine, &G2Prepared)]) -> MillerProduct<$curve> {
                MillerProduct::of_prepared(terms)
            }

            by_reference! {
                impl[] Mul::mul(k: Scalar, p: G1Affine) -> G1Projective { p * k }
                impl[] Mul::mul(k: Scalar, p: G1Projective) -> G1Projective { p * k }
                impl[] Mul::mul(k: Scalar, p: G2Affine) -> G2Projective { p * k }
                impl[] Mul::mul(k: Scalar, p: G2Projective) -> G2Projective { p * k }
            }

            impl Engine for $curve {
                type Fr = Scalar;
                type G1 = G1Projective;
                type G1Affine = G1Affine;
                type G2 = G2Projective;
                type G2Affine = G2Affine;
                type Gt = Gt;

                #[inline]
                fn pairing(p: &G1Affine, q: &G2Affine) -> Gt {
                    p.pairing_with(q)
                }
            }

            impl MultiMillerLoop for $curve {
                type G2Prepared = G2Prepared;
                type Result = MillerProduct<Self>;

                #[inline]
                fn multi_miller_loop(terms: &[(&G1Affine, &G2Prepared)]) -> MillerProduct<Self> {
                    MillerProduct::of_prepared(terms)
                }
            }
        }
    };
}
pub(super) use curve_module;
