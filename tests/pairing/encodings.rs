//! What decoding accepts and refuses.

use crate::common::be_bytes;
use crate::pairing::support::{constants, integer, is_bn, names};
use group::{Curve, GroupEncoding, UncompressedEncoding};
use num_bigint::BigUint;
use num_traits::Zero;
use twinlane::pairing::{Affine, Error, G2, PairingCurve, Projective, Subgroup};

fn flag_mask<G: Subgroup>() -> u8 {
    if is_bn::<G>() { 0xc0 } else { 0xe0 }
}

/// The compressed encoding of x, given with its imaginary part first, and the smaller y.
fn with_x<G: Subgroup>(parts: &[BigUint]) -> <Affine<G> as GroupEncoding>::Repr {
    let mut repr = <Affine<G> as GroupEncoding>::Repr::default();
    let length = integer(&constants::<G>()["p"]).to_bytes_be().len();
    for (bytes, part) in repr.as_mut().rchunks_mut(length).zip(parts.iter().rev()) {
        bytes.copy_from_slice(&be_bytes(part, length));
    }
    repr.as_mut()[0] |= 0x80;
    repr
}

pub fn bad_encodings_are_refused_with_their_cause<G: Subgroup>() {
    type Decoder<G> = fn(&[u8]) -> Result<Affine<G>, Error>;
    let (point, identity) = (Projective::<G>::generator().double().to_affine(), Affine::<G>::identity());
    let p = integer(&constants::<G>()["p"]).to_bytes_be();
    for compressed in [true, false] {
        let decode: Decoder<G> = if compressed { Affine::decode_compressed } else { Affine::decode_uncompressed };
        let encode = |point: Affine<G>| match compressed {
            true => point.to_bytes().as_ref().to_vec(),
            false => point.to_uncompressed().as_ref().to_vec(),
        };
        let (valid, length) = (encode(point), encode(point).len());
        for point in [point, -point, identity] {
            assert_eq!(decode(&encode(point)), Ok(point));
        }
        for found in (0..=2 * length).filter(|&found| found != length) {
            assert_eq!(decode(&valid.repeat(2)[..found]), Err(Error::WrongLength { expected: length, found }));
        }

        for start in (0..length).step_by(p.len()) {
            let mut bytes = valid.clone();
            bytes[start..][..p.len()].copy_from_slice(&p);
            bytes[0] |= valid[0] & flag_mask::<G>();
            assert_eq!(decode(&bytes), Err(Error::NotCanonical), "p at {start}");
        }

        // Whatever else the flags are, the bytes are refused or are another point's own encoding.
        for flags in (0..=0xff).filter(|flags| flags & !flag_mask::<G>() == 0) {
            for mut bytes in [valid.clone(), encode(identity)] {
                bytes[0] = bytes[0] & !flag_mask::<G>() | flags;
                assert!(decode(&bytes).into_iter().all(|point| encode(point) == bytes), "flags {flags:#x}");
            }
        }
        let mut stray = encode(identity);
        stray[length - 1] = 1;
        let has_identity_flag = compressed || !is_bn::<G>();
        assert_eq!(decode(&stray), Err(if has_identity_flag { Error::NotCanonical } else { Error::NotOnCurve }));
    }

    let mut bytes = point.to_uncompressed();
    let half = bytes.as_ref().len() / 2;
    assert_eq!(Affine::<G>::decode_compressed(&bytes.as_ref()[..half]), Err(Error::InvalidFlags));
    bytes.as_mut()[2 * half - 1] ^= 1;
    assert_eq!(Affine::<G>::decode_uncompressed(bytes.as_ref()), Err(Error::NotOnCurve));
    assert!(bool::from(Affine::<G>::from_uncompressed_unchecked(&bytes).is_none()));
    let zeros = Affine::<G>::decode_uncompressed(&vec![0; 2 * half]);
    assert_eq!(zeros, if is_bn::<G>() { Ok(identity) } else { Err(Error::NotOnCurve) });
}

/// By additions alone, which are right on the whole curve.
fn times<G: Subgroup>(k: &BigUint, point: Affine<G>) -> Projective<G> {
    (0..k.bits())
        .rev()
        .fold(Projective::identity(), |sum, bit| if k.bit(bit) { sum.double() + point } else { sum.double() })
}

pub fn points_outside_the_subgroup_are_refused<G: Subgroup>() {
    let curve = constants::<G>();
    let cofactor = integer(&curve[names::<G>().1.replace('g', "h")]);
    let candidates: Vec<_> = (1_u8..12).map(|x| with_x::<G>(&[x.into()])).collect();
    let on_curve = |bytes: &_| Affine::<G>::from_bytes_unchecked(bytes).into_option();
    let rootless = candidates.iter().find(|bytes| on_curve(bytes).is_none()).unwrap();
    assert_eq!(Affine::<G>::decode_compressed(rootless.as_ref()), Err(Error::NotOnCurve));

    let mut points = candidates.iter().filter_map(on_curve).peekable();
    let mut outsiders = vec![*points.peek().unwrap()];
    if cofactor == 1_u8.into() {
        return assert_eq!(Affine::decode_compressed(outsiders[0].to_bytes().as_ref()), Ok(outsiders[0]));
    }
    if let Some(prime) = (3..200_000_u32).find(|prime| (&cofactor % prime).is_zero()) {
        let mut rest = cofactor * integer(&curve["r"]);
        while (&rest % prime).is_zero() {
            rest /= prime;
        }
        let of_small_order =
            points.map(|point| times(&rest, point)).find(|point| !bool::from(point.is_identity())).unwrap();
        outsiders.extend([of_small_order, of_small_order + Affine::generator()].map(Affine::from));
    }
    for point in outsiders {
        assert_eq!(Affine::<G>::decode_compressed(point.to_bytes().as_ref()), Err(Error::NotInSubgroup));
        assert_eq!(Affine::<G>::decode_uncompressed(point.to_uncompressed().as_ref()), Err(Error::NotInSubgroup));
        assert!(bool::from(Projective::<G>::from_bytes(&point.to_bytes()).is_none()));
    }
}

/// Every element of Fp has a root in Fp2, so each x that makes x³ + b real belongs to a point.
pub fn square_roots_are_found_for_real_and_imaginary_y<C: PairingCurve>() {
    let (p, b_imaginary) = (&integer(&constants::<G2<C>>()["p"]), integer(&constants::<G2<C>>()["b_twist"][1]));
    let mut kinds = Vec::new();
    for imaginary in (1_u8..24).map(BigUint::from) {
        // 3 re² im - im³ + im(b) = 0
        let square = (imaginary.pow(3) + p - &b_imaginary) * (&imaginary * 3_u8).modinv(p).unwrap() % p;
        let real = square.modpow(&((p + 1_u8) / 4_u8), p);
        if real.pow(2) % p == square {
            let x = with_x::<G2<C>>(&[imaginary, real]);
            let point = Affine::<G2<C>>::from_bytes_unchecked(&x).unwrap();
            assert_eq!(point.to_bytes(), x);
            let bytes = point.to_uncompressed();
            let parts = bytes.as_ref().chunks(bytes.as_ref().len() / 4);
            kinds.push(parts.skip(2).map(|part| BigUint::from_bytes_be(part).is_zero()).collect::<Vec<_>>());
        }
    }
    assert!(kinds.contains(&vec![true, false]) && kinds.contains(&vec![false, true]));
}
