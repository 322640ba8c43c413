//! The operations under test, and how each makes a secret from random bytes.

#![allow(unused, reason = "each feature uses its own share")]

use super::{Seed, Tester};

const MESSAGE: [u8; 32] = [0x5a; 32];

pub fn run(tester: &mut Tester) {
    #[cfg(feature = "bigint")]
    power(tester);
    #[cfg(feature = "rsa")]
    rsa(tester);
    #[cfg(feature = "p256")]
    weierstrass::<twinlane::curve::p256::NistP256>(tester, "p256");
    #[cfg(feature = "p384")]
    weierstrass::<twinlane::curve::p384::NistP384>(tester, "p384");
    #[cfg(feature = "secp256k1")]
    weierstrass::<twinlane::curve::secp256k1::Secp256k1>(tester, "secp256k1");
    #[cfg(feature = "x25519")]
    tester.test("x25519/ecdh", |seed| *seed.first_chunk().unwrap(), |&k| twinlane::curve::x25519::x25519(k, [9; 32]));
    #[cfg(feature = "ed25519")]
    {
        use twinlane::curve::ed25519::{Signer, SigningKey};
        tester.test(
            "ed25519/sign",
            |seed| SigningKey::from_bytes(seed.first_chunk().unwrap()),
            |key| key.sign(&MESSAGE),
        );
    }
    #[cfg(feature = "fourq")]
    fourq(tester);
    #[cfg(feature = "bls12_381")]
    bls12_381(tester);
}

/// A big-endian integer that is below the order of every group here, and is 1 for the fixed seed.
fn scalar(seed: &Seed, length: usize) -> Vec<u8> {
    let mut bytes = seed[..length].to_vec();
    bytes[0] &= 0x3f;
    bytes[length - 1] |= 1;
    bytes
}

#[cfg(feature = "bigint")]
fn power(tester: &mut Tester) {
    use twinlane::bigint::{Modulus, U1024};

    let number = |bytes: &[u8]| U1024::from_be_bytes(bytes).unwrap();
    let modulus = Modulus::new(&number(&[0xd7; 128])).unwrap();
    let base_and_exponent = |seed: &Seed| (number(&scalar(seed, 128)), number(&seed[128..]));
    tester.test("bigint/pow", base_and_exponent, |(base, exponent)| modulus.pow(base, exponent));
}

/// New keys are too slow to make, so the random class draws one of four, and a random input. Nothing is blinded.
#[cfg(feature = "rsa")]
fn rsa(tester: &mut Tester) {
    use twinlane::encoding::FromKeyFile;
    use twinlane::rsa::{PrivateKey, hazmat};

    let files: [&[u8]; 4] = [
        include_bytes!("../../benches/keys/rsa2048.pem"),
        include_bytes!("../../benches/keys/rsa2048-b.pem"),
        include_bytes!("../../benches/keys/rsa2048-c.pem"),
        include_bytes!("../../benches/keys/rsa2048-d.pem"),
    ];
    let keys = files.map(|file| PrivateKey::from_key_file(file).unwrap());
    let key_and_block =
        |seed: &Seed| (keys[usize::from(seed[0] >> 6)].clone(), Seed::try_from(scalar(seed, 256)).unwrap());
    tester.test("rsa2048/private-operation", key_and_block, |(key, block)| {
        hazmat::private_operation(key, &mut { *block }).unwrap();
    });
}

#[cfg(feature = "ecdsa")]
fn weierstrass<C>(tester: &mut Tester, curve: &str)
where
    C: twinlane::curve::DeclaredCurve + twinlane::curve::ecdsa::DigestAlgorithm,
{
    use twinlane::curve::ecdsa::{Signature, SigningKey, signature::Signer};
    use twinlane::curve::elliptic_curve::{FieldBytes, ecdh::diffie_hellman};

    let key = |seed: &Seed| SigningKey::<C>::from_slice(&scalar(seed, size_of::<FieldBytes<C>>())).unwrap();
    let peer = *key(&[0x5a; 256]).verifying_key().as_affine();
    tester.test(&format!("{curve}/ecdh"), key, |key| diffie_hellman(key.as_nonzero_scalar(), &peer));
    tester.test(&format!("{curve}/sign"), key, |key| -> Signature<C> { key.sign(&MESSAGE) });
}

#[cfg(feature = "fourq")]
fn fourq(tester: &mut Tester) {
    use twinlane::fourq::{ecdh, schnorrq, signature::Signer};

    let bytes = |seed: &Seed| <[u8; 32]>::try_from(scalar(seed, 32)).unwrap();
    let key = |seed: &Seed| ecdh::SecretKey::from_bytes(&bytes(seed)).unwrap();
    let peer = key(&[0x5a; 256]).public_key();
    tester.test("fourq/ecdh", key, |key| key.diffie_hellman(&peer));
    tester.test("fourq/sign", |seed| <schnorrq::SigningKey>::from_bytes(&bytes(seed)), |key| key.sign(&MESSAGE));
}

#[cfg(feature = "bls12_381")]
fn bls12_381(tester: &mut Tester) {
    use twinlane::pairing::Engine;
    use twinlane::pairing::bls12_381::{Bls12381, G2Affine, SecretKey};
    use twinlane::pairing::group::CurveAffine;

    let key = |seed: &Seed| SecretKey::from_bytes(&scalar(seed, 32)).unwrap();
    tester.test("bls12_381/bls-sign", key, |key| key.sign(&MESSAGE));
    let point = |seed: &Seed| key(seed).public_key().to_point();
    tester.test("bls12_381/pairing", point, |point| Bls12381::pairing(point, &G2Affine::generator()));
}
