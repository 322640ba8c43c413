//! RSA, with fixed keys.

use super::{Runner, measured};
use chacha20::ChaCha8Rng;
use rand_core::SeedableRng;
use sha2::{Digest, Sha256};
use std::hint::black_box;
use twinlane::encoding::FromKeyFile;
use twinlane::internals::rsa::GenerationSteps;
use twinlane::rsa::oaep::Oaep;
use twinlane::rsa::pkcs1::{DecodeRsaPublicKey, EncodeRsaPublicKey};
use twinlane::rsa::pkcs8::{DecodePrivateKey, EncodePrivateKey};
use twinlane::rsa::signature::Keypair;
use twinlane::rsa::signature::hazmat::{PrehashSigner, PrehashVerifier, RandomizedPrehashSigner};
use twinlane::rsa::{PrivateKey, PublicKey, Signature, hazmat, pkcs1v15, pss};

type SigningKey = pkcs1v15::SigningKey<Sha256>;
type VerifyingKey = pkcs1v15::VerifyingKey<Sha256>;

const KEYS_2048: [&[u8]; 4] = [
    include_bytes!("../keys/rsa2048.pem"),
    include_bytes!("../keys/rsa2048-b.pem"),
    include_bytes!("../keys/rsa2048-c.pem"),
    include_bytes!("../keys/rsa2048-d.pem"),
];
const SIZES: [(usize, &[u8]); 3] = [
    (2048, KEYS_2048[0]),
    (3072, include_bytes!("../keys/rsa3072.pem")),
    (4096, include_bytes!("../keys/rsa4096.pem")),
];
const DIGEST: [u8; 32] = [0x5a; 32];

pub fn run(runner: &mut dyn Runner) {
    for (bits, file) in SIZES {
        sign_and_verify(runner, bits, file);
    }
    other_operations(runner);
    parse_and_verify(runner, "rsa2048/parse-verify");
    loading(runner, "rsa2048/load", &KEYS_2048[..1]);
    loading(runner, "ct/rsa2048/load", &KEYS_2048);
    generation(runner);
    secret_signing(runner, "ct/rsa2048/sign", |key, _, digest| key.sign_prehash(digest).unwrap());
    secret_signing(runner, "ct/rsa2048/sign-blinded", |key, rng, digest| {
        key.sign_prehash_with_rng(rng, digest).unwrap()
    });
    secret_decryption(runner, "ct/rsa2048/oaep-decrypt");
    #[cfg(feature = "rsa-legacy")]
    secret_legacy_decryption(runner, "ct/rsa2048/pkcs1v15-decrypt");
}

fn load(file: &[u8]) -> PrivateKey {
    PrivateKey::from_key_file(file).unwrap()
}

fn sign_and_verify(runner: &mut dyn Runner, bits: usize, file: &[u8]) {
    let [sign, verify] = ["sign", "verify"].map(|operation| format!("rsa{bits}/{operation}"));
    if !runner.wants(&sign) && !runner.wants(&verify) {
        return;
    }
    let signer = SigningKey::new(load(file));
    let verifier = signer.verifying_key();
    let work = || signer.sign_prehash(black_box(&DIGEST)).unwrap();
    let signature = if runner.wants(&sign) { measured(runner, &sign, work) } else { work() };
    let work = || verifier.verify_prehash(black_box(&DIGEST), &signature);
    if runner.wants(&verify) { measured(runner, &verify, work) } else { work() }.unwrap();
}

fn other_operations(runner: &mut dyn Runner) {
    let key = std::cell::LazyCell::new(|| load(KEYS_2048[0]));
    let rng = &mut ChaCha8Rng::seed_from_u64(1);
    if runner.wants("rsa2048/sign-blinded") {
        let signer = SigningKey::new(key.clone());
        let signature =
            measured(runner, "rsa2048/sign-blinded", || signer.sign_prehash_with_rng(rng, &DIGEST).unwrap());
        signer.verifying_key().verify_prehash(&DIGEST, &signature).unwrap();
    }
    if runner.wants("rsa2048/pss-sign") {
        let signer = pss::SigningKey::<Sha256>::new(key.clone());
        let signature = measured(runner, "rsa2048/pss-sign", || signer.sign_prehash_with_rng(rng, &DIGEST).unwrap());
        signer.verifying_key().verify_prehash(&DIGEST, &signature).unwrap();
    }
    if runner.wants("rsa2048/oaep-decrypt") {
        let (oaep, mut message) = (Oaep::<Sha256>::new(), [0; 32]);
        let ciphertext = oaep.encrypt(key.public_key(), rng, &DIGEST).unwrap();
        let length = measured(runner, "rsa2048/oaep-decrypt", || oaep.decrypt(&key, ciphertext.as_ref(), &mut message));
        assert_eq!((length, message), (Ok(32), DIGEST));
    }
}

fn parse_and_verify(runner: &mut dyn Runner, name: &str) {
    if !runner.wants(name) {
        return;
    }
    let key = load(KEYS_2048[0]);
    let (der, signature) =
        (key.public_key().to_pkcs1_der().unwrap(), SigningKey::new(key).sign_prehash(&DIGEST).unwrap());
    let work = || {
        let verifier = VerifyingKey::new(PublicKey::from_pkcs1_der(black_box(der.as_bytes())).unwrap());
        verifier.verify_prehash(black_box(&DIGEST), &signature)
    };
    measured(runner, name, work).unwrap();
}

/// The keys' numbers have the same lengths in DER, which are public, so their traces must be equal.
fn loading(runner: &mut dyn Runner, name: &str, files: &[&[u8]]) {
    if !runner.wants(name) {
        return;
    }
    let mut der = Vec::with_capacity(2048);
    for file in files {
        der.clear();
        der.extend_from_slice(load(file).to_pkcs8_der().unwrap().as_bytes());
        let work =
            || black_box(&PrivateKey::from_pkcs8_der(black_box(&der))).as_ref().map(|key| key.public_key().bits()).ok();
        assert_eq!(measured(runner, name, work), Some(2048));
    }
}

/// A key takes 710 candidates and 52 tests on average, and one finish.
///
/// One odd number of 1024 bits in 355 is prime. An eighth of the candidates pass the sieve, and each prime takes five
/// more rounds. A test serves two lanes, but one is wasted on the rounds of the last prime.
fn generation(runner: &mut dyn Runner) {
    let [candidate, test, finish] = ["candidate", "test", "finish"].map(|step| format!("rsa2048/keygen-{step}"));
    if ![&candidate, &test, &finish].iter().any(|name| runner.wants(name)) {
        return;
    }
    let (key, rng) = (load(KEYS_2048[0]), &mut ChaCha8Rng::seed_from_u64(1));
    let mut steps = GenerationSteps::like(&key);
    if runner.wants(&candidate) {
        let (mut drawn, mut passed) = (0, 0);
        runner.measure(&candidate, 710, &mut || {
            drawn += 1;
            passed += u32::from(steps.candidate(rng).unwrap());
        });
        assert!(drawn < 710 || (drawn / 11..drawn / 6).contains(&passed), "{passed} of {drawn} passed the sieve");
    }
    if runner.wants(&test) {
        assert_eq!(measured(runner, &test, || steps.test(rng)), Ok([true; 2]));
    }
    if runner.wants(&finish) {
        assert_eq!(
            measured(runner, &finish, || steps.finish().map(|made| made.public_key() == key.public_key())),
            Ok(true)
        );
    }
}

type Signer<'k> = pkcs1v15::SigningKey<Sha256, &'k PrivateKey>;

fn secret_signing(runner: &mut dyn Runner, name: &str, sign: fn(&Signer, &mut ChaCha8Rng, &[u8]) -> Signature) {
    if !runner.wants(name) {
        return;
    }
    let mut key = load(KEYS_2048[0]);
    for (seed, (file, digest)) in (0..).zip(KEYS_2048.into_iter().zip([[0; 32], [0xff; 32], DIGEST, [0x81; 32]])) {
        key.clone_from(&load(file));
        let (signer, mut rng) = (SigningKey::with_key(&key), ChaCha8Rng::seed_from_u64(seed));
        let signature = measured(runner, name, || {
            rng.set_word_pos(0);
            sign(&signer, &mut rng, &digest)
        });
        signer.verifying_key().verify_prehash(&digest, &signature).unwrap();
    }
}

/// Good ciphertexts of several lengths and every kind of bad one must all leave the same trace.
fn secret_decryption(runner: &mut dyn Runner, name: &str) {
    const LABEL: usize = 33;
    const PADDING: usize = 65;
    /// The length of the message, and a byte of the unmasked block to flip bits of.
    const CASES: [(usize, Option<(usize, u8)>); 7] = [
        (0, None),
        (190, None),
        (32, None),
        (32, Some((0, 1))),
        (32, Some((LABEL + 31, 0x80))),
        (32, Some((PADDING + 7, 2))),
        (0, Some((255, 1))),
    ];
    if !runner.wants(name) {
        return;
    }
    let (oaep, mut key) = (Oaep::<Sha256>::new(), load(KEYS_2048[0]));
    for index in 0..=CASES.len() {
        key.clone_from(&load(KEYS_2048[index % KEYS_2048.len()]));
        // After the listed cases comes a ciphertext that is not below the modulus.
        let (mut ciphertext, mut expected) = ([0xff; 256], None);
        if let Some(&(length, damage)) = CASES.get(index) {
            ciphertext[0] = 0;
            ciphertext[LABEL..PADDING].copy_from_slice(&Sha256::digest([]));
            ciphertext[PADDING..255 - length].fill(0);
            ciphertext[255 - length] = 1;
            match damage {
                Some((place, bits)) => ciphertext[place] ^= bits,
                None => expected = Some(length),
            }
            let (seed, data) = ciphertext[1..].split_at_mut(32);
            mask(data, seed);
            mask(seed, data);
            hazmat::public_operation(key.public_key(), &mut ciphertext).unwrap();
        }
        let mut message = [0; 190];
        assert_eq!(measured(runner, name, || oaep.decrypt(&key, &ciphertext, &mut message)).ok(), expected);
    }
}

/// So must good and bad PKCS#1 v1.5 padding.
#[cfg(feature = "rsa-legacy")]
fn secret_legacy_decryption(runner: &mut dyn Runner, name: &str) {
    /// The first two bytes of the block, and the place of the zero that ends the padding.
    const CASES: [([u8; 2], Option<usize>); 7] = [
        ([0, 2], Some(10)),
        ([0, 2], Some(255)),
        ([0, 2], Some(207)),
        ([0, 2], Some(9)),
        ([0, 2], None),
        ([0, 1], Some(207)),
        ([1, 2], Some(207)),
    ];
    if !runner.wants(name) {
        return;
    }
    let mut key = load(KEYS_2048[0]);
    for (index, &(start, zero)) in CASES.iter().enumerate() {
        key.clone_from(&load(KEYS_2048[index % KEYS_2048.len()]));
        let (mut block, mut message) = ([0x5a; 256], [0; 245]);
        block[..2].copy_from_slice(&start);
        zero.into_iter().for_each(|place| block[place] = 0);
        hazmat::public_operation(key.public_key(), &mut block).unwrap();
        let length = measured(runner, name, || twinlane::rsa::legacy::decrypt(&key, &block, &mut message)).unwrap();
        assert_eq!(zero.is_some_and(|place| message[..length] == [0x5a; 256][place + 1..]), index < 3);
    }
}

fn mask(bytes: &mut [u8], seed: &[u8]) {
    let stream = (0u32..).flat_map(|counter| Sha256::digest([seed, &counter.to_be_bytes()].concat()));
    bytes.iter_mut().zip(stream).for_each(|(byte, mask)| *byte ^= mask);
}
