//! With other libraries, in this process.

use crate::common::{client, connect_in_each_case, server};
use quinn::crypto::rustls::{QuicClientConfig, QuicServerConfig};
use rustls::crypto::{CryptoProvider, aws_lc_rs};
use std::sync::Arc;
use twinlane_rustls::provider;

#[allow(deprecated, reason = "programs still use it")]
pub fn ring_provider() -> CryptoProvider {
    rustls::crypto::ring::default_provider()
}

#[test]
fn every_case_connects_with_rustls_s_own_providers_in_both_roles() {
    assert_eq!(connect_in_each_case(provider, aws_lc_rs::default_provider), 17);
    assert_eq!(connect_in_each_case(aws_lc_rs::default_provider, provider), 17);
    // ring has neither P-521 nor ML-KEM.
    assert!(connect_in_each_case(provider, ring_provider) >= 12);
    assert!(connect_in_each_case(ring_provider, provider) >= 12);
}

#[test]
fn whatever_they_verify_but_ml_dsa_is_verified() {
    let pairings = |provider: CryptoProvider| {
        let all = provider.signature_verification_algorithms.all.iter();
        all.map(|verifier| (verifier.public_key_alg_id(), verifier.signature_alg_id())).collect::<Vec<_>>()
    };
    let (ours, theirs) =
        (pairings(provider()), [aws_lc_rs::default_provider(), ring_provider()].map(pairings).concat());
    use rustls::pki_types::alg_id::{ML_DSA_44, ML_DSA_65, ML_DSA_87};
    assert!(
        theirs.iter().all(|pairing| ours.contains(pairing) || [ML_DSA_44, ML_DSA_65, ML_DSA_87].contains(&pairing.0))
    );
}

/// The server prefers the suite at this place of its list.
async fn echo_over_quic(for_client: CryptoProvider, mut for_server: CryptoProvider, preferred: usize) -> Vec<u8> {
    for_server.cipher_suites.swap(0, preferred);
    let mut tls = server(for_server, "p256");
    tls.ignore_client_order = true;
    let (config, loopback) = (Arc::new(QuicServerConfig::try_from(tls).unwrap()), "127.0.0.1:0".parse().unwrap());
    let listener = quinn::Endpoint::server(quinn::ServerConfig::with_crypto(config), loopback).unwrap();
    let address = listener.local_addr().unwrap();
    tokio::spawn(async move {
        let connection = listener.accept().await.unwrap().await.unwrap();
        let (mut send, mut receive) = connection.accept_bi().await.unwrap();
        send.write_all(&receive.read_to_end(1 << 20).await.unwrap()).await.unwrap();
        send.finish().unwrap();
        connection.closed().await
    });
    let config = quinn::ClientConfig::new(Arc::new(QuicClientConfig::try_from(client(for_client, None)).unwrap()));
    let endpoint = quinn::Endpoint::client(loopback).unwrap();
    let connection = endpoint.connect_with(config, address, "localhost").unwrap().await.unwrap();
    let (mut send, mut receive) = connection.open_bi().await.unwrap();
    send.write_all(&[7; 30_000]).await.unwrap();
    send.finish().unwrap();
    receive.read_to_end(1 << 20).await.unwrap()
}

#[test]
fn quinn_connects_with_each_suite_in_both_roles() {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
    for preferred in 0..3 {
        assert_eq!(runtime.block_on(echo_over_quic(provider(), ring_provider(), preferred)), [7; 30_000]);
        assert_eq!(runtime.block_on(echo_over_quic(ring_provider(), provider(), preferred)), [7; 30_000]);
    }
}
