//! X25519, P-256, P-384, and ML-KEM-768 with X25519.

use crate::random;
use ml_kem::kem::{Decapsulate, KeyExport, TryKeyInit};
use ml_kem::{DecapsulationKey768, EncapsulationKey768};
use rustls::crypto::{ActiveKeyExchange, CompletedKeyExchange, SharedSecret, SupportedKxGroup};
use rustls::{Error, NamedGroup, PeerMisbehaved, ProtocolVersion};
use twinlane::curve::elliptic_curve::sec1::ToSec1Point;
use twinlane::curve::elliptic_curve::{PublicKey, SecretKey};
use twinlane::curve::{DeclaredCurve, generate_key, p256::NistP256, p384::NistP384, x25519};
use twinlane::{guard, guard_to_depth};

const BAD_SHARE: Error = Error::PeerMisbehaved(PeerMisbehaved::InvalidKeyShare);
const X25519_LENGTH: usize = 32;
/// The stack for moving a secret to the heap. The arithmetic has its own guard.
const MOVING_DEPTH: usize = 1024;

pub static GROUPS: [&dyn SupportedKxGroup; 4] = [
    &Hybrid,
    &Classical { name: NamedGroup::X25519, start: start_x25519 },
    &Classical { name: NamedGroup::secp256r1, start: start_weierstrass::<NistP256> },
    &Classical { name: NamedGroup::secp384r1, start: start_weierstrass::<NistP384> },
];

/// Holds a secret key, and gives the secret that it shares with a valid peer's share.
type Agree = Box<dyn Fn(&[u8]) -> Option<SharedSecret> + Send + Sync>;

/// Our share, and the rest of the exchange.
type Started = Result<(Vec<u8>, Agree), Error>;

fn start_x25519() -> Started {
    let key = guard_to_depth(MOVING_DEPTH, || {
        x25519::ReusableSecret::try_random_from_rng(&mut getrandom::SysRng).map(Box::new)
    });
    let key = key.or(Err(Error::FailedToGetRandomBytes))?;
    let share = x25519::PublicKey::from(&*key).to_bytes().into();
    let agree = move |peer: &[u8]| {
        let peer = <[u8; X25519_LENGTH]>::try_from(peer).ok()?.into();
        guard_to_depth(MOVING_DEPTH, || {
            let shared = key.diffie_hellman(&peer);
            shared.was_contributory().then(|| shared.as_ref().into())
        })
    };
    Ok((share, Box::new(agree)))
}

/// TLS allows only uncompressed points.
pub fn uncompressed<C: DeclaredCurve>(point: &[u8]) -> Option<PublicKey<C>> {
    point.starts_with(&[4]).then(|| PublicKey::from_sec1_bytes(point).ok())?
}

fn start_weierstrass<C: DeclaredCurve>() -> Started {
    guard(|| {
        let key: SecretKey<C> = generate_key(&mut getrandom::SysRng).or(Err(Error::FailedToGetRandomBytes))?;
        let share = key.public_key().to_sec1_point(false).as_bytes().into();
        let agree =
            move |peer: &[u8]| guard(|| Some(key.diffie_hellman(&uncompressed(peer)?).raw_secret_bytes()[..].into()));
        Ok((share, Box::new(agree) as Agree))
    })
}

#[derive(Debug)]
struct Classical {
    name: NamedGroup,
    start: fn() -> Started,
}

impl SupportedKxGroup for Classical {
    fn start(&self) -> Result<Box<dyn ActiveKeyExchange>, Error> {
        let (share, agree) = (self.start)()?;
        Ok(Box::new(Exchange { group: self.name, share, agree, kem: None }))
    }

    fn name(&self) -> NamedGroup {
        self.name
    }
}

/// In both shares and in the secret, ML-KEM's part comes before X25519's.
#[derive(Debug)]
struct Hybrid;

fn joined(kem: &[u8], classical: SharedSecret) -> SharedSecret {
    [kem, classical.secret_bytes()].concat().into()
}

impl SupportedKxGroup for Hybrid {
    fn start(&self) -> Result<Box<dyn ActiveKeyExchange>, Error> {
        let ((classical, agree), kem) = (start_x25519()?, DecapsulationKey768::from_seed((*random()?).into()));
        let share = [&kem.encapsulation_key().to_bytes()[..], &classical].concat();
        Ok(Box::new(Exchange { group: self.name(), share, agree, kem: Some(kem) }))
    }

    fn start_and_complete(&self, peer: &[u8]) -> Result<CompletedKeyExchange, Error> {
        let (key, point) = peer.split_last_chunk::<X25519_LENGTH>().ok_or(BAD_SHARE)?;
        let key = EncapsulationKey768::new_from_slice(key).or(Err(BAD_SHARE))?;
        let ((ciphertext, secret), (classical, agree)) =
            (key.encapsulate_deterministic((&*random()?).into()), start_x25519()?);
        let secret = joined(&zeroize::Zeroizing::new(secret), agree(point).ok_or(BAD_SHARE)?);
        Ok(CompletedKeyExchange { group: self.name(), pub_key: [&ciphertext[..], &classical].concat(), secret })
    }

    fn name(&self) -> NamedGroup {
        NamedGroup::X25519MLKEM768
    }

    fn usable_for_version(&self, version: ProtocolVersion) -> bool {
        version == ProtocolVersion::TLSv1_3
    }
}

struct Exchange {
    group: NamedGroup,
    share: Vec<u8>,
    agree: Agree,
    kem: Option<DecapsulationKey768>,
}

impl ActiveKeyExchange for Exchange {
    fn complete(self: Box<Self>, peer: &[u8]) -> Result<SharedSecret, Error> {
        let Some(kem) = &self.kem else { return self.complete_hybrid_component(peer) };
        let (ciphertext, point) = peer.split_last_chunk::<X25519_LENGTH>().ok_or(BAD_SHARE)?;
        let secret = zeroize::Zeroizing::new(kem.decapsulate(ciphertext.try_into().or(Err(BAD_SHARE))?));
        Ok(joined(&secret, (self.agree)(point).ok_or(BAD_SHARE)?))
    }

    /// A client offers X25519's part by itself too, which spares a server without ML-KEM a round trip.
    fn hybrid_component(&self) -> Option<(NamedGroup, &[u8])> {
        self.kem.as_ref().map(|_| (NamedGroup::X25519, &self.share[self.share.len() - X25519_LENGTH..]))
    }

    fn complete_hybrid_component(self: Box<Self>, peer: &[u8]) -> Result<SharedSecret, Error> {
        (self.agree)(peer).ok_or(BAD_SHARE)
    }

    fn pub_key(&self) -> &[u8] {
        &self.share
    }

    fn group(&self) -> NamedGroup {
        self.group
    }
}
