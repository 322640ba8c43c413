//! ECDSA: the standard's vectors, and signatures built to meet its edge cases.

use crate::common::rng::{random_bytes, seeded};
use crate::curve::reference::{big, integer};
use crate::curve::subjects::{SUBJECTS, Subject, built_in, digest, subject};
use num_bigint::BigUint;

/// A digest of the order's length that converts to this integer.
fn digest_of(curve: &Subject, value: &BigUint) -> Vec<u8> {
    curve.scalar_bytes(&(value << (curve.n.bits().next_multiple_of(8) - curve.n.bits())))
}

#[test]
fn signatures_equal_those_of_rfc_6979() {
    let mut checked = 0;
    for block in include_str!("../data/curve/rfc6979.txt").split("\n\n") {
        let mut lines = block.lines().filter(|line| !line.starts_with('#'));
        let (name, key) = lines.next().unwrap().split_once(' ').unwrap();
        let (curve, key) = (subject(name), integer(key));
        for line in lines {
            let [hash, message, r, s] = line.split(' ').collect::<Vec<_>>()[..] else { panic!("{line}") };
            let (digest, expected) =
                (digest(hash, message.as_bytes()), curve.signature_bytes(&integer(r), &integer(s)));
            assert_eq!(curve.library.sign(hash, &curve.scalar_bytes(&key), &digest, None), expected, "{name} {line}");
            assert!(curve.library.verify(&curve.public_key(&key), &digest, &expected), "{name} {line}");
            checked += 1;
        }
    }
    assert_eq!(checked, 15);
}

#[test]
fn digests_of_any_length_and_value_sign_as_rfc_6979_says() {
    let mut rng = seeded(6);
    for curve in SUBJECTS.iter() {
        let key = curve.random_scalar(&mut rng);
        let (public, length) = (curve.public_key(&key), curve.scalar_bytes(&key).len());
        let mut digests =
            [1, length - 1, length + 1, 2 * length].map(|length| (random_bytes(&mut rng, length), None)).to_vec();
        digests.extend([(vec![0; length], None), (vec![0xff; length], Some(7)), (digest_of(curve, &curve.n), None)]);
        for (digest, hedge) in digests {
            let nonce = curve.nonce(&key, &digest, &hedge.map_or(vec![], |byte| vec![byte; length]));
            let r = curve.point(&curve.public_key(&nonce)).unwrap().0 % &curve.n;
            let expected = curve.signature_bytes(&r, &curve.conventional(curve.solve_s(&key, &digest, &nonce, &r)));
            let signature = curve.library.sign("SHA-256", &curve.scalar_bytes(&key), &digest, hedge);
            assert_eq!(signature, expected, "{}: {digest:02x?}", curve.name);
            assert!(curve.library.verify(&public, &digest, &signature), "{}: {digest:02x?}", curve.name);
        }
    }
}

/// A key, and a digest, for which the point's x and this s are a valid signature.
fn key_for(curve: &Subject, point: &[u8], s: &BigUint) -> (Vec<u8>, Vec<u8>) {
    let (n, digest) = (&curve.n, big(0x1234_5678));
    let inverse = (curve.point(point).unwrap().0 % n).modinv(n).unwrap();
    let [a, b] = [n - &digest, s.clone()].map(|numerator| curve.scalar_bytes(&(numerator * &inverse % n)));
    (curve.library.mul_add(&a, &b, point), digest_of(curve, &digest))
}

#[test]
fn short_r_and_s_verify_and_their_sums_with_the_order_do_not() {
    for curve in SUBJECTS.iter() {
        let (point, s, n) = (curve.lift_from(&big(1)), big(0x80), &curve.n);
        let (key, digest) = key_for(curve, &curve.sec1(&point), &s);
        let r = point.unwrap().0;
        let signature = curve.signature_bytes(&r, &s);
        assert!(curve.library.verify(&key, &digest, &signature), "{}", curve.name);

        let der = vec![0x30, 7, 2, 1, r.to_bytes_be()[0], 2, 2, 0, 0x80];
        assert_eq!(curve.library.der_of(&signature), der, "{}", curve.name);
        assert_eq!(curve.library.parse_der(&der), Some(signature), "{}", curve.name);

        let out_of_range = |valid: &BigUint| [big(0), n.clone(), n + 1_u8, n + valid, valid + 1_u8];
        let bad_r = out_of_range(&r).map(|r| curve.signature_bytes(&r, &s));
        let bad_s = out_of_range(&s).map(|s| curve.signature_bytes(&r, &s));
        for signature in bad_r.into_iter().chain(bad_s).chain([curve.signature_bytes(&big(0), &big(0))]) {
            assert!(!curve.library.verify(&key, &digest, &signature), "{}: {signature:02x?}", curve.name);
        }
    }
}

#[test]
fn a_signature_whose_point_has_an_x_above_the_order_is_accepted() {
    for curve in SUBJECTS.iter().filter(|curve| curve.n < curve.p) {
        let point = curve.lift_from(&(&curve.n + 1_u8));
        let (key, digest) = key_for(curve, &curve.sec1(&point), &big(3));
        let signature = curve.signature_bytes(&(point.unwrap().0 - &curve.n), &big(3));
        assert!(curve.library.verify(&key, &digest, &signature), "{}", curve.name);
    }
}

#[test]
fn a_sum_at_infinity_is_refused() {
    let mut rng = seeded(7);
    for curve in SUBJECTS.iter() {
        let [key, r, s] = [(); 3].map(|()| curve.random_scalar(&mut rng));
        let digest = digest_of(curve, &(&curve.n - &r * &key % &curve.n));
        let signature = curve.signature_bytes(&r, &curve.low(s));
        assert!(!curve.library.verify(&curve.public_key(&key), &digest, &signature), "{}", curve.name);
    }
}

#[test]
fn only_secp256k1_refuses_a_high_s() {
    for curve in built_in().iter().chain([subject("P-224")]) {
        let high = &curve.n - 5_u8;
        let (key, digest) = key_for(curve, &curve.sec1(&curve.g), &high);
        let verify = |s| curve.library.verify(&key, &digest, &curve.signature_bytes(&curve.g.as_ref().unwrap().0, &s));
        assert_eq!([verify(high), verify(big(5))], [curve.name != "secp256k1", true], "{}", curve.name);
    }
}

#[test]
fn whatever_parses_as_der_encodes_back_to_the_same_bytes() {
    for curve in SUBJECTS.iter() {
        let der = curve.library.der_of(&curve.signature_bytes(&(&curve.n - 1_u8), &big(0x7f)));
        let short = |body: &[u8]| [&[0x30, body.len() as u8], body].concat();
        let mut candidates = vec![
            [&der[..], &[0]].concat(),
            short(&[2, 2, 0, 1, 2, 1, 1]),
            short(&[2, 1, 0x80, 2, 1, 1]),
            short(&[2, 0x81, 1, 1, 2, 1, 1]),
            short(&[2, 0, 2, 1, 1]),
            short(&[2, 1, 1, 2, 1, 1, 2, 1, 1]),
            short(&[2, 1, 1, 2, 1, 1, 0]),
            vec![0x30, 0x81, 6, 2, 1, 1, 2, 1, 1],
            vec![0x30, 0x80, 2, 1, 1, 2, 1, 1, 0, 0],
        ];
        candidates.extend((0..der.len()).map(|length| der[..length].to_vec()));
        for bytes in &candidates {
            assert_eq!(curve.library.parse_der(bytes), None, "{}: {bytes:02x?}", curve.name);
        }

        let mut parsed = 0;
        for bit in 0..8 * der.len() {
            let mut bytes = der.clone();
            bytes[bit / 8] ^= 1 << (bit % 8);
            if let Some(signature) = curve.library.parse_der(&bytes) {
                assert_eq!(curve.library.der_of(&signature), bytes, "{}", curve.name);
                parsed += 1;
            }
        }
        assert!(parsed > 0, "{}", curve.name);
    }
}
