//! The one list of operations, shared by criterion and the `speed` and `cycles` examples.

#[cfg(feature = "bigint")]
mod bigint;
#[cfg(feature = "ecdsa")]
mod curve;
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

/// Times operations. Callers prepare inputs before `measure`, and check results after it.
pub trait Runner {
    /// Whether this operation was asked for. Ask before preparing anything.
    fn wants(&self, name: &str) -> bool;

    /// Runs `work` at least once. `repeats` is how many runs hide a region's markers under the model.
    ///
    /// For a `ct/` name, call it once for each secret from one loop, with the secret at the same address.
    fn measure(&mut self, name: &str, repeats: u32, work: &mut dyn FnMut());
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
    #[cfg(feature = "fourq")]
    fourq::run(runner);
    #[cfg(feature = "pairing")]
    pairing::run(runner);
    leaky::run(runner);
}
