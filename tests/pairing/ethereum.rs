//! The rules of EIP-196 and EIP-197. `peers` compares the values with arkworks.

use crate::common::{be_bytes, unhex};
use crate::pairing::support::{CURVES, integer, multiple};
use group::{GroupEncoding, UncompressedEncoding};
use num_bigint::BigUint;
use twinlane::pairing::Error;
use twinlane::pairing::alt_bn128::{G1Affine, G2Affine, Scalar};
use twinlane::pairing::ethereum::{add, mul, pairing_check};

fn word(value: impl Into<BigUint>) -> Vec<u8> {
    be_bytes(&value.into(), 32)
}

fn constant(name: &str) -> BigUint {
    integer(&CURVES["pairing"]["alt_bn128"][name])
}

fn g1(k: impl Into<Scalar>) -> [u8; 64] {
    G1Affine::to_uncompressed(&multiple(k.into())).into()
}

fn pair(a: impl Into<Scalar>, b: u64) -> Vec<u8> {
    [&g1(a)[..], G2Affine::to_uncompressed(&multiple(b.into())).as_ref()].concat()
}

fn passes(input: &[u8]) -> Result<bool, Error> {
    let output = pairing_check(input)?;
    assert!(output[..31] == [0; 31] && output[31] <= 1);
    Ok(output[31] == 1)
}

#[test]
fn generators_have_the_bytes_of_the_eips() {
    let words = [
        "1",
        "2",
        "11559732032986387107991004021392285783925812861821192530917403151452391805634",
        "10857046999023057135944570762232829481370756359578518086990519993285655852781",
        "4082367875863433681332203403145435568316851327593401208105741076214120093531",
        "8495653923123431417604973247489272438418190587263600148770280649306958101930",
    ];
    assert_eq!(pair(1, 1), words.map(|digits| word(digits.parse::<BigUint>().unwrap())).concat());
}

#[test]
fn short_input_is_padded_and_surplus_is_ignored() {
    assert_eq!([add(&[]), mul(&[]), mul(&g1(1)), add(&[0; 200])], [Ok([0; 64]); 4]);
    assert_eq!(add(&g1(3)), Ok(g1(3)));
    assert_eq!(add(&[&g1(1)[..], &g1(2), &[0xff; 9]].concat()), Ok(g1(3)));
    assert_eq!(mul(&[&g1(2)[..], &word(3_u8), &[0xff; 9]].concat()), Ok(g1(6)));
    assert_eq!(mul(&[&g1(1)[..], &word(0x0501_u16)[..31]].concat()), Ok(g1(0x0500)));
    assert_eq!(add(&g1(1)[..63]), Err(Error::NotOnCurve));
}

#[test]
fn infinity_is_all_zeros_in_and_out() {
    assert_eq!(add(&[g1(7), g1(-Scalar::from(7))].concat()), Ok([0; 64]));
    assert_eq!(add(&[[0; 64], g1(7)].concat()), Ok(g1(7)));
    assert_eq!(mul(&[&[0; 64][..], &word(9_u8)].concat()), Ok([0; 64]));
}

#[test]
fn any_256_bit_scalar_is_taken() {
    assert_eq!(mul(&[&g1(1)[..], &word(constant("r"))].concat()), Ok([0; 64]));
    assert_eq!(mul(&[&g1(1)[..], &word(constant("r") * 5_u8 + 2_u8)].concat()), Ok(g1(2)));
}

#[test]
fn bad_points_fail_in_every_position() {
    let p = constant("p");
    for (point, error) in [
        ([word(&p + 1_u8), word(2_u8)], Error::NotCanonical),
        ([word(1_u8), word(&p + 2_u8)], Error::NotCanonical),
        ([word(p.clone()), word(p.clone())], Error::NotCanonical),
        ([unhex(&format!("40{}", "00".repeat(31))), word(0_u8)], Error::NotCanonical),
        ([word(1_u8), word(3_u8)], Error::NotOnCurve),
        ([word(0_u8), word(1_u8)], Error::NotOnCurve),
    ] {
        let point = point.concat();
        assert_eq!([add(&point), add(&[&g1(1)[..], &point].concat()), mul(&point)], [Err(error); 3]);
        assert_eq!(passes(&[&point[..], &[0; 128]].concat()), Err(error));
    }
}

#[test]
fn the_check_tells_true_products_from_false_ones() {
    let balanced = [pair(6, 5), pair(-Scalar::from(10), 3)].concat();
    assert_eq!(passes(&[]), Ok(true));
    assert_eq!(passes(&balanced.repeat(5)), Ok(true));
    assert_eq!(passes(&[pair(0, 1), pair(1, 0), balanced.clone()].concat()), Ok(true));
    assert_eq!(passes(&[pair(0, 1), pair(1, 1), pair(1, 0)].concat()), Ok(false));
    assert_eq!(passes(&[balanced.repeat(4), pair(1, 1)].concat()), Ok(false));
}

#[test]
fn the_check_fails_on_a_partial_pair_or_a_point_outside_g2() {
    for length in [1, 64, 191, 193, 383] {
        assert_eq!(passes(&vec![0; length]), Err(Error::PartialPair));
    }
    let mut x = G2Affine::identity().to_bytes();
    (x.0[0], x.0[63]) = (0x80, 1);
    let outsider = [&[0; 64][..], G2Affine::from_bytes_unchecked(&x).unwrap().to_uncompressed().as_ref()].concat();
    for before in [0, 1, 8] {
        let input = [vec![0; 192 * before], outsider.clone(), pair(0, 0)].concat();
        assert_eq!(passes(&input), Err(Error::NotInSubgroup));
    }
    let mut real_parts_first = pair(1, 1);
    real_parts_first[64..].chunks_mut(64).for_each(|coordinate| coordinate.rotate_left(32));
    assert_eq!(passes(&real_parts_first), Err(Error::NotOnCurve));
}
