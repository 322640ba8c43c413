//! The secret operations, each with the secrets that it must not leave.

use crate::{OUTERMOST_BYTES, Search};
use chacha20::ChaCha20Rng;
use elliptic_curve::pkcs8::{EncodePrivateKey, LineEnding};
use rand_core::{Rng, SeedableRng};
use sha2::{Digest, Sha256, Sha512};
use signature::Signer;
use twinlane::any::{Hash, Scheme};
use twinlane::curve::{ed25519, generate_key, p256, p521, runtime, secp256k1::schnorr, x25519};
use twinlane::encoding::{Algorithm, FromKeyFile};
use twinlane::{AnyPrivateKey, AnyPublicKey, fourq, guard, pairing, rsa};

const MESSAGE: &[u8] = b"firmware 1.4";

/// A source whose state is on the heap.
fn source(seed: u64) -> Box<ChaCha20Rng> {
    Box::new(ChaCha20Rng::seed_from_u64(seed))
}

/// The first bytes of that source.
pub fn bytes(seed: u64) -> [u8; 32] {
    let mut bytes = [0; 32];
    source(seed).fill_bytes(&mut bytes);
    bytes
}

fn rsa_keys(search: &mut Search) {
    let files: [(_, &[u8]); 3] = [
        (2048, include_bytes!("../../benches/keys/rsa2048.pem")),
        (3072, include_bytes!("../../benches/keys/rsa3072.pem")),
        (4096, include_bytes!("../../benches/keys/rsa4096.pem")),
    ];
    for (bits, file) in files {
        let (key, rng) = (rsa::PrivateKey::from_key_file(file).unwrap(), &mut *source(1));
        let der = key.to_pkcs8_der().unwrap();
        // All but the modulus, which is public, and its header.
        let (plain, modulus_end) = (bytes(2), bits / 8 + 48);
        let (secrets, name) = (&[&der.as_bytes()[modulus_end..], &plain], |operation| format!("rsa{bits}/{operation}"));
        search.check(&name("load"), secrets, || rsa::PrivateKey::from_key_file(file).unwrap());
        search.check(&name("save"), secrets, || key.to_pkcs8_der().unwrap());
        search.check_below(&name("public-half"), secrets, 16 * 1024, || AnyPublicKey::from_key_file(file).unwrap());
        let mut block = vec![1; bits / 8];
        search.check(&name("raise"), secrets, || rsa::hazmat::private_operation(&key, &mut block).unwrap());
        search.check(&name("blinded"), secrets, || {
            rsa::hazmat::private_operation_with_rng(&key, rng, &mut block).unwrap()
        });
        let oaep = rsa::oaep::Oaep::<Sha512>::new();
        let sealed = oaep.encrypt(key.public_key(), rng, &plain).unwrap().to_vec();
        search.check(&name("oaep"), secrets, || oaep.decrypt(&key, &sealed, &mut block).unwrap());
        let sealed = rsa::legacy::encrypt(key.public_key(), rng, &plain).unwrap().to_vec();
        search.check(&name("pkcs1v15"), secrets, || rsa::legacy::decrypt(&key, &sealed, &mut block).unwrap());
    }
    let generate = |rng: &mut ChaCha20Rng| rsa::PrivateKey::generate_legacy(rng, 1024).unwrap();
    let (der, mut rng) = (generate(&mut source(3)).to_pkcs8_der().unwrap(), source(3));
    search.check("rsa1024/generate", &[&der.as_bytes()[176..]], || generate(&mut rng));
}

fn any_keys(search: &mut Search) {
    use Algorithm::*;
    for algorithm in [P192, P256, P384, P521, Secp256k1, Ed25519, X25519] {
        let generate = |rng: &mut ChaCha20Rng| AnyPrivateKey::generate_legacy(algorithm, rng).unwrap();
        let (key, peer, rng) = (generate(&mut source(4)), generate(&mut source(5)), &mut *source(4));
        let (der, pem) = (key.to_pkcs8_der().unwrap(), key.to_pkcs8_pem(LineEnding::LF).unwrap());
        // These bytes lie within the secret in each of the files.
        let secret = &der.as_bytes()[if matches!(algorithm, Ed25519 | X25519) { 16..48 } else { 38..56 }];
        let name = |operation| format!("any/{algorithm:?}/{operation}");
        search.check(&name("generate"), &[secret], || generate(rng));
        search.check(&name("load"), &[secret], || AnyPrivateKey::from_legacy_key_file(pem.as_bytes()).unwrap());
        search.check(&name("save"), &[secret], || key.to_pkcs8_der().unwrap());
        search.check(&name("clone"), &[secret], || key.clone());
        search.check_below(&name("public-half"), &[secret], 16 * 1024, || {
            AnyPublicKey::from_legacy_key_file(pem.as_bytes()).unwrap()
        });
        if algorithm != X25519 {
            let scheme = if algorithm == Ed25519 { Scheme::Ed25519 } else { Scheme::Ecdsa(Hash::Sha512) };
            search.check_below(&name("sign"), &[secret], 3 * OUTERMOST_BYTES / 2, || {
                key.sign(scheme, rng, MESSAGE).unwrap()
            });
        }
        if let Ok(shared) = key.agree(peer.public_key()) {
            search.check(&name("agree"), &[secret, &shared], || key.agree(peer.public_key()).unwrap());
        }
    }
}

/// Only the public guard reaches the frames of the `ecdsa` and `elliptic-curve` crates.
fn named_curves(search: &mut Search) {
    let (secret, mut rng) = (bytes(6), source(6));
    search.check("p256/generate", &[&secret], || generate_key::<p256::NistP256, _>(&mut *rng));
    let key = p256::ecdsa::SigningKey::from_slice(&secret).unwrap();
    let pem = key.to_pkcs8_pem(LineEnding::LF).unwrap();
    search.check("p256/load", &[&secret], || p256::ecdsa::SigningKey::from_key_file(pem.as_bytes()));
    let signature: p256::ecdsa::Signature = key.sign(MESSAGE);
    let digest = <p256::Scalar as elliptic_curve::ops::Reduce<_>>::reduce(&Sha256::digest(MESSAGE));
    let nonce = (digest + *signature.r() * **key.as_nonzero_scalar()) * signature.s().invert().unwrap();
    search.check("p256/sign", &[&secret, &nonce.to_bytes()], || {
        guard(|| -> p256::ecdsa::Signature { key.sign(MESSAGE) })
    });

    let key = generate_key::<p521::NistP521, _>(&mut *rng).unwrap();
    let peer = key.public_key();
    let shared = key.diffie_hellman(&peer);
    search.check("p521/agree", &[&key.to_bytes(), shared.raw_secret_bytes()], || guard(|| key.diffie_hellman(&peer)));

    let key = schnorr::SigningKey::from_slice(&secret).unwrap();
    let secrets: &[&[u8]] = &[&secret, &key.to_bytes()];
    search.check("schnorr/load", secrets, || schnorr::SigningKey::from_slice(&secret));
    search.check("schnorr/sign", secrets, || key.sign_raw(MESSAGE, &[7; 32]));
}

fn run_time_curve(search: &mut Search) {
    let [p, a, b, x, y, n] = [
        "fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffeffffffff0000000000000000ffffffff",
        "fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffeffffffff0000000000000000fffffffc",
        "b3312fa7e23ee7e4988e056be3f82d19181d9c6efe8141120314088f5013875ac656398d8a2ed19d2a85c8edd3ec2aef",
        "aa87ca22be8b05378eb1c71ef320ad746e1d3b628ba79b9859f741e082542a385502f25dbf55296c3a545e3872760ab7",
        "3617de4a96262c6f5d9e98bf9292dc29f8f41dbd289a147ce9da3113b5f0b8c00a60b1ce1d7e819d7a431d7c90ea0e5f",
        "ffffffffffffffffffffffffffffffffffffffffffffffffc7634d81f4372ddf581a0db248b0a77aecec196accc52973",
    ]
    .map(|digits| hex::decode(digits).unwrap());
    let p384 = runtime::Curve::new(&runtime::Parameters { p: &p, a: &a, b: &b, x: &x, y: &y, n: &n }).unwrap();
    let (key, mut rng) = (runtime::SecretKey::generate(&p384, &mut *source(7)).unwrap(), source(7));
    let (secret, peer) = (key.to_bytes(), key.public_key());
    let shared = key.diffie_hellman(&peer).unwrap();
    let secrets = &[secret.as_bytes(), shared.as_bytes()];
    search.check("runtime/generate", secrets, || runtime::SecretKey::generate(&p384, &mut *rng));
    search.check("runtime/load", secrets, || runtime::SecretKey::from_bytes(&p384, secrets[0]));
    search.check("runtime/public", secrets, || key.public_key());
    search.check("runtime/agree", secrets, || key.diffie_hellman(&peer));
    search.check("runtime/sign", secrets, || key.sign::<Sha512>(MESSAGE));
}

fn curve25519(search: &mut Search) {
    let (secret, peer) = (bytes(8), x25519::PublicKey::from(bytes(9)));
    let key = x25519::StaticSecret::from(secret);
    let shared = key.diffie_hellman(&peer);
    let (secrets, mut rng): (&[&[u8]], _) = (&[&secret, shared.as_bytes(), &Sha512::digest(secret)], source(8));
    search.check("x25519/generate", secrets, || x25519::StaticSecret::try_random_from_rng(&mut *rng));
    search.check("x25519/public", secrets, || x25519::PublicKey::from(&key));
    search.check("x25519/agree", secrets, || key.diffie_hellman(&peer));

    let (key, mut rng) = (ed25519::SigningKey::from_bytes(&secret), source(8));
    let pem = key.to_pkcs8_pem(LineEnding::LF).unwrap();
    search.check("ed25519/generate", secrets, || ed25519::SigningKey::try_generate(&mut *rng));
    search.check("ed25519/expand", secrets, || ed25519::SigningKey::from_bytes(&secret));
    search.check("ed25519/load", secrets, || ed25519::SigningKey::from_key_file(pem.as_bytes()));
    search.check("ed25519/sign", secrets, || key.sign(MESSAGE));
}

fn four_q(search: &mut Search) {
    let secret = bytes(10);
    let (key, mut rng) = (fourq::ecdh::SecretKey::from_bytes(&secret).unwrap(), source(10));
    let peer = key.public_key();
    let shared = key.diffie_hellman(&peer);
    let secrets: &[&[u8]] = &[&secret, shared.as_bytes(), &Sha512::digest(secret)];
    search.check("fourq/generate", secrets, || fourq::ecdh::SecretKey::generate(&mut *rng));
    search.check("fourq/load", secrets, || fourq::ecdh::SecretKey::from_bytes(&secret));
    search.check("fourq/public", secrets, || key.public_key());
    search.check("fourq/agree", secrets, || key.diffie_hellman(&peer));

    type SigningKey = fourq::schnorrq::SigningKey<Sha512>;
    let (key, mut rng) = (SigningKey::from_bytes(&secret), source(10));
    search.check("schnorrq/generate", secrets, || SigningKey::generate(&mut *rng));
    search.check("schnorrq/load", secrets, || SigningKey::from_bytes(&secret));
    search.check("schnorrq/sign", secrets, || key.sign(MESSAGE));
}

/// Hashing the message to the curve is public, and goes as deep as the multiplication.
fn bls<G: pairing::Subgroup>(search: &mut Search, name: &str) {
    let (seed, mut rng) = (bytes(11), source(11));
    let key = pairing::bls::SecretKey::<G>::from_seed(&seed, &[]).unwrap();
    let secret = key.to_bytes();
    let secrets: &[&[u8]] = &[&seed, secret.as_ref()];
    search.check(&format!("{name}/generate"), secrets, || pairing::bls::SecretKey::<G>::generate(&mut *rng));
    search.check(&format!("{name}/load"), secrets, || pairing::bls::SecretKey::<G>::from_bytes(secrets[1]));
    search.check_below(&format!("{name}/public"), secrets, 2 * OUTERMOST_BYTES, || key.public_key());
    search.check_below(&format!("{name}/sign"), secrets, usize::MAX, || key.sign(MESSAGE));
}

fn cipher(search: &mut Search) {
    use twinlane::chacha20poly1305::{ChaCha20Poly1305, aead::AeadInOut, aead::KeyInit};
    let (secret, nonce, mut text) = (bytes(12), [3; 12].into(), vec![0; 2000]);
    let (key, mut tag) = (ChaCha20Poly1305::new(&secret.into()), Default::default());
    let mut seal = || tag = key.encrypt_inout_detached(&nonce, MESSAGE, text.as_mut_slice().into()).unwrap();
    search.check("chacha20poly1305/seal", &[&secret], &mut seal);
    search.check("chacha20poly1305/open", &[&secret], || {
        key.decrypt_inout_detached(&nonce, MESSAGE, text.as_mut_slice().into(), &tag).unwrap()
    });
}

pub fn run(search: &mut Search) {
    rsa_keys(search);
    any_keys(search);
    named_curves(search);
    run_time_curve(search);
    curve25519(search);
    four_q(search);
    bls::<pairing::G1<pairing::bls12_381::Bls12381>>(search, "bls12_381/g1");
    bls::<pairing::G2<pairing::bls12_381::Bls12381>>(search, "bls12_381/g2");
    bls::<pairing::G1<pairing::bn254::Bn254>>(search, "bn254/g1");
    bls::<pairing::G1<pairing::bn638::Bn638>>(search, "bn638/g1");
    cipher(search);
}
