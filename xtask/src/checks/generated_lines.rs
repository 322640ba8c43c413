//! Generated code keeps within its budget.

use crate::project::working_files;
use anyhow::{Result, ensure};
use std::fs;
use std::path::Path;

const MOST_LINES: usize = 150_000;

/// Code in an aarch64 folder is a second copy for another architecture, and is left out.
fn counts(file: &Path) -> bool {
    let is_under = |folder| file.parent().is_some_and(|parent| parent.iter().any(|part| part == folder));
    is_under("generated") && !is_under("aarch64")
}

pub fn check(root: &Path) -> Result<String> {
    let mut lines = 0;
    for file in working_files(root)?.iter().filter(|file| counts(file)) {
        lines += fs::read_to_string(root.join(file))?.lines().count();
    }
    ensure!(lines > 0, "no generated code was found");
    ensure!(lines <= MOST_LINES, "{lines} generated lines lie outside the aarch64 folders, over {MOST_LINES}");
    Ok(format!("{lines} of {MOST_LINES} outside the aarch64 folders"))
}

#[test]
fn only_aarch64_folders_are_left_out() {
    let files = ["a/generated/armv7/k.s", "a/generated/aarch64.rs", "a/generated/aarch64/k.s", "a/generated.rs"];
    assert_eq!(files.map(|file| counts(Path::new(file))), [true, true, false, false]);
}
