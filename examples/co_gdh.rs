//! The short co-GDH signature of Boneh, Lynn and Shacham: the signature is only the x coordinate of a point.
//!
//! A signature under the key V is also valid under -V. Prefer `twinlane::pairing::bls`: its signatures here are as short.
//!
//!     cargo run --example co_gdh --features bn254

use ff::Field;
use getrandom::SysRng;
use group::{Curve, Group, GroupEncoding};
use pairing::Engine;
use std::error::Error;
use twinlane::pairing::bn254::{Bn254, G1Affine, G1Projective, G2Affine, G2Projective, Scalar};
use zeroize::Zeroizing;

const DOMAIN_TAG: &[u8] = b"TWINLANE-EXAMPLE-CO-GDH-V01-with-BN254NG1_XMD:SHA-256_SVDW_RO_";
/// The two flag bits of the compressed encoding, and their value for the smaller y.
const FLAGS: u8 = 0xc0;
const SMALLER_Y: u8 = 0x80;

fn hash(message: &[u8]) -> G1Projective {
    G1Projective::hash(message, DOMAIN_TAG).expect("the tag is not empty")
}

/// `V = [x]Q`
pub fn public_key(secret: &Scalar) -> G2Affine {
    G2Projective::mul_by_generator(secret).to_affine()
}

/// The x coordinate of `[x]H(message)`.
pub fn sign(secret: &Scalar, message: &[u8]) -> [u8; 32] {
    let mut x: [u8; 32] = (hash(message) * secret).to_bytes().into();
    x[0] &= !FLAGS;
    x
}

/// Takes either point with that x coordinate, and so accepts the pairing or its inverse.
pub fn verify(key: &G2Affine, message: &[u8], signature: &[u8; 32]) -> bool {
    if signature[0] & FLAGS != 0 || bool::from(key.is_identity()) {
        return false;
    }
    let mut encoded = *signature;
    encoded[0] |= SMALLER_Y;
    G1Affine::decode_compressed(&encoded).is_ok_and(|point| {
        let found = Bn254::pairing(&point, &G2Affine::generator());
        let expected = Bn254::pairing(&hash(message).to_affine(), key);
        found == expected || -found == expected
    })
}

/// Signs and verifies one message with a fresh key.
pub fn main() -> Result<(), Box<dyn Error>> {
    let secret = Zeroizing::new(Scalar::try_random(&mut SysRng)?);
    let message = b"short signatures from pairings";
    let signature = sign(&secret, message);
    if !verify(&public_key(&secret), message, &signature) {
        return Err("the signature does not verify".into());
    }
    println!("verified the signature {}", hex::encode(signature));
    Ok(())
}

#[test]
fn either_sign_of_y_verifies_and_nothing_else() {
    main().unwrap();
    let secret = Scalar::from(0x1234_5678);
    let (key, signature) = (public_key(&secret), sign(&secret, b"message"));
    assert_eq!(signature, sign(&-secret, b"message"));
    assert!(verify(&key, b"message", &signature) && verify(&-key, b"message", &signature));
    assert!(!verify(&key, b"another", &signature));
    assert!(!verify(&public_key(&Scalar::from(2)), b"message", &signature));
    assert!(!verify(&G2Affine::default(), b"message", &[0; 32]));
    let mut flagged = signature;
    flagged[0] |= 0x80;
    assert!(!verify(&key, b"message", &flagged));
}
