//! What the client and the server share: arguments, exit codes and files.

use rustls::pki_types::CertificateDer;
use rustls::pki_types::pem::PemObject;
use std::fmt::Display;
use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;
use zeroize::Zeroizing;

/// How long the other side may stay silent.
pub const PATIENCE: Duration = Duration::from_secs(30);
/// A system's whole store of roots takes about 200 KiB.
const LARGEST_FILE: usize = 4 << 20;

/// A result whose error is a message for the user.
pub type Outcome<T> = Result<T, String>;

/// Runs `work` on exactly three arguments. A failure prints its message, and exits with 1, or with 2 for wrong usage.
pub fn run(usage: &str, work: impl FnOnce([PathBuf; 3]) -> Outcome<()>) -> ExitCode {
    let arguments: Vec<PathBuf> = std::env::args_os().skip(1).map(PathBuf::from).collect();
    let (message, code) = match arguments.try_into().map(work) {
        Ok(Ok(())) => return ExitCode::SUCCESS,
        Ok(Err(message)) => (message, 1),
        Err(_) => (format!("usage: {usage}"), 2),
    };
    complain(message);
    ExitCode::from(code)
}

pub fn complain(line: impl Display) {
    let _ = writeln!(io::stderr(), "{line}");
}

/// Puts an argument before an error about it.
pub fn about<E: Display>(argument: &Path) -> impl Fn(E) -> String {
    move |error| format!("{}: {error}", argument.display())
}

pub fn read(path: &Path) -> Outcome<Zeroizing<Vec<u8>>> {
    // A vector that grew would leave copies of a key behind.
    let mut contents = Zeroizing::new(Vec::with_capacity(LARGEST_FILE + 1));
    File::open(path)
        .and_then(|file| file.take(LARGEST_FILE as u64 + 1).read_to_end(&mut contents))
        .map_err(about(path))?;
    if contents.len() > LARGEST_FILE { Err(about(path)("the file is over 4 MiB")) } else { Ok(contents) }
}

/// Only printed ASCII counts, so the file may be in any Unicode encoding, with any indentation and line ends.
pub fn certificates(path: &Path) -> Outcome<Vec<CertificateDer<'static>>> {
    let text = Zeroizing::new(String::from_iter(
        read(path)?.iter().filter(|byte| byte.is_ascii_graphic()).map(|&byte| char::from(byte)),
    ));
    let parse = |block: &str| {
        let (digits, _) = block.split_once("-----ENDCERTIFICATE-----")?;
        let tidy = format!(
            "-----BEGIN CERTIFICATE-----\n{}\n-----END CERTIFICATE-----\n",
            digits.replace("\\n", "").replace("\\r", "")
        );
        CertificateDer::from_pem_slice(tidy.as_bytes()).ok()
    };
    match text.split("-----BEGINCERTIFICATE-----").skip(1).map(parse).collect::<Option<Vec<_>>>() {
        None => Err(about(path)("a certificate is damaged or cut short")),
        Some(all) if all.is_empty() => {
            Err(about(path)("the file holds no PEM certificate; `openssl x509 -in FILE` converts DER"))
        }
        Some(all) => Ok(all),
    }
}
