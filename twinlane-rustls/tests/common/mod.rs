//! Configurations, and connections in memory.

use rustls::crypto::{CryptoProvider, WebPkiSupportedAlgorithms};
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivateKeyDer};
use rustls::server::WebPkiClientVerifier;
use rustls::{
    CipherSuite, ClientConfig, ClientConnection, Connection, Error, NamedGroup, ProtocolVersion, RootCertStore,
};
use rustls::{ServerConfig, ServerConnection, SignatureScheme};
use std::io::{Read, Write};
use std::sync::Arc;

pub const KINDS: [&str; 5] = ["p256", "p384", "p521", "ed25519", "rsa"];

pub fn path(kind: &str, part: &str) -> String {
    format!("{}/tests/data/{kind}.{part}.pem", env!("CARGO_MANIFEST_DIR"))
}

pub fn certificates(kind: &str, part: &str) -> Vec<CertificateDer<'static>> {
    CertificateDer::pem_file_iter(path(kind, part)).unwrap().map(Result::unwrap).collect()
}

pub fn key(kind: &str) -> PrivateKeyDer<'static> {
    PrivateKeyDer::from_pem_file(path(kind, "key")).unwrap()
}

pub fn roots() -> Arc<RootCertStore> {
    let mut roots = RootCertStore::empty();
    roots.add_parsable_certificates(KINDS.iter().flat_map(|kind| certificates(kind, "root")));
    roots.into()
}

/// What one connection must use.
#[derive(Clone, Copy, Debug)]
pub struct Case {
    pub suite: CipherSuite,
    pub group: NamedGroup,
    pub scheme: SignatureScheme,
    pub kind: &'static str,
}

impl Case {
    /// Each suite, each group in each version that has it, and each scheme likewise.
    pub fn all() -> Vec<Self> {
        use SignatureScheme::*;
        let provider = twinlane_rustls::provider();
        let groups = provider.kx_groups.iter().map(|group| group.name());
        let mut groups = groups.cycle();
        let on_curves =
            [ECDSA_NISTP256_SHA256, ECDSA_NISTP384_SHA384, ECDSA_NISTP521_SHA512, ED25519].into_iter().zip(KINDS);
        let pss = [RSA_PSS_SHA256, RSA_PSS_SHA384, RSA_PSS_SHA512].map(|scheme| (scheme, "rsa"));
        let pkcs1 = [RSA_PKCS1_SHA256, RSA_PKCS1_SHA384, RSA_PKCS1_SHA512].map(|scheme| (scheme, "rsa"));
        let mut cases = Vec::new();
        for (family, schemes) in [
            ("TLS13", on_curves.clone().chain(pss).collect()),
            ("ECDSA", on_curves.collect()),
            ("RSA", [pss, pkcs1].concat()),
        ] {
            let suites = provider.cipher_suites.iter().map(|suite| suite.suite());
            for ((scheme, kind), suite) in
                schemes.into_iter().zip(suites.filter(|suite| format!("{suite:?}").contains(family)).cycle())
            {
                let group = groups.find(|&group| family == "TLS13" || group != NamedGroup::X25519MLKEM768).unwrap();
                cases.push(Self { suite, group, scheme, kind });
            }
        }
        cases
    }

    pub fn version(self) -> ProtocolVersion {
        if format!("{:?}", self.suite).starts_with("TLS13") {
            ProtocolVersion::TLSv1_3
        } else {
            ProtocolVersion::TLSv1_2
        }
    }

    /// The provider with nothing else to offer, or none if it lacks something.
    pub fn narrow(self, mut provider: CryptoProvider) -> Option<CryptoProvider> {
        let WebPkiSupportedAlgorithms { mapping, .. } = &mut provider.signature_verification_algorithms;
        *mapping = std::slice::from_ref(mapping.iter().find(|(scheme, _)| *scheme == self.scheme)?);
        provider.cipher_suites.retain(|suite| suite.suite() == self.suite);
        provider.kx_groups.retain(|group| group.name() == self.group);
        (!provider.kx_groups.is_empty()).then_some(provider)
    }
}

/// With a certificate of this kind, if any.
pub fn client(provider: CryptoProvider, kind: Option<&str>) -> ClientConfig {
    let builder = ClientConfig::builder_with_provider(provider.into()).with_safe_default_protocol_versions().unwrap();
    let builder = builder.with_root_certificates(roots());
    match kind {
        Some(kind) => builder.with_client_auth_cert(certificates(kind, "chain"), key(kind)).unwrap(),
        None => builder.with_no_client_auth(),
    }
}

/// It asks for a client's certificate, and does without.
pub fn server(provider: CryptoProvider, kind: &str) -> ServerConfig {
    let provider = Arc::new(provider);
    let verifier = WebPkiClientVerifier::builder_with_provider(roots(), Arc::clone(&provider)).allow_unauthenticated();
    let builder = ServerConfig::builder_with_provider(provider).with_safe_default_protocol_versions().unwrap();
    builder
        .with_client_cert_verifier(verifier.build().unwrap())
        .with_single_cert(certificates(kind, "chain"), key(kind))
        .unwrap()
}

/// The client, and then the server.
pub struct Pair(pub [Connection; 2]);

impl Pair {
    pub fn new(client: &ClientConfig, server: &ServerConfig) -> Self {
        let client = ClientConnection::new(client.clone().into(), "localhost".try_into().unwrap()).unwrap();
        Self([client.into(), ServerConnection::new(server.clone().into()).unwrap().into()])
    }

    /// Carries what one side has to send to the other, after `change` has seen it.
    pub fn carry(&mut self, from: usize, change: impl FnOnce(&mut Vec<u8>)) -> Result<(), Error> {
        let mut bytes = Vec::new();
        while self.0[from].write_tls(&mut bytes).unwrap() > 0 {}
        change(&mut bytes);
        let mut rest = &bytes[..];
        while !rest.is_empty() {
            self.0[1 - from].read_tls(&mut rest).unwrap();
            self.0[1 - from].process_new_packets()?;
        }
        Ok(())
    }

    pub fn shake(mut self) -> Result<Self, Error> {
        (0..8).try_for_each(|turn| self.carry(turn % 2, |_| ()))?;
        assert!(!self.0.iter().any(|side| side.is_handshaking()));
        Ok(self)
    }

    /// Sends short and full records both ways.
    pub fn talk(&mut self) {
        for (from, length) in [(0, 1), (1, 300), (0, 16_384), (1, 16_384)] {
            let (message, mut received) = (Vec::from_iter((0..length).map(|index| index as u8)), vec![0; length]);
            self.0[from].writer().write_all(&message).unwrap();
            self.carry(from, |_| ()).unwrap();
            self.0[1 - from].reader().read_exact(&mut received).unwrap();
            assert_eq!(received, message);
        }
    }
}

/// A connection of each case that both providers have, with certificates on both sides. Returns how many there were.
pub fn connect_in_each_case(for_client: fn() -> CryptoProvider, for_server: fn() -> CryptoProvider) -> usize {
    let connect = |case: Case| {
        let (client, server) = (case.narrow(for_client())?, case.narrow(for_server())?);
        let pair = Pair::new(&self::client(client, Some(case.kind)), &self::server(server, case.kind)).shake();
        let mut pair = pair.unwrap_or_else(|error| panic!("{case:?}: {error}"));
        pair.talk();
        assert_eq!(pair.0[1].protocol_version(), Some(case.version()));
        assert_eq!(pair.0[1].peer_certificates(), Some(&certificates(case.kind, "chain")[..]), "{case:?}");
        Some(())
    };
    Case::all().into_iter().filter_map(connect).count()
}
