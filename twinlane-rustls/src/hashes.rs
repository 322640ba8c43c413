//! SHA-2 and HMAC, from RustCrypto. rustls builds HKDF and TLS 1.2's function on them.

use hmac::{EagerHash, Hmac, KeyInit, Mac};
use rustls::crypto::hash::{self, HashAlgorithm, Output};
use rustls::crypto::hmac::{self as mac, Tag};
use sha2::{Digest, Sha256, Sha384};
use std::marker::PhantomData;

pub struct Sha2<D>(HashAlgorithm, PhantomData<D>);

pub const SHA256: Sha2<Sha256> = Sha2(HashAlgorithm::SHA256, PhantomData);
pub const SHA384: Sha2<Sha384> = Sha2(HashAlgorithm::SHA384, PhantomData);

/// A hash or a keyed one, under way.
struct Running<T>(T);

impl<D: Digest + Clone + Send + Sync + 'static> hash::Hash for Sha2<D> {
    fn start(&self) -> Box<dyn hash::Context> {
        Box::new(Running(D::new()))
    }

    fn hash(&self, data: &[u8]) -> Output {
        Output::new(&D::digest(data))
    }

    fn output_len(&self) -> usize {
        <D as Digest>::output_size()
    }

    fn algorithm(&self) -> HashAlgorithm {
        self.0
    }
}

impl<D: Digest + Clone + Send + Sync + 'static> hash::Context for Running<D> {
    fn fork_finish(&self) -> Output {
        Output::new(&self.0.clone().finalize())
    }

    fn fork(&self) -> Box<dyn hash::Context> {
        Box::new(Self(self.0.clone()))
    }

    fn finish(self: Box<Self>) -> Output {
        Output::new(&self.0.finalize())
    }

    fn update(&mut self, data: &[u8]) {
        self.0.update(data);
    }
}

impl<D: EagerHash<Core: Send + Sync> + Send + Sync + 'static> mac::Hmac for Sha2<D> {
    fn with_key(&self, key: &[u8]) -> Box<dyn mac::Key> {
        Box::new(Running(Hmac::<D>::new_from_slice(key).expect("HMAC takes a key of any length")))
    }

    fn hash_output_len(&self) -> usize {
        <D as Digest>::output_size()
    }
}

impl<M: Mac + Clone + Send + Sync> mac::Key for Running<M> {
    fn sign_concat(&self, first: &[u8], middle: &[&[u8]], last: &[u8]) -> Tag {
        let mut mac = self.0.clone();
        [first].iter().chain(middle).chain([&last]).for_each(|piece| mac.update(piece));
        Tag::new(mac.finalize().as_bytes())
    }

    fn tag_len(&self) -> usize {
        M::output_size()
    }
}
