//! Internals of the tower and of the pairing's arithmetic.

pub use crate::field::tower::Nonresidue;
pub use crate::pairing::arithmetic::{
    Coordinates, Family, Parameters, Term, Twist, TwistPoint, curves, final_exponentiation, miller_loop, prepare,
};

/// GT, on plain elements of Fp12.
pub mod target {
    use crate::field::Fp12;
    use crate::pairing::PairingCurve;
    use crate::pairing::arithmetic::target;

    pub use target::{contains, square};

    /// Raises an element of GT to a secret power.
    pub fn pow<C: PairingCurve>(base: &Fp12<C>, exponent: &C::Scalar) -> Fp12<C> {
        target::pow(base, exponent, C::LATTICES[1])
    }
}
