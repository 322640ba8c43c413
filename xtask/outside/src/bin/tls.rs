//! A client and a server shake hands in memory. It runs in the folder of the provider's test data.

use rustls::crypto::CryptoProvider;
use rustls::pki_types::{CertificateDer, PrivateKeyDer, pem::PemObject};
use rustls::{ClientConfig, ClientConnection, Connection, RootCertStore, ServerConfig, ServerConnection};
use twinlane_rustls::rustls;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    twinlane_rustls::provider().install_default().or(Err("a provider is installed already"))?;
    let (provider, mut roots) = (CryptoProvider::get_default().ok_or("no provider")?, RootCertStore::empty());
    roots.add(CertificateDer::from_pem_file("p256.root.pem")?)?;
    let client = ClientConfig::builder_with_provider(provider.clone()).with_safe_default_protocol_versions()?;
    let client = client.with_root_certificates(roots).with_no_client_auth();
    let chain = CertificateDer::pem_file_iter("p256.chain.pem")?.collect::<Result<_, _>>()?;
    let server = ServerConfig::builder_with_provider(provider.clone()).with_safe_default_protocol_versions()?;
    let server = server.with_no_client_auth().with_single_cert(chain, PrivateKeyDer::from_pem_file("p256.key.pem")?)?;

    let mut sides: [Connection; 2] = [
        ClientConnection::new(client.into(), "localhost".try_into()?)?.into(),
        ServerConnection::new(server.into())?.into(),
    ];
    for from in [0, 1, 0] {
        let mut bytes = Vec::new();
        sides[from].write_tls(&mut bytes)?;
        sides[1 - from].read_tls(&mut &bytes[..])?;
        sides[1 - from].process_new_packets()?;
    }
    assert!(!sides.iter().any(|side| side.is_handshaking()));
    Ok(())
}
