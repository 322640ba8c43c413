//! Seeded proptest cases, so that a failure repeats on every machine.

use num_bigint::BigUint;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestRunner};

/// Limbs that are random, extreme, or long runs of bits.
pub fn any_limbs(len: impl Into<prop::collection::SizeRange>) -> impl Strategy<Value = Vec<u64>> {
    let run = (0..64u32, any::<bool>()).prop_map(|(shift, high)| if high { !0 << shift } else { !0 >> shift });
    prop::collection::vec(prop_oneof![any::<u64>(), Just(0), Just(u64::MAX), run], len)
}

pub fn seeded_cases(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, max_shrink_iters: 64, ..Config::default() }
}

/// Small values, and limbs that provoke carries, counted from either end of the range.
fn any_below(bound: BigUint) -> impl Strategy<Value = BigUint> {
    let limbs =
        prop_oneof![1 => (0..3u64).prop_map(|small| vec![small]), 7 => any_limbs(bound.bits().div_ceil(64) as usize)];
    (limbs, any::<bool>()).prop_map(move |(limbs, from_top)| {
        let value = limbs.iter().fold(BigUint::ZERO, |value, &limb| (value << 64) + limb) % &bound;
        if from_top { &bound - 1u8 - value } else { value }
    })
}

/// Gives `check` one integer below each bound, and shrinks a case on which it panics.
///
/// ARM builds, which mostly run emulated, take a quarter of `cases`. `PROPTEST_CASES` overrides both numbers.
pub fn for_integers_below(bounds: &[&BigUint], cases: u32, check: &dyn Fn(&[BigUint])) {
    let cases = match std::env::var_os("PROPTEST_CASES") {
        Some(_) => Config::default().cases,
        None if cfg!(any(target_arch = "arm", target_arch = "aarch64")) => cases.div_ceil(4),
        None => cases,
    };
    // Each modulus gets cases of its own.
    let seed = bounds[0].iter_u64_digits().fold(bounds.len() as u64, u64::wrapping_add);
    let mut runner = TestRunner::new(Config { rng_seed: RngSeed::Fixed(seed), ..seeded_cases(cases) });
    let strategy: Vec<_> = bounds.iter().map(|&bound| any_below(bound.clone())).collect();
    let outcome = runner.run(&strategy, |integers| {
        check(&integers);
        Ok(())
    });
    outcome.unwrap_or_else(|failure| panic!("below {:#x}: {failure}", bounds[0]));
}
