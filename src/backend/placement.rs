//! Puts Rust code beside the kernels that it calls.

/// Links a function with the kernels of RSA-2048's exponentiation, which leave it 2 KiB of a 32 KiB instruction cache.
///
/// Anywhere else it would evict some of them in every window. `neon/call.rs` says how the order comes about.
macro_rules! beside_rsa2048 {
    ($(#[$meta:meta])* $visibility:vis fn $name:ident $($rest:tt)*) => {
        $(#[$meta])*
        #[allow(unsafe_code, reason = "the section holds code like any other")]
        #[cfg_attr(
            all(twinlane_neon, target_os = "linux"),
            unsafe(link_section = concat!(".text.sorted.twinlane-rsa2048.", stringify!($name)))
        )]
        $visibility fn $name $($rest)*
    };
}

pub(crate) use beside_rsa2048;
