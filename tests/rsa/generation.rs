//! Key generation.

use super::model::{Model, prime};
use crate::common::be_bytes;
use crate::common::openssl::Scratch;
use crate::common::rng::{Failing, Replay, Stuck, random_bytes, seeded};
use num_bigint::BigUint;
use std::ops::ControlFlow;
use twinlane::rsa::pkcs1::{EncodeRsaPrivateKey, RsaPrivateKeyRef};
use twinlane::rsa::{Error, PrivateKey};

fn primes_of(key: &PrivateKey) -> [BigUint; 2] {
    let der = key.to_pkcs1_der().unwrap();
    let fields = RsaPrivateKeyRef::try_from(der.as_bytes()).unwrap();
    [fields.prime1, fields.prime2].map(|prime| BigUint::from_bytes_be(prime.as_bytes()))
}

fn assert_sound(key: &PrivateKey, bits: usize) {
    let der = key.to_pkcs1_der().unwrap();
    let [p, q] = primes_of(key);
    assert!(p > q);
    assert_eq!(
        [key.public_key().bits(), p.bits() as usize, q.bits() as usize],
        [bits, bits.div_ceil(2), bits.div_ceil(2)]
    );
    assert_eq!(der.as_bytes(), Model::new(p, q, 65537).pkcs1());
    let scratch = Scratch::recorded(&format!("generated-{}", hex::encode(&der.as_bytes()[12..18])));
    scratch.write("key", der.as_bytes());
    assert_eq!(scratch.openssl("rsa -inform DER -in key -check -noout"), b"RSA key ok\n");
}

#[test]
fn keys_have_exactly_the_size_asked_for_and_pass_openssls_check() {
    for bits in [512, 513, 514, 516, 518, 575, 577, 641] {
        assert_sound(&PrivateKey::generate_legacy(&mut seeded(bits as u64), bits).unwrap(), bits);
    }
}

#[test]
fn the_hook_sees_progress_to_a_sound_key() {
    let mut reports = Vec::new();
    let key = PrivateKey::generate_with_progress(&mut seeded(SHORT_SEARCH), 2048, |progress| {
        reports.push((progress.candidates, progress.primes_found));
        ControlFlow::Continue(())
    });
    assert_sound(&key.unwrap(), 2048);
    assert!(reports.is_sorted() && reports.len() >= 6);
    let (first, last) = (reports[0], reports[reports.len() - 1]);
    assert!(first.1 == 0 && last.1 == 1 && last.0 > first.0);
    // The sieve spares most candidates an exponentiation.
    assert!(last.0 > 4 * reports.len());
}

/// A seed that finds its primes early, to keep the test quick under emulation.
const SHORT_SEARCH: u64 = 2;

#[test]
fn the_hook_can_cancel() {
    let mut calls = 0;
    let outcome = PrivateKey::generate_with_progress(&mut seeded(1), 2048, |_| {
        calls += 1;
        if calls == 2 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    assert_eq!((outcome.unwrap_err(), calls), (Error::Cancelled, 2));
}

#[test]
fn unsupported_sizes_are_refused() {
    let rng = &mut seeded(1);
    for (bits, error) in
        [(0, Error::ModulusTooSmall), (8193, Error::ModulusTooLarge), (usize::MAX, Error::ModulusTooLarge)]
    {
        assert_eq!(PrivateKey::generate(rng, bits).unwrap_err(), error);
        assert_eq!(PrivateKey::generate_legacy(rng, bits).unwrap_err(), error);
    }
    assert_eq!(PrivateKey::generate(rng, 2047).unwrap_err(), Error::ModulusTooSmall);
    assert_eq!(PrivateKey::generate_legacy(rng, 511).unwrap_err(), Error::ModulusTooSmall);
}

#[test]
fn a_broken_source_gives_an_error_and_no_hang() {
    assert_eq!(PrivateKey::generate(&mut Failing, 2048).unwrap_err(), Error::RandomSource);
    for byte in [0, 1, 0x55, 0xff] {
        assert_eq!(PrivateKey::generate(&mut Stuck(byte), 2048).unwrap_err(), Error::RandomSource);
    }
    let one_word = vec![1, 2, 3, 4];
    let two_composites = (0..64).collect();
    for cycle in [be_bytes(&prime(256, 0), 32), one_word, two_composites] {
        assert_eq!(PrivateKey::generate_legacy(&mut Replay::new(cycle), 512).unwrap_err(), Error::RandomSource);
    }
}

/// Offers `candidate` first, and returns whether it ends up in the key.
fn is_taken(candidate: &BigUint) -> bool {
    assert!(candidate >> 254 == 3u8.into() && candidate % 4u8 == 3u8.into());
    let stream = [be_bytes(candidate, 32), random_bytes(&mut seeded(7), 40_000)].concat();
    primes_of(&PrivateKey::generate_legacy(&mut Replay::new(stream), 512).unwrap()).contains(candidate)
}

#[test]
fn only_a_usable_prime_is_taken() {
    let parse = |decimal: &str| decimal.parse::<BigUint>().unwrap();
    assert!(is_taken(&prime(256, 0)));
    // A prime that is 1 modulo 65537.
    assert!(!is_taken(&parse("86997871829619466449744333283464196462320571594314649187738398205815022382119")));
    // p(2p - 1) for primes p and 2p - 1, which passes a quarter of all rounds: the most that a composite can.
    let p = parse("230818792783567364839207327369529978119");
    assert!(!is_taken(&(&p * (&p * 2u8 - 1u8))));
}
