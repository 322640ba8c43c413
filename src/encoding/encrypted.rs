//! PKCS#8 under a password (RFC 8018, PBES2), by the `pkcs5` crate.

use super::error::Error;
use der::Decode;
use pkcs8::pkcs5::{self, pbes2::Kdf};

/// Several times what any guideline asks for.
const MOST_ITERATIONS: u32 = 10_000_000;
/// For N r p. Each unit is 128 bytes that are written and read again.
const MOST_SCRYPT_WORK: u128 = 1 << 21;

fn is_affordable(kdf: &Kdf) -> bool {
    let work = |scrypt: &pkcs5::pbes2::ScryptParams| {
        u128::from(scrypt.cost_parameter) * u128::from(scrypt.block_size) * u128::from(scrypt.parallelization)
    };
    kdf.pbkdf2().is_some_and(|pbkdf2| pbkdf2.iteration_count <= MOST_ITERATIONS)
        || kdf.scrypt().is_some_and(|scrypt| work(scrypt) <= MOST_SCRYPT_WORK)
}

/// Replaces the start of an `EncryptedPrivateKeyInfo` by what it holds, and returns the length of that.
pub(super) fn decrypt(der: &mut [u8], password: &[u8]) -> Result<usize, Error> {
    let info = pkcs8::EncryptedPrivateKeyInfoRef::from_der(der).map_err(|_| Error::UnsupportedEncryption)?;
    let (scheme, length) = (info.encryption_algorithm, info.encrypted_data.as_bytes().len());
    if !is_affordable(&scheme.pbes2().ok_or(Error::UnsupportedEncryption)?.kdf) {
        return Err(Error::PasswordCost);
    }
    // The ciphertext is the last field.
    der.copy_within(der.len() - length.., 0);
    match scheme.decrypt_in_place(password, &mut der[..length]) {
        Ok(plain) => Ok(plain.len()),
        Err(pkcs5::Error::DecryptFailed | pkcs5::Error::EncryptFailed) => Err(Error::WrongPassword),
        Err(_) => Err(Error::UnsupportedEncryption),
    }
}
