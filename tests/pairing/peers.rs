//! Agreement with other implementations on random inputs, byte for byte.

const ROUNDS: u64 = 4;

#[cfg(feature = "alt_bn128")]
mod arkworks {
    use crate::common::rng::{random_bytes, seeded};
    use ark_ec::pairing::Pairing;
    use ark_ec::{AffineRepr, CurveGroup, VariableBaseMSM};
    use ark_ff::{BigInteger, Field, PrimeField};
    use group::{Curve, GroupEncoding, UncompressedEncoding};
    use twinlane::field::FieldElement;
    use twinlane::pairing::alt_bn128::{AltBn128, G1Affine, G1Projective, G2Affine, Scalar};
    use twinlane::pairing::{Engine, MultiMillerLoop, ethereum};

    fn joined(parts: impl IntoIterator<Item = ark_bn254::Fq>) -> Vec<u8> {
        parts.into_iter().flat_map(|part| part.into_bigint().to_bytes_be()).collect()
    }

    fn g1(point: ark_bn254::G1Projective) -> Vec<u8> {
        joined(<[_; 2]>::from(point.into_affine().xy().unwrap()))
    }

    fn g2(point: ark_bn254::G2Projective) -> Vec<u8> {
        let (x, y) = point.into_affine().xy().unwrap();
        joined([x.c1, x.c0, y.c1, y.c0])
    }

    #[test]
    fn multiples_sums_and_pairings_agree() {
        for seed in 0..super::ROUNDS {
            let mut rng = seeded(seed);
            let integers = [(); 3].map(|()| random_bytes(&mut rng, 32));
            let [a, b, c] = integers.each_ref().map(|bytes| ark_bn254::Fr::from_be_bytes_mod_order(bytes));
            let (p, q) = (ark_bn254::G1Affine::generator() * a, ark_bn254::G2Affine::generator() * b);
            let ours = (G1Affine::decode_uncompressed(&g1(p)).unwrap(), G2Affine::decode_uncompressed(&g2(q)).unwrap());
            let k = Scalar::reduce_be_bytes(&integers[2]);

            assert_eq!(ethereum::mul(&[g1(p), integers[2].clone()].concat()).unwrap()[..], g1(p * c));
            assert_eq!(ethereum::add(&[g1(p), g1(p * b)].concat()).unwrap()[..], g1(p + p * b));
            assert_eq!((ours.1 * k).to_affine().to_uncompressed().as_ref(), g2(q * c));
            assert_eq!(ethereum::pairing_check(&[g1(p * c), g2(q), g1(-p), g2(q * c)].concat()).unwrap()[31], 1);

            let (value, expected) = (AltBn128::pairing(&ours.0, &ours.1), ark_bn254::Bn254::pairing(p, q));
            assert_eq!(value.to_bytes().as_ref(), joined(expected.0.to_base_prime_field_elements()));
            assert_eq!((value * k).to_bytes().as_ref(), joined((expected * c).0.to_base_prime_field_elements()));
            assert_eq!(AltBn128::multi_miller_loop(&[(&ours.0, &ours.1.into())]).final_exponentiation(), value);
        }
    }

    #[test]
    fn sums_of_multiples_agree() {
        let mut rng = seeded(9);
        let integers: Vec<_> = (0..40).map(|_| random_bytes(&mut rng, 32)).collect();
        let scalars: Vec<_> = integers.iter().map(|bytes| ark_bn254::Fr::from_be_bytes_mod_order(bytes)).collect();
        let step = ark_bn254::G1Affine::generator() * scalars[0];
        let points: Vec<_> = std::iter::successors(Some(step), |&point| Some(point + point + step)).take(40).collect();
        let expected = ark_bn254::G1Projective::msm(&CurveGroup::normalize_batch(&points), &scalars).unwrap();

        let points: Vec<_> =
            points.into_iter().map(|point| G1Affine::decode_uncompressed(&g1(point)).unwrap()).collect();
        let scalars: Vec<_> = integers.iter().map(|bytes| Scalar::reduce_be_bytes(bytes)).collect();
        let sum = G1Projective::sum_of_multiples_vartime(&points, &scalars).unwrap();
        assert_eq!(sum.to_affine().to_uncompressed().as_ref(), g1(expected));
    }
}

#[cfg(feature = "bls12_381")]
mod zkcrypto {
    use crate::common::rng::{random_bytes, seeded};
    use bls12_381::hash_to_curve::{ExpandMsgXmd, HashToCurve};
    use ff::Field;
    use group::{Curve, GroupEncoding, UncompressedEncoding};
    use twinlane::pairing::bls::SecretKey;
    use twinlane::pairing::bls12_381::{Bls12381, Scalar};
    use twinlane::pairing::{Affine, Engine, G1, G2, Projective, Subgroup};

    type Expander = ExpandMsgXmd<sha2_legacy::Sha256>;

    /// Returns the same random point of each library. `Own` and `Other` are the peer's `G` and its partner.
    fn compare<G, Own, Other>(seed: u64, tag: &[u8]) -> (Affine<G>, Own::Affine)
    where
        G: Subgroup<Curve = Bls12381>,
        Own: Curve<Scalar = bls12_381::Scalar, Affine: UncompressedEncoding> + HashToCurve<Expander>,
        Other: Curve<Scalar = bls12_381::Scalar>,
    {
        let mut rng = seeded(seed);
        let (message, secret) = (random_bytes(&mut rng, 50 * seed as usize), bls12_381::Scalar::random(&mut rng));
        let key = SecretKey::<G>::from_bytes(&secret.to_bytes().into_iter().rev().collect::<Vec<_>>()).unwrap();
        let hash = Own::hash_to_curve([&message], tag);
        assert_eq!(
            Projective::<G>::hash(&message, tag).unwrap().to_bytes().as_ref(),
            hash.to_affine().to_bytes().as_ref()
        );
        assert_eq!(key.public_key().to_bytes().as_ref(), (Other::generator() * secret).to_affine().to_bytes().as_ref());

        let signature = (key.sign(&message).to_point(), (hash * secret).to_affine());
        for (ours, theirs) in
            [signature, (-signature.0, -signature.1), (Affine::default(), Own::identity().to_affine())]
        {
            assert_eq!(ours.to_bytes().as_ref(), theirs.to_bytes().as_ref());
            assert_eq!(ours.to_uncompressed().as_ref(), theirs.to_uncompressed().as_ref());
            assert_eq!(Affine::decode_compressed(theirs.to_bytes().as_ref()), Ok(ours));
        }
        signature
    }

    /// The peer has no encoding of GT, but prints the coefficients in our order.
    fn coefficients(value: bls12_381::Gt) -> String {
        format!("{value:?}").split("0x").skip(1).map(|rest| &rest[..96]).collect()
    }

    #[test]
    fn hashes_signatures_encodings_and_pairings_agree() {
        use bls12_381::{G1Projective, G2Projective};
        for seed in 0..super::ROUNDS {
            let p = compare::<G1<_>, G1Projective, G2Projective>(seed, b"BLS_SIG_BLS12381G1_XMD:SHA-256_SSWU_RO_POP_");
            let q = compare::<G2<_>, G2Projective, G1Projective>(seed, b"BLS_SIG_BLS12381G2_XMD:SHA-256_SSWU_RO_POP_");
            let (value, expected) = (Bls12381::pairing(&p.0, &q.0), bls12_381::pairing(&p.1, &q.1));
            assert_eq!(hex::encode(value.to_bytes()), coefficients(expected));
            let (k, same_k) =
                (-Scalar::from(seed + 2).invert().unwrap(), -bls12_381::Scalar::from(seed + 2).invert().unwrap());
            assert_eq!(hex::encode((value * k).to_bytes()), coefficients(expected * same_k));
        }
    }
}
