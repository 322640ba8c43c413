//! X25519.

use super::{array, model};
use crate::common::cases::for_integers_below;
use crate::common::rng::{Failing, Stuck};
use num_bigint::BigUint;
use twinlane::curve::x25519::{EphemeralSecret, Error, PublicKey, StaticSecret, X25519_BASEPOINT_BYTES, x25519};

#[test]
fn the_vectors_of_rfc_7748_hold() {
    crate::common::assert_expected_backend();
    for [k, u, product] in [
        [
            "a546e36bf0527c9d3b16154b82465edd62144c0ac1fc5a18506a2244ba449ac4",
            "e6db6867583030db3594c1a424b15f7c726624ec26b3353b10a903a6d0ab1c4c",
            "c3da55379de9c6908e94ea4df28d084f32eccf03491c71f754b4075577a28552",
        ],
        [
            "4b66e9d4d1b4673c5ad22691957d6af5c11b6421e0ea01d42ca4169e7918ba0d",
            "e5210f12786811d3f4b7959d0538ae2c31dbe7106fc03c3efc4cd549c715a493",
            "95cbde9476e8907d7aade45cb4b873f88b595a68799fa152e6f8f7647aac7957",
        ],
    ] {
        assert_eq!(x25519(array(k), array(u)), array(product));
    }
    let [k, _] = (0..1000).fold([X25519_BASEPOINT_BYTES; 2], |[k, u], _| [x25519(k, u), k]);
    assert_eq!(k, array("684cf59ba83309552800ef566f2f4d3c1c3887c49360e3875f2eb94d99532c51"));
}

#[test]
fn keys_and_secrets_equal_the_models() {
    let bound = BigUint::from(1_u8) << 256;
    for_integers_below(&[&bound, &bound], 48, &|integers| {
        let [k, u] = [0, 1].map(|index| model::bytes(&integers[index].clone().into()));
        assert_eq!(x25519(k, u), model::x25519(&k, &u));
        assert_eq!(PublicKey::from(&StaticSecret::from(k)).to_bytes(), model::x25519(&k, &X25519_BASEPOINT_BYTES));
    });
}

#[test]
fn any_coordinate_is_taken_and_a_small_order_is_reported() {
    let mut reported = 0;
    for u in model::odd_coordinates() {
        let (shared, expected) =
            (StaticSecret::from([0x6b; 32]).diffie_hellman(&u.into()), model::x25519(&[0x6b; 32], &u));
        assert_eq!((shared.to_bytes(), shared.was_contributory()), (expected, expected != [0; 32]), "{u:02x?}");
        reported += u8::from(!shared.was_contributory());
    }
    assert_eq!(reported, 11, "the eight points, and p - 1, p and p + 1");
}

#[test]
fn a_bad_source_gives_no_key_and_nothing_secret_is_printed() {
    assert_eq!(EphemeralSecret::try_random_from_rng(&mut Stuck(7)).err(), Some(Error::RandomSource));
    assert_eq!(StaticSecret::try_random_from_rng(&mut Failing).err(), Some(Error::RandomSource));
    let key = StaticSecret::from([7; 32]);
    assert_eq!(format!("{key:?} {:?}", key.diffie_hellman(&[9; 32].into())), "StaticSecret { .. } SharedSecret { .. }");
}
