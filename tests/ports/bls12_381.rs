//! Agreement with the `bls12_381` crate.

use super::assert_same;
use crate::common::rng::{random_bytes, seeded};
use ff::PrimeField;

macro_rules! transcript {
    ($($library:ident)::+) => {{
        use $($library)::+::{Bls12, G1Affine, G1Projective, G2Affine, G2Prepared, G2Projective, Gt, Scalar};
        use $($library)::+::{multi_miller_loop, pairing};

        let wide: [u8; 64] = random_bytes(&mut seeded(1), 64).try_into().unwrap();
        let (a, b) = (Scalar::from_bytes_wide(&wide), Scalar::from_raw([u64::MAX; 4]));
        let stored: [u8; 32] = (a.square() * b.invert().unwrap() + Scalar::one().double() - Scalar::zero()).to_bytes();
        let k = Scalar::from_bytes(&stored).unwrap();
        assert!(bool::from(Scalar::from_bytes(&[0xff; 32]).is_none()));

        let p = G1Affine::generator() + k * G1Affine::generator() - a * G1Projective::generator().double();
        let q = G2Affine::from(&(G2Affine::generator() - b * G2Projective::generator()));
        let mut affine = [G1Affine::identity(); 3];
        G1Projective::batch_normalize(&[p, G1Projective::identity().double(), p * k], &mut affine);
        let compressed: [u8; 48] = affine[0].to_compressed();
        assert_eq!(G1Affine::from_compressed(&compressed).unwrap(), G1Affine::from(p));
        assert_eq!(G2Affine::from_compressed_unchecked(&q.to_compressed()).unwrap(), q);

        let value = pairing(&affine[0], &q);
        assert!(value != Gt::identity() && value == <Bls12 as ::pairing::Engine>::pairing(&affine[0], &q));
        let prepared = G2Prepared::from(q);
        assert_eq!(multi_miller_loop(&[(&affine[0], &prepared); 2]).final_exponentiation(), value.double());
        let mut lines = vec![stored.to_vec(), q.to_compressed().to_vec(), vec![affine[1].is_identity().unwrap_u8()]];
        lines.extend(affine.map(|point| point.to_compressed().to_vec()));
        lines
    }};
}

#[test]
fn a_program_for_the_bls12_381_crate_prints_the_same_bytes() {
    assert_same(transcript!(twinlane::pairing::bls12_381), transcript!(bls12_381));
}

#[test]
fn a_scalar_that_the_other_crate_stored_loads_by_the_little_endian_constructor() {
    use twinlane::pairing::bls12_381::Scalar;
    let stored = bls12_381::Scalar::from(0x0102).to_repr();
    assert_eq!(Scalar::from_le_bytes(&stored).unwrap(), Scalar::from(0x0102));
    assert_eq!(*Scalar::from(0x0102).to_le_bytes(), stored);
    assert_ne!(Scalar::from_repr(stored.into()).unwrap(), Scalar::from(0x0102));
    assert!(bool::from(Scalar::from_le_bytes(&stored[1..]).is_none()));
}
