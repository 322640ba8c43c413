//! Miller's loop for a product of optimal ate pairings.

use super::steps::{Step, Walk, steps, twist_3b};
use super::values::{self, Values};
use super::{Parameters, PlainLines};
use crate::backend::field::{Field, Job};
use crate::field::tower::Dodecic;
use crate::field::{Fp2, Fp12, PlainWords};
use crate::formulas::fp12::Element;
use crate::formulas::lines::{Shape, TimesLine, TimesMonicLine};
use ff::Field as _;
use subtle::{Choice, ConditionallySelectable};

/// How many pairs share the squarings of one loop. It bounds the stack.
const BATCH: usize = 8;

/// The coordinates in which the loop moves a point of G2. The pairing is the same in both.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
#[non_exhaustive]
pub enum Coordinates {
    /// Cheaper lines, for one inversion each.
    Affine,
    /// No inversions. This is the faster on every curve and backend.
    Projective,
}

/// A point of G2.
pub enum TwistPoint<'a, C: Parameters> {
    /// Its x and y, and the coordinates in which to move it.
    Plain([Fp2<C::Fp>; 2], Coordinates),
    /// Its lines.
    Prepared(&'a C::Lines),
}

/// One factor of a product of pairings.
pub struct Term<'a, C: Parameters> {
    /// A point of G1, as x and y.
    pub p: [C::Fp; 2],
    /// A point of G2.
    pub q: TwistPoint<'a, C>,
    /// Whether either point is the identity. Then the coordinates do not matter.
    pub is_identity: Choice,
}

/// The product of the terms' Miller functions, up to a factor that the final exponentiation removes.
pub fn miller_loop<C: Parameters>(terms: &mut dyn Iterator<Item = Term<'_, C>>) -> Fp12<C> {
    C::Fp::run(MillerLoop(terms))
}

enum Source<'a, F: Field> {
    Walk(Walk<F>, Coordinates),
    Prepared(&'a dyn PlainLines),
}

/// A term in the working form.
struct Factor<'a, F: Field> {
    /// What the two coefficients of a line that depend on P are multiplied by, each in both lanes: y and -x, or
    /// for lines that start with 1, -x / y and 1 / y. Then three times the twist's coefficient.
    constants: [F::Pair; 3],
    source: Source<'a, F>,
}

impl<'a, F: Field> Factor<'a, F> {
    /// A term with the identity gets multipliers that put all its lines in Fp4, and a point whose lines are not zero.
    fn new<C: Parameters>(f: &F, curve: &'static Values, Term { p: [x, y], q, is_identity }: Term<'a, C>) -> Self {
        let (multipliers, neutral) = if let TwistPoint::Plain(_, Coordinates::Projective) = q {
            ([y, -x], [C::Fp::ONE, C::Fp::ZERO])
        } else {
            let inverse = y.invert().unwrap_or(C::Fp::ZERO);
            ([-x * inverse, inverse], [C::Fp::ZERO; 2])
        };
        let mut multipliers = [0, 1].map(|index| {
            let value = C::Fp::conditional_select(&multipliers[index], &neutral[index], is_identity);
            f.load(value.words(), value.words())
        });
        let source = match q {
            TwistPoint::Plain(mut point, coordinates) => {
                for (coordinate, words) in point.iter_mut().zip(C::G2.chunks(2 * f.words())) {
                    coordinate.conditional_assign(&Fp2::from_reduced(words), is_identity);
                }
                Source::Walk(Walk::new(f, curve, point.each_ref().map(|part| part.load(f))), coordinates)
            }
            TwistPoint::Prepared(lines) => {
                // The multipliers take the lines into the working form too.
                multipliers = multipliers.map(|multiplier| f.mul(&multiplier, &f.radix()));
                Source::Prepared(lines)
            }
        };
        Self { constants: [multipliers[0], multipliers[1], twist_3b(f, curve)], source }
    }

    /// Multiplies `value` by this term's line number `index`.
    fn apply(&mut self, f: &F, shape: Shape, value: &mut Element<F>, index: usize, step: Step) {
        let [slope, constant] = &match &mut self.source {
            Source::Walk(walk, Coordinates::Projective) => {
                return f.update(TimesLine(shape), value, walk.step_projective(f, step, &self.constants));
            }
            Source::Walk(walk, Coordinates::Affine) => walk.step_affine(f, step),
            Source::Prepared(lines) => lines.line(index).map(|[real, imaginary]| f.load_unscaled(real, imaginary)),
        };
        let line = [f.mul(slope, &self.constants[0]), f.mul(constant, &self.constants[1])];
        f.update(TimesMonicLine(shape), value, &line);
    }

    fn wipe(&mut self, f: &F) {
        f.wipe(&mut self.constants);
        if let Source::Walk(walk, _) = &mut self.source {
            walk.wipe(f);
        }
    }
}

/// One loop, whose squarings serve all the factors.
fn shared_loop<F: Field>(tower: &Dodecic<F>, curve: &'static Values, factors: &mut [Option<Factor<F>>]) -> Element<F> {
    let mut value = tower.one();
    for (index, step) in steps(curve).enumerate() {
        if step == Step::Double && index > 0 {
            tower.square(&mut value);
        }
        for factor in factors.iter_mut().flatten() {
            factor.apply(tower.field, curve.shape, &mut value, index, step);
        }
    }
    value
}

struct MillerLoop<'t, 'a, C: Parameters>(&'t mut dyn Iterator<Item = Term<'a, C>>);

impl<C: Parameters> Job for MillerLoop<'_, '_, C> {
    type Output = Fp12<C>;

    fn run<F: Field>(self, f: &F) -> Fp12<C> {
        let (tower, curve) = values::load::<C, F>(f);
        let mut terms = self.0.peekable();
        let mut factors: [Option<Factor<F>>; BATCH] = [const { None }; BATCH];
        let mut product = None;
        while terms.peek().is_some() {
            let mut count = 0;
            for (slot, term) in factors.iter_mut().zip(&mut terms) {
                *slot = Some(Factor::new(f, curve, term));
                count += 1;
            }
            let value = shared_loop(&tower, curve, &mut factors[..count]);
            product = Some(product.map_or(value, |product| tower.mul(&product, &value)));
        }
        factors.iter_mut().flatten().for_each(|factor| factor.wipe(f));
        product.map_or(Fp12::ONE, |product| Fp12::store(f, &product))
    }
}
