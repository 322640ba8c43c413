//! What the key-handling examples share: arguments, exit codes and files.
#![allow(dead_code, reason = "each example uses its own share")]

use sha2::{Digest, Sha256};
use std::fmt::Display;
use std::fs::{self, File, OpenOptions};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use twinlane::encoding::MAX_FILE_SIZE;
use twinlane::{AnyPrivateKey, AnyPublicKey, any};
use zeroize::Zeroizing;

/// A result whose error is a message for the user.
pub type Outcome<T> = Result<T, String>;

/// Runs `work` on exactly `N` arguments. A failure prints its message and exits with 2.
pub fn run<const N: usize>(usage: &str, work: impl FnOnce([PathBuf; N]) -> Outcome<ExitCode>) -> ExitCode {
    let arguments: Vec<PathBuf> = std::env::args_os().skip(1).map(PathBuf::from).collect();
    if matches!(&arguments[..], [only] if only.as_os_str() == "--help" || only.as_os_str() == "-h") {
        say(format_args!("usage: {usage}"));
        return ExitCode::SUCCESS;
    }
    arguments.try_into().map_err(|_| format!("usage: {usage}")).and_then(work).unwrap_or_else(|message| {
        let _ = writeln!(io::stderr(), "{message}");
        ExitCode::from(2)
    })
}

/// Prints a line. The exit code carries the result, so a closed pipe is no failure.
pub fn say(line: impl Display) {
    let _ = writeln!(io::stdout(), "{line}");
}

/// Puts the name of a file before an error about it.
pub fn about<E: Display>(path: &Path) -> impl Fn(E) -> String {
    move |error| format!("{}: {error}", path.display())
}

/// Reads a key or a signature. It stops just beyond the size at which either is refused.
pub fn read_small(path: &Path) -> Outcome<Zeroizing<Vec<u8>>> {
    // A vector that grew would leave copies of the key behind.
    let mut contents = Zeroizing::new(Vec::with_capacity(MAX_FILE_SIZE + 1));
    let file = File::open(path).map_err(about(path))?;
    file.take(MAX_FILE_SIZE as u64 + 1).read_to_end(&mut contents).map_err(about(path))?;
    Ok(contents)
}

/// Reads a private key, with the password in `KEY_PASSWORD` if that is set. P-192 is the one weak kind that it takes.
pub fn private_key(path: &Path) -> Outcome<AnyPrivateKey> {
    let file = read_small(path)?;
    let key = match std::env::var_os("KEY_PASSWORD") {
        #[cfg(feature = "encrypted-keys")]
        Some(password) => AnyPrivateKey::from_encrypted_key_file(&file, password.as_encoded_bytes()),
        _ => AnyPrivateKey::from_key_file(&file),
    };
    match key {
        Err(any::Error::WeakCurve(_)) => AnyPrivateKey::from_legacy_key_file(&file),
        Err(any::Error::File(twinlane::encoding::Error::Encrypted)) if cfg!(feature = "encrypted-keys") => {
            return Err(about(path)("the key is encrypted; set KEY_PASSWORD, or decrypt it with `openssl pkey`"));
        }
        key => key,
    }
    .map_err(about(path))
}

/// Reads a public key, likewise.
pub fn public_key(path: &Path) -> Outcome<AnyPublicKey> {
    let file = read_small(path)?;
    match AnyPublicKey::from_key_file(&file) {
        Err(any::Error::WeakCurve(_)) => AnyPublicKey::from_legacy_key_file(&file),
        Err(any::Error::File(twinlane::encoding::Error::Encrypted)) => {
            return Ok(private_key(path)?.public_key().clone());
        }
        key => key,
    }
    .map_err(about(path))
}

/// Hashes a file of any size.
pub fn sha256_of(path: &Path) -> Outcome<[u8; 32]> {
    struct Sink(Sha256);

    impl Write for Sink {
        fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
            self.0.update(bytes);
            Ok(bytes.len())
        }

        fn flush(&mut self) -> io::Result<()> {
            Ok(())
        }
    }

    let mut sink = Sink(Sha256::new());
    File::open(path).and_then(|mut file| io::copy(&mut file, &mut sink)).map_err(about(path))?;
    Ok(sink.0.finalize().into())
}

/// Reads a file for Ed25519, which signs no digest, but passes over the whole message twice.
pub fn whole_message(path: &Path) -> Outcome<Vec<u8>> {
    const MOST_BYTES: u64 = 1 << 30;
    let (file, mut contents) = (File::open(path).map_err(about(path))?, Vec::new());
    let is_too_long = file.metadata().map_err(about(path))?.len() > MOST_BYTES
        || file.take(MOST_BYTES + 1).read_to_end(&mut contents).map_err(about(path))? as u64 > MOST_BYTES;
    if is_too_long {
        Err(about(path)("Ed25519 needs the whole file in memory, and it is over 1 GiB"))
    } else {
        Ok(contents)
    }
}

/// Refuses an output that would destroy one of the inputs.
pub fn refuse_to_replace(output: &Path, inputs: [&Path; 2]) -> Outcome<()> {
    let target = fs::canonicalize(output).ok().filter(|target| target.is_file());
    if target.is_some() && inputs.iter().any(|input| fs::canonicalize(input).ok() == target) {
        return Err(about(output)("this is also an input; name another file for the output"));
    }
    Ok(())
}

/// Options for a file that, if they create it, only its owner can read.
pub fn owner_only() -> OpenOptions {
    let mut options = OpenOptions::new();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options
}

/// Writes a whole file, and leaves no part of it behind on failure.
pub fn write(path: &Path, options: &mut OpenOptions, contents: &[u8]) -> Outcome<ExitCode> {
    let mut file = options.write(true).create(true).truncate(true).open(path).map_err(about(path))?;
    if let Err(error) = file.write_all(contents) {
        if fs::symlink_metadata(path).is_ok_and(|metadata| metadata.is_file()) {
            let _ = fs::remove_file(path);
        }
        return Err(about(path)(error));
    }
    Ok(ExitCode::SUCCESS)
}
