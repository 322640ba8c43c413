//! Prime fields whose modulus is chosen at run time.

use super::arithmetic::{Arithmetic, Representation, build};
use super::bytes::{read_be, write_hex};
use super::primality::{IsPrime, SEARCH_LIMIT};
use super::products::{mul_any_length, mul_dual_any_length};
use crate::backend::field::Job;
use crate::backend::reducer::Reducer;
use crate::backend::select::RuntimeTable;
use crate::backend::working::AnyTable;
use crate::words::public::{bit_length, jacobi};
use crate::words::{self, ANY_LENGTH, Constants, MAX_WORDS, Ring};
use core::fmt;
use subtle::{Choice, ConditionallySelectable, ConstantTimeEq};

/// Why an integer cannot be the modulus of a field.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
#[non_exhaustive]
pub enum ModulusError {
    /// It has more than 640 bits.
    TooLarge,
    /// It is even, one or composite.
    NotOddPrime,
}

impl fmt::Display for ModulusError {
    #[inline]
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::TooLarge => "the modulus has more than 640 bits",
            Self::NotOddPrime => "the modulus is not an odd prime",
        })
    }
}

impl core::error::Error for ModulusError {}

/// The integers modulo an odd prime of up to 640 bits, chosen at run time. The modulus is public.
///
/// Its operations are those of [`Arithmetic`].
#[derive(Clone)]
pub struct RuntimeField {
    table: RuntimeTable,
    reducer: Reducer,
    non_residue: u32,
}

impl RuntimeField {
    /// Takes a big-endian modulus, with or without leading zeros, and gives it the Baillie-PSW primality test.
    #[inline]
    pub fn new(modulus: &[u8]) -> Result<Self, ModulusError> {
        let modulus = &modulus[modulus.iter().take_while(|&&byte| byte == 0).count()..];
        if modulus.len() > 8 * MAX_WORDS {
            return Err(ModulusError::TooLarge);
        }
        let mut words = [0; MAX_WORDS];
        let words = &mut words[..modulus.len().div_ceil(8)];
        read_be(words, modulus);
        if bit_length(words) < 2 || words[0] % 2 == 0 {
            return Err(ModulusError::NotOddPrime);
        }
        let non_residue =
            (2..SEARCH_LIMIT).find(|&small| jacobi(small, words) == -1).ok_or(ModulusError::NotOddPrime)?;
        let constants = Constants::new(words);
        let field = Self { table: RuntimeTable::new(&constants), reducer: Reducer::new(&constants), non_residue };
        if field.run(IsPrime(field.constants())) { Ok(field) } else { Err(ModulusError::NotOddPrime) }
    }

    #[inline]
    pub(super) fn working_table(&self) -> &dyn AnyTable {
        self.table.any_table()
    }

    fn ring(&self) -> Ring<'_, ANY_LENGTH> {
        Ring(self.constants())
    }
}

impl Representation<RuntimeElement> for RuntimeField {
    fn constants(&self) -> &Constants {
        self.table.constants()
    }

    fn non_residue(&self) -> u32 {
        self.non_residue
    }

    #[inline]
    fn words<'a>(&self, element: &'a RuntimeElement) -> &'a [u64] {
        &element.0[..self.constants().len]
    }

    #[inline]
    fn words_mut<'a>(&self, element: &'a mut RuntimeElement) -> &'a mut [u64] {
        &mut element.0[..self.constants().len]
    }

    fn run<J: Job>(&self, job: J) -> J::Output {
        self.table.run(job)
    }
}

impl Arithmetic for RuntimeField {
    type Element = RuntimeElement;

    #[inline]
    fn add(&self, a: &RuntimeElement, b: &RuntimeElement) -> RuntimeElement {
        build(self, |out| self.ring().add(out, &a.0, &b.0))
    }

    #[inline]
    fn sub(&self, a: &RuntimeElement, b: &RuntimeElement) -> RuntimeElement {
        build(self, |out| self.ring().sub(out, &a.0, &b.0))
    }

    #[inline]
    fn mul(&self, a: &RuntimeElement, b: &RuntimeElement) -> RuntimeElement {
        let mut product = self.zero();
        mul_any_length(&self.reducer, &mut product.0, &a.0, &b.0);
        product
    }

    #[inline]
    fn mul_dual(&self, a: [&RuntimeElement; 2], b: [&RuntimeElement; 2]) -> [RuntimeElement; 2] {
        let mut products = [self.zero(); 2];
        let [first, second] = &mut products;
        mul_dual_any_length(&self.reducer, [&mut first.0, &mut second.0], [&a[0].0, &a[1].0], [&b[0].0, &b[1].0]);
        products
    }
}

impl PartialEq for RuntimeField {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.modulus() == other.modulus()
    }
}

impl Eq for RuntimeField {}

impl fmt::Debug for RuntimeField {
    #[inline]
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_tuple("RuntimeField").field(&fmt::from_fn(|out| write_hex(out, self.modulus()))).finish()
    }
}

/// An element of a [`RuntimeField`]. It does not record which. `Debug` prints its value.
#[derive(Clone, Copy, Default)]
pub struct RuntimeElement(pub(super) [u64; MAX_WORDS]);

impl ConstantTimeEq for RuntimeElement {
    #[inline]
    fn ct_eq(&self, other: &Self) -> Choice {
        words::equal(&self.0, &other.0).into()
    }
}

impl ConditionallySelectable for RuntimeElement {
    #[inline]
    fn conditional_select(a: &Self, b: &Self, choice: Choice) -> Self {
        let mut selected = *a;
        words::copy_if(&mut selected.0, &b.0, choice.into());
        selected
    }
}

impl PartialEq for RuntimeElement {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.ct_eq(other).into()
    }
}

impl Eq for RuntimeElement {}

impl zeroize::DefaultIsZeroes for RuntimeElement {}

impl fmt::Debug for RuntimeElement {
    #[inline]
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_hex(formatter, &self.0[..bit_length(&self.0).div_ceil(64).max(1) as usize])
    }
}
