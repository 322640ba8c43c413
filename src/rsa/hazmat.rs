//! RSA without padding, for building other schemes. **On its own it is neither a signature nor encryption.**
//!
//! Each function works in place on a big-endian integer that is below the modulus and exactly as long. An error leaves
//! the block as it was.
//!
//! ```
//! use twinlane::encoding::FromKeyFile;
//! use twinlane::rsa::{PrivateKey, hazmat};
//!
//! # let file = include_bytes!("../../benches/keys/rsa2048.pem");
//! let key = PrivateKey::from_key_file(file)?;
//! let mut block = [7; 256];
//! hazmat::private_operation(&key, &mut block)?;
//! assert_ne!(block, [7; 256]);
//! hazmat::public_operation(key.public_key(), &mut block)?;
//! assert_eq!(block, [7; 256]);
//! # Ok::<(), twinlane::rsa::Error>(())
//! ```

use super::{Error, PrivateKey, PublicKey, random};
use rand_core::TryCryptoRng;

/// Raises `block` to the public exponent (RSAEP and RSAVP1), in time that does not depend on its value.
pub fn public_operation(key: &PublicKey, block: &mut [u8]) -> Result<(), Error> {
    key.apply(block)
}

/// Raises `block` to the private exponent (RSADP and RSASP1), and checks the result.
pub fn private_operation(key: &PrivateKey, block: &mut [u8]) -> Result<(), Error> {
    key.secrets.apply(block, None)
}

/// Like [`private_operation`], with the base of the exponentiation blinded.
pub fn private_operation_with_rng<R: TryCryptoRng + ?Sized>(
    key: &PrivateKey,
    rng: &mut R,
    block: &mut [u8],
) -> Result<(), Error> {
    key.secrets.apply(block, Some(&mut random::checked(rng)))
}
