//! The operators and standard traits of [`Fp`].

use super::arithmetic::Arithmetic;
use super::bytes::write_hex;
use super::element::{Declared, PlainWords};
use super::operator_macros::{by_reference, folding, negation};
use super::{Fp, Modulus, products};
use crate::words;
use core::cmp::Ordering;
use core::ops::{AddAssign, MulAssign, SubAssign};
use core::{fmt, hash};
use ff::Field;
use subtle::{Choice, ConditionallySelectable, ConstantTimeEq, ConstantTimeGreater, ConstantTimeLess};

impl<M: Modulus<N>, const N: usize> AddAssign<&Self> for Fp<M, N> {
    #[inline]
    fn add_assign(&mut self, other: &Self) {
        let old = self.0;
        Self::RING.add(&mut self.0, &old, &other.0);
    }
}

impl<M: Modulus<N>, const N: usize> SubAssign<&Self> for Fp<M, N> {
    #[inline]
    fn sub_assign(&mut self, other: &Self) {
        let old = self.0;
        Self::RING.sub(&mut self.0, &old, &other.0);
    }
}

impl<M: Modulus<N>, const N: usize> MulAssign<&Self> for Fp<M, N> {
    #[inline]
    fn mul_assign(&mut self, other: &Self) {
        products::mul::<Self, N>(&mut self.0, &other.0);
    }
}

/// Derives an operator's other forms from the one that assigns from a reference, which copies least.
macro_rules! from_assigning {
    ($($operator:ident::$method:ident, $assigning:ident::$assign:ident;)*) => {$(
        impl<M: Modulus<N>, const N: usize> $assigning for Fp<M, N> {
            #[inline]
            fn $assign(&mut self, other: Self) {
                self.$assign(&other);
            }
        }

        by_reference! {
            impl[M: Modulus<N>, const N: usize] $operator::$method(a: Fp<M, N>, b: Fp<M, N>) -> Fp<M, N> {
                let mut result = *a;
                result.$assign(b);
                result
            }
        }
    )*};
}

from_assigning! {
    Add::add, AddAssign::add_assign;
    Sub::sub, SubAssign::sub_assign;
    Mul::mul, MulAssign::mul_assign;
}

negation!(impl[M: Modulus<N>, const N: usize] (a: Fp<M, N>) { Fp::ZERO - a });

folding! {
    impl[M: Modulus<N>, const N: usize] Sum::sum(Fp<M, N>) = Add::add from Self::ZERO;
    impl[M: Modulus<N>, const N: usize] Product::product(Fp<M, N>) = Mul::mul from Self::ONE;
}

impl<M: Modulus<N>, const N: usize> From<u64> for Fp<M, N> {
    fn from(value: u64) -> Self {
        Declared::FIELD.from_u64(value)
    }
}

impl<M, const N: usize> Clone for Fp<M, N> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<M, const N: usize> Copy for Fp<M, N> {}

impl<M: Modulus<N>, const N: usize> Default for Fp<M, N> {
    fn default() -> Self {
        Self::ZERO
    }
}

impl<M: Modulus<N>, const N: usize> zeroize::DefaultIsZeroes for Fp<M, N> {}

impl<M: Modulus<N>, const N: usize> ConditionallySelectable for Fp<M, N> {
    #[inline]
    fn conditional_select(a: &Self, b: &Self, choice: Choice) -> Self {
        let mut selected = *a;
        words::copy_if(selected.words_mut(), b.words(), choice.into());
        selected
    }
}

impl<M: Modulus<N>, const N: usize> ConstantTimeEq for Fp<M, N> {
    fn ct_eq(&self, other: &Self) -> Choice {
        words::equal(self.words(), other.words()).into()
    }
}

impl<M: Modulus<N>, const N: usize> ConstantTimeGreater for Fp<M, N> {
    fn ct_gt(&self, other: &Self) -> Choice {
        words::less(other.words(), self.words()).into()
    }
}

impl<M: Modulus<N>, const N: usize> ConstantTimeLess for Fp<M, N> {}

impl<M: Modulus<N>, const N: usize> PartialEq for Fp<M, N> {
    fn eq(&self, other: &Self) -> bool {
        self.ct_eq(other).into()
    }
}

impl<M: Modulus<N>, const N: usize> Eq for Fp<M, N> {}

impl<M: Modulus<N>, const N: usize> Ord for Fp<M, N> {
    fn cmp(&self, other: &Self) -> Ordering {
        self.ct_gt(other).unwrap_u8().cmp(&other.ct_gt(self).unwrap_u8())
    }
}

impl<M: Modulus<N>, const N: usize> PartialOrd for Fp<M, N> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<M: Modulus<N>, const N: usize> hash::Hash for Fp<M, N> {
    fn hash<H: hash::Hasher>(&self, state: &mut H) {
        self.as_words().hash(state);
    }
}

impl<M: Modulus<N>, const N: usize> fmt::Debug for Fp<M, N> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_hex(formatter, self.words())
    }
}
