//! What is derived from a modulus. All of it can run at compile time, and none of it is for secrets.

use super::public::{MAX_WORDS, Words, bit, bit_length, invert_word, is_less, resize, shift_right, trailing_zeros};

/// How many leading bits of the modulus estimate a small quotient.
pub(super) const LEADING_BITS: u32 = 18;
/// The binary point of [`Constants::reciprocal`].
pub(super) const RECIPROCAL_BITS: u32 = 48;

/// An odd modulus p of `len` words, with the constants of Montgomery arithmetic for R = 2^(64 * `len`).
#[derive(Clone, Copy)]
pub struct Constants {
    pub(crate) modulus: Words,
    pub(crate) len: usize,
    pub(crate) bits: u32,
    /// R mod p.
    pub(crate) one: Words,
    /// R^2 mod p.
    pub(crate) r_squared: Words,
    /// -1/p mod 2^64.
    pub(crate) neg_inverse: u64,
    /// A lower bound on the reciprocal of the leading bits of p.
    pub(super) reciprocal: u64,
}

impl Constants {
    /// Takes an odd modulus above one whose last word is not zero.
    #[inline]
    pub(crate) const fn new(words: &[u64]) -> Self {
        let (modulus, len, bits) = (resize(words), words.len(), bit_length(words));
        let dropped = bits.saturating_sub(LEADING_BITS);
        let leading = shift_right(&modulus, dropped)[0] + (dropped > 0) as u64;
        let mut constants = Self {
            modulus,
            len,
            bits,
            one: [0; MAX_WORDS],
            r_squared: [0; MAX_WORDS],
            neg_inverse: invert_word(words[0]).wrapping_neg(),
            reciprocal: (1 << RECIPROCAL_BITS) / leading,
        };

        let mut top_bit = [0; MAX_WORDS];
        top_bit[len - 1] = 1 << ((bits - 1) % 64);
        constants.one = constants.shift_left(top_bit, 64 * len as u32 + 1 - bits);
        constants.r_squared = constants.pow(&constants.shift_left(constants.one, len as u32), &[64]);
        constants
    }

    pub(crate) const fn modulus(&self) -> &[u64] {
        self.modulus.split_at(self.len).0
    }

    /// The s of p - 1 = 2^s * t with t odd.
    #[inline]
    pub(crate) const fn two_adicity(&self) -> u32 {
        trailing_zeros(&self.minus_one())
    }

    /// p - 1.
    pub(crate) const fn minus_one(&self) -> Words {
        let mut words = self.modulus;
        words[0] -= 1;
        words
    }

    /// `base` to the power `exponent`, from and to plain integers.
    #[inline]
    pub(crate) const fn pow_plain(&self, base: &[u64], exponent: &[u64]) -> Words {
        self.mul(&self.pow(&self.mul(&resize(base), &self.r_squared), exponent), &resize(&[1]))
    }

    /// 2^`exponent` mod p, with one product for each whole power of R.
    #[inline]
    pub(crate) const fn power_of_two(&self, exponent: u32) -> Words {
        let (mut radices, rest) = (exponent / (64 * self.len as u32), exponent % (64 * self.len as u32));
        let mut power = [0; MAX_WORDS];
        power[rest as usize / 64] = 1 << (rest % 64);
        if radices == 0 {
            return self.mul(&power, &self.one);
        }
        while radices > 0 {
            power = self.mul(&power, &self.r_squared);
            radices -= 1;
        }
        power
    }

    #[inline]
    const fn pow(&self, base: &Words, exponent: &[u64]) -> Words {
        let Some(mut index) = bit_length(exponent).checked_sub(1) else { return self.one };
        let mut power = *base;
        while index > 0 {
            index -= 1;
            power = self.mul(&power, &power);
            if bit(exponent, index) {
                power = self.mul(&power, base);
            }
        }
        power
    }

    /// A Montgomery product, of which one factor may be any integer below R.
    ///
    /// Its inner loop calls nothing, because calls are what the compiler evaluates slowly.
    #[inline]
    const fn mul(&self, a: &Words, b: &Words) -> Words {
        let (mut sum, mut top) = ([0; MAX_WORDS], 0);
        let mut row = 0;
        while row < self.len {
            let factor = b[row] as u128;
            let mut product = a[0] as u128 * factor + sum[0] as u128;
            let quotient = (product as u64).wrapping_mul(self.neg_inverse) as u128;
            let mut reduced = self.modulus[0] as u128 * quotient + product as u64 as u128;
            let mut index = 1;
            while index < self.len {
                product = a[index] as u128 * factor + sum[index] as u128 + (product >> 64);
                reduced = self.modulus[index] as u128 * quotient + product as u64 as u128 + (reduced >> 64);
                sum[index - 1] = reduced as u64;
                index += 1;
            }
            top += (product >> 64) + (reduced >> 64);
            sum[index - 1] = top as u64;
            top >>= 64;
            row += 1;
        }
        self.reduce_once(sum, top != 0)
    }

    #[inline]
    const fn shift_left(&self, mut value: Words, mut count: u32) -> Words {
        while count > 0 {
            let (mut index, mut carry) = (0, 0);
            while index < self.len {
                (value[index], carry) = (value[index] << 1 | carry, value[index] >> 63);
                index += 1;
            }
            value = self.reduce_once(value, carry != 0);
            count -= 1;
        }
        value
    }

    #[inline]
    const fn reduce_once(&self, mut value: Words, carry: bool) -> Words {
        if carry || !is_less(value.split_at(self.len).0, self.modulus()) {
            let (mut index, mut borrow) = (0, 0);
            while index < self.len {
                let difference = value[index] as i128 - self.modulus[index] as i128 + borrow;
                (value[index], borrow) = (difference as u64, difference >> 64);
                index += 1;
            }
        }
        value
    }
}

#[test]
fn powers_of_two_agree_with_num_bigint() {
    use num_bigint::BigUint;
    let integer = |words: &[u64]| words.iter().rev().fold(BigUint::ZERO, |high, &word| (high << 64) + word);
    for modulus in [&[3][..], &[u64::MAX], &[u64::MAX, 1], &[0x13, 0, 7], &[u64::MAX - 2; MAX_WORDS]] {
        let (constants, radix_bits) = (Constants::new(modulus), 64 * modulus.len() as u32);
        for exponent in [0, 1, radix_bits - 1, radix_bits, radix_bits + 1, 3 * radix_bits - 1, 1400] {
            let expected = (BigUint::from(1u8) << exponent) % integer(modulus);
            assert_eq!(integer(&constants.power_of_two(exponent)), expected, "2^{exponent} mod {modulus:x?}");
        }
    }
}
