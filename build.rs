//! Sets `cfg(twinlane_neon)` where the NEON backend is compiled in, and `cfg(twinlane_portable)` where the portable one
//! can be chosen. It compiles and generates nothing.

use std::env;

fn target(key: &str) -> String {
    env::var(format!("CARGO_CFG_{key}")).unwrap_or_default()
}

/// The backends that can be forced on this target besides the portable one, and whether it gets NEON unasked.
fn support(triple: &str) -> (&'static [&'static str], bool) {
    let has_neon = target("TARGET_FEATURE").split(',').any(|feature| feature == "neon");
    let is_v7 = ["armv7", "armv8", "thumbv7a", "thumbv7neon"].iter().any(|start| triple.starts_with(start));
    match (target("TARGET_ARCH").as_str(), target("TARGET_POINTER_WIDTH").as_str()) {
        _ if target("TARGET_ENDIAN") != "little" => (&[], false),
        // The kernels make unaligned accesses, which fault on bare metal until the MMU is on.
        ("aarch64", "64") if has_neon => (&["neon", "wide", "intrinsics"], target("TARGET_OS") != "none"),
        // Only `getauxval` tells whether the processor has NEON, and uClibc may lack it.
        ("arm", _) if is_v7 || is_armv6(triple) => {
            (&["neon"], matches!(target("TARGET_OS").as_str(), "linux" | "android") && target("TARGET_ENV") != "uclibc")
        }
        _ => (&[], false),
    }
}

/// Such as 32-bit Raspberry Pi OS, whose programs also run on later processors.
fn is_armv6(triple: &str) -> bool {
    triple.starts_with("arm-unknown-linux-")
}

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    let (forced, triple) = (target("TWINLANE_BACKEND"), env::var("TARGET").unwrap_or_default());
    let (backends, is_default) = support(&triple);
    let has_neon = backends.contains(&forced.as_str()) || forced.is_empty() && is_default;
    let detects_neon = target("TARGET_ARCH") == "arm" && forced != "neon";
    if !has_neon || detects_neon || env::var_os("CARGO_FEATURE_BACKEND_SWITCH").is_some() {
        println!("cargo::rustc-cfg=twinlane_portable");
    }
    if has_neon {
        println!("cargo::rustc-cfg=twinlane_neon");
        if is_armv6(&triple) {
            println!("cargo::rustc-cfg=twinlane_armv6");
        }
    } else if !forced.is_empty() && forced != "portable" {
        let choices = [&["portable"], backends].concat().join(", ");
        println!("cargo::error=twinlane_backend={forced:?} cannot be had on {triple}; choose one of: {choices}");
    }
}
