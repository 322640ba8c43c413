//! The other libraries, each doing the operations of benches/operations/ through its public interface.

mod arkworks;
mod aws_lc;
mod ring;
mod rust_crypto;

use crate::operations::Runner;
use rsa::pkcs8::SecretDocument;

pub type Run = fn(&mut dyn Runner);

pub const ALL: [(&str, Run); 4] =
    [("ring", ring::run), ("aws-lc-rs", aws_lc::run), ("RustCrypto", rust_crypto::run), ("arkworks", arkworks::run)];

/// A digest, or a message for the libraries that sign no digests.
const MESSAGE: [u8; 32] = [0x5a; 32];

/// Each wanted size's name, and its key in PKCS#8 DER.
fn rsa_keys(runner: &dyn Runner) -> Vec<(&'static str, SecretDocument)> {
    let keys = [
        ("rsa2048", include_str!("../../../benches/keys/rsa2048.pem")),
        ("rsa3072", include_str!("../../../benches/keys/rsa3072.pem")),
        ("rsa4096", include_str!("../../../benches/keys/rsa4096.pem")),
    ];
    let wanted = keys.into_iter().filter(|(name, _)| wants_any(runner, name, &["sign", "verify"]));
    wanted.map(|(name, pem)| (name, SecretDocument::from_pem(pem).unwrap().1)).collect()
}

fn wants_any(runner: &dyn Runner, family: &str, operations: &[&str]) -> bool {
    operations.iter().any(|operation| runner.wants(&format!("{family}/{operation}")))
}

/// Measures `work` if it is wanted, and returns its result either way.
fn measured<T>(runner: &mut dyn Runner, family: &str, operation: &str, mut work: impl FnMut() -> T) -> T {
    let (name, mut result) = (format!("{family}/{operation}"), None);
    if runner.wants(&name) {
        runner.measure(&name, 1, &mut || result = Some(std::hint::black_box(work())));
    }
    result.unwrap_or_else(work)
}
