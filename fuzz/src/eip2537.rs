//! EIP-2537's sums and multiples, in both groups, against the `bls12_381` crate.

use crate::input::Input;
use bls12_381::Scalar;
use twinlane::pairing::eip2537;

const PADDING: [u8; 16] = [0; 16];
/// The bits of the crate's first byte that are no part of x, and the one that marks the identity.
const FLAGS: u8 = 0xe0;
const IDENTITY: u8 = 0x40;

/// The crate's parts, which have the imaginary one first, in the contracts' order.
fn in_other_order(parts: Vec<&[u8]>) -> Vec<&[u8]> {
    parts.chunks(parts.len() / 2).flat_map(|element| element.iter().rev().copied()).collect()
}

fn padded(mut uncompressed: Vec<u8>) -> Vec<u8> {
    uncompressed[0] &= !FLAGS;
    in_other_order(uncompressed.chunks(48).collect()).iter().flat_map(|part| [&PADDING, *part].concat()).collect()
}

fn unpadded(point: &[u8]) -> Option<Vec<u8>> {
    let parts = point.chunks(64).map(|part| part.strip_prefix(&PADDING)).collect::<Option<_>>()?;
    let mut bytes = in_other_order(parts).concat();
    let has_flags = bytes[0] & FLAGS != 0;
    bytes[0] |= if bytes.iter().all(|&byte| byte == 0) { IDENTITY } else { 0 };
    (!has_flags).then_some(bytes)
}

macro_rules! group {
    ($check:ident, $affine:ty, $projective:ty, $length:literal, $add:path, $msm:path) => {
        fn $check(input: &mut Input) {
            let encode = |point: $projective| padded(<$affine>::from(point).to_uncompressed().to_vec());
            let decode = |bytes: &[u8]| {
                let point = <$affine>::from_uncompressed_unchecked(&unpadded(bytes)?.try_into().ok()?).into_option();
                point.filter(|point| point.is_on_curve().into())
            };
            let mut multiple = || encode(<$projective>::generator() * (Scalar::from(u64::from(input.byte() % 5)) - Scalar::from(2)));
            let [p, q] = [multiple(), multiple()];
            if input.byte() & 1 == 0 {
                let call = input.near(&[p, q].concat());
                let sum = || Some(<$projective>::from(decode(&call[..$length])?) + decode(&call[$length..])?);
                assert_eq!($add(&call).ok().map(Vec::from), (call.len() == 2 * $length).then(sum).flatten().map(encode));
                return;
            }
            let call = input.near(&[p, vec![0; 32], q, vec![0xff; 32]].concat());
            let term = |term: &[u8]| {
                let (point, mut wide) = (decode(term.get(..$length)?).filter(|it| it.is_torsion_free().into())?, [0; 64]);
                wide[..32].copy_from_slice(term.get($length..$length + 32)?);
                wide[..32].reverse();
                Some(point * Scalar::from_bytes_wide(&wide))
            };
            let sum = call.chunks($length + 32).map(term).sum::<Option<$projective>>().filter(|_| !call.is_empty());
            assert_eq!($msm(&call).ok().map(Vec::from), sum.map(encode));
        }
    };
}
group!(first, bls12_381::G1Affine, bls12_381::G1Projective, 128, eip2537::g1_add, eip2537::g1_msm);
group!(second, bls12_381::G2Affine, bls12_381::G2Projective, 256, eip2537::g2_add, eip2537::g2_msm);

pub fn check(bytes: &[u8]) {
    let input = &mut Input(bytes);
    input.pick(&[first, second])(input);
}
