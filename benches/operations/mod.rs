//! The one list of operations, shared by criterion and the `speed` and `cycles` examples.

#[cfg(feature = "bigint")]
mod bigint;
#[cfg(feature = "chacha20poly1305")]
mod cipher;
#[cfg(feature = "ecdsa")]
mod curve;
#[cfg(feature = "ed25519")]
mod ed25519;
#[cfg(feature = "field")]
mod field;
#[cfg(feature = "fourq")]
mod fourq;
mod leaky;
#[cfg(feature = "pairing")]
mod pairing;
#[cfg(any(feature = "ecdsa", feature = "pairing"))]
mod points;
#[cfg(feature = "rsa")]
mod rsa;
#[cfg(feature = "field")]
mod tower;
#[cfg(feature = "x25519")]
mod x25519;

/// Times operations. Callers prepare inputs before `measure`, and check results after it.
pub trait Runner {
    /// Whether this operation was asked for. Ask before preparing anything.
    fn wants(&self, name: &str) -> bool;

    /// Runs `work` at least once. `repeats` is how many runs hide a region's markers under the model.
    ///
    /// For a `ct/` name, call it once for each secret from one loop, with the secret at the same address.
    fn measure(&mut self, name: &str, repeats: u32, work: &mut dyn FnMut());
}

/// Measures `work`, and returns its last result.
#[allow(dead_code, reason = "each set of features uses its own share")]
fn measured<T>(runner: &mut dyn Runner, name: &str, mut work: impl FnMut() -> T) -> T {
    let mut result = None;
    runner.measure(name, 1, &mut || result = Some(work()));
    result.unwrap()
}

pub fn run(runner: &mut dyn Runner) {
    #[cfg(feature = "bigint")]
    bigint::run(runner);
    #[cfg(feature = "rsa")]
    rsa::run(runner);
    #[cfg(feature = "field")]
    field::run(runner);
    #[cfg(feature = "field")]
    tower::run(runner);
    #[cfg(feature = "ecdsa")]
    curve::run(runner);
    #[cfg(feature = "x25519")]
    x25519::run(runner);
    #[cfg(feature = "ed25519")]
    ed25519::run(runner);
    #[cfg(feature = "fourq")]
    fourq::run(runner);
    #[cfg(feature = "pairing")]
    pairing::run(runner);
    #[cfg(feature = "chacha20poly1305")]
    cipher::run(runner);
    leaky::run(runner);
}
