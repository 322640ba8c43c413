//! What each fuzz target checks. A check takes any bytes, and panics if the crate disagrees with a reference.

mod input;
mod reference;

macro_rules! targets {
    ($($name:ident),*) => {
        $(pub mod $name;)*

        pub const TARGETS: &[(&str, Check)] = &[$((stringify!($name), $name::check)),*];
    };
}
targets!(
    any_key,
    eip2537,
    ethereum,
    fourq,
    key_file,
    long_integers,
    padding,
    pairing_points,
    prime_fields,
    signatures,
    weierstrass
);

pub type Check = fn(&[u8]);

/// Runs a check on every backend that this processor has.
pub fn on_each_backend(check: Check, bytes: &[u8]) {
    for backend in twinlane::internals::Backend::available() {
        backend.force();
        check(bytes);
    }
}
