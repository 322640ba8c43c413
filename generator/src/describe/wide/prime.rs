//! Reduction modulo one prime, in full words. R is 2^64 to the number of the prime's words, and δ is R modulo p.

use super::integers::{Integer, Integers, Word, ZERO, radix};
use num_bigint::BigUint;
use num_traits::{ToPrimitive, Zero};

/// The largest multiple of p that is kept in memory.
pub const MOST_MULTIPLE: u8 = 8;
/// The 64-bit words of the library's `Header::digits`.
const POOL_WORDS: usize = 26;

pub struct Prime {
    pub p: BigUint,
    pub words: usize,
    delta: BigUint,
}

impl Prime {
    pub fn new(p: BigUint) -> Self {
        let words = p.iter_u64_digits().len();
        Self { delta: radix(words) % &p, p, words }
    }

    /// Otherwise δ is short, and the upper half of a product is multiplied by it and added to the lower.
    pub fn is_montgomery(&self) -> bool {
        self.delta.bits() > 32 * self.words as u64
    }

    /// Whether a sum's excess over R, plus one, is a good enough quotient.
    pub fn is_near_radix(&self) -> bool {
        self.delta.bits() + 16 < self.p.bits() && &self.p + &self.delta == radix(self.words)
    }

    /// Whether p is R/2 less a little. The sum or difference of two reduced elements then needs no reduction.
    pub fn is_near_half_radix(&self) -> bool {
        self.delta.bits() < 16 && &self.p * 2u8 + &self.delta == radix(self.words)
    }

    /// Whether p is all ones, and leaves most of its top word free. Any such sum is then folded by a shift.
    pub fn is_mersenne(&self) -> bool {
        self.p.count_ones() == self.p.bits() && self.p.bits() % 64 < 16
    }

    /// The square of what barely exceeds R/2 would drop a carry on a bound that is too fine for the prover.
    pub fn loosened(&self, factor: &Integer) -> Integer {
        let is_loosened = self.is_near_half_radix() && factor.max > self.p && factor.max.count_ones() < 64;
        Integer::new(factor.words.clone(), if is_loosened { radix(self.words) - 1u8 } else { factor.max.clone() })
    }

    /// The most bits by which p is shifted to cover what a sum takes away.
    pub fn most_shift(&self) -> u32 {
        if self.is_mersenne() { 48 } else { MOST_MULTIPLE.ilog2() }
    }

    /// Adds the bits above a Mersenne prime's to those below.
    fn fold_by_shift(&self, z: &mut Integers, sum: &Integer) -> Integer {
        let (top, bits, most) = (self.words - 1, (self.p.bits() % 64) as u32, &sum.max >> self.p.bits());
        let shifted = |word: usize| {
            let (own, above) =
                (z.value(sum.word(word)), z.low_product(sum.word(word + 1), Word::Known(1 << (64 - bits))));
            let Word::Held(above, _) = above else { return Word::any(z.k.shift_right(own, bits)) };
            let both = z.k.shift_add(above, own, bits);
            Word::any(z.k.wrap(both))
        };
        let high = Integer::new((top..).take(most.iter_u64_digits().len()).map(shifted).collect(), most);
        let top_word = z.value(sum.word(top));
        let low = [&sum.words[..top], &[Word::any(z.k.keep_low(top_word, bits))]].concat();
        z.add(&Integer::new(low, self.p.clone()), &high)
    }

    /// -1/p modulo one word.
    fn neg_inverse(&self) -> u64 {
        (radix(1) - self.p.modinv(&radix(1)).expect("an odd prime")).to_u64().expect("one word")
    }

    /// The constants that kernels load, because they would take more than one instruction to make.
    pub fn pool(&self) -> Vec<u64> {
        let mut integers: Vec<BigUint> = (0..=MOST_MULTIPLE.ilog2()).map(|shift| &self.p << shift).collect();
        integers.extend(self.is_near_radix().then(|| self.delta.clone()));
        integers.extend(self.is_montgomery().then(|| radix(1) * u64::MAX + self.neg_inverse()));
        let mut pool = Vec::new();
        for word in integers.iter().flat_map(BigUint::iter_u64_digits) {
            pool.extend(Some(word).filter(|word| *word > 0xffff && !pool.contains(word)));
        }
        assert!(pool.len() <= POOL_WORDS, "too many constants");
        pool
    }

    /// Reduces a product to at most one word more than p, with a factor 1/R if that is Montgomery's way.
    pub fn reduce_product(&self, z: &mut Integers, mut product: Integer) -> Integer {
        if self.is_montgomery() {
            let [low, high] = product.split(self.words);
            let cleared = (0..self.words).fold(low.words, |window, _| self.clear_word(z, window));
            return z.add(&high, &Integer::new(cleared, self.p.clone()));
        }
        if self.is_mersenne() {
            return self.fold_by_shift(z, &product);
        }
        while product.words.len() > self.words + 1 {
            let [low, high] = product.split(self.words);
            product = z.add_product(&low, &high, &Integer::known(self.delta.clone()));
        }
        product
    }

    /// [`Integers::clear_word`], which takes fewer products if p ends in a word of ones.
    fn clear_word(&self, z: &mut Integers, mut window: Vec<Word>) -> Vec<Word> {
        if self.neg_inverse() != 1 {
            return z.clear_word(window, &Integer::known(self.p.clone()).words, Word::Known(self.neg_inverse()));
        }
        let quotient = window.remove(0);
        for addend in z.halves(&Integer::known((&self.p + 1u8) >> 64).words, quotient) {
            z.add_words(&mut window, &addend, 0, self.words);
        }
        window
    }

    /// The same residue, below `limit`, which is at least p.
    pub fn reduce_below(&self, z: &mut Integers, mut sum: Integer, limit: &BigUint) -> Integer {
        if self.is_near_radix() && sum.max >= &self.p * 2u8 {
            return self.reduce_by_excess(z, &sum);
        }
        if self.is_near_half_radix() && sum.max >= &self.p * 2u8 && sum.max >= *limit {
            sum = self.fold_at_half_radix(z, &sum);
        }
        while self.is_mersenne() && sum.max >= &self.p * 2u8 && sum.max >= *limit {
            sum = self.fold_by_shift(z, &sum);
        }
        while sum.max >= *limit {
            let shift = (&sum.max / &self.p).bits() - 1;
            assert!(1 << shift <= MOST_MULTIPLE, "too large a sum");
            sum = z.sub_if_possible(&sum, &(&self.p << shift));
        }
        sum
    }

    /// Replaces each R/2 of the sum by δ/2.
    fn fold_at_half_radix(&self, z: &mut Integers, sum: &Integer) -> Integer {
        let (half, top) = (radix(self.words) >> 1u8, self.words - 1);
        let most = (&sum.max / &half).to_u32().expect("a small excess");
        let (top_word, mask) = (z.value(sum.word(top)), z.value(Word::Known(u64::MAX >> 1)));
        let mut excess = vec![Word::any(z.k.shift_right(top_word, 63))];
        let doubled = z.low_product(sum.word(self.words), Word::Known(2));
        z.add_words(&mut excess, &[doubled], 0, 1);
        let low = [&sum.words[..top], &[Word::any(z.k.and(top_word, mask))]].concat();
        let excess = Word::Held(z.value(excess[0]), most.into());
        z.add_row(&Integer::new(low, half - 1u8), &Integer::known(&self.delta >> 1), excess, 0)
    }

    /// With the excess t, the sum less (t + 1)p is its low words plus (t + 1)δ less R, which lies in -p..p.
    fn reduce_by_excess(&self, z: &mut Integers, sum: &Integer) -> Integer {
        let [low, excess] = sum.split(self.words);
        assert!(excess.words.len() == 1 && (&excess.max + 1u8) * &self.delta < self.p, "too large a sum");
        let multiple = self.next_multiple_of_delta(z, excess.words[0]);
        let words = z.add_to_flag(&low.words, &multiple);
        z.add_unless_carry(words, &self.p)
    }

    /// (t + 1)δ. Where what a word of δ carries on is always zero, or always t, it takes no chain of carries.
    fn next_multiple_of_delta(&self, z: &mut Integers, t: Word) -> Integer {
        let (one, t_value, most) = (z.value(Word::Known(1)), z.value(t), t.max() + 1);
        let quotient = z.k.add(t_value, one);
        let (quotient, delta) = (Word::Held(z.k.wrap(quotient), most), Integer::known(self.delta.clone()));
        let max = &self.delta * most;
        let carries_t = |count: usize| {
            let below = &self.delta % radix(count);
            (&below * most < radix(count))
                .then_some(false)
                .or(((radix(count) - below) * most <= radix(count)).then_some(true))
        };
        let Some(carries) = (0..max.iter_u64_digits().len()).map(carries_t).collect::<Option<Vec<bool>>>() else {
            return z.add_row(&Integer::known(BigUint::zero()), &delta, quotient, 0);
        };
        let word = |(index, carries_t): (usize, bool)| match delta.word(index) {
            all_ones @ Word::Known(u64::MAX) if carries_t => all_ones,
            digit => {
                let mut word = vec![z.low_product(digit, quotient)];
                z.add_words(&mut word, &[if carries_t { t } else { ZERO }], 0, 1);
                word[0]
            }
        };
        Integer::new(carries.into_iter().enumerate().map(word).collect(), max)
    }
}
