//! The handshakes that the example `handshakes` and criterion measure.
//!
//! Each is a full one of TLS 1.3, with ChaCha20-Poly1305, one group, and a chain of root, intermediate and leaf. The
//! sides run on threads of their own, over a pair of sockets.

use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivateKeyDer};
use rustls::{CipherSuite, ClientConfig, ClientConnection, Connection, HandshakeKind, NamedGroup};
use rustls::{RootCertStore, ServerConfig, ServerConnection};
use std::os::unix::net::UnixStream;
use std::sync::Arc;

/// The root, the chain and the key.
type Files = [&'static [u8]; 3];

macro_rules! files {
    ($kind:literal: $($part:literal)*) => {
        [$(include_bytes!(concat!("../../tests/data/", $kind, ".", $part, ".pem"))),*]
    };
}
const ECDSA: Files = files!("p256": "root" "chain" "key");
const RSA: Files = files!("rsa": "root" "chain" "key");

const KINDS: [(&str, NamedGroup, Files); 3] =
    [("ecdsa", NamedGroup::X25519, ECDSA), ("rsa", NamedGroup::X25519, RSA), ("pq", NamedGroup::X25519MLKEM768, ECDSA)];

fn configure(group: NamedGroup, [root, chain, key]: Files) -> (Arc<ClientConfig>, Arc<ServerConfig>) {
    let (mut provider, mut roots) = (twinlane_rustls::provider(), RootCertStore::empty());
    provider.cipher_suites.retain(|suite| suite.suite() == CipherSuite::TLS13_CHACHA20_POLY1305_SHA256);
    provider.kx_groups.retain(|offered| offered.name() == group);
    roots.add(CertificateDer::from_pem_slice(root).unwrap()).unwrap();
    let (provider, versions) = (Arc::new(provider), &[&rustls::version::TLS13]);

    let client = ClientConfig::builder_with_provider(Arc::clone(&provider)).with_protocol_versions(versions).unwrap();
    let mut client = client.with_root_certificates(roots).with_no_client_auth();
    client.resumption = rustls::client::Resumption::disabled();

    let chain = CertificateDer::pem_slice_iter(chain).map(Result::unwrap).collect();
    let server = ServerConfig::builder_with_provider(provider).with_protocol_versions(versions).unwrap();
    let mut server =
        server.with_no_client_auth().with_single_cert(chain, PrivateKeyDer::from_pem_slice(key).unwrap()).unwrap();
    server.send_tls13_tickets = 0;
    (client.into(), server.into())
}

/// Makes a connection, shakes hands and drops it, over a socket that serves the next one too.
fn shake(mut connection: Connection, mut socket: &UnixStream) -> std::io::Result<()> {
    while connection.is_handshaking() || connection.wants_write() {
        connection.complete_io(&mut socket)?;
    }
    assert_eq!(connection.handshake_kind(), Some(HandshakeKind::Full));
    Ok(())
}

/// Gives `measure` the name and the work of each wanted side. It may do that work any number of times.
pub fn run(wants: impl Fn(&str) -> bool, mut measure: impl FnMut(&str, &mut dyn FnMut())) {
    for ((kind, group, files), side) in KINDS.into_iter().flat_map(|kind| [(kind, "client"), (kind, "server")]) {
        let name = format!("tls13-{kind}/{side}");
        if !wants(&name) {
            continue;
        }
        let (client, server) = configure(group, files);
        let connect = |is_client: bool| match is_client {
            true => ClientConnection::new(Arc::clone(&client), "localhost".try_into().unwrap()).unwrap().into(),
            false => ServerConnection::new(Arc::clone(&server)).unwrap().into(),
        };
        let ((ours, theirs), (ask, asked), (tell, told)) =
            (UnixStream::pair().unwrap(), std::sync::mpsc::channel(), std::sync::mpsc::channel());
        std::thread::scope(|scope| {
            scope.spawn(move || asked.iter().try_for_each(|()| tell.send(shake(connect(side != "client"), &theirs))));
            measure(&name, &mut move || {
                ask.send(()).unwrap();
                shake(connect(side == "client"), &ours).unwrap();
                // The next handshake's bytes must not reach this one's connection.
                told.recv().unwrap().unwrap();
            });
        });
    }
}
