//! RSA, the reader of key files, and the examples that use them.

mod encryption;
// A test under emulation cannot start another ARM program.
#[cfg(not(any(target_arch = "arm", target_arch = "aarch64")))]
mod examples;
mod files;
mod generation;
mod invalid_keys;
#[cfg(feature = "rsa-legacy")]
mod legacy;
mod model;
mod openssl;
mod private_operation;
mod released;
mod signatures;
mod unusual_keys;
