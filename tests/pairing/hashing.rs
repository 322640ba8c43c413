//! Hashing to G1 and G2, against published and recorded values.

use crate::pairing::support::{bytes, compressed, constants, integer, is_bn, items, names, parse, reference, text};
use group::{Curve, UncompressedEncoding};
use sha2::{Digest, Sha256};
use twinlane::internals::pairing::map_to_group;
use twinlane::pairing::{Affine, Error, Projective, Subgroup};

pub fn hashes_equal_the_recorded_ones<G: Subgroup>() {
    let (curve, group) = names::<G>();
    let published = match curve.as_str() {
        "bls12_381" => Some(include_str!("../data/pairing/rfc9380.json")),
        "alt_bn128" => Some(include_str!("../data/pairing/gnark_hashing.json")),
        _ => None,
    };
    if let Some(suite) = published.map(|json| parse(json)[group].take()) {
        assert!(text(&suite["tag"]).ends_with(G::SUITE));
        for vector in items(&suite["vectors"]) {
            let point = Projective::<G>::hash(text(&vector["message"]).as_bytes(), text(&suite["tag"]).as_bytes());
            assert_eq!(point.unwrap().to_affine().to_uncompressed().as_ref(), bytes(&vector["uncompressed"]));
        }
    }
    if is_bn::<G>() {
        for (message, recorded) in (0..).zip(items(&reference::<G>()["hashes"])) {
            let point = Projective::<G>::hash(&[message], b"twinlane-test").unwrap();
            assert_eq!(compressed(&point), bytes(&recorded["compressed"]));
            assert_eq!(point.to_affine().to_uncompressed().as_ref(), bytes(&recorded["uncompressed"]));
            assert_eq!(Affine::decode_compressed(&bytes(&recorded["compressed"])), Ok(point.to_affine()));
        }
    }
}

pub fn exceptional_inputs_of_the_map_give_the_recorded_points<G: Subgroup>() {
    let p = integer(&constants::<G>()["p"]);
    let length = p.iter_u64_digits().len();
    let words = |parts: &[num_bigint::BigUint]| -> Vec<u64> {
        parts.iter().flat_map(|part| part.iter_u64_digits().chain(std::iter::repeat(0)).take(length)).collect()
    };
    let others = parse(include_str!("../data/pairing/bls12_381_maps.json"));
    for case in items(&if is_bn::<G>() { reference::<G>() } else { &others[names::<G>().1] }["maps"]) {
        let [u0, u1] = [0, 1].map(|index| items(&case["u"][index]).iter().map(integer).collect::<Vec<_>>());
        for [first, second] in [[&u0, &u1], [&u1, &u0]] {
            let point = map_to_group::<G>([&words(first), &words(second)]);
            assert_eq!(compressed(&point), bytes(&case["compressed"]), "{}", case["u"]);
        }
    }
    // The simplified SWU map takes opposite elements to opposite points.
    if !is_bn::<G>() {
        let u = vec![5_u8.into(); if names::<G>().1 == "g1" { 1 } else { 2 }];
        let opposite: Vec<_> = u.iter().map(|part| &p - part).collect();
        let sum = map_to_group::<G>([&words(&u), &words(&opposite)]);
        assert_eq!(compressed(&(sum + Projective::generator())), compressed(&Projective::<G>::generator()));
    }
}

pub fn an_empty_tag_is_refused_and_a_long_one_is_hashed<G: Subgroup>() {
    assert_eq!(Projective::<G>::hash(b"message", b""), Err(Error::EmptyDomainTag));
    let shortened = Sha256::new_with_prefix("H2C-OVERSIZE-DST-").chain_update([7; 256]).finalize();
    assert_eq!(Projective::<G>::hash(b"", &[7; 256]).unwrap(), Projective::hash(b"", &shortened).unwrap());
}
