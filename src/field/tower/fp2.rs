//! Canonical elements of Fp2.

use super::operators::extension_operators;
use crate::backend::field::{self, Formulas, Job};
use crate::field::{Arithmetic, Declared, FieldElement};
use crate::formulas::fp2;
use crate::words::public::{resize, shift_right};
use ff::Field;
use rand_core::TryRng;
use subtle::{Choice, ConditionallySelectable, ConstantTimeEq, CtOption};

/// An element `c0 + c1 i` of Fp\[i\]/(i² + 1). Its arithmetic comes from the operators and [`ff::Field`],
/// or for a prime chosen at run time from [`RuntimeFp2`](super::RuntimeFp2).
///
/// ```
/// use twinlane::field::Fp2;
/// use twinlane::field::ff::Field;
///
/// twinlane::prime_field! { type Fp = Fp<Mersenne61>; modulus = "0x1fffffffffffffff"; generator = 37; }
/// let a = Fp2::new(Fp::from(3), Fp::from(4));
/// assert_eq!(a * a.conjugate(), Fp2::from(Fp::from(25)));
/// assert_eq!(a.square().sqrt().unwrap().square(), a.square());
/// ```
///
/// This is a field only when p = 3 mod 4. With any other prime a product does not compile.
///
/// ```compile_fail,E0080
/// # use twinlane::field::{Fp2, ff::Field};
/// twinlane::prime_field! { type Fp = Fp<Small>; modulus = "0x101"; generator = 3; }
/// let _ = Fp2::<Fp>::ONE * Fp2::ONE;
/// ```
#[derive(Clone, Copy, Default, Debug)]
pub struct Fp2<F> {
    /// The real part.
    pub c0: F,
    /// The coefficient of i.
    pub c1: F,
}

extension_operators!(Fp2<FieldElement> { c0, c1 });

impl<F: FieldElement> Fp2<F> {
    const IS_A_FIELD: () = assert!(F::MODULUS_WORDS[0] % 4 == 3, "Fp2 needs a prime that is 3 mod 4");

    /// `c0 + c1 i`
    pub const fn new(c0: F, c1: F) -> Self {
        Self { c0, c1 }
    }

    /// `c0 - c1 i`, which is also the p-th power.
    pub fn conjugate(&self) -> Self {
        Self::new(self.c0, -self.c1)
    }

    /// The product with the conjugate.
    pub fn norm(&self) -> F {
        let () = Self::IS_A_FIELD;
        let [first, second] = F::square_dual([&self.c0, &self.c1]);
        first + second
    }

    /// The product with an element of the prime field.
    pub fn scale(&self, factor: &F) -> Self {
        let [c0, c1] = F::mul_dual([&self.c0, &self.c1], [factor; 2]);
        Self { c0, c1 }
    }

    /// Two square roots for the time of one. Which of an element's two roots comes out is not specified.
    pub fn sqrt_dual(squares: [&Self; 2]) -> [CtOption<Self>; 2] {
        // A root x + yi has x² = (c0 ± n) / 2, where n² is the norm. If the sign is wrong, that value is -y².
        let moduli = F::sqrt_dual(squares.map(Self::norm).each_ref());
        let halves = [0, 1].map(|lane| {
            let Self { c0, c1 } = squares[lane];
            F::conditional_select(&((moduli[lane].unwrap_or(F::ZERO) + c0) * F::TWO_INV), c0, c1.is_zero())
        });
        let exponent = const { shift_right(&resize(F::MODULUS_WORDS), 2) };
        let inverse_roots = Declared::<F>::FIELD.pow_dual_vartime(halves.each_ref(), &exponent);
        [0, 1].map(|lane| {
            let (square, half) = (squares[lane], &halves[lane]);
            let [x, y] = F::mul_dual([half, &(square.c1 * F::TWO_INV)], [&inverse_roots[lane]; 2]);
            let root = Self::conditional_select(&Self::new(-y, x), &Self::new(x, y), x.square().ct_eq(half));
            CtOption::new(root, root.square().ct_eq(square))
        })
    }

    /// From the plain words of the two reduced parts.
    #[cfg(feature = "pairing")]
    pub(crate) fn from_reduced(words: &[u64]) -> Self {
        let mut element = Self::ZERO;
        let (real, imaginary) = words.split_at(F::MODULUS_WORDS.len());
        element.c0.words_mut().copy_from_slice(real);
        element.c1.words_mut().copy_from_slice(imaginary);
        element
    }

    pub(crate) fn load<B: field::Field>(&self, f: &B) -> B::Pair {
        f.load(self.c0.words(), self.c1.words())
    }

    pub(crate) fn store<B: field::Field>(f: &B, pair: &B::Pair) -> Self {
        let mut element = Self::ZERO;
        f.store(pair, element.c0.words_mut(), element.c1.words_mut());
        element
    }

    fn product(&self, other: &Self) -> Self {
        let () = Self::IS_A_FIELD;
        F::run(Product(self, other))
    }

    /// The first k + i that is not a square.
    fn nonresidue() -> Self {
        let mut candidate = Self::new(F::ONE, F::ONE);
        while candidate.norm().sqrt().is_some().into() {
            candidate.c0 += F::ONE;
        }
        candidate
    }
}

struct Product<'a, F>(&'a Fp2<F>, &'a Fp2<F>);

impl<F: FieldElement> Job for Product<'_, F> {
    type Output = Fp2<F>;

    const FORMULAS: Formulas = Formulas::None;

    fn run<B: field::Field>(self, f: &B) -> Fp2<F> {
        Fp2::store(f, &fp2::mul(f, &self.0.load(f), &self.1.load(f)))
    }
}

impl<F: FieldElement> From<F> for Fp2<F> {
    fn from(c0: F) -> Self {
        Self::new(c0, F::ZERO)
    }
}

impl<F: FieldElement> Field for Fp2<F> {
    const ZERO: Self = Self::new(F::ZERO, F::ZERO);
    const ONE: Self = Self::new(F::ONE, F::ZERO);

    fn try_random<R: TryRng + ?Sized>(rng: &mut R) -> Result<Self, R::Error> {
        Ok(Self::new(F::try_random(rng)?, F::try_random(rng)?))
    }

    fn square(&self) -> Self {
        let () = Self::IS_A_FIELD;
        let Self { c0, c1 } = *self;
        let [c0, c1] = F::mul_dual([&(c0 + c1), &c0.double()], [&(c0 - c1), &c1]);
        Self { c0, c1 }
    }

    fn double(&self) -> Self {
        self + self
    }

    fn invert(&self) -> CtOption<Self> {
        let inverse = self.norm().invert();
        CtOption::new(self.conjugate().scale(&inverse.unwrap_or(F::ZERO)), inverse.is_some())
    }

    fn sqrt(&self) -> CtOption<Self> {
        Self::sqrt_dual([self; 2])[0]
    }

    /// Where the ratio is no square, gives the root of its product with the first k + i that is none either.
    fn sqrt_ratio(numerator: &Self, denominator: &Self) -> (Choice, Self) {
        let ratio = denominator.invert().unwrap_or(Self::ZERO) * numerator;
        let [root, other] = Self::sqrt_dual([&ratio, &(ratio * Self::nonresidue())]);
        let is_square = root.is_some() & (numerator.is_zero() | !denominator.is_zero());
        (is_square, root.unwrap_or(other.unwrap_or(Self::ZERO)))
    }
}
