//! Which backend must run, worked out without asking the library.

/// `TWINLANE_EXPECT_BACKEND` if it is set, and otherwise what the build's flags and the processor call for.
pub fn expected_backends() -> Vec<String> {
    if let Ok(name) = std::env::var("TWINLANE_EXPECT_BACKEND") {
        return vec![name];
    }
    let names: &[&str] = if cfg!(twinlane_backend = "portable") {
        &["portable"]
    } else if cfg!(target_arch = "aarch64") {
        &["aarch64-neon", "aarch64-wide", "aarch64-intrinsics"]
    } else if cfg!(target_arch = "arm") && kernel_reports_neon() {
        &["armv7-neon"]
    } else {
        &["portable"]
    };
    names.iter().map(|&name| name.to_owned()).collect()
}

/// On 32-bit ARM Linux.
fn kernel_reports_neon() -> bool {
    const AT_HWCAP: u32 = 16;
    const HWCAP_NEON: u32 = 1 << 12;
    let bytes = std::fs::read("/proc/self/auxv").expect("the auxiliary vector");
    let words: Vec<u32> = bytes.as_chunks().0.iter().copied().map(u32::from_ne_bytes).collect();
    words.chunks(2).any(|entry| entry[0] == AT_HWCAP && entry[1] & HWCAP_NEON != 0)
}

pub fn assert_expected_backend() {
    let (running, expected) = (twinlane::backend_name(), expected_backends());
    assert!(expected.iter().any(|name| name == running), "{running} runs, not {}", expected.join(" or "));
}
