//! RSA written plainly on num-bigint, to give the expected values.

use crate::common::be_bytes;
use num_bigint::BigUint;
use num_integer::Integer;
use sha2::{Digest, Sha256};
use twinlane::rsa::{Components, Error, PrivateKey};

/// The `index`th stored prime of this length. Each starts with two ones, so a product's length is the sum of theirs.
pub fn prime(bits: u64, index: usize) -> BigUint {
    let lines = include_str!("../data/rsa/primes.txt").lines().filter(|line| !line.starts_with('#'));
    let primes = lines.map(|line| BigUint::parse_bytes(line.as_bytes(), 16).unwrap());
    primes.chain([3u8.into()]).filter(|prime| prime.bits() == bits).nth(index).unwrap()
}

#[derive(Clone)]
pub struct Model {
    pub n: BigUint,
    pub e: BigUint,
    pub d: BigUint,
    pub p: BigUint,
    pub q: BigUint,
    pub dp: BigUint,
    pub dq: BigUint,
    pub q_inverse: BigUint,
}

impl Model {
    /// A key with the first usable exponent among `e`, `e + 2`, ..., and `d` taken modulo lambda.
    pub fn new(p: BigUint, q: BigUint, e: u64) -> Self {
        let (p_less_one, q_less_one) = (&p - 1u8, &q - 1u8);
        let lambda = p_less_one.lcm(&q_less_one);
        let mut exponents = (e..=u64::MAX).step_by(2).map(BigUint::from);
        let (d, e) = exponents.find_map(|e| Some((e.modinv(&lambda)?, e))).unwrap();
        Self { n: &p * &q, dp: &d % p_less_one, dq: &d % q_less_one, q_inverse: q.modinv(&p).unwrap(), e, d, p, q }
    }

    pub fn of_sizes(p_bits: u64, q_bits: u64, e: u64) -> Self {
        Self::new(prime(p_bits, 0), prime(q_bits, usize::from(p_bits == q_bits)), e)
    }

    /// A 1024-bit key with `e = 3`, which is quick under emulation.
    pub fn small() -> Self {
        let model = Self::of_sizes(512, 512, 3);
        assert_eq!(model.e, 3u8.into());
        model
    }

    pub fn size(&self) -> usize {
        self.n.bits().div_ceil(8) as usize
    }

    pub fn pkcs1(&self) -> Vec<u8> {
        let version = BigUint::ZERO;
        sequence(&[&version, &self.n, &self.e, &self.d, &self.p, &self.q, &self.dp, &self.dq, &self.q_inverse])
    }

    pub fn key(&self) -> PrivateKey {
        PrivateKey::from_legacy_key_file(&self.pkcs1()).unwrap()
    }

    pub fn through(&self, constructor: fn(Components<'_>) -> Result<PrivateKey, Error>) -> Result<PrivateKey, Error> {
        let [n, d, p, q] = [&self.n, &self.d, &self.p, &self.q].map(|value| [vec![0], value.to_bytes_be()].concat());
        let public_exponent = (&self.e).try_into().unwrap();
        constructor(Components { modulus: &n, public_exponent, private_exponent: &d, primes: [&p, &q] })
    }

    pub fn public(&self, block: &[u8]) -> Vec<u8> {
        be_bytes(&BigUint::from_bytes_be(block).modpow(&self.e, &self.n), self.size())
    }

    pub fn private(&self, block: &[u8]) -> Vec<u8> {
        be_bytes(&BigUint::from_bytes_be(block).modpow(&self.d, &self.n), self.size())
    }
}

pub fn tagged(tag: u8, value: &[u8]) -> Vec<u8> {
    let digits = BigUint::from(value.len()).to_bytes_be();
    let prefix: &[u8] = if value.len() < 0x80 { &[] } else { &[0x80 | digits.len() as u8] };
    [&[tag], prefix, &digits, value].concat()
}

/// The DER of a `SEQUENCE` of `INTEGER`s.
pub fn sequence(integers: &[&BigUint]) -> Vec<u8> {
    let encode = |integer: &&BigUint| tagged(2, &be_bytes(integer, integer.bits() as usize / 8 + 1));
    tagged(0x30, &integers.iter().flat_map(encode).collect::<Vec<u8>>())
}

/// `bytes` XOR MGF1-SHA-256 of `seed`.
pub fn masked(bytes: &[u8], seed: &[u8]) -> Vec<u8> {
    let stream = (0u32..).flat_map(|counter| Sha256::digest([seed, &counter.to_be_bytes()].concat()));
    bytes.iter().zip(stream).map(|(byte, mask)| byte ^ mask).collect()
}

/// The typed error behind one from the `signature` traits.
pub fn cause<T: std::fmt::Debug>(outcome: Result<T, twinlane::rsa::signature::Error>) -> Error {
    *std::error::Error::source(&outcome.unwrap_err()).unwrap().downcast_ref().unwrap()
}
