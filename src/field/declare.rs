//! Declaring a field, and the checks made on it at compile time.

use crate::words::public::{bit_length, from_hex, is_less, jacobi, shift_right};
use crate::words::{Constants, MAX_WORDS};

/// An odd prime of `N` 64-bit words, at most 10. [`prime_field!`](crate::prime_field) implements this, and checks it.
pub trait Modulus<const N: usize>: 'static {
    /// The prime in big-endian hexadecimal, with or without `0x`.
    const HEX: &'static str;

    /// A primitive root. Where p - 1 cannot be factored, any quadratic non-residue serves this crate.
    const GENERATOR: u32;

    /// Holds the big-endian encoding of an element, and is exactly as long as the prime.
    type Repr: Copy + Default + Send + Sync + 'static + AsRef<[u8]> + AsMut<[u8]>;
}

/// Declares a prime field: a marker type for the modulus, and an alias of [`Fp`](crate::field::Fp) for its elements.
///
/// The modulus is an odd prime of at most 640 bits, and the generator is a primitive root. An optional last line,
/// `repr = Type;`, replaces [`Bytes`](crate::field::Bytes) as the encoding's type.
///
/// ```
/// twinlane::prime_field! {
///     pub type Element = Fp<Mersenne61>;
///     modulus = "0x1fffffffffffffff";
///     generator = 37;
/// }
/// assert_eq!(Element::from(1 << 61), Element::from(1));
/// ```
///
/// Compilation fails unless the generator is a non-residue by Euler's criterion. That also catches a mistyped modulus,
/// though it is no proof of primality.
///
/// ```compile_fail,E0080
/// twinlane::prime_field! {
///     pub type Element = Fp<Composite>;
///     modulus = "0x1ffffffffffffffd";
///     generator = 2;
/// }
/// ```
///
/// ```compile_fail,E0080
/// twinlane::prime_field! {
///     pub type Element = Fp<Mersenne61>;
///     modulus = "0x1fffffffffffffff";
///     generator = 4;
/// }
/// ```
#[macro_export]
macro_rules! prime_field {
    (
        $(#[$attribute:meta])*
        $visibility:vis type $element:ident = Fp<$marker:ident>;
        modulus = $hex:expr;
        generator = $generator:expr;
        $(repr = $repr:ty;)?
    ) => {
        $crate::declare_field! {
            check_euler_criterion $(#[$attribute])* $visibility type $element = Fp<$marker>;
            modulus = $hex; generator = $generator; $(repr = $repr;)?
        }
    };
}

/// [`prime_field!`] with the name of its check first. `check_builtin` leaves the exponentiation, which would slow every
/// build, to a test.
#[doc(hidden)]
#[macro_export]
macro_rules! declare_field {
    (@repr $hex:expr) => { $crate::field::Bytes<{ $crate::internals::field::hex_bits($hex).div_ceil(8) }> };
    (@repr $hex:expr, $repr:ty) => { $repr };
    (@test check_euler_criterion $($done:tt)*) => {};
    (@test check_builtin $element:ident $marker:ident) => {
        #[test]
        #[allow(non_snake_case)]
        fn $element() {
            $crate::internals::field::check_euler_criterion::<$marker, _>();
        }
    };
    (
        $check:ident
        $(#[$attribute:meta])*
        $visibility:vis type $element:ident = Fp<$marker:ident>;
        modulus = $hex:expr;
        generator = $generator:expr;
        $(repr = $repr:ty;)?
    ) => {
        #[doc = concat!("The modulus of [`", stringify!($element), "`].")]
        #[derive(Clone, Copy, PartialEq, Eq, Debug)]
        $visibility struct $marker;

        impl $crate::field::Modulus<{ $crate::internals::field::hex_bits($hex).div_ceil(64) }> for $marker {
            const HEX: &'static str = $hex;
            const GENERATOR: u32 = $generator;
            type Repr = $crate::declare_field!(@repr $hex $(, $repr)?);
        }

        $(#[$attribute])*
        $visibility type $element =
            $crate::field::Fp<$marker, { $crate::internals::field::hex_bits($hex).div_ceil(64) }>;

        const _: () = $crate::internals::field::$check::<$marker, _>();
        $crate::declare_field!(@test $check $element $marker);
    };
}

/// The length in bits of a modulus in hexadecimal.
#[inline]
pub const fn hex_bits(hex: &str) -> usize {
    bit_length(&from_hex::<MAX_WORDS>(hex)) as usize
}

/// The modulus, after the checks that cost next to nothing.
pub(super) const fn checked_modulus<M: Modulus<N>, const N: usize>() -> [u64; N] {
    let words: [u64; N] = from_hex(M::HEX);
    let bits = bit_length(&words) as usize;
    assert!(N <= MAX_WORDS, "the modulus must have at most 640 bits");
    assert!(bits > 1 && words[0] % 2 == 1, "the modulus must be an odd prime");
    assert!(bits.div_ceil(64) == N, "N must be the number of 64-bit words of the modulus");
    assert!(size_of::<M::Repr>() == bits.div_ceil(8), "the encoding must be as long as the modulus");
    assert!(M::GENERATOR > 0 && (N > 1 || (M::GENERATOR as u64) < words[0]), "the generator must be in 1..modulus");
    assert!(jacobi(M::GENERATOR, &words) == -1, "the generator must not be a square");
    words
}

/// Panics if the declaration of a built-in field is malformed.
pub const fn check_builtin<M: Modulus<N>, const N: usize>() {
    checked_modulus::<M, N>();
}

/// Panics unless the generator to the power (p - 1) / 2 is -1.
pub const fn check_euler_criterion<M: Modulus<N>, const N: usize>() {
    let constants = Constants::new(&checked_modulus::<M, N>());
    let power = constants.pow_plain(&[M::GENERATOR as u64], &shift_right(&constants.modulus, 1));
    assert!(!is_less(&power, &constants.minus_one()), "the modulus must be prime");
}
