//! `derive KEY PEER_PUBLIC_KEY OUTPUT` does what `openssl pkeyutl -derive -inkey KEY -peerkey PEER_PUBLIC_KEY` does.
//!
//! The keys are on one curve, in any format that `AnyPrivateKey` and `AnyPublicKey` read. OUTPUT gets the bare x
//! coordinate: put it through a key derivation function before use. It exits with 2 for unusable input.

mod common;

use std::process::ExitCode;
use twinlane::any::Error;
use twinlane::encoding::Algorithm;

fn main() -> ExitCode {
    common::run("derive KEY PEER_PUBLIC_KEY OUTPUT", |[key_file, peer_file, output]| {
        common::refuse_to_replace(&output, [&key_file, &peer_file])?;
        let key = common::private_key(&key_file)?;
        if matches!(key.algorithm(), Algorithm::Rsa | Algorithm::RsaPss | Algorithm::Ed25519) {
            return Err(common::about(&key_file)(Error::NoAgreement(key.algorithm(), key.algorithm())));
        }
        let shared = key.agree(&common::public_key(&peer_file)?).map_err(common::about(&peer_file))?;
        common::write(&output, &mut common::owner_only(), &shared)
    })
}
