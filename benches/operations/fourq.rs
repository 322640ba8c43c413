//! The `fourq` operations. Each starts and ends where FourQlib's function of the same purpose does.

use super::Runner;
use sha2::{Digest, Sha256};
use std::hint::black_box;
use twinlane::field::FieldElement;
use twinlane::fourq::ecdh::{PublicKey, SecretKey};
use twinlane::fourq::group::cofactor::CofactorGroup;
use twinlane::fourq::group::ff::Field;
use twinlane::fourq::group::{Group, GroupEncoding, UncompressedEncoding};
use twinlane::fourq::schnorrq::{Signature, SigningKey, VerifyingKey};
use twinlane::fourq::signature::{Keypair, Signer, Verifier};
use twinlane::fourq::{Point, Scalar, SubgroupPoint};
use twinlane::internals::fourq::product_chain;

const MESSAGE: [u8; 32] = [0x5a; 32];

fn arbitrary(label: &str) -> [u8; 32] {
    Sha256::digest(label).into()
}

fn scalar(little_endian: &[u8; 32]) -> Scalar {
    Scalar::reduce_be_bytes(&little_endian.iter().rev().copied().collect::<Vec<_>>())
}

/// An ordinary secret, then 1, N - 1, 2^256 - 1 and a single high bit.
fn secrets() -> [[u8; 32]; 5] {
    let encode = |words: [u64; 4]| std::array::from_fn(|index| words[index / 8].to_le_bytes()[index % 8]);
    let extremes = [[1, 0, 0, 0], *(-Scalar::ONE).as_words(), [u64::MAX; 4], [0, 0, 0, 1 << 52]].map(encode);
    std::array::from_fn(|index| if index == 0 { arbitrary("secret") } else { extremes[index - 1] })
}

/// The generator's multiple, by the code that uses neither tables nor endomorphisms.
fn reference(k: Scalar) -> Point {
    Point::generator() * k
}

/// Measures `name` on one secret, or on all if it starts with `ct/`. `prepare` and `check` are outside the region.
fn on_secrets<K, R>(
    runner: &mut dyn Runner,
    name: &str,
    prepare: impl Fn(&[u8; 32]) -> K,
    work: impl Fn(&K) -> R,
    check: impl Fn(&K, R),
) {
    let count = if name.starts_with("ct/") { usize::MAX } else { 1 };
    for secret in secrets().iter().take(if runner.wants(name) { count } else { 0 }) {
        let (key, mut result) = (prepare(secret), None);
        runner.measure(name, 1, &mut || result = Some(work(black_box(&key))));
        check(&key, result.expect("one run"));
    }
}

/// Measures `name` and `ct/name`.
fn secret_operation<K, R>(
    runner: &mut dyn Runner,
    name: &str,
    prepare: impl Fn(&[u8; 32]) -> K,
    work: impl Fn(&K) -> R,
    check: impl Fn(&K, R),
) {
    for name in [name, &format!("ct/{name}")] {
        on_secrets(runner, name, &prepare, &work, &check);
    }
}

/// Measures an operation of variable time over eight inputs: each run takes the next one.
fn public_operation<I, R>(
    runner: &mut dyn Runner,
    name: &str,
    prepare: impl Fn(usize) -> I,
    work: impl Fn(&I) -> R,
    check: impl Fn(&I, R),
) {
    if runner.wants(name) {
        let inputs: [I; 8] = std::array::from_fn(prepare);
        let (mut results, mut turn) = ([const { None }; 8], 0);
        runner.measure(name, 8, &mut || {
            results[turn % 8] = Some(work(black_box(&inputs[turn % 8])));
            turn += 1;
        });
        inputs.iter().zip(results).for_each(|(input, result)| result.into_iter().for_each(|r| check(input, r)));
    }
}

/// Two products in GF(p^2), in a dependent chain: on NEON alone, and mixed with ARM's.
fn products(runner: &mut dyn Runner) {
    let (a, b) = ([[3, 5, 7, 11], [13, 17, 19, 23]], [[!0, 29, !0 << 9, 31], [37, 1 << 62, 41, 43]]);
    for (name, is_mixed) in [("fourq/fp2-mul", false), ("fourq/fp2-mul-mixed", true)] {
        if runner.wants(name) {
            let mut steps = 0;
            let product = product_chain(a, b, is_mixed, &mut |step| {
                runner.measure(name, 64, &mut || {
                    step();
                    steps += 1;
                });
            });
            assert_eq!(product, product_chain(a, b, !is_mixed, &mut |step| (0..steps).for_each(|_| step())));
        }
    }
}

pub fn run(runner: &mut dyn Runner) {
    products(runner);
    let logarithm = || scalar(&arbitrary("peer"));
    // As in FourQlib, validation is the curve's equation. `fourq/subgroup-check` times the rest.
    let validated = |bytes: &_| SubgroupPoint::from_uncompressed_unchecked(bytes).expect("a point of the curve");

    secret_operation(
        runner,
        "fourq/mul",
        |secret| (scalar(secret), reference(logarithm()).to_uncompressed()),
        |(k, point)| (validated(point) * k).to_uncompressed(),
        |(k, _), result| assert_eq!(result, reference(logarithm() * k).to_uncompressed()),
    );
    secret_operation(
        runner,
        "fourq/fixed",
        scalar,
        |k| SubgroupPoint::mul_by_generator(k).to_uncompressed(),
        |k, result| assert_eq!(result, reference(*k).to_uncompressed()),
    );
    let parse = |peer: &[u8; 32]| PublicKey::from_slice(peer).expect("a valid key");
    let agree = |secret: &[u8; 32], peer: &PublicKey| {
        *SecretKey::from_bytes(secret).expect("a valid key").diffie_hellman(peer).as_bytes()
    };
    let check = |secret: &[u8; 32], shared: [u8; 32]| {
        assert_eq!(shared, reference(logarithm() * scalar(secret) * Scalar::from(392)).to_uncompressed().0[32..]);
    };
    let peer = || reference(logarithm()).to_bytes();
    on_secrets(
        runner,
        "fourq/ecdh",
        |secret| (*secret, peer()),
        |(k, peer)| agree(k, &parse(peer)),
        |(k, _), shared| check(k, shared),
    );
    // Decoding the peer's key is public work, on the fastest multiplier.
    on_secrets(
        runner,
        "ct/fourq/ecdh",
        |secret| (*secret, parse(&peer())),
        |(k, peer)| agree(k, peer),
        |(k, _), shared| check(k, shared),
    );
    // The key holds what FourQlib's signer is given: the two keys of 32 bytes. Every hash is inside the region.
    secret_operation(
        runner,
        "fourq/sign",
        SigningKey::from_bytes,
        |key: &SigningKey| key.sign(&MESSAGE).to_bytes(),
        |key, signature| {
            let signature = Signature::from_bytes(&signature).expect("a well-formed signature");
            assert!(key.verifying_key().verify(&MESSAGE, &signature).is_ok());
        },
    );

    public_operation(
        runner,
        "fourq/double",
        |index| {
            let [k, l] = ["k", "l"].map(|name| scalar(&arbitrary(&format!("{name}{index}"))));
            (k, l, reference(logarithm()).to_uncompressed())
        },
        |(k, l, point)| SubgroupPoint::mul_by_generator_and_add_vartime(k, l, &validated(point)).to_uncompressed(),
        |(k, l, _), result| assert_eq!(result, reference(logarithm() * l + k).to_uncompressed()),
    );
    // This includes the check of the key's order, which FourQlib does not make.
    public_operation(
        runner,
        "fourq/verify",
        |index| {
            let key: SigningKey = SigningKey::from_bytes(&arbitrary(&format!("signer{index}")));
            (key.verifying_key().to_bytes(), key.sign(&MESSAGE).to_bytes())
        },
        |(key, signature)| {
            let key: VerifyingKey = VerifyingKey::from_bytes(key).expect("a valid key");
            key.verify(&MESSAGE, &Signature::from_bytes(signature).expect("a well-formed signature")).is_ok()
        },
        |_, is_valid| assert!(is_valid),
    );
    secret_operation(
        runner,
        "fourq/subgroup-check",
        |secret| reference(scalar(secret)),
        Point::is_torsion_free,
        |_, is_member| assert!(bool::from(is_member)),
    );
}
