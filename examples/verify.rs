//! `verify KEY FILE SIGNATURE` does what `openssl dgst -sha256 -verify KEY -signature SIGNATURE FILE` does.
//! With Ed25519 it is like `openssl pkeyutl -verify -rawin`.
//!
//! KEY is a public key, a private key or a certificate, in any format that `AnyPublicKey` reads. It exits with 1 for a
//! wrong signature, and with 2 for unusable input.

mod common;

use std::process::ExitCode;
use twinlane::any::{Error, Hash};

fn main() -> ExitCode {
    common::run("verify KEY FILE SIGNATURE", |[key_file, file, signature]| {
        let (key, signature) = (common::public_key(&key_file)?, common::read_small(&signature)?);
        let scheme = key.scheme(Hash::Sha256);
        let outcome = match scheme.hash() {
            Some(_) => key.verify_prehash(scheme, &common::sha256_of(&file)?, &signature),
            None => key.verify(scheme, &common::whole_message(&file)?, &signature),
        };
        let (verdict, code) = match outcome {
            Ok(()) => ("Verified OK", ExitCode::SUCCESS),
            Err(Error::InvalidSignature) => ("Verification failure", ExitCode::FAILURE),
            Err(error) => return Err(common::about(&key_file)(error)),
        };
        common::say(verdict);
        Ok(code)
    })
}
