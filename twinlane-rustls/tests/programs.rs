//! The examples as processes, with `openssl`, rustls's own providers and ureq at the other end, on loopback.
//!
//! `TWINLANE_EXAMPLES` names another folder of examples, and `TWINLANE_EXAMPLES_ARCHITECTURE` has them emulated.

use crate::common::{Case, certificates, client, path, server};
use rustls::crypto::{CryptoProvider, aws_lc_rs};
use rustls::{ClientConnection, NamedGroup, ProtocolVersion, ServerConnection, StreamOwned};
use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::path::PathBuf;
use std::process::{Child, Command, Output, Stdio};
use std::{env, fs, thread};

const REQUEST: &[u8] = b"GET / HTTP/1.0\r\nHost: localhost\r\n\r\n";
const PEERS: [fn() -> CryptoProvider; 2] = [aws_lc_rs::default_provider, crate::libraries::ring_provider];

fn example(name: &str, arguments: &[&str]) -> Command {
    // How deep a test lies below its profile's folder depends on the version of Cargo.
    let test = env::current_exe().unwrap();
    let above_this_test = || test.ancestors().map(|folder| folder.join("examples").join(name)).find(|it| it.is_file());
    let program = env::var_os("TWINLANE_EXAMPLES").map(|folder| PathBuf::from(folder).join(name));
    let program =
        program.or_else(above_this_test).expect("first run: cargo build --package twinlane-rustls --examples");
    let mut command = Command::new(&program);
    if let Some(architecture) = env::var_os("TWINLANE_EXAMPLES_ARCHITECTURE") {
        command = Command::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../.cargo/run"));
        command.arg(architecture).arg(program);
    }
    command.args(arguments);
    command
}

/// A process that has printed the address on which it listens. It ends on drop.
struct Server(Child, String);

impl Server {
    fn start(command: &mut Command) -> Self {
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let mut lines = BufReader::new(child.stdout.as_mut().unwrap()).lines().map(Result::unwrap);
        let address = lines.find_map(|line| Some(line[line.find("127.0.0.1:")?..].to_owned()));
        Self(child, address.expect("an address"))
    }

    fn ours(kind: &str) -> Self {
        Self::start(&mut example("server", &[&path(kind, "chain"), &path(kind, "key"), "127.0.0.1:0"]))
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = (self.0.kill(), self.0.wait());
    }
}

fn printed(output: Output, code: i32) -> String {
    let text = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    assert_eq!(output.status.code(), Some(code), "{text}");
    text
}

fn fetch(roots: &str, name: &str, address: &str, code: i32) -> String {
    printed(example("client", &[roots, name, address]).output().unwrap(), code)
}

fn assert_negotiated(reply: &str, case: Case) {
    let backend = env::var("TWINLANE_EXPECT_BACKEND").unwrap_or_default();
    let body =
        format!("version: {:?}\nsuite: {:?}\ngroup: {:?}\nbackend: {backend}", case.version(), case.suite, case.group);
    assert!(reply.starts_with("HTTP/1.1 200 OK\r\n") && reply.contains(&body), "{case:?}: {reply}");
}

/// With nothing to offer but the case. In TLS 1.2 it signs only on a curve that it also offers.
fn openssl(command: &str, case: Case) -> Command {
    let (suite, scheme) = (format!("{:?}", case.suite), format!("{:?}", case.scheme).to_lowercase());
    let suite = match case.version() {
        ProtocolVersion::TLSv1_3 => format!("-tls1_3 -ciphersuites {}", suite.replace("TLS13", "TLS")),
        _ => format!(
            "-tls1_2 -cipher {}",
            suite[4..].replace("_WITH", "").replace("AES_", "AES").replace("5_SHA256", "5").replace('_', "-")
        ),
    };
    let scheme = scheme.replace("pss", "pss_rsae").replace("nistp", "secp");
    let scheme = if scheme.starts_with("ecdsa") { scheme.replace("_sha", "r1_sha") } else { scheme };
    let mut openssl = Command::new("openssl");
    openssl.args(format!("{command} {suite} -sigalgs {scheme} -groups {:?}", case.group).split(' '));
    openssl
}

/// OpenSSL 3.0 has no ML-KEM. In TLS 1.2 it also wants the certificate's curve among the groups.
fn cases_for_openssl() -> impl Iterator<Item = Case> {
    Case::all().into_iter().filter_map(|case| {
        let group = match (case.version(), case.kind) {
            (ProtocolVersion::TLSv1_2, "p256") => NamedGroup::secp256r1,
            (ProtocolVersion::TLSv1_2, "p384") => NamedGroup::secp384r1,
            (ProtocolVersion::TLSv1_2, "p521") => return None,
            _ if case.group == NamedGroup::X25519MLKEM768 => NamedGroup::X25519,
            _ => case.group,
        };
        Some(Case { group, ..case })
    })
}

#[test]
fn the_client_reads_from_openssl() {
    for case in cases_for_openssl() {
        let (chain, mut command) = (path(case.kind, "chain"), openssl("s_server -www -accept 127.0.0.1:0", case));
        let server =
            Server::start(command.args(["-cert", &chain, "-cert_chain", &chain, "-key", &path(case.kind, "key")]));
        let reply = fetch(&path(case.kind, "root"), "localhost", &server.1, 0);
        assert!(reply.starts_with("HTTP/1.0 200 ok"), "{case:?}: {reply}");
    }
}

#[test]
fn the_server_answers_openssl() {
    for case in cases_for_openssl() {
        let (server, mut command) = (Server::ours(case.kind), openssl("s_client -quiet -verify_return_error", case));
        command.args(["-CAfile", &path(case.kind, "root"), "-connect", &server.1]);
        let mut client = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        client.stdin.take().unwrap().write_all(REQUEST).unwrap();
        assert_negotiated(&printed(client.wait_with_output().unwrap(), 0), case);
    }
}

/// Lends the address of a server that says `reply` to one client, if that shakes hands.
fn with_peer<T>(provider: CryptoProvider, kind: &str, work: impl FnOnce(&str) -> T) -> T {
    let (listener, config) = (TcpListener::bind("127.0.0.1:0").unwrap(), server(provider, kind));
    let address = listener.local_addr().unwrap().to_string();
    thread::spawn(move || {
        let (mut stream, mut request) =
            (StreamOwned::new(ServerConnection::new(config.into()).unwrap(), listener.accept()?.0), REQUEST.to_vec());
        stream.read_exact(&mut request)?;
        stream.write_all(if request == REQUEST { b"reply" } else { b"wrong request" })?;
        stream.conn.send_close_notify();
        stream.flush()
    });
    work(&address)
}

#[test]
fn both_examples_work_with_rustls_s_own_providers() {
    for case in Case::all() {
        let ours = Server::ours(case.kind);
        for peer in PEERS.into_iter().filter_map(|peer| case.narrow(peer())) {
            let connection = ClientConnection::new(client(peer.clone(), None).into(), "localhost".try_into().unwrap());
            let (mut stream, mut reply) =
                (StreamOwned::new(connection.unwrap(), TcpStream::connect(&ours.1).unwrap()), String::new());
            stream.write_all(REQUEST).unwrap();
            stream.read_to_string(&mut reply).unwrap();
            assert_negotiated(&reply, case);
            assert_eq!(
                with_peer(peer, case.kind, |address| fetch(&path(case.kind, "root"), "localhost", address, 0)),
                "reply"
            );
        }
    }
}

#[test]
fn ureq_needs_only_the_default_provider() {
    twinlane_rustls::provider().install_default().unwrap();
    let (server, root) =
        (Server::ours("rsa"), ureq::tls::Certificate::from_der(&certificates("rsa", "root")[0]).to_owned());
    let tls = ureq::tls::TlsConfig::builder().root_certs([root].into()).build();
    let agent = ureq::Agent::config_builder().proxy(None).tls_config(tls).build().new_agent();
    let body = agent.get(format!("https://{}/", server.1)).call().unwrap().body_mut().read_to_string().unwrap();
    assert!(body.contains("group: X25519MLKEM768"), "{body}");
}

#[test]
fn the_server_outlives_bad_clients_and_the_client_reads_roots_as_people_save_them() {
    let (server, folder) = (Server::ours("p256"), tempfile::tempdir().unwrap());
    let _silent = TcpStream::connect(&server.1).unwrap();
    TcpStream::connect(&server.1).unwrap().write_all(REQUEST).unwrap();
    assert!(fetch(&path("rsa", "root"), "localhost", &server.1, 1).contains("UnknownIssuer"));
    assert!(fetch(&path("p256", "root"), "other.test", &server.1, 1).contains("not valid for name"));

    let (clean, file) = (fs::read_to_string(path("p256", "root")).unwrap(), folder.path().join("roots"));
    let as_windows_saves = format!("\u{feff}{}", clean.replace('\n', "\r\n"));
    let utf16 = as_windows_saves.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for contents in [utf16, as_windows_saves.into(), format!("root: |\n  {}", clean.replace('\n', "\n  ")).into_bytes()]
    {
        fs::write(&file, contents).unwrap();
        assert!(fetch(file.to_str().unwrap(), "localhost", &server.1, 0).starts_with("HTTP/1.1 200 OK"));
    }
    fs::write(&file, &clean[..200]).unwrap();
    assert!(fetch(file.to_str().unwrap(), "localhost", &server.1, 1).contains("cut short"));
}

#[test]
fn unusable_arguments_name_the_cause() {
    let [chain, key, other_key] =
        [("p256", "chain"), ("p256", "key"), ("rsa", "key")].map(|(kind, part)| path(kind, part));
    for (name, arguments, code, cause) in [
        ("client", &[][..], 2, "usage: client ROOTS.pem NAME ADDRESS:PORT"),
        ("client", &[&*key, "localhost", "127.0.0.1"], 1, "no PEM certificate"),
        ("client", &[&chain, "localhost\r\nX: y", "127.0.0.1"], 1, "invalid dns name"),
        ("client", &[&chain, "localhost", "127.0.0.1"], 1, "127.0.0.1: invalid socket address"),
        ("server", &[&chain, &other_key, "127.0.0.1:0"], 1, "not that of the key"),
        ("server", &[&chain, &chain, "127.0.0.1:0"], 1, "a private key is needed"),
        ("server", &["missing", &key, "127.0.0.1:0"], 1, "missing: "),
    ] {
        let text = printed(example(name, arguments).output().unwrap(), code);
        assert!(text.contains(cause), "{name} {arguments:?}: {text}");
    }
}
