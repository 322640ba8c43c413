//! Montgomery arithmetic on one lane and on two.

use crate::bigint::operands::*;
use crate::common::rng::seeded;
use num_bigint::BigUint;
use proptest::prelude::*;
use twinlane::internals::bigint::Moduli;

/// A modulus and two integers to work on.
#[derive(Clone, Debug)]
struct Lane {
    modulus: Vec<u64>,
    a: Vec<u64>,
    reduced: Vec<u64>,
}

impl Lane {
    fn new(modulus: &[u64], a: &[u64], b: &[u64]) -> Self {
        let mut modulus = modulus.to_vec();
        modulus[0] |= 3;
        Self { reduced: (big(b) % big(&modulus)).to_u64_digits(), a: a.to_vec(), modulus }
    }
}

fn prepare<const LANES: usize>(lanes: [&Lane; LANES]) -> Moduli<LANES> {
    Moduli::new(lanes.map(|lane| &lane.modulus[..])).unwrap()
}

fn assert_lanes<const LANES: usize>(
    lanes: [&Lane; LANES],
    actual: [[u64; 128]; LANES],
    expected: impl Fn(&Lane) -> BigUint,
) {
    for (lane, actual) in lanes.iter().zip(actual) {
        assert_eq!(big(&actual), expected(lane) % big(&lane.modulus), "{lanes:x?}");
    }
}

fn check<const LANES: usize>(lanes: [&Lane; LANES]) {
    let (moduli, reduced) = (prepare(lanes), lanes.map(|lane| &lane.reduced[..]));
    assert_lanes(lanes, moduli.mul(lanes.map(|lane| &lane.a[..]), reduced), |lane| big(&lane.a) * big(&lane.reduced));
    for exponent in [2, 3] {
        assert_lanes(lanes, moduli.pow_vartime(reduced, exponent.into()), |lane| big(&lane.reduced).pow(exponent));
    }
}

fn check_powers<const LANES: usize>(lanes: [&Lane; LANES], exponents: [&[u64]; LANES]) {
    let powers = prepare(lanes).pow(lanes.map(|lane| &lane.a[..]), exponents);
    for ((lane, exponent), power) in lanes.iter().zip(exponents).zip(powers) {
        assert_eq!(big(&power), big(&lane.a).modpow(&big(exponent), &big(&lane.modulus)), "{lanes:x?} {exponents:x?}");
    }
}

/// The longest modulus of each NEON size, in 64-bit limbs, and its count of 29-bit limbs.
fn neon_sizes() -> impl Iterator<Item = (usize, usize)> {
    (1..=16).map(|blocks| (((522 * blocks - 6) / 64).min(128), 18 * blocks))
}

#[test]
fn every_size_agrees_with_num_bigint() {
    let mut rng = seeded(3);
    for len in 1..=128 {
        let [modulus, a, b] = [len, 2 * len, len].map(|len| random(&mut rng, len));
        let first = Lane::new(&modulus, &a, &b);
        let second = Lane::new(&edgy(&mut rng, len), &edgy(&mut rng, len), &edgy(&mut rng, len));
        check([if len % 2 == 0 { &first } else { &second }]);
        check([&first, &second]);
    }
}

#[test]
fn results_next_to_zero_and_to_the_modulus_are_fully_reduced() {
    for len in [1, 8, 16, 17, 24, 32] {
        let (full, one) = (power_of_two(64 * len), BigUint::from(1u8));
        for modulus in [&full - 1u8, (&full >> 1) + 3u8, (&full >> 62) + 3u8] {
            let lane =
                |a: &BigUint, b: &BigUint| Lane::new(&limbs(&modulus, len), &a.to_u64_digits(), &b.to_u64_digits());
            let last = &modulus - 1u8;
            let lanes = [lane(&last, &last), lane(&modulus, &one), lane(&last, &one), lane(&(&full - 1u8), &modulus)];
            for (index, lane) in lanes.iter().enumerate() {
                check([lane]);
                check([lane, &lanes[(index + 1) % 4]]);
            }
        }
    }
}

/// The operands are solved so that their *Montgomery forms* have the largest digits.
#[test]
fn no_column_overflows_or_leaks_into_the_other_lane_at_the_largest_limbs() {
    for (len, digits) in neon_sizes() {
        let lanes = EXTREME_DIGITS.map(|pattern| {
            let modulus = with_digits(pattern, 64 * len) | BigUint::from(3u8);
            let from_montgomery = power_of_two(29 * digits).modinv(&modulus).unwrap();
            let small = with_digits(pattern, 64 * len - 4);
            let a = (&small * from_montgomery % &modulus).to_u64_digits();
            Lane { modulus: limbs(&modulus, len), reduced: a.clone(), a }
        });
        for (index, lane) in lanes.iter().enumerate() {
            let plain =
                Lane { reduced: with_digits(EXTREME_DIGITS[index], 64 * len - 4).to_u64_digits(), ..lane.clone() };
            check([lane]);
            check([&plain]);
            check([lane, &lanes[(index + 1) % 3]]);
            check([&lanes[(index + 1) % 3], &plain]);
        }
    }
}

#[test]
fn each_lane_reads_its_own_table_entry_at_every_size() {
    let mut rng = seeded(4);
    for (len, _) in neon_sizes() {
        let [first, second] =
            [len, len.div_ceil(2)].map(|len| Lane::new(&random(&mut rng, len), &random(&mut rng, len), &[]));
        check_powers([&first], [&[0x0123_4567_89ab_cdef]]);
        check_powers([&first, &second], [&[0xfedc_ba98_7654_3210], &[0x0123_4567_89ab_cdef]]);
    }
}

#[test]
fn extreme_and_long_exponents_agree_with_num_bigint() {
    let mut rng = seeded(5);
    let lane = Lane::new(&random(&mut rng, 16), &random(&mut rng, 32), &[]);
    let zero = Lane::new(&[0], &[], &[]);
    for exponent in [vec![], vec![0], vec![1], vec![u64::MAX; 16], random(&mut rng, 40)] {
        check_powers([&lane], [&exponent]);
        check_powers([&zero, &lane], [&exponent, &exponent]);
    }
}

#[test]
fn unusable_moduli_are_refused() {
    for modulus in [&[][..], &[0], &[1], &[1, 0], &[2], &[0, 1], &[1; 129]] {
        assert!(Moduli::new([modulus]).is_none());
        assert!(Moduli::new([&[3], modulus]).is_none());
    }
}

fn any_lane() -> impl Strategy<Value = Lane> {
    let modulus = prop_oneof![any_limbs(1..=40), any_limbs(16)];
    (modulus, any_limbs(0..=100), any_limbs(40)).prop_map(|(modulus, a, b)| Lane::new(&modulus, &a, &b))
}

proptest! {
    #![proptest_config(seeded_cases(48))]

    #[test]
    fn lanes_of_unequal_length_agree_with_num_bigint(
        first in any_lane(),
        second in any_lane(),
        exponents in [any_limbs(0..=2), any_limbs(0..=2)],
        public in 2..=u64::MAX,
    ) {
        check([&first]);
        check([&first, &second]);
        check_powers([&second, &first], [&exponents[0], &exponents[1]]);
        let expected = |lane: &Lane| big(&lane.reduced).modpow(&public.into(), &big(&lane.modulus));
        assert_lanes([&first], prepare([&first]).pow_vartime([&first.reduced], public), expected);
    }
}
