//! Joux's key agreement: three parties reach one key in a single round.
//!
//! Like plain Diffie-Hellman it authenticates nobody, so sign the announcements in a real protocol.
//!
//!     cargo run --example joux --features bls12_381

use ff::Field;
use getrandom::SysRng;
use group::{Curve, Group, GroupEncoding};
use pairing::Engine;
use sha2::{Digest, Sha256};
use std::error::Error;
use twinlane::pairing::bls12_381::{Bls12381, G1Affine, G1Projective, G2Affine, G2Projective, Scalar};
use zeroize::Zeroizing;

/// What a party broadcasts. The pairing takes one point from each group, so it holds both multiples.
pub struct Announcement {
    /// The compressed multiple in G1.
    pub in_g1: Vec<u8>,
    /// The compressed multiple in G2.
    pub in_g2: Vec<u8>,
}

impl Announcement {
    fn open(&self) -> Result<(G1Affine, G2Affine), Box<dyn Error>> {
        let (p, q) = (G1Affine::decode_compressed(&self.in_g1)?, G2Affine::decode_compressed(&self.in_g2)?);
        if bool::from(p.is_identity()) {
            return Err("the announcement is the identity, which would make the key public".into());
        }
        if Bls12381::pairing(&p, &G2Affine::generator()) != Bls12381::pairing(&G1Affine::generator(), &q) {
            return Err("the announcement's two points hide different secrets".into());
        }
        Ok((p, q))
    }
}

/// One of the three, with its secret.
pub struct Party(Zeroizing<Scalar>);

impl Party {
    /// Draws a secret from the operating system.
    pub fn new() -> Result<Self, getrandom::Error> {
        Ok(Self(Zeroizing::new(Scalar::try_random(&mut SysRng)?)))
    }

    /// The secret multiples of both generators.
    pub fn announce(&self) -> Announcement {
        Announcement {
            in_g1: G1Projective::mul_by_generator(&self.0).to_affine().to_bytes().0.to_vec(),
            in_g2: G2Projective::mul_by_generator(&self.0).to_affine().to_bytes().0.to_vec(),
        }
    }

    /// The hash of `e([b]P, [c]Q)^a`, from the other two announcements in either order.
    pub fn agree(&self, one: &Announcement, other: &Announcement) -> Result<Zeroizing<[u8; 32]>, Box<dyn Error>> {
        let shared = Zeroizing::new(Bls12381::pairing(&one.open()?.0, &other.open()?.1) * *self.0);
        Ok(Zeroizing::new(Sha256::digest(Zeroizing::new(shared.to_bytes()).as_ref()).into()))
    }
}

/// Runs the protocol between three fresh parties.
pub fn main() -> Result<(), Box<dyn Error>> {
    let (alice, bob, chris) = (Party::new()?, Party::new()?, Party::new()?);
    let (a, b, c) = (alice.announce(), bob.announce(), chris.announce());
    let key = alice.agree(&b, &c)?;
    if key != bob.agree(&a, &c)? || key != chris.agree(&b, &a)? {
        return Err("the keys differ".into());
    }
    println!("three parties agreed on a 32-byte key, each broadcasting {} bytes", a.in_g1.len() + a.in_g2.len());
    Ok(())
}

#[test]
fn three_parties_reach_one_key_and_refuse_bad_announcements() {
    main().unwrap();
    let [alice, bob, chris] = [(); 3].map(|()| Party::new().unwrap());
    let (b, c) = (bob.announce(), chris.announce());
    assert_ne!(alice.agree(&b, &c).unwrap(), Party::new().unwrap().agree(&b, &c).unwrap());

    let identity = |length: usize| [vec![0xc0], vec![0; length - 1]].concat();
    for (announcement, cause) in [
        (Announcement { in_g1: b.in_g1.clone(), in_g2: c.in_g2.clone() }, "different secrets"),
        (Announcement { in_g1: identity(48), in_g2: identity(96) }, "identity"),
        (Announcement { in_g1: b.in_g2, in_g2: b.in_g1 }, "length"),
    ] {
        assert!(alice.agree(&announcement, &c).unwrap_err().to_string().contains(cause));
    }
}
