//! `sign KEY FILE SIGNATURE` does what `openssl dgst -sha256 -sign KEY -out SIGNATURE FILE` does.
//! With Ed25519 it signs the file itself, like `openssl pkeyutl -sign -rawin`.
//!
//! KEY is a private key in any format that `AnyPrivateKey` reads. It exits with 2 for unusable input.

mod common;

use std::fs::OpenOptions;
use std::process::ExitCode;
use twinlane::any::Hash;

fn main() -> ExitCode {
    common::run("sign KEY FILE SIGNATURE", |[key_file, file, output]| {
        common::refuse_to_replace(&output, [&key_file, &file])?;
        let key = common::private_key(&key_file)?;
        let scheme = key.public_key().scheme(Hash::Sha256);
        let signature = match scheme.hash() {
            Some(_) => key.sign_prehash(scheme, &mut getrandom::SysRng, &common::sha256_of(&file)?),
            None => key.sign(scheme, &mut getrandom::SysRng, &common::whole_message(&file)?),
        };
        common::write(&output, &mut OpenOptions::new(), &signature.map_err(common::about(&key_file))?)
    })
}
