//! The private operation, by the Chinese remainder theorem: modulo `p` in the first lane and `q` in the second.

use super::error::require;
use super::random::Random;
use super::{Error, MAX_BYTES, PrivateKey};
use crate::bigint::scratch::{take, with_scratch};
use crate::bigint::words::{self, Word};
use crate::words::Mask;
use zeroize::Zeroize;

/// An integer modulo `p` and modulo `q`.
struct Residues<'a>([&'a mut [Word]; 2]);

impl Residues<'_> {
    fn get(&self) -> [&[Word]; 2] {
        [self.0[0], self.0[1]]
    }

    fn set(&mut self) -> [&mut [Word]; 2] {
        self.0.each_mut().map(|lane| &mut **lane)
    }
}

impl PrivateKey {
    /// Raises a big-endian block to the private exponent, in place. An error leaves the block as it was.
    pub(super) fn apply(&self, block: &mut [u8], random: Option<&mut Random<'_>>) -> Result<(), Error> {
        require(block.len() == self.public.size(), Error::Length)?;
        let n = self.public.n();
        with_scratch(n.len() + 2 * self.residues_len(), |mut space| {
            let input = take(&mut space, n.len());
            let mut halves = self.residues(&mut space);
            let output = space;
            words::from_be_bytes(input, block);
            require(words::less(input, n).reveal(), Error::OutOfRange)?;
            match random {
                Some(random) => self.raise_blinded(&mut halves, input, random)?,
                None => self.primes.pow(halves.set(), [input, input], self.crt_exponents()),
            }
            self.recombine(output, halves);
            // One wrong half would give away a prime. This check uses none of the values that made the result.
            require(self.is_root(output, input).reveal(), Error::Fault)?;
            words::to_be_bytes(block, output);
            Ok(())
        })
    }

    fn residues_len(&self) -> usize {
        self.primes.modulus(0).len() + self.primes.modulus(1).len()
    }

    fn residues<'a>(&self, space: &mut &'a mut [Word]) -> Residues<'a> {
        Residues([0, 1].map(|lane| take(space, self.primes.modulus(lane).len())))
    }

    fn crt_exponents(&self) -> [&[Word]; 2] {
        [0, 1].map(|lane| &self.exponents[lane][..self.primes.modulus(lane).len()])
    }

    /// Exponentiates `m * r^e` for a random `r`, with no inversion: `m^d = (m * r^e)^(d - 1) * (m * r^(e - 1))`.
    #[inline(never)]
    fn raise_blinded(&self, out: &mut Residues<'_>, m: &[Word], random: &mut Random<'_>) -> Result<(), Error> {
        with_scratch(3 * self.residues_len(), |mut space| {
            let [mut r, mut unblinder, mut power] = [(); 3].map(|()| self.residues(&mut space));
            self.draw_unit(&mut r, random)?;
            self.primes.pow_vartime(power.set(), r.get(), self.public.exponent() - 1);
            self.primes.mul(unblinder.set(), [m, m], power.get());
            self.primes.mul(out.set(), unblinder.get(), r.get());
            let mut exponents = r;
            for (lowered, exponent) in exponents.set().into_iter().zip(self.crt_exponents()) {
                words::copy(lowered, exponent);
                words::sub(lowered, &[1]);
            }
            self.primes.pow(power.set(), out.get(), exponents.get());
            self.primes.mul(out.set(), power.get(), unblinder.get());
            Ok(())
        })
    }

    /// Draws an integer that neither prime divides.
    #[inline(never)]
    fn draw_unit(&self, out: &mut Residues<'_>, random: &mut Random<'_>) -> Result<(), Error> {
        with_scratch(self.public.n().len(), |drawn| {
            let bytes = &mut [0; MAX_BYTES][..self.public.size()];
            let outcome = random(bytes);
            words::from_be_bytes(drawn, bytes);
            bytes.zeroize();
            self.primes.reduce(out.set(), [drawn, drawn]);
            for residue in out.set() {
                residue[0] |= words::is_zero(residue).word() & 1;
            }
            outcome
        })
    }

    /// Garner's formula: `out = s_q + q * ((s_p - s_q) / q mod p)`.
    fn recombine(&self, out: &mut [Word], Residues([s_p, s_q]): Residues<'_>) {
        let [p, q] = [0, 1].map(|lane| self.primes.modulus(lane));
        with_scratch(self.residues_len(), |mut space| {
            let mut h = self.residues(&mut space);
            self.primes.reduce(h.set(), [s_q, s_q]);
            words::sub_mod(s_p, h.get()[0], p);
            self.primes.mul(h.set(), [s_p, s_q], [&self.coefficient[..p.len()], &[0]]);
            words::mul(out, h.get()[0], q);
            words::add(out, s_q);
        });
    }

    /// Whether `root` is reduced and `root^e = power mod n`.
    fn is_root(&self, root: &[Word], power: &[Word]) -> Mask {
        with_scratch(power.len(), |raised| {
            self.public.raise(raised, &root[..power.len()]);
            words::less(root, self.public.n()) & words::equal(raised, power)
        })
    }
}
