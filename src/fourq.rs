//! FourQ: Costello and Longa's twisted Edwards curve over GF((2^127 - 1)^2), of about 122 bits of security.
//!
//! [`ecdh`] and [`schnorrq`] read and write the same bytes as Microsoft's FourQlib. [`Point`] and [`SubgroupPoint`]
//! implement the [`group`] traits, for other protocols.
//!
//! ```
//! use twinlane::fourq::signature::{Keypair, Signer, Verifier};
//! use twinlane::fourq::{ecdh, schnorrq};
//!
//! let mut rng = getrandom::SysRng;
//!
//! // Alice signs a fresh key for the exchange with her long-term key.
//! let identity: schnorrq::SigningKey = schnorrq::SigningKey::generate(&mut rng)?;
//! let alice = ecdh::SecretKey::generate(&mut rng)?;
//! let offer = alice.public_key().to_bytes();
//! let signature = identity.sign(&offer);
//!
//! // Bob knows her public key. He checks the offer and answers it.
//! identity.verifying_key().verify(&offer, &signature).expect("the offer is Alice's");
//! let bob = ecdh::SecretKey::generate(&mut rng)?;
//! let bobs_secret = bob.diffie_hellman(&ecdh::PublicKey::from_slice(&offer)?);
//! let answer = bob.public_key().to_bytes();
//!
//! let alices_secret = alice.diffie_hellman(&ecdh::PublicKey::from_slice(&answer)?);
//! assert_eq!(alices_secret.as_bytes(), bobs_secret.as_bytes());
//! # Ok::<(), twinlane::fourq::Error>(())
//! ```
//!
//! # Differences from FourQlib
//!
//! No honest party sends any of these inputs.
//!
//! | Input | FourQlib | Here |
//! |---|---|---|
//! | A part of a coordinate equal to p | may read it as 0 | [`Error::NonCanonical`] |
//! | The sign bit set with x = 0 | ignores the bit | [`Error::NonCanonical`] |
//! | A signature with s + N in place of s | accepts it if below 2^246 | [`Error::ScalarOutOfRange`] |
//! | A neutral or small-order SchnorrQ key | does not check | [`Error::SmallOrder`] |
//! | Any other SchnorrQ key outside the subgroup | the result depends on its build | [`Error::NotInSubgroup`] |
//! | A small-order key for key agreement | fails in the agreement | [`Error::SmallOrder`] on decoding |
//! | A secret key that is a multiple of N | fails in the agreement | [`Error::ZeroSecret`] on loading |

pub use crate::curve::fourq::{Error, Point, Scalar, ScalarModulus, SubgroupPoint, ecdh, schnorrq};
pub use {group, signature};
