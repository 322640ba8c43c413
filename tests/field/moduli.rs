//! The fields under test, and operands that strain them.

use crate::common::rng::{random_bytes, seeded};
use num_bigint::BigUint;
use rand_core::Rng;
use twinlane::field::{Arithmetic, RuntimeField};
use twinlane::internals::field::Declared;

/// A check that any field must pass.
pub trait Check {
    fn check<A: Arithmetic>(&self, field: &A);
}

/// Tested as run-time fields only: a declared one is slow to compile, and these have the formats of those below.
const UNDECLARED: [&str; 6] = [
    "0x7fffffffffffffffffffffffffffffff",
    "0x7fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffed",
    "0x30644e72e131a029b85045b68181585d97816a916871ca8d3c208c16d87cfd47",
    "0x1a0111ea397fe69a\
        4b1ba7b6434bacd764774b84f38512bf6730d2a0f6b0f6241eabfffeb153ffffb9feffffffffaaab",
    "0x2400000000000000002400000002d000\
        00000d800000021c0000001800000000870000000b0400000057c00000015c000000132000000067",
    "0x2523648240000001ba344d80000000086121000000000013a700000000000013",
];

macro_rules! declare {
    ($($element:ident $marker:ident $non_residue:literal $hex:literal,)*) => {
        $(twinlane::declare_field! {
            check_builtin pub type $element = Fp<$marker>; modulus = $hex; generator = $non_residue;
        })*

        pub fn named_primes() -> Vec<BigUint> {
            let all = [$($hex),*].into_iter().chain(UNDECLARED);
            all.map(|hex| BigUint::from_bytes_be(&crate::common::unhex(hex))).collect()
        }

        pub fn declared_subjects() -> Vec<crate::field::subjects::Subject> {
            vec![$(crate::field::subjects::declared::<$element>()),*]
        }

        pub fn on_declared_fields(check: impl Check) {
            $(check.check(&Declared::<$element>::FIELD);)*
        }
    };
}
declare! {
    Three ThreeModulus 2 "0x3",
    Fermat257 Fermat257Modulus 3 "0x101",
    Goldilocks GoldilocksModulus 7 "0xffffffff00000001",
    Full128 Full128Modulus 5 "0xffffffffffffffffffffffffffffff61",
    P192 P192Modulus 11 "0xfffffffffffffffffffffffffffffffeffffffffffffffff",
    P224 P224Modulus 11 "0xffffffffffffffffffffffffffffffff000000000000000000000001",
    P256 P256Modulus 3 "0xffffffff00000001000000000000000000000000ffffffffffffffffffffffff",
    P256Order P256OrderModulus 7 "0xffffffff00000000ffffffffffffffffbce6faada7179e84f3b9cac2fc632551",
    Secp256k1 Secp256k1Modulus 3 "0xfffffffffffffffffffffffffffffffffffffffffffffffffffffffefffffc2f",
    Numsp256d1 Numsp256d1Modulus 2 "0xffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff43",
    Bls12381Order Bls12381OrderModulus 5 "0x73eda753299d7d483339d80809a1d80553bda402fffe5bfeffffffff00000001",
    P384 P384Modulus 19 "0xffffffffffffffff\
        fffffffffffffffffffffffffffffffffffffffffffffffeffffffff0000000000000000ffffffff",
    Bn384 Bn384Modulus 2 "0xb63fffff867ff868\
        1e6003d1aebe5f5b2719b2794380e74292b97ed9cfeb5d001800109d4083fffb1fffb20000000013",
    Bn462 Bn462Modulus 2 "0x240480360120023ffffffffff6ff0cf6b7d9\
        bfca0000000000d812908f41c8020ffffffffff6ff66fc6ff687f640000000002401b00840138013",
    P521 P521Modulus 3 "0x1ffffffffffffffffffffffffffffffffffffffffffffffffff\
        ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff",
    Bn638 Bn638Modulus 3 "0x23fffffdc000000d7fffffb8000001d3fffff942d000165e3fff94870000d52ffffdd0e00008de55\
        c00086520021e55bfffff51ffff4eb800000004c80015acdffffffffffffece00000000000000067",
    Full640 Full640Modulus 11 "0xffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff\
        fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffecf",
}

// `prime_field!` makes this check at compile time, which the longest modulus must not exhaust.
const _: () = twinlane::internals::field::check_euler_criterion::<Full640Modulus, _>();

/// The largest and the smallest odd prime of each length from 2 to 640 bits.
pub fn extreme_primes() -> impl Iterator<Item = [BigUint; 2]> {
    include_str!("../data/field/primes.txt").lines().filter(|line| !line.starts_with('#')).map(|line| {
        let numbers: Vec<u64> = line.split(' ').map(|number| number.parse().unwrap()).collect();
        [power_of_two(numbers[0]) - numbers[1], power_of_two(numbers[0] - 1) + numbers[2]]
    })
}

/// The named primes, and the extreme ones on either side of each multiple of 32 bits.
pub fn on_runtime_fields(check: impl Check) {
    let extreme = extreme_primes().filter_map(|[largest, smallest]| match largest.bits() % 32 {
        0 => Some(largest),
        1 => Some(smallest),
        _ => None,
    });
    named_primes().into_iter().chain(extreme).for_each(|p| check.check(&runtime_field(&p)));
}

pub fn on_all_fields(check: impl Check + Copy) {
    crate::common::assert_expected_backend();
    on_declared_fields(check);
    on_runtime_fields(check);
}

/// For code that is the same whatever the declared field, and would take long to compile for each.
pub fn on_sample_fields(check: impl Check) {
    crate::common::assert_expected_backend();
    check.check(&Declared::<Bn462>::FIELD);
    on_runtime_fields(check);
}

pub fn runtime_field(p: &BigUint) -> RuntimeField {
    RuntimeField::new(&p.to_bytes_be()).unwrap_or_else(|error| panic!("{p:#x}: {error}"))
}

pub fn power_of_two(exponent: u64) -> BigUint {
    BigUint::from(1u8) << exponent
}

pub fn from_words(words: &[u64]) -> BigUint {
    BigUint::new(words.iter().flat_map(|&word| [word as u32, (word >> 32) as u32]).collect())
}

pub fn to_words(value: &BigUint, length: usize) -> Vec<u64> {
    value.iter_u64_digits().chain(std::iter::repeat(0)).take(length).collect()
}

pub fn random_below(rng: &mut impl Rng, p: &BigUint) -> BigUint {
    BigUint::from_bytes_le(&random_bytes(rng, p.bits() as usize / 8 + 8)) % p
}

/// An integer whose limbs are each 0, 1, half the largest, the largest less one, or the largest.
pub fn extreme_limbs(rng: &mut impl Rng, bits: u64, limb_bits: u64) -> BigUint {
    let max = u64::MAX >> (64 - limb_bits);
    let limbs = (0..bits.div_ceil(limb_bits)).map(|_| [0, 1, max / 2, max - 1, max, max][rng.next_u32() as usize % 6]);
    limbs.fold(BigUint::ZERO, |value, limb| (value << limb_bits) + limb) % power_of_two(bits)
}

/// Both ends and the middle of the field, long runs of bits, equal halves, extreme limbs and random values.
pub fn operands(p: &BigUint) -> Vec<BigUint> {
    let (rng, bits) = (&mut seeded(p.bits()), p.bits());
    let half = random_below(rng, &power_of_two(bits / 2));
    let mut values = vec![0u8.into(), 1u8.into(), 2u8.into(), p - 1u8, p - 2u8, p / 2u8, p / 2u8 + 1u8];
    values.extend([power_of_two(bits - 1), power_of_two(bits - 1) - 1u8, power_of_two(bits / 2) - 1u8]);
    values.extend([p - power_of_two(bits / 2), (&half << (bits / 2)) + half]);
    values.extend([28, 29, 30, 32, 32, 32, 64].map(|limb_bits| extreme_limbs(rng, bits, limb_bits)));
    values.extend([(); 3].map(|()| random_below(rng, p)));
    values.into_iter().map(|value| value % p).collect()
}

/// Pairs whose product is on the edge of a last subtraction or fold, plainly or after Montgomery reductions.
pub fn solved_products(p: &BigUint) -> Vec<[BigUint; 2]> {
    let radix = power_of_two(p.bits().next_multiple_of(64));
    let edges = [1u8.into(), 2u8.into(), p - 1u8, power_of_two(33), &radix - 1u8, radix.clone(), &radix + 1u8];
    let rng = &mut seeded(1);
    let mut pairs = Vec::new();
    for a in [random_below(rng, p), p - 2u8, p - 1u8 - random_below(rng, &(p / 256u16 + 1u8))] {
        let Some(inverse) = a.modinv(p) else { continue };
        for edge in &edges {
            pairs.extend([edge.clone(), edge * &radix].map(|product| [a.clone(), product * &inverse % p]));
        }
    }
    pairs
}
