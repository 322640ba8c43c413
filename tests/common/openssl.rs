//! Runs the `openssl` command. On ARM, which may be a bare container, it replays what that answered on the host.
//!
//! A replayed command must find the same files as the recorded one did, so the library must write the same bytes there.
//! `TWINLANE_RECORD=1` on the host rewrites the recordings in `tests/data/openssl/`.

use serde_json::{Value, json};
use sha2::{Digest, Sha256};
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

const REPLAYS: bool = cfg!(any(target_arch = "arm", target_arch = "aarch64"));

/// A temporary folder, in which commands name their files by relative paths.
pub struct Scratch {
    folder: tempfile::TempDir,
    /// The file of the recording, if there is one.
    recording: Option<PathBuf>,
    /// Those that have run, or those that are left to replay, the last first.
    calls: RefCell<Vec<Value>>,
}

impl Scratch {
    /// For a test that runs only on the host.
    pub fn new() -> Self {
        Self { folder: tempfile::tempdir().expect("a temporary folder"), recording: None, calls: RefCell::default() }
    }

    /// Each use needs a name of its own.
    pub fn recorded(name: &str) -> Self {
        let (mut scratch, path) =
            (Self::new(), format!("{}/tests/data/openssl/{name}.jsonl", env!("CARGO_MANIFEST_DIR")));
        if REPLAYS {
            let lines = fs::read_to_string(&path).expect(&path);
            scratch.calls = RefCell::new(lines.lines().rev().map(|line| line.parse().expect(&path)).collect());
        }
        scratch.recording = Some(path.into());
        scratch
    }

    pub fn folder(&self) -> &Path {
        self.folder.path()
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.path(name), contents).expect(name);
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).expect(name)
    }

    /// Runs `openssl` with `arguments`, split at spaces, and returns what it prints. It must succeed.
    pub fn openssl(&self, arguments: &str) -> Vec<u8> {
        let before = if self.recording.is_some() { self.files() } else { BTreeMap::new() };
        let given = hex::encode(&Sha256::digest(json!(before).to_string())[..16]);
        if REPLAYS {
            return self.replay(arguments, &given);
        }
        let mut command = Command::new("openssl");
        let output = command.args(arguments.split_whitespace()).current_dir(self.folder()).output();
        let output = output.expect("the tests need the `openssl` command");
        assert!(output.status.success(), "openssl {arguments}: {}", String::from_utf8_lossy(&output.stderr));
        if self.recording.is_some() {
            let mut written = self.files();
            written.retain(|name, contents| before.get(name) != Some(contents));
            let call = json!({ "arguments": arguments, "given": given, "printed": hex::encode(&output.stdout), "written": written });
            self.calls.borrow_mut().push(call);
        }
        output.stdout
    }

    fn replay(&self, arguments: &str, given: &str) -> Vec<u8> {
        let call = self.calls.borrow_mut().pop().unwrap_or_default();
        assert!(
            call["arguments"] == arguments && call["given"] == given,
            "openssl {arguments}: it, or its files, differ from the recording; if the test has changed, record it again"
        );
        let bytes = |digits: &Value| hex::decode(digits.as_str().expect("a string")).expect("hexadecimal");
        call["written"]
            .as_object()
            .expect("files")
            .iter()
            .for_each(|(name, contents)| self.write(name, bytes(contents)));
        bytes(&call["printed"])
    }

    /// Each one's contents, in hexadecimal.
    fn files(&self) -> BTreeMap<String, String> {
        let names = fs::read_dir(self.folder()).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap());
        names.map(|name| (name.clone(), hex::encode(self.read(&name)))).collect()
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        if let Some(path) =
            self.recording.as_ref().filter(|_| !REPLAYS && std::env::var_os("TWINLANE_RECORD").is_some())
        {
            let lines: String = self.calls.get_mut().iter().map(|call| format!("{call}\n")).collect();
            fs::write(path, lines).expect("the folder of recordings");
        }
    }
}
