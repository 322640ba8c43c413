//! Encodings of G1, G2 and GT: against the `bls12_381` crate, and on a BN curve against the group's order.

use crate::input::Input;
use twinlane::field::ff::Field;
use twinlane::pairing::group::{Curve, Group, GroupEncoding, UncompressedEncoding};
use twinlane::pairing::{alt_bn128, bls12_381 as ours};

/// Decodes bytes near a small multiple of the generator. What is accepted must be canonical and in the subgroup.
macro_rules! decoded {
    ($input:ident, $module:ident::$point:ident, $encode:ident, $decode:ident) => {{
        let valid = ($module::$point::generator() * $module::Scalar::from(u64::from($input.byte() % 4))).to_affine();
        let bytes = $input.near(valid.$encode().as_ref());
        let point = $module::$point::$decode(&bytes).ok();
        assert_eq!(point == Some(valid), bytes == valid.$encode().as_ref());
        if let Some(point) = point {
            assert_eq!(point.$encode().as_ref(), bytes);
            assert_eq!((point * -$module::Scalar::ONE).to_affine(), -point);
        }
        (bytes, point.is_some())
    }};
}

macro_rules! group {
    ($input:ident, $point:ident, $encode:ident, $decode:ident, $theirs:ident) => {
        if $input.byte() & 1 == 0 {
            let (bytes, accepted) = decoded!($input, ours::$point, $encode, $decode);
            let expected = bytes[..].try_into().is_ok_and(|bytes| bls12_381::$point::$theirs(bytes).is_some().into());
            assert_eq!(accepted, expected);
        } else {
            decoded!($input, alt_bn128::$point, $encode, $decode);
        }
    };
}

pub fn check(bytes: &[u8]) {
    let input = &mut Input(bytes);
    match input.byte() % 5 {
        0 => group!(input, G1Affine, to_bytes, decode_compressed, from_compressed),
        1 => group!(input, G2Affine, to_bytes, decode_compressed, from_compressed),
        2 => group!(input, G1Affine, to_uncompressed, decode_uncompressed, from_uncompressed),
        3 => group!(input, G2Affine, to_uncompressed, decode_uncompressed, from_uncompressed),
        _ => target(input),
    }
}

fn target(input: &mut Input) {
    static ELEMENTS: std::sync::LazyLock<[ours::Gt; 2]> =
        std::sync::LazyLock::new(|| [ours::Gt::identity(), ours::Gt::generator()]);
    let valid = *input.pick(&*ELEMENTS);
    let bytes = input.near(valid.to_bytes().as_ref());
    let element = ours::Gt::decode(&bytes).ok();
    assert_eq!(element == Some(valid), bytes == valid.to_bytes().as_ref());
    if let Some(element) = element {
        assert_eq!(element.to_bytes().as_ref(), bytes);
        assert_eq!(element * -ours::Scalar::ONE + element, ours::Gt::identity());
    }
}
