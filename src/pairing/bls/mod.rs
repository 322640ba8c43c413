//! BLS signatures, with proofs of possession or in the basic scheme, as in the IETF draft *BLS Signatures*.
//!
//! Every type takes the group `G` that holds the signatures; public keys are in the other. Each curve's module names
//! the usual choice: short signatures in [`G1`](super::G1) on the BN curves, and [`G2`](super::G2) on BLS12-381. The
//! domain tags are `BLS_SIG_` and `BLS_POP_`, each followed by [`Subgroup::SUITE`] and `POP_`. On BLS12-381 these are
//! the draft's proof-of-possession ciphersuites, and the one in G2 is Ethereum's.
//!
//! A key chosen as a function of others' keys could forge an aggregate in their name. So aggregates are verified only
//! under [`ProvenKey`]s. The methods that end in `_basic` are the basic scheme, whose tag ends in `NUL_`, as drand's and
//! Filecoin's do. It needs no proofs, and an aggregate's messages must differ instead.
//!
//! ```
//! # #[cfg(feature = "bls12_381")] {
//! use twinlane::pairing::bls12_381::{PublicKey, SecretKey, Signature};
//!
//! let signers = [SecretKey::generate(&mut getrandom::SysRng)?, SecretKey::generate(&mut getrandom::SysRng)?];
//! let mut keys = Vec::new();
//! for signer in &signers {
//!     let received = PublicKey::from_bytes(signer.public_key().to_bytes().as_ref())?;
//!     keys.push(received.verify_possession(&signer.prove_possession())?);
//! }
//!
//! let signatures = signers.each_ref().map(|signer| signer.sign(b"block 7"));
//! keys[0].public_key().verify(b"block 7", &signatures[0])?;
//! Signature::aggregate(&signatures)?.verify_same_message(&keys, b"block 7")?;
//! # }
//! # Ok::<(), twinlane::pairing::Error>(())
//! ```

mod batch;
mod public;
mod secret;

pub use batch::verify_batch;
pub use public::{ProofOfPossession, ProvenKey, PublicKey, Signature};
pub use secret::SecretKey;

use super::points::{Operands, operands};
use super::{Affine, Error, Gt, Projective, Subgroup};
use group::Group;

/// What a hash is for. They must differ, or a signature of a key's bytes would prove possession of it.
#[derive(Clone, Copy)]
enum Purpose {
    Signature,
    Possession,
    Basic,
}

impl Purpose {
    fn hash<G: Subgroup>(self, message: &[u8]) -> Projective<G> {
        let (prefix, scheme) = match self {
            Self::Signature => (b"BLS_SIG_", b"POP_"),
            Self::Possession => (b"BLS_POP_", b"POP_"),
            Self::Basic => (b"BLS_SIG_", b"NUL_"),
        };
        Projective::hash_with_tag_pieces(message, &[prefix, G::SUITE.as_bytes(), scheme]).expect("the tag is not empty")
    }
}

/// The operands whose pairing cancels those of the hashes with their keys, if the signature is right.
fn cancelling<G: Subgroup>(signature: Affine<G>) -> Operands<G::Curve> {
    operands(signature, -Affine::generator())
}

fn verdict<G: Subgroup>(product: Gt<G::Curve>) -> Result<(), Error> {
    if product.is_identity().into() { Ok(()) } else { Err(Error::InvalidSignature) }
}
