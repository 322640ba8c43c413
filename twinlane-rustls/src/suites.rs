//! The cipher suites, and their order.

use crate::aead::Aead;
use crate::hashes::{SHA256, SHA384};
use rustls::SignatureScheme::{self, *};
use rustls::crypto::tls12::PrfUsingHmac;
use rustls::crypto::tls13::HkdfUsingHmac;
use rustls::crypto::{CipherSuiteCommon, KeyExchangeAlgorithm};
use rustls::{CipherSuite, SupportedCipherSuite, Tls12CipherSuite, Tls13CipherSuite};

const ECDSA: &[SignatureScheme] = &[ED25519, ECDSA_NISTP521_SHA512, ECDSA_NISTP384_SHA384, ECDSA_NISTP256_SHA256];
const RSA: &[SignatureScheme] =
    &[RSA_PSS_SHA512, RSA_PSS_SHA384, RSA_PSS_SHA256, RSA_PKCS1_SHA512, RSA_PKCS1_SHA384, RSA_PKCS1_SHA256];

/// A cipher's suites: for TLS 1.3, and for TLS 1.2 with each kind of key. `$limit` is how many records one key may seal.
macro_rules! suites {
    ($aead:ident, $hash:ident, $limit:expr, $tls13:ident $(, $schemes:ident: $tls12:ident)*) => {
        [
            SupportedCipherSuite::Tls13(&Tls13CipherSuite {
                common: CipherSuiteCommon { suite: CipherSuite::$tls13, hash_provider: &$hash, confidentiality_limit: $limit },
                hkdf_provider: &HkdfUsingHmac(&$hash),
                aead_alg: &Aead::$aead,
                quic: Some(&Aead::$aead),
            }),
            $(SupportedCipherSuite::Tls12(&Tls12CipherSuite {
                common: CipherSuiteCommon { suite: CipherSuite::$tls12, hash_provider: &$hash, confidentiality_limit: $limit },
                prf_provider: &PrfUsingHmac(&$hash),
                kx: KeyExchangeAlgorithm::ECDHE,
                sign: $schemes,
                aead_alg: &Aead::$aead,
            }),)*
        ]
    };
}

static AES_128: [SupportedCipherSuite; 3] = suites!(Aes128Gcm, SHA256, 1 << 24, TLS13_AES_128_GCM_SHA256,
    ECDSA: TLS_ECDHE_ECDSA_WITH_AES_128_GCM_SHA256, RSA: TLS_ECDHE_RSA_WITH_AES_128_GCM_SHA256);
static AES_256: [SupportedCipherSuite; 3] = suites!(Aes256Gcm, SHA384, 1 << 24, TLS13_AES_256_GCM_SHA384,
    ECDSA: TLS_ECDHE_ECDSA_WITH_AES_256_GCM_SHA384, RSA: TLS_ECDHE_RSA_WITH_AES_256_GCM_SHA384);
static CHACHA20: [SupportedCipherSuite; 3] = suites!(ChaCha20Poly1305, SHA256, u64::MAX, TLS13_CHACHA20_POLY1305_SHA256,
    ECDSA: TLS_ECDHE_ECDSA_WITH_CHACHA20_POLY1305_SHA256, RSA: TLS_ECDHE_RSA_WITH_CHACHA20_POLY1305_SHA256);

/// The `aes` crate has no code for the AES instructions of 32-bit ARM.
fn has_fast_aes() -> bool {
    core::cfg_select! {
        target_arch = "aarch64" => { std::arch::is_aarch64_feature_detected!("aes") }
        any(target_arch = "x86", target_arch = "x86_64") => { std::arch::is_x86_feature_detected!("aes") }
        _ => { false }
    }
}

pub fn in_order() -> Vec<SupportedCipherSuite> {
    let ciphers = if has_fast_aes() { [AES_128, AES_256, CHACHA20] } else { [CHACHA20, AES_128, AES_256] };
    (0..3).flat_map(|kind| ciphers.map(|suites| suites[kind])).collect()
}
