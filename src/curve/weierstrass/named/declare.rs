//! Declaring a curve.

use super::DeclaredCurve;
use crate::curve::weierstrass::checks::check_constants;
use crate::field::{FieldElement, PlainWords};
use crate::words::MAX_WORDS;
use crate::words::public::from_hex;
use elliptic_curve::bigint::{Limb, Odd, Uint};

/// Declares a curve y^2 = x^3 + ax + b of prime order, over two fields from [`prime_field!`](crate::prime_field): the
/// integers modulo p, and those modulo the order n. Constants are in big-endian hexadecimal.
///
/// The type implements [`DeclaredCurve`], and the traits on which `elliptic-curve` and `ecdsa` build keys, ECDH and
/// ECDSA. `digest` is the hash of its signatures. For PKCS#8 and key files, implement `pkcs8::AssociatedOid` too. The
/// curve runs on NEON, and has no table for its generator.
///
/// ```
/// use twinlane::curve::ecdsa::signature::{Signer, Verifier};
/// use twinlane::curve::ecdsa::{Signature, SigningKey};
///
/// twinlane::prime_field! {
///     pub type Base = Fp<P>;
///     modulus = "0xffffffffffffffffffffffffffffffff000000000000000000000001";
///     generator = 22;
/// }
/// twinlane::prime_field! {
///     pub type Residue = Fp<N>;
///     modulus = "0xffffffffffffffffffffffffffff16a2e0b8f03e13dd29455c5c2a3d";
///     generator = 2;
/// }
/// twinlane::weierstrass_curve! {
///     /// NIST's P-224.
///     pub struct P224;
///     base = Base;
///     residue = Residue;
///     a = "0xfffffffffffffffffffffffffffffffefffffffffffffffffffffffe";
///     b = "0xb4050a850c04b3abf54132565044b0b7d7bfd8ba270b39432355ffb4";
///     x = "0xb70e0cbd6bb4bf7f321390b94a03c1d356c21122343280d6115c1d21";
///     y = "0xbd376388b5f723fb4c22dfe6cd4375a05a07476444d5819985007e34";
///     digest = sha2::Sha224;
/// }
///
/// let key = SigningKey::<P224>::from_slice(&[7; 28])?;
/// let signature: Signature<P224> = key.sign(b"message");
/// key.verifying_key().verify(b"message", &signature)?;
/// # Ok::<(), twinlane::curve::ecdsa::Error>(())
/// ```
///
/// Compilation fails if a constant is not below p, the curve is singular or has p points, the generator is not on it,
/// or n differs from p in length or by much more than Hasse's theorem allows. That n is the generator's order is too
/// slow to check there; [`runtime::Curve::new`](crate::curve::runtime::Curve::new) checks it.
///
/// ```compile_fail,E0080
/// twinlane::prime_field! { type Base = Fp<P>; modulus = "0x7f7"; generator = 7; }
/// twinlane::prime_field! { type Residue = Fp<N>; modulus = "0x7cd"; generator = 2; }
/// twinlane::weierstrass_curve! {
///     struct OffTheCurve;
///     base = Base; residue = Residue; a = "0x1"; b = "0x2"; x = "0x1"; y = "0x3"; digest = sha2::Sha256;
/// }
/// ```
#[macro_export]
macro_rules! weierstrass_curve {
    (
        $(#[$attribute:meta])*
        $visibility:vis struct $curve:ident;
        base = $base:ty; residue = $residue:ty;
        a = $a:expr; b = $b:expr; x = $x:expr; y = $y:expr;
        digest = $digest:ty;
    ) => {
        $crate::declare_curve! {
            $(#[$attribute])* $visibility struct $curve;
            base = $base; residue = $residue; a = $a; b = $b; x = $x; y = $y; digest = $digest;
            size = <[u8; $crate::internals::curve::byte_len::<$base>()]
                as $crate::curve::elliptic_curve::array::AssocArraySize>::Size;
            compress = false; low_s = false;
        }

        #[allow(long_running_const_eval)]
        const _: () = $crate::internals::curve::check_curve::<$curve>([$a, $b, $x, $y]);
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! declare_curve {
    (
        $(#[$attribute:meta])*
        $visibility:vis struct $curve:ident;
        base = $base:ty; residue = $residue:ty;
        a = $a:expr; b = $b:expr; x = $x:expr; y = $y:expr;
        digest = $digest:ty;
        size = $size:ty;
        compress = $compress:expr; low_s = $low_s:expr;
        $($table:item)*
    ) => {
        $(#[$attribute])*
        #[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Debug)]
        $visibility struct $curve;

        impl $crate::curve::elliptic_curve::Curve for $curve {
            type FieldBytesSize = $size;
            type Uint = $crate::curve::elliptic_curve::bigint::Uint<{ $crate::internals::curve::limbs::<$residue>() }>;

            const ORDER: $crate::curve::elliptic_curve::bigint::Odd<Self::Uint> =
                $crate::internals::curve::modulus::<$residue, _>();
        }

        impl $crate::curve::elliptic_curve::PrimeCurve for $curve {}

        impl $crate::curve::elliptic_curve::CurveArithmetic for $curve {
            type AffinePoint = $crate::curve::AffinePoint<Self>;
            type ProjectivePoint = $crate::curve::ProjectivePoint<Self>;
            type Scalar = $crate::curve::Scalar<Self>;
        }

        impl $crate::curve::elliptic_curve::PrimeCurveArithmetic for $curve {
            type CurveGroup = $crate::curve::ProjectivePoint<Self>;
        }

        impl $crate::curve::elliptic_curve::point::PointCompression for $curve {
            const COMPRESS_POINTS: bool = $compress;
        }

        impl $crate::curve::ecdsa::EcdsaCurve for $curve {
            const NORMALIZE_S: bool = $low_s;
        }

        impl $crate::curve::ecdsa::DigestAlgorithm for $curve {
            type Digest = $digest;
        }

        impl $crate::curve::DeclaredCurve for $curve {
            type Base = $base;
            type Residue = $residue;

            const A: $base = <$base>::from_hex($a);
            const B: $base = <$base>::from_hex($b);
            const GENERATOR: [$base; 2] = [<$base>::from_hex($x), <$base>::from_hex($y)];

            $($table)*
        }
    };
}

/// Panics unless `[a, b, x, y]` pass the checks that are quick enough for compile time.
pub const fn check_curve<C: DeclaredCurve>([a, b, x, y]: [&str; 4]) {
    // Naming the constants evaluates them, and so checks that they are below p.
    let _ = (C::A, C::B, C::GENERATOR);
    let [a, b, x, y]: [[u64; MAX_WORDS]; 4] = [from_hex(a), from_hex(b), from_hex(x), from_hex(y)];
    check_constants(C::Base::MODULUS_WORDS, C::Residue::MODULUS_WORDS, [&a, &b, &x, &y]);
}

/// The length of an encoded element.
pub const fn byte_len<F: FieldElement>() -> usize {
    F::NUM_BITS.div_ceil(8) as usize
}

/// The limbs of the shortest `Uint` that holds the modulus and has an `ArrayEncoding`, which 320 and 640 bits lack.
pub const fn limbs<F: FieldElement>() -> usize {
    let words = match F::MODULUS_WORDS.len() {
        5 => 6,
        10 => 12,
        words => words,
    };
    8 * words / Limb::BYTES
}

/// The modulus as `elliptic-curve` wants it.
pub const fn modulus<F: FieldElement, const LIMBS: usize>() -> Odd<Uint<LIMBS>> {
    super::scalar::uint_from_words(F::MODULUS_WORDS).to_odd().expect_copied("the modulus is odd")
}
