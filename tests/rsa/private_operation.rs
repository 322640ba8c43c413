//! The raw operations: unusual keys, extreme inputs, blinding and faults.

use super::model::{Model, cause, prime};
use crate::common::be_bytes;
use crate::common::rng::{Failing, Replay, Stuck, random_bytes, seeded};
use num_bigint::BigUint;
use sha2::Sha256;
use twinlane::encoding::FromKeyFile;
use twinlane::internals::rsa::{Part, flip_bit};
use twinlane::rsa::pkcs1::EncodeRsaPrivateKey;
use twinlane::rsa::signature::{RandomizedSigner, Signer};
use twinlane::rsa::{Error, PrivateKey, hazmat, oaep::Oaep, pkcs1v15, pss};

/// The operation is a permutation, so the model's cheap direction gives the expected value of the costly one.
fn assert_takes_root(model: &Model, key: &PrivateKey, root: &BigUint, blinded: bool) {
    let root = be_bytes(root, model.size());
    let power = model.public(&root);
    let mut block = power.clone();
    match blinded {
        true => hazmat::private_operation_with_rng(key, &mut seeded(1), &mut block).unwrap(),
        false => hazmat::private_operation(key, &mut block).unwrap(),
    }
    assert_eq!(block, root, "primes of {} and {} bits", model.p.bits(), model.q.bits());
    hazmat::public_operation(key.public_key(), &mut block).unwrap();
    assert_eq!(block, power);
}

fn assert_works(model: &Model, blinded: bool) {
    let key = PrivateKey::from_key_file(&model.pkcs1()).unwrap();
    assert_eq!(key.public_key().bits() as u64, model.n.bits());
    assert!(key.public_key().modulus().eq(model.n.to_bytes_be()));
    assert_eq!(key.to_pkcs1_der().unwrap().as_bytes(), model.pkcs1());
    let root = BigUint::from_bytes_be(&random_bytes(&mut seeded(2), model.size())) % &model.n;
    assert_takes_root(model, &key, &root, blinded);
}

#[test]
fn sizes_that_are_no_multiple_of_8_or_64_work() {
    for (index, (p, q)) in
        [(1025, 1024), (1024, 1031), (1057, 1031), (1088, 1025), (1500, 1500)].into_iter().enumerate()
    {
        assert_works(&Model::of_sizes(p, q, 65537), index % 2 == 0);
    }
}

#[test]
fn primes_work_in_either_order() {
    let [a, b] = [0, 1].map(|index| prime(1024, index));
    assert_works(&Model::new(a.clone(), b.clone(), 65537), false);
    assert_works(&Model::new(b, a, 65537), true);
}

#[test]
fn primes_of_unequal_size_work() {
    for (p, q, blinded) in [(700, 1348, true), (1348, 700, false), (1987, 61, true), (2, 2046, true), (2046, 2, false)]
    {
        assert_works(&Model::of_sizes(p, q, 65537), blinded);
    }
}

#[test]
fn primes_of_all_ones_work() {
    let [p, q] = [607, 2203].map(|bits| (BigUint::from(1u8) << bits) - 1u8);
    assert_works(&Model::new(p, q, 65537), false);
}

#[test]
fn the_largest_key_works() {
    assert_works(&Model::of_sizes(4096, 4096, 65537), true);
}

#[test]
fn the_longest_primes_work() {
    let one = BigUint::from(1u8);
    assert_works(&Model::new((&one << 7559) * 3u8 - 1u8, (&one << 607) - 1u8, u64::MAX - 100), true);
    // The longest factor of all is composite here, so the whole computation runs and its result is withheld.
    let key = Model::new((&one << 8190) - 5u8, 3u8.into(), 65537).key();
    assert_eq!(hazmat::private_operation_with_rng(&key, &mut seeded(1), &mut [7; 1024]), Err(Error::Fault));
}

#[test]
fn exponents_from_3_to_64_bits_work() {
    for e in [3, 17, (1 << 32) - 1, (1 << 32) + 1, (1 << 63) + 1, u64::MAX - 58] {
        let model = Model::of_sizes(512, 512, e);
        assert_eq!(BigUint::from(model.key().public_key().exponent()), model.e);
        assert_takes_root(&model, &model.key(), &(&model.n / 3u8), true);
    }
}

#[test]
fn a_private_exponent_modulo_phi_works() {
    let mut model = Model::of_sizes(1024, 1024, 65537);
    let phi = (&model.p - 1u8) * (&model.q - 1u8);
    let lambda = num_integer::lcm(&model.p - 1u8, &model.q - 1u8);
    model.d = model.e.modinv(&phi).unwrap();
    assert_works(&model, false);
    model.d = &model.d % &lambda + (phi - lambda);
    assert_works(&model, false);
}

#[test]
fn components_give_the_same_key_as_a_file() {
    for (p, q) in [(1024, 1024), (700, 1348), (1348, 700), (2, 2046)] {
        let model = Model::of_sizes(p, q, 65537);
        let key = model.through(PrivateKey::from_components).unwrap();
        assert_eq!(key.to_pkcs1_der().unwrap().as_bytes(), model.pkcs1());
    }
}

#[test]
fn extreme_blocks_work() {
    for model in [Model::of_sizes(256, 257, 65537), Model::of_sizes(257, 256, 3), Model::of_sizes(61, 512, 3)] {
        let (key, Model { n, p, q, .. }) = (model.key(), &model);
        // The last two have the residues (0, q - 1) and (p - 1, 0), the extremes of the recombination.
        let extremes = [n - p * p.modinv(q).unwrap(), n - q * &model.q_inverse];
        let plain = [0u8.into(), 1u8.into(), 2u8.into(), n - 1u8, n - 2u8, p.clone(), q.clone(), n - p, n - q];
        for root in plain.into_iter().chain(extremes) {
            assert_takes_root(&model, &key, &root, false);
            assert_takes_root(&model, &key, &root, true);
        }
    }
}

#[test]
fn unreduced_and_misfit_blocks_are_refused_untouched() {
    let model = Model::small();
    let key = model.key();
    let cases = [
        (model.n.to_bytes_be(), Error::OutOfRange),
        (vec![0xff; 128], Error::OutOfRange),
        (vec![1; 127], Error::Length),
        (vec![0; 129], Error::Length),
        (vec![], Error::Length),
    ];
    for (original, error) in cases {
        let mut block = original.clone();
        assert_eq!(hazmat::private_operation(&key, &mut block), Err(error));
        assert_eq!(hazmat::public_operation(key.public_key(), &mut block), Err(error));
        assert_eq!(block, original);
    }
}

#[test]
fn blocks_work_at_every_alignment() {
    let model = Model::of_sizes(256, 256, 3);
    let (key, root) = (model.key(), [0x42; 64]);
    for offset in 0..16 {
        let block = &mut [0; 80][offset..offset + 64];
        block.copy_from_slice(&model.public(&root));
        hazmat::private_operation(&key, block).unwrap();
        assert_eq!(block, root);
    }
}

#[test]
fn a_fault_in_one_half_gives_an_error_and_no_output() {
    let sound = Model::small().key();
    let oaep = Oaep::<Sha256>::new();
    let ciphertext = oaep.encrypt(sound.public_key(), &mut seeded(3), b"secret").unwrap();
    for (part, bit) in [(Part::FirstExponent, 1), (Part::SecondExponent, 300), (Part::Coefficient, 64)] {
        let mut key = sound.clone();
        flip_bit(&mut key, part, bit);
        let mut block = [7; 128];
        assert_eq!(hazmat::private_operation(&key, &mut block), Err(Error::Fault));
        assert_eq!(hazmat::private_operation_with_rng(&key, &mut seeded(4), &mut block), Err(Error::Fault));
        assert_eq!(oaep.decrypt(&key, ciphertext.as_ref(), &mut block), Err(Error::Fault));
        assert_eq!(block, [7; 128]);
        assert_eq!(cause(pkcs1v15::SigningKey::<Sha256>::new(key.clone()).try_sign(b"")), Error::Fault);
        assert_eq!(cause(pss::SigningKey::<Sha256>::new(key).try_sign_with_rng(&mut seeded(5), b"")), Error::Fault);
    }
}

#[test]
fn a_composite_factor_gives_an_error_and_no_output() {
    let key = Model::new(prime(256, 0) * prime(256, 1), prime(512, 0), 65537).key();
    let mut block = [7; 128];
    assert_eq!(hazmat::private_operation(&key, &mut block), Err(Error::Fault));
    assert_eq!(block, [7; 128]);
}

#[test]
fn blinding_refuses_a_stuck_or_failing_source() {
    let key = Model::small().key();
    let mut block = [7; 128];
    for byte in [0, 1, 0xff] {
        assert_eq!(hazmat::private_operation_with_rng(&key, &mut Stuck(byte), &mut block), Err(Error::RandomSource));
    }
    assert_eq!(hazmat::private_operation_with_rng(&key, &mut Failing, &mut block), Err(Error::RandomSource));
    assert_eq!(block, [7; 128]);
}

#[test]
fn a_blinding_factor_that_a_prime_divides_does_no_harm() {
    let model = Model::small();
    for factor in [&model.p, &model.q, &model.n] {
        let mut block = model.public(&[9; 128]);
        hazmat::private_operation_with_rng(&model.key(), &mut Replay::new(be_bytes(factor, 128)), &mut block).unwrap();
        assert_eq!(block, [9; 128]);
    }
}
