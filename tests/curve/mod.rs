//! Weierstrass curves, ECDH and ECDSA, against schoolbook arithmetic, standards and other implementations.

mod key_files;
mod multiplication;
mod openssl;
#[cfg(not(any(target_arch = "arm", target_arch = "aarch64")))]
mod peers;
mod points;
mod properties;
mod reference;
mod runtime;
mod signatures;
mod subjects;
mod toy;
