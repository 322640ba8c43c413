//! Notices conditional subtractions of a modulus, so that the whole result's range is known afterwards.
//!
//! A chain of carries leaves a difference and a borrow. Then either selections take the difference or keep the old words,
//! or a second chain adds the modulus under a mask. All that is noticed here is a guess, which the algebra then proves.

use super::Machine;
use crate::algebra::{ONE, Range, Value};
use anyhow::Result;

#[derive(Default)]
pub(super) struct Subtractions {
    /// What the kernel may subtract.
    moduli: Vec<Value>,
    /// The words of the latest chain.
    chain: Vec<Value>,
    /// A difference, and whether it is not negative, whose borrow has become a mask.
    masked: Option<[Value; 2]>,
    selected: Vec<Value>,
    /// Each carry that became a mask.
    carries: Vec<Value>,
    /// The condition of each selection in a vector lane, and the word that it takes if that is false.
    pub selections: Vec<[Value; 2]>,
    /// The last difference that was shown to be corrected, its modulus, and the integer that came of it.
    corrected: Option<[Value; 3]>,
}

impl Machine<'_> {
    /// Says what a kernel in 64-bit words may subtract.
    pub fn expect_subtractions(&mut self, moduli: Vec<Value>) {
        self.subtractions.moduli = moduli;
    }

    /// The carries that the kernel has made masks of, in order.
    pub fn masked_carries(&self) -> &[Value] {
        &self.subtractions.carries
    }

    /// The integer in these words, less their radix unless there is a carry.
    fn difference(&mut self, words: &[Value], bits: usize, carry: Value) -> Option<Value> {
        let is_word = |word: &Value| Range::bits(bits).contains(self.range(*word));
        let whole = words.iter().all(is_word).then(|| self.integer(words, bits))?;
        let borrow = self.sub(ONE, carry);
        Some(self.sub_shifted(whole, borrow, bits * words.len()))
    }

    fn top_word(&mut self, words: &[Value], bits: usize, [difference, carry]: [Value; 2]) -> Option<Value> {
        self.subtractions.moduli.clone().into_iter().find_map(|modulus| {
            let top = self.corrected_difference(words, bits, [difference, carry, modulus])?;
            let whole = self.integer(&[&words[..words.len() - 1], &[top]].concat(), bits);
            self.subtractions.corrected = Some([difference, modulus, whole]);
            Some(top)
        })
    }

    pub(super) fn mask_of_borrow(&mut self, carry: Value) -> Value {
        self.subtractions.carries.push(carry);
        let difference = self.difference(&self.subtractions.chain.clone(), 64, carry);
        self.subtractions.masked = difference.map(|difference| [difference, carry]);
        self.affine(carry, 1, -1)
    }

    /// Returns the word, or one that equals it.
    pub(super) fn link_of_chain(&mut self, word: Value, takes_carry: bool, sets_carry: bool) -> Value {
        if !takes_carry {
            self.subtractions.chain.clear();
        }
        let masked = self.subtractions.masked.take_if(|_| !sets_carry).filter(|_| !self.subtractions.moduli.is_empty());
        let word = if masked.is_some() { self.low(word, 64) } else { word };
        self.subtractions.chain.push(word);
        masked.and_then(|masked| self.top_word(&self.subtractions.chain.clone(), 64, masked)).unwrap_or(word)
    }

    /// The same for a word that is selected on the carry.
    pub(super) fn word_of_selection(&mut self, word: Value, carry: Value, is_last: bool) -> Value {
        self.subtractions.selected.push(word);
        if !is_last {
            return word;
        }
        let words = std::mem::take(&mut self.subtractions.selected);
        let difference = self.difference(&self.subtractions.chain.clone(), 64, carry);
        difference.and_then(|difference| self.top_word(&words, 64, [difference, carry])).unwrap_or(word)
    }

    /// Requires a result to be that of the last conditional subtraction, and below a modulus that may be an input.
    pub fn require_reduced(&mut self, result: Value, modulus: Value) -> Result<()> {
        let corrected = self.subtractions.corrected.filter(|corrected| corrected[1..] == [modulus, result]);
        let excess = corrected.map(|[difference, ..]| self.sub(difference, modulus));
        let is_shown = excess.is_some_and(|excess| {
            let negative = Range::new(self.range(excess).min.clone(), -1);
            self.confine(excess, &negative)
        });
        self.require(is_shown, "the result stored here may not be reduced")
    }

    /// The integer in 32-bit words that a kernel's selections chose in one of two lanes, which must be reduced.
    pub fn reduced_in_lane(&mut self, words: &[Value], lane: usize, modulus: Value) -> Result<Value> {
        let selections = self.subtractions.selections.iter().skip(lane).step_by(2);
        let (borrows, differences): (Vec<Value>, Vec<Value>) = selections.map(|&[borrow, word]| (borrow, word)).unzip();
        let carry = self.sub(ONE, borrows.first().copied().unwrap_or(ONE));
        self.expect_subtractions(vec![modulus]);
        let top = self.difference(&differences, 32, carry).and_then(|it| self.top_word(words, 32, [it, carry]));
        let result = self.integer(&[&words[..words.len() - 1], top.as_slice()].concat(), 32);
        self.require_reduced(result, modulus).map(|()| result)
    }
}
