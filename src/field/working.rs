//! Two elements in the backend's working form, for a user's loops.

use super::arithmetic::build_dual;
use super::element::{Declared, FieldElement};
use super::{RuntimeElement, RuntimeField};
use crate::backend::working::Working;
use core::fmt;
use core::marker::PhantomData;
use core::ops::{Add, AddAssign, Mul, MulAssign, Sub, SubAssign};

/// Two elements of type `E` in the form that multiplies fastest, one in each lane.
///
/// Entering and leaving cost a few products each, so stay for a whole loop. Every operation works on both lanes, in
/// constant time, and the assigning forms copy least. The form depends on the processor, but a pair stays valid on any
/// thread. It is wiped when dropped, and `Debug` does not print it.
///
/// ```
/// use twinlane::field::WorkingPair;
///
/// twinlane::prime_field! {
///     type Element = Fp<Prime25519>;
///     modulus = "0x7fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffed";
///     generator = 2;
/// }
///
/// // Three steps of x -> x^2 + c, from two starts at once.
/// let c = WorkingPair::new([&Element::from(1); 2]);
/// let mut x = WorkingPair::new([&Element::from(2), &Element::from(3)]);
/// for _ in 0..3 {
///     x.square_assign();
///     x += &c;
/// }
/// assert_eq!(x.to_elements(), [Element::from(677), Element::from(10202)]);
/// ```
///
/// A pair of a [`RuntimeField`] borrows it. Operands from two different ones give a meaningless result.
///
/// ```
/// use twinlane::field::{Arithmetic, RuntimeField, WorkingPair};
///
/// let field = RuntimeField::new(&[0x01, 0x01])?;
/// let x = WorkingPair::in_field(&field, [&field.from_u64(16), &field.from_u64(5)]);
/// assert_eq!((&x * &x).to_elements(), [field.from_u64(256), field.from_u64(25)]);
/// # Ok::<(), twinlane::field::ModulusError>(())
/// ```
pub struct WorkingPair<'field, E>(Working<'field>, PhantomData<fn() -> E>);

impl<F: FieldElement> WorkingPair<'static, F> {
    /// Enters the working form of a declared field.
    pub fn new([first, second]: [&F; 2]) -> Self {
        Self((F::WORKING_TABLE)().enter(first.words(), second.words()), PhantomData)
    }

    /// The two elements.
    #[inline]
    pub fn to_elements(&self) -> [F; 2] {
        build_dual(&Declared::FIELD, |out| self.0.store(out))
    }
}

impl<'field> WorkingPair<'field, RuntimeElement> {
    /// Enters the working form of a field chosen at run time.
    #[inline]
    pub fn in_field(field: &'field RuntimeField, [first, second]: [&RuntimeElement; 2]) -> Self {
        Self(field.working_table().enter(&first.0, &second.0), PhantomData)
    }

    /// The two elements.
    #[inline]
    pub fn to_elements(&self) -> [RuntimeElement; 2] {
        let [mut first, mut second] = [RuntimeElement::default(); 2];
        self.0.store([&mut first.0, &mut second.0]);
        [first, second]
    }
}

impl<E> WorkingPair<'_, E> {
    /// Squares both elements.
    #[inline]
    pub fn square_assign(&mut self) {
        self.0.square();
    }
}

macro_rules! operators {
    ($($operator:ident::$method:ident, $assigning:ident::$assign:ident;)*) => {$(
        impl<E> $assigning<&WorkingPair<'_, E>> for WorkingPair<'_, E> {
            #[inline]
            fn $assign(&mut self, other: &WorkingPair<'_, E>) {
                self.0.$method(&other.0);
            }
        }

        impl<'field, E> $operator<&WorkingPair<'_, E>> for &WorkingPair<'field, E> {
            type Output = WorkingPair<'field, E>;

            #[inline]
            fn $method(self, other: &WorkingPair<'_, E>) -> Self::Output {
                let mut result = self.clone();
                result.$assign(other);
                result
            }
        }
    )*};
}

operators! {
    Add::add, AddAssign::add_assign;
    Sub::sub, SubAssign::sub_assign;
    Mul::mul, MulAssign::mul_assign;
}

impl<E> Clone for WorkingPair<'_, E> {
    #[inline]
    fn clone(&self) -> Self {
        Self(self.0.clone(), PhantomData)
    }
}

impl<E> zeroize::ZeroizeOnDrop for WorkingPair<'_, E> {}

impl<E> fmt::Debug for WorkingPair<'_, E> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("WorkingPair").finish_non_exhaustive()
    }
}
