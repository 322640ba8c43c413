//! `server CHAIN.pem KEY.pem ADDRESS:PORT` answers each request with status 200 and what was negotiated.
//!
//! It first prints the address on which it listens, so port 0 will do.

mod common;

use common::{PATIENCE, about, complain};
use rustls::sign::{CertifiedKey, SingleCertAndKey};
use rustls::{ServerConfig, ServerConnection, StreamOwned};
use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::process::ExitCode;
use std::sync::Arc;
use std::thread;
use twinlane::AnyPrivateKey;

/// Further clients wait their turn.
const CLIENTS_AT_ONCE: usize = 64;
const LONGEST_HEAD: u64 = 64 << 10;

fn main() -> ExitCode {
    common::run("server CHAIN.pem KEY.pem ADDRESS:PORT", |[chain_file, key_file, address]| {
        let key = AnyPrivateKey::from_key_file(&common::read(&key_file)?).map_err(about(&key_file))?;
        let key = twinlane_rustls::signing_key(key).map_err(about(&key_file))?;
        let identity = CertifiedKey::new(common::certificates(&chain_file)?, key);
        identity.keys_match().map_err(|error| match error {
            rustls::Error::InconsistentKeys(_) => about(&chain_file)("its first certificate is not that of the key"),
            error => about(&chain_file)(error),
        })?;
        let resolver = Arc::new(SingleCertAndKey::from(identity));
        let builder = ServerConfig::builder_with_provider(twinlane_rustls::provider().into());
        let builder = builder.with_safe_default_protocol_versions().map_err(|error| error.to_string())?;
        let mut config = builder.with_no_client_auth().with_cert_resolver(resolver);
        config.ticketer = twinlane_rustls::ticketer().map_err(|error| error.to_string())?;
        // A board without AES instructions would otherwise be talked into AES.
        config.ignore_client_order = true;
        serve(&Arc::new(config), &address.to_string_lossy()).map_err(about(&address))
    })
}

fn serve(config: &Arc<ServerConfig>, address: &str) -> io::Result<()> {
    let listener = TcpListener::bind(address)?;
    writeln!(io::stdout(), "listening on {}", listener.local_addr()?)?;
    let work = || {
        listener
            .incoming()
            .filter_map(|socket| socket.and_then(|socket| answer(config, socket)).err())
            .for_each(complain)
    };
    thread::scope(|scope| {
        (0..CLIENTS_AT_ONCE).try_for_each(|_| thread::Builder::new().spawn_scoped(scope, work).map(drop))
    })
}

fn answer(config: &Arc<ServerConfig>, socket: TcpStream) -> io::Result<()> {
    socket.set_read_timeout(Some(PATIENCE))?;
    socket.set_write_timeout(Some(PATIENCE))?;
    let mut stream = StreamOwned::new(ServerConnection::new(Arc::clone(config)).map_err(io::Error::other)?, socket);
    let mut lines = BufReader::new((&mut stream).take(LONGEST_HEAD)).split(b'\n');
    while !lines
        .next()
        .ok_or_else(|| io::Error::other("the request's head is cut short, or over 64 KiB"))??
        .trim_ascii()
        .is_empty()
    {}

    let tls = &stream.conn;
    let negotiated = tls.protocol_version().zip(tls.negotiated_cipher_suite());
    let (version, suite) = negotiated.ok_or_else(|| io::Error::other("the handshake is unfinished"))?;
    // A resumed TLS 1.2 session has no group.
    let group = tls.negotiated_key_exchange_group().map_or("none".to_owned(), |group| format!("{:?}", group.name()));
    let body = format!(
        "version: {version:?}\nsuite: {:?}\ngroup: {group}\nbackend: {}\n",
        suite.suite(),
        twinlane::backend_name()
    );
    let head =
        format!("HTTP/1.1 200 OK\r\nContent-Type: text/plain\r\nContent-Length: {}\r\nConnection: close", body.len());
    stream.write_all(format!("{head}\r\n\r\n{body}").as_bytes())?;
    stream.conn.send_close_notify();
    stream.flush()
}
