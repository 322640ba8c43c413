//! `client ROOTS.pem NAME ADDRESS:PORT` sends `GET /` to a server that must prove NAME, and prints the reply.

mod common;

use common::{PATIENCE, about};
use rustls::pki_types::ServerName;
use rustls::{ClientConfig, ClientConnection, RootCertStore, StreamOwned};
use std::io::{self, Write};
use std::net::{IpAddr, TcpStream};
use std::process::ExitCode;

fn main() -> ExitCode {
    common::run("client ROOTS.pem NAME ADDRESS:PORT", |[roots_file, name, address]| {
        let mut roots = RootCertStore::empty();
        if let (0, _) = roots.add_parsable_certificates(common::certificates(&roots_file)?) {
            return Err(about(&roots_file)("none of its certificates can be read"));
        }
        let server = ServerName::try_from(name.to_string_lossy().into_owned()).map_err(about(&name))?;
        let host = match &server {
            ServerName::IpAddress(ip) if IpAddr::from(*ip).is_ipv6() => format!("[{}]", server.to_str()),
            _ => server.to_str().into_owned(),
        };
        let builder = ClientConfig::builder_with_provider(twinlane_rustls::provider().into());
        let builder = builder.with_safe_default_protocol_versions().map_err(|error| error.to_string())?;
        let config = builder.with_root_certificates(roots).with_no_client_auth();
        let connection = ClientConnection::new(config.into(), server).map_err(about(&name))?;
        fetch(connection, &address.to_string_lossy(), &host).map_err(about(&address))
    })
}

fn fetch(connection: ClientConnection, address: &str, host: &str) -> io::Result<()> {
    let socket = TcpStream::connect(address)?;
    socket.set_read_timeout(Some(PATIENCE))?;
    let mut stream = StreamOwned::new(connection, socket);
    let request = format!("GET / HTTP/1.0\r\nHost: {host}\r\n\r\n");
    match stream.write_all(request.as_bytes()).and_then(|()| io::copy(&mut stream, &mut io::stdout())) {
        Err(error) if error.kind() == io::ErrorKind::WouldBlock => Err(io::Error::other("the server stays silent")),
        outcome => outcome.and_then(|_| io::stdout().flush()),
    }
}
