//! `Fp` through the traits of `ff`, `subtle` and `zeroize`.

use crate::common::be_bytes;
use crate::common::rng::seeded;
use crate::field::moduli::{self, P256, from_words, power_of_two};
use ff::{Field, PrimeField};
use num_bigint::BigUint;
use subtle::{ConditionallySelectable, ConstantTimeGreater, ConstantTimeLess};
use twinlane::field::FieldElement;
use zeroize::Zeroize;

fn integer<F: PrimeField>(element: F) -> BigUint {
    BigUint::from_bytes_be(element.to_repr().as_ref())
}

fn check_constants<F: FieldElement>() {
    let p = BigUint::from_bytes_be(&crate::common::unhex(F::MODULUS));
    let (generator, adicity) = (integer(F::MULTIPLICATIVE_GENERATOR), (&p - 1u8).trailing_zeros().unwrap());
    assert_eq!([F::NUM_BITS, F::CAPACITY, F::S].map(u64::from), [p.bits(), p.bits() - 1, adicity]);
    assert_eq!(integer(F::TWO_INV), (&p + 1u8) / 2u8);
    assert_eq!(integer(F::ROOT_OF_UNITY), generator.modpow(&(&p >> adicity), &p));
    assert_eq!(integer(F::ROOT_OF_UNITY) * integer(F::ROOT_OF_UNITY_INV) % &p, 1u8.into());
    assert_eq!(integer(F::DELTA), generator.modpow(&power_of_two(adicity), &p));
}

#[test]
fn constants_are_as_ff_defines_them() {
    check_constants::<moduli::Three>();
    check_constants::<moduli::Fermat257>();
    check_constants::<moduli::Goldilocks>();
    check_constants::<moduli::P224>();
    check_constants::<moduli::Bls12381Order>();
    check_constants::<moduli::P521>();
    check_constants::<moduli::Full640>();
}

fn check_ratios<F: FieldElement>() {
    let ratio = |numerator: F, denominator: F| {
        let (is_square, root) = F::sqrt_ratio(&numerator, &denominator);
        (bool::from(is_square), root.square() * denominator)
    };
    let rng = &mut seeded(1);
    let (a, b) = (F::random(rng), F::random(rng));
    let (square, generator) = (a.square() * b, F::MULTIPLICATIVE_GENERATOR);
    assert_eq!(ratio(square, b), (true, square));
    assert_eq!(ratio(square * generator, b), (false, square * generator.square()));
    assert_eq!(ratio(F::ZERO, b), (true, F::ZERO));
    for (numerator, expected) in [(F::ZERO, true), (a, false)] {
        let (is_square, root) = F::sqrt_ratio(&numerator, &F::ZERO);
        assert_eq!((bool::from(is_square), root), (expected, F::ZERO));
    }
}

#[test]
fn sqrt_ratio_keeps_the_contract_of_ff() {
    check_ratios::<P256>();
    check_ratios::<moduli::Bls12381Order>();
}

#[cfg(not(any(target_arch = "arm", target_arch = "aarch64")))]
#[test]
fn scalars_agree_with_the_p256_crate() {
    let rng = &mut seeded(2);
    let theirs = [(); 2].map(|()| p256::Scalar::random(rng));
    let convert = |a: p256::Scalar| moduli::P256Order::from_repr(a.to_repr().0.into()).unwrap();
    fn mix<F: PrimeField>([a, b]: [F; 2]) -> F {
        let mut c = (a * b - a.double()).cube() + [a, b].iter().sum::<F>() * [a, b].iter().product::<F>();
        c *= b.invert().unwrap();
        c -= &-a.pow([0x1234_5678_9abc_def0, 5]);
        c += F::from_u128(u128::MAX) * b.pow_vartime([77]);
        c
    }
    assert_eq!(mix(theirs.map(convert)), convert(mix(theirs)));
}

#[test]
fn constants_words_and_bytes_name_the_same_integer() {
    const A: P256 = P256::from_hex("0x1_0000000000000002_000000000000000F");
    assert_eq!(A.as_words(), &[15, 2, 1, 0]);
    assert_eq!(A.to_repr().as_ref(), be_bytes(&from_words(A.as_words()), 32));
    assert_eq!(P256::from_words(*A.as_words()).unwrap(), A);
    assert_eq!(format!("{:?}", moduli::Goldilocks::from(255)), "0x00000000000000ff");
    assert_eq!(moduli::P521::ONE.to_repr().0.len(), 66);

    let mut words = *(-P256::ONE).as_words();
    assert!(bool::from(P256::from_words(words).is_some()));
    words[0] += 1;
    assert!(bool::from(P256::from_words(words).is_none()));
}

#[test]
fn order_selection_and_wiping_follow_the_integers() {
    let (small, mut large) = (P256::from(u64::MAX), P256::from_u128(1 << 64));
    assert_eq!([small, large].map(|a| [a.cmp(&small) as i8, a.cmp(&large) as i8]), [[0, -1], [1, 0]]);
    assert!(bool::from(large.ct_gt(&small) & small.ct_lt(&large) & !small.ct_gt(&small)));
    assert_eq!([0, 1].map(|bit| P256::conditional_select(&small, &large, bit.into())), [small, large]);
    large.zeroize();
    assert_eq!(large, P256::ZERO);
}
