//! `AnyPrivateKey` and `AnyPublicKey`.

mod certificates;
mod formats;
mod operations;
mod untidy;

use twinlane::{AnyPrivateKey, AnyPublicKey};

fn file(name: &str) -> Vec<u8> {
    std::fs::read(format!("{}/tests/data/keys/{name}", env!("CARGO_MANIFEST_DIR"))).expect(name)
}

fn text(name: &str) -> String {
    String::from_utf8(file(name)).expect(name)
}

/// The public half, by the reader of private keys.
fn private(contents: impl AsRef<[u8]>) -> Result<AnyPublicKey, twinlane::any::Error> {
    AnyPrivateKey::from_key_file(contents.as_ref()).map(|key| key.public_key().clone())
}

fn public(contents: impl AsRef<[u8]>) -> Result<AnyPublicKey, twinlane::any::Error> {
    AnyPublicKey::from_key_file(contents.as_ref())
}
