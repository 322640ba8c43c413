//! The public types.

use crate::bigint::operands::*;
use crate::common::rng::seeded;
use num_bigint::BigUint;
use subtle::{Choice, ConditionallySelectable, ConstantTimeLess};
use twinlane::bigint::methods::{Karatsuba, SeparatedMontgomery, cos, dos, kcos, kdos};
use twinlane::bigint::{Error, Modulus, Product, U512, Uint};

fn uint<const N: usize>(limbs: &[u64]) -> Uint<N> {
    Uint::from_limbs(limbs.try_into().unwrap())
}

fn value<const N: usize>(integer: &Uint<N>) -> BigUint {
    big(&integer.to_limbs())
}

fn wide<const N: usize>(product: Product<N>) -> BigUint {
    value(&product.low()) + (value(&product.high()) << (64 * N))
}

fn check<const N: usize>(modulus: &[u64], a: &[u64], b: &[u64]) {
    let [modulus, a, b] = [modulus, a, b].map(uint::<N>);
    let [m, x, y] = [&modulus, &a, &b].map(value);
    let radix = power_of_two(64 * N);
    for product in [a.widening_mul(&b), cos(&a, &b), kcos(&a, &b, Karatsuba::Subtractive)] {
        assert_eq!(wide(product), &x * &y);
    }
    for square in [a.widening_square(), dos(&a), kdos(&a, Karatsuba::Additive)] {
        assert_eq!(wide(square), &x * &x);
    }
    let ((sum, carry), (difference, borrow)) = (a.overflowing_add(&b), a.overflowing_sub(&b));
    assert_eq!(value(&sum) + &radix * carry.unwrap_u8(), &x + &y);
    assert_eq!(value(&difference) + &y, &x + &radix * borrow.unwrap_u8());
    assert_eq!(bool::from(a.ct_lt(&b)), x < y);

    let separated = SeparatedMontgomery::new(&modulus).unwrap();
    assert_eq!(value(&separated.mul(&a, &b)) * &radix % &m, &x * &y % &m);
    assert_eq!(value(&separated.square(&a)) * &radix % &m, &x * &x % &m);

    let modulus = Modulus::new(&modulus).unwrap();
    let mut residue = modulus.residue(&a);
    modulus.square(&mut residue);
    modulus.mul(&mut residue, &modulus.residue(&b));
    assert_eq!(value(&modulus.retrieve(&residue)), &x * &x * &y % &m);
    if N <= 16 {
        assert_eq!(value(&modulus.pow(&a, &b)), x.modpow(&y, &m));
        assert_eq!(modulus.invert(&a).into_option().as_ref().map(value), x.modinv(&m));
    }
}

fn check_size<const N: usize>() {
    let mut rng = seeded(N as u64);
    let ones = vec![u64::MAX; N];
    let mut odd = random(&mut rng, N);
    odd[0] |= 1;
    for modulus in [ones.clone(), odd, limbs(&BigUint::from(15u8), N)] {
        check::<N>(&modulus, &ones, &ones);
        check::<N>(&modulus, &random(&mut rng, N), &edgy(&mut rng, N));
        check::<N>(&modulus, &vec![0; N], &ones);
    }
}

#[test]
fn the_public_operations_agree_with_num_bigint() {
    check_size::<8>();
    check_size::<9>();
    check_size::<16>();
    check_size::<33>();
    check_size::<128>();
}

#[test]
fn the_widest_power_agrees_with_num_bigint() {
    let mut rng = seeded(6);
    let (mut modulus, base, exponent) = (random(&mut rng, 128), random(&mut rng, 128), random(&mut rng, 8));
    modulus[0] |= 1;
    let power = Modulus::<128>::new(&uint(&modulus)).unwrap().pow(&uint(&base), &uint::<8>(&exponent));
    assert_eq!(value(&power), big(&base).modpow(&big(&exponent), &big(&modulus)));
}

#[test]
fn bytes_of_any_length_and_alignment_convert_when_the_value_fits() {
    let bytes: Vec<u8> = (1..=80).collect();
    for offset in 0..16 {
        let bytes = &bytes[offset..][..49 + offset];
        let integer = U512::from_be_bytes(bytes).unwrap();
        assert_eq!(value(&integer), BigUint::from_bytes_be(bytes));

        let mut buffer = [0xff; 96];
        assert_eq!(integer.write_be_bytes(&mut buffer[offset..][..bytes.len() - 1]), Err(Error::TooLarge));
        assert_eq!(buffer, [0xff; 96]);
        integer.write_be_bytes(&mut buffer[offset..]).unwrap();
        assert_eq!(buffer[offset..], crate::common::be_bytes(&value(&integer), 96 - offset));
        assert_eq!(U512::from_be_bytes(&buffer[offset..]), Ok(integer));
    }
    assert_eq!(U512::from_be_bytes(&bytes[..65]), Err(Error::TooLarge));
    assert_eq!(U512::from_be_bytes(&[]), Ok(U512::ZERO));
}

#[test]
fn selection_follows_the_choice() {
    let pair = [U512::from(5), U512::from_limbs([u64::MAX; 8])];
    for choice in 0..2 {
        assert_eq!(U512::conditional_select(&pair[0], &pair[1], Choice::from(choice)), pair[usize::from(choice)]);
    }
}

#[test]
fn even_moduli_and_one_are_refused() {
    for modulus in [0, 1, 2, 1 << 40].map(U512::from) {
        assert_eq!(Modulus::new(&modulus).unwrap_err(), Error::UnusableModulus);
        assert_eq!(SeparatedMontgomery::new(&modulus).unwrap_err(), Error::UnusableModulus);
    }
}

#[test]
fn debug_prints_no_modulus_or_residue() {
    let modulus = Modulus::new(&U512::from(0xabcdef)).unwrap();
    assert_eq!(format!("{modulus:?} {:?}", modulus.residue(&U512::from(7))), "Modulus { .. } Residue { .. }");
}
