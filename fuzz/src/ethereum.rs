//! EIP-196 against num-bigint, and EIP-197 against bilinearity.

use crate::input::Input;
use crate::reference::{Curve, Point};
use num_bigint::BigUint;
use std::sync::LazyLock;
use twinlane::pairing::alt_bn128::G2Affine;
use twinlane::pairing::ethereum;
use twinlane::pairing::group::UncompressedEncoding;

static CURVE: LazyLock<Curve> = LazyLock::new(Curve::alt_bn128);

pub fn check(bytes: &[u8]) {
    let input = &mut Input(bytes);
    input.pick(&[add, add, mul, pairing])(input);
}

/// A small multiple of the generator, positive, negative or zero, and its factor.
fn multiple(input: &mut Input) -> (i32, Vec<u8>) {
    let factor = i32::from(input.byte() % 9) - 4;
    let point = CURVE.mul(&Some(CURVE.generator.clone()), &factor.unsigned_abs().into());
    (factor, CURVE.encode(&point.map(|[x, y]| if factor < 0 { [x, &CURVE.p - y] } else { [x, y] })))
}

fn decode(bytes: &[u8]) -> Option<Point> {
    let point = [&bytes[..32], &bytes[32..64]].map(BigUint::from_bytes_be);
    if point == [BigUint::ZERO; 2] { Some(None) } else { CURVE.contains(&point).then_some(Some(point)) }
}

fn add(input: &mut Input) {
    let valid = [multiple(input).1, multiple(input).1].concat();
    let call = input.near(&valid);
    let padded = Input(&call).bytes(128);
    let expected = decode(&padded).zip(decode(&padded[64..])).map(|(p, q)| CURVE.encode(&CURVE.add(&p, &q)));
    assert_eq!(ethereum::add(&call).ok().map(Vec::from), expected);
}

fn mul(input: &mut Input) {
    let valid = [multiple(input).1, input.pick(&[vec![0; 32], CURVE.n.to_bytes_be()]).clone()].concat();
    let call = input.near(&valid);
    let padded = Input(&call).bytes(96);
    let scalar = BigUint::from_bytes_be(&padded[64..]) % &CURVE.n;
    let expected = decode(&padded).map(|point| CURVE.encode(&CURVE.mul(&point, &scalar)));
    assert_eq!(ethereum::mul(&call).ok().map(Vec::from), expected);
}

fn pairing(input: &mut Input) {
    let second = [(0, G2Affine::identity()), (1, G2Affine::generator()), (-1, -G2Affine::generator())];
    let (mut valid, mut exponent) = (vec![], 0);
    for _ in 0..input.byte() % 6 {
        let ((a, p), (b, q)) = (multiple(input), input.pick(&second));
        valid.extend([&p, q.to_uncompressed().as_ref()].concat());
        exponent += a * b;
    }
    let call = input.near(&valid);
    let decodes = |pair: &[u8]| decode(pair).is_some() && G2Affine::decode_uncompressed(&pair[64..]).is_ok();
    let answer = ethereum::pairing_check(&call).ok().map(|answer| BigUint::from_bytes_be(&answer));
    assert_eq!(answer.is_some(), call.len().is_multiple_of(192) && call.chunks(192).all(decodes));
    if call == valid {
        assert_eq!(answer, Some(u8::from(exponent == 0).into()));
    }
}
