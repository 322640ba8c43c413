//! How a pair of field elements is laid out, and what is known of the modulus.

use crate::ir::Range;
use crate::prove::Argument;
use num_bigint::BigInt;
use num_traits::{One, ToPrimitive, Zero};

/// Words of the library's `Modulus` structure: the negated inverse, the reciprocal, then two rows of digits.
pub const NEG_INVERSE_WORD: usize = 0;
pub const RECIPROCAL_WORD: usize = 1;
pub const DIGITS_WORD: usize = 4;
pub const ALIGNED_DIGITS_WORD: usize = DIGITS_WORD + MAX_LIMBS;
const MAX_LIMBS: usize = 24;
/// The reciprocal is 2^this divided by the aligned modulus's share of 2^`bound_bits`.
pub const RECIPROCAL_BITS: u32 = 20;

/// The longest c for which a prime 2^n - c is reduced by folding.
const MOST_FOLDED_BITS: u64 = 40;

/// How far a limb may stray outside its width.
const SLACK: i128 = 8;

/// Signed limbs, with the two lanes interleaved.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Format {
    pub limbs: usize,
    pub limb_bits: u32,
    /// The modulus is below 2^this, and a stored element within 3.5 times that of zero.
    pub bound_bits: u32,
}

pub const FORMATS: [Format; 7] = [
    Format { limbs: 7, limb_bits: 29, bound_bits: 192 },
    Format { limbs: 9, limb_bits: 29, bound_bits: 256 },
    Format { limbs: 14, limb_bits: 28, bound_bits: 384 },
    Format { limbs: 17, limb_bits: 28, bound_bits: 468 },
    Format { limbs: 19, limb_bits: 28, bound_bits: 526 },
    Format { limbs: 23, limb_bits: 28, bound_bits: 638 },
    Format { limbs: 24, limb_bits: 28, bound_bits: 664 },
];

impl Format {
    pub fn for_bits(bits: u64) -> Self {
        *FORMATS.iter().find(|format| bits <= format.bound_bits.into()).expect("a modulus of at most 640 bits")
    }

    /// The largest format serves only moduli of 639 and 640 bits, so its kernels are small rather than fast.
    pub fn is_looped(self) -> bool {
        self.limbs == MAX_LIMBS
    }

    /// Whether it is that of the pairing-friendly curves that people deploy, which have the most kernels.
    pub fn is_common(self) -> bool {
        matches!(self.limbs, 9 | 14)
    }

    pub fn bytes(self) -> usize {
        8 * self.limbs
    }

    /// The bits of the modulus's bound that fall in the top limb.
    pub fn top_bits(self) -> u32 {
        self.bound_bits - self.limb_bits * (self.limbs as u32 - 1)
    }

    /// What every kernel takes and leaves in a limb.
    pub fn limb_range(self, index: usize) -> Range {
        let top = 7 << (self.top_bits() - 1);
        if index + 1 == self.limbs { Range::new(-top, top) } else { Range::new(-SLACK, (1 << self.limb_bits) + SLACK) }
    }

    /// The words of this many stored pairs.
    pub fn ranges(self, pairs: usize) -> Vec<Range> {
        (0..2 * self.limbs * pairs).map(|word| self.limb_range(word / 2 % self.limbs)).collect()
    }

    /// Digits in -2^(w-1)..2^(w-1), but for the last, which takes the rest.
    pub fn balanced_digits(self, number: &BigInt, count: usize) -> Vec<i128> {
        let (half, mut rest) = (BigInt::one() << (self.limb_bits - 1), number.clone());
        let digit = |index: usize| {
            let carry = if index + 1 == count { BigInt::zero() } else { (&rest + &half) >> self.limb_bits };
            let digit = &rest - (&carry << self.limb_bits);
            rest = carry;
            digit.to_i128().expect("a small digit")
        };
        (0..count).map(digit).collect()
    }
}

/// How products are reduced.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reduction {
    /// Montgomery's, with the modulus's digits read through a pointer.
    Dense,
    /// Montgomery's, with only the digits that are not zero, as constants.
    Sparse,
    /// None of Montgomery's: for p = 2^n - c, the upper half is multiplied by c and added to the lower.
    Fold,
}

/// The c of a modulus 2^n - c.
pub fn distance_to_power(modulus: &BigInt) -> BigInt {
    (BigInt::one() << modulus.bits()) - modulus
}

/// What kernels are generated for.
#[derive(Clone)]
pub struct Field {
    /// The prefix of its kernels' names.
    pub name: String,
    pub format: Format,
    /// `None` stands for any odd modulus of the format.
    pub modulus: Option<BigInt>,
    pub reduction: Reduction,
}

impl Field {
    pub fn any(format: Format) -> Self {
        Self { name: format!("limbs{}", format.limbs), format, modulus: None, reduction: Reduction::Dense }
    }

    /// The field of a prime that is as good as a power of two, and allows a faster reduction than the general one.
    pub fn special(name: &str, modulus: BigInt) -> Option<Self> {
        let format = Format::for_bits(modulus.bits());
        let (distance, fills_format) = (distance_to_power(&modulus), modulus.bits() == u64::from(format.bound_bits));
        let mut field = Self { name: name.to_owned(), format, modulus: Some(modulus), reduction: Reduction::Sparse };
        if field.digits(true).last() != Some(&Range::exactly(1 << format.top_bits())) {
            return None;
        }
        if fills_format && field.neg_inverse() == Some(1) {
            return Some(field);
        }
        field.reduction = Reduction::Fold;
        (distance.bits() <= MOST_FOLDED_BITS).then_some(field)
    }

    /// The modulus's digits, or those of its largest multiple by a power of two that stays below the bound.
    pub fn digits(&self, aligned: bool) -> Vec<Range> {
        let Format { limbs, limb_bits, bound_bits } = self.format;
        let Some(modulus) = &self.modulus else {
            let top = 1 << self.format.top_bits();
            let top = Range::new(if aligned { top / 2 } else { 0 }, top);
            return (1..=limbs).map(|count| if count == limbs { top } else { Range::signed_bits(limb_bits) }).collect();
        };
        let shift = if aligned { u64::from(bound_bits) - modulus.bits() } else { 0 };
        self.format.balanced_digits(&(modulus << shift), limbs).into_iter().map(Range::exactly).collect()
    }

    /// -1/p modulo one limb.
    pub fn neg_inverse(&self) -> Option<i128> {
        let radix = BigInt::one() << self.format.limb_bits;
        (&radix - self.modulus.as_ref()?.modinv(&radix)?).to_i128()
    }

    /// What a proof knows of the `Modulus` structure.
    pub fn modulus_argument(&self) -> Argument {
        let mut words = vec![Range::exactly(0); ALIGNED_DIGITS_WORD + MAX_LIMBS];
        words[NEG_INVERSE_WORD] = Range::bits(self.format.limb_bits);
        words[RECIPROCAL_WORD] = Range::new(1 << RECIPROCAL_BITS, 2 << RECIPROCAL_BITS);
        words[DIGITS_WORD..][..self.format.limbs].copy_from_slice(&self.digits(false));
        words[ALIGNED_DIGITS_WORD..][..self.format.limbs].copy_from_slice(&self.digits(true));
        Argument::words(words)
    }
}
