//! Montgomery arithmetic.

use crate::backend::bigint::PREPARED_BYTES;
use crate::backend::select::{one_modulus, two_moduli};
use crate::bigint::Integers;
use crate::bigint::moduli::{Secrecy, StoredModuli, chunks};
use crate::words::long::{self, MAX_BITS, MAX_WORDS, WORD_BITS, Word};
use crate::words::word_at;
use core::array::from_fn;

const LIMB_WORDS: usize = 64 / WORD_BITS;

/// An integer for each lane, of up to twice the size of the largest modulus.
type Operands<'a, const LANES: usize> = [&'a [u64]; LANES];
type Residues<const LANES: usize> = [[u64; MAX_BITS / 64]; LANES];

/// Operands in the machine's words, each with its length.
struct InWords<const LANES: usize>([([Word; 2 * MAX_WORDS], usize); LANES]);

impl<const LANES: usize> InWords<LANES> {
    fn new(operands: Operands<LANES>) -> Self {
        Self(operands.map(|limbs| {
            let mut words = [0; _];
            words.as_chunks_mut().0.iter_mut().zip(limbs).for_each(|(words, &limb)| *words = long::from_u64(limb));
            (words, limbs.len() * LIMB_WORDS)
        }))
    }

    fn lanes(&self) -> Integers<'_> {
        [&self.0[0], &self.0[LANES - 1]].map(|(words, len)| &words[..*len])
    }
}

/// One or two odd moduli, as RSA uses them.
pub struct Moduli<const LANES: usize>(StoredModuli<{ chunks(PREPARED_BYTES[1]) }>);

impl<const LANES: usize> Moduli<LANES> {
    /// Refuses a modulus that is even, one, or too long. A single one is taken as public, as in RSA.
    pub fn new(moduli: Operands<LANES>) -> Option<Self> {
        let mut prepared = StoredModuli::BLANK;
        prepared.choose(if LANES == 1 { one_modulus() } else { two_moduli() });
        let moduli = InWords::new(moduli);
        let secrecy = if LANES == 1 { Secrecy::Public } else { Secrecy::Secret };
        prepared.prepare(&moduli.lanes()[..LANES], secrecy).then_some(Self(prepared))
    }

    fn residues(&self, fill: impl FnOnce(&mut [Word])) -> Residues<LANES> {
        let mut out = [Word::MAX; 2 * MAX_WORDS];
        fill(&mut out);
        let lanes = self.0.lanes(&out);
        from_fn(|lane| from_fn(|limb| long::to_u64(from_fn(|word| word_at(lanes[lane], limb * LIMB_WORDS + word)))))
    }

    /// The products of any integers and residues.
    pub fn mul(&self, a: Operands<LANES>, reduced: Operands<LANES>) -> Residues<LANES> {
        self.residues(|out| self.0.mul(out, &InWords::new(a).lanes(), &InWords::new(reduced).lanes()))
    }

    /// Powers with secret exponents.
    pub fn pow(&self, bases: Operands<LANES>, exponents: Operands<LANES>) -> Residues<LANES> {
        self.residues(|out| self.0.pow(out, &InWords::new(bases).lanes(), &InWords::new(exponents).lanes()))
    }

    /// Powers of residues with a public exponent of two or more.
    pub fn pow_vartime(&self, reduced: Operands<LANES>, exponent: u64) -> Residues<LANES> {
        self.residues(|out| self.0.pow_vartime(out, &InWords::new(reduced).lanes(), exponent))
    }
}
