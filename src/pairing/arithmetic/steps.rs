//! The walk of Miller's loop over the multiples of one point of the twist.

use super::Family;
use super::values::Values;
use crate::backend::field::Field;
use crate::field::tower::Quadratic;
use crate::formulas::{Lanes, lines};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Step {
    Double,
    /// Adds or subtracts the base. With `frobenius`, the base first becomes its image under that map.
    Add {
        negative: bool,
        frobenius: bool,
    },
}

/// One step for each line. A negative length is walked from the negated point, which conjugates every line.
pub(super) fn steps(curve: &'static Values) -> impl Iterator<Item = Step> {
    let for_digits = curve.ate_digits.iter().rev().skip(1).flat_map(|&digit| {
        let addition = Step::Add { negative: (digit < 0) != curve.x_is_negative, frobenius: false };
        [Step::Double, addition].into_iter().take(if digit == 0 { 1 } else { 2 })
    });
    let closing = [false, true].map(|negative| Step::Add { negative, frobenius: true });
    for_digits.chain(closing.into_iter().filter(|_| curve.family == Family::Bn))
}

/// A point Q of G2, and the multiple of it that the loop has reached.
pub(super) struct Walk<F: Field> {
    curve: &'static Values,
    base: [F::Pair; 2],
    /// X, Y and Z, then the latest line. An affine walk uses only X and Y.
    state: [F::Pair; 6],
}

impl<F: Field> Walk<F> {
    pub(super) fn new(f: &F, curve: &'static Values, [x, y]: [F::Pair; 2]) -> Self {
        let mut state = [Quadratic(f).one()[0]; 6];
        (state[0], state[1]) = (x, if curve.x_is_negative { f.neg(&y) } else { y });
        Self { curve, base: [x, y], state }
    }

    /// The point that `step` adds, if it is no doubling.
    #[inline]
    fn addend(&mut self, f: &F, step: Step) -> Option<[F::Pair; 2]> {
        let (fp2, Step::Add { negative, frobenius }) = (Quadratic(f), step) else { return None };
        if frobenius {
            let (for_x, for_y) = self.curve.psi.split_at(fp2.words());
            self.base = fp2.mul(&fp2.conjugate(&self.base), &fp2.load(for_x, for_y));
        }
        Some(if negative { [self.base[0], f.neg(&self.base[1])] } else { self.base })
    }

    /// Gives the line with its first two coefficients multiplied by the first two constants. The last is [`twist_3b`].
    #[inline]
    pub(super) fn step_projective(&mut self, f: &F, step: Step, constants: &[F::Pair; 3]) -> &[F::Pair; 3] {
        if let Some(addend) = self.addend(f, step) {
            let [a, b, c] = lines::add(f, self.state.first_chunk_mut().expect("the point comes first"), &addend);
            self.state[3..].copy_from_slice(&[f.mul(&a, &constants[0]), f.mul(&b, &constants[1]), c]);
        } else {
            f.update(lines::Double(self.curve.shape), &mut self.state, constants);
        }
        self.state.last_chunk().expect("the line comes last")
    }

    pub(super) fn step_affine(&mut self, f: &F, step: Step) -> [F::Pair; 2] {
        let addend = self.addend(f, step);
        let point = self.state.first_chunk_mut().expect("X and Y come first");
        lines::step_affine(f, point, addend.as_ref(), |a| Quadratic(f).invert_element(a))
    }

    pub(super) fn wipe(&mut self, f: &F) {
        f.wipe(&mut self.base);
        f.wipe(&mut self.state);
    }
}

/// Three times the twist's coefficient.
pub(super) fn twist_3b<F: Field>(f: &F, curve: &Values) -> F::Pair {
    f.scale(&Quadratic(f).load_element(curve.twist_b), [3, 3])
}
