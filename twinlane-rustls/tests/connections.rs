//! The provider on both sides.

use crate::common::{Case, KINDS, Pair, certificates, client, connect_in_each_case, roots, server};
use rustls::client::WebPkiServerVerifier;
use rustls::client::danger::ServerCertVerifier;
use rustls::pki_types::UnixTime;
use rustls::{CertificateError, CipherSuite, Error, HandshakeKind, NamedGroup};
use twinlane_rustls::{provider, ticketer};

#[test]
fn every_suite_group_and_scheme_connects() {
    if let Ok(expected) = std::env::var("TWINLANE_EXPECT_BACKEND") {
        assert_eq!(twinlane::backend_name(), expected);
    }
    assert_eq!(connect_in_each_case(provider, provider), 17);
    assert!(provider().cipher_suites.iter().all(|suite| Case::all().iter().any(|case| case.suite == suite.suite())));
}

#[test]
fn chacha20_comes_first_where_aes_is_slow() {
    let has_aes = core::cfg_select! {
        target_arch = "aarch64" => { std::arch::is_aarch64_feature_detected!("aes") }
        target_arch = "x86_64" => { std::arch::is_x86_feature_detected!("aes") }
        _ => { false }
    };
    let expected =
        if has_aes { CipherSuite::TLS13_AES_128_GCM_SHA256 } else { CipherSuite::TLS13_CHACHA20_POLY1305_SHA256 };
    let pair = Pair::new(&client(provider(), None), &server(provider(), "p256")).shake().unwrap();
    assert_eq!(pair.0[0].negotiated_cipher_suite().unwrap().suite(), expected);
    assert_eq!(pair.0[0].negotiated_key_exchange_group().unwrap().name(), NamedGroup::X25519MLKEM768);
}

#[test]
fn a_server_with_only_x25519_needs_no_second_hello() {
    let mut plain = provider();
    plain.kx_groups.retain(|group| group.name() == NamedGroup::X25519);
    let pair = Pair::new(&client(provider(), None), &server(plain, "p256")).shake().unwrap();
    assert_eq!(pair.0[0].handshake_kind(), Some(HandshakeKind::Full));
}

#[test]
fn a_ticket_resumes_a_session_with_its_own_ticketer_alone() {
    for case in Case::all().into_iter().filter(|case| case.kind == "p256") {
        let (client, mut server) = (client(case.narrow(provider()).unwrap(), None), server(provider(), "p256"));
        server.session_storage = std::sync::Arc::new(rustls::server::NoServerSessionStorage {});
        for _ in 0..2 {
            server.ticketer = ticketer().unwrap();
            let kinds = [(); 2].map(|()| Pair::new(&client, &server).shake().unwrap().0[1].handshake_kind().unwrap());
            assert_eq!(kinds, [HandshakeKind::Full, HandshakeKind::Resumed], "{case:?}");
        }
    }
    let ticketer = ticketer().unwrap();
    let ticket = ticketer.encrypt(b"session").unwrap();
    assert!((0..ticket.len()).all(|length| ticketer.decrypt(&ticket[..length]).is_none()));
    assert_ne!(ticketer.encrypt(b"session"), Some(ticket));
}

#[test]
fn certificates_with_every_pairing_of_key_and_hash_verify_unless_they_are_changed() {
    let verifier = WebPkiServerVerifier::builder_with_provider(roots(), provider().into()).build().unwrap();
    let verify = |leaf: &[u8]| {
        verifier.verify_server_cert(&leaf.into(), &[], &"localhost".try_into().unwrap(), &[], UnixTime::now()).map(drop)
    };
    let leaves: Vec<_> = KINDS.iter().flat_map(|kind| certificates(kind, "leaves")).collect();
    assert_eq!(leaves.len(), provider().signature_verification_algorithms.all.len());
    for (index, mut leaf) in leaves.iter().map(|leaf| leaf.to_vec()).enumerate() {
        assert_eq!(verify(&leaf), Ok(()), "leaf {index}");
        *leaf.last_mut().unwrap() ^= 1;
        assert_eq!(verify(&leaf), Err(Error::InvalidCertificate(CertificateError::BadSignature)), "leaf {index}");
    }
}
