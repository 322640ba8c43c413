//! `keygen ALGORITHM FILE` writes a new private key as PKCS#8 PEM that only its owner can read. It overwrites nothing.
//!
//! ALGORITHM is `rsa2048` (or any size up to `rsa8192`), `p192`, `p256`, `p384`, `p521`, `secp256k1`, `x25519` or
//! `ed25519`.

mod common;

use common::about;
use getrandom::SysRng;
use std::error::Error;
use std::process::ExitCode;
use twinlane::encoding::Algorithm;
use twinlane::rsa::pkcs8::{EncodePrivateKey, LineEnding};
use zeroize::Zeroizing;

fn main() -> ExitCode {
    common::run(
        "keygen rsa2048|rsa3072|rsa4096|p192|p256|p384|p521|secp256k1|x25519|ed25519 FILE",
        |[algorithm, output]| {
            // Opening the file checks this again. Asking first spares a long search for primes.
            if output.symlink_metadata().is_ok() {
                return Err(about(&output)("the file exists, and is left as it is; name a new one"));
            }
            let pem = generate(&algorithm.to_string_lossy()).map_err(about(&algorithm))?;
            common::write(&output, common::owner_only().create_new(true), pem.as_bytes())
        },
    )
}

fn generate(name: &str) -> Result<Zeroizing<String>, Box<dyn Error>> {
    let name = name.to_ascii_lowercase().replace('-', "");
    if let Some(bits) = name.strip_prefix("rsa").and_then(|bits| bits.parse().ok()) {
        return Ok(twinlane::rsa::PrivateKey::generate(&mut SysRng, bits)?.to_pkcs8_pem(LineEnding::LF)?);
    }
    let algorithm =
        match name.as_str() {
            "p192" | "prime192v1" | "secp192r1" => Algorithm::P192,
            "p256" | "prime256v1" | "secp256r1" => Algorithm::P256,
            "p384" | "secp384r1" => Algorithm::P384,
            "p521" | "secp521r1" => Algorithm::P521,
            "secp256k1" => Algorithm::Secp256k1,
            "x25519" => Algorithm::X25519,
            "ed25519" => Algorithm::Ed25519,
            _ => return Err(
                "unknown algorithm; choose rsa2048 to rsa8192, p192, p256, p384, p521, secp256k1, x25519 or ed25519"
                    .into(),
            ),
        };
    Ok(twinlane::AnyPrivateKey::generate_legacy(algorithm, &mut SysRng)?.to_pkcs8_pem(LineEnding::LF)?)
}
