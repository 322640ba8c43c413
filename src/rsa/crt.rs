//! The private operation, by the Chinese remainder theorem: modulo `p` in the first lane and `q` in the second.

use super::Error;
use super::error::require;
use super::random::Random;
use super::secrets::{Secrets, depth};
use crate::backend::guard::guard_to_depth;
use crate::bigint::Integers;
use crate::words::Mask;
use crate::words::long::{self, Word, take};

impl Secrets {
    /// Raises a big-endian block to the private exponent, in place. An error leaves the block as it was.
    pub(super) fn apply(&self, block: &mut [u8], random: Option<&mut Random<'_>>) -> Result<(), Error> {
        guard_to_depth(depth(self.public.size()), || self.raise(block, random))
    }

    #[inline(always)]
    fn raise(&self, block: &mut [u8], mut random: Option<&mut Random<'_>>) -> Result<(), Error> {
        require(block.len() == self.public.size(), Error::Length)?;
        let (n, len) = (self.public.n(), self.primes.residues_len());
        self.primes.scratch().compute(n.len() + 4 * len, |mut space| {
            let (input, halves) = (take(&mut space, n.len()), take(&mut space, len));
            long::read_be(input, block);
            require(long::less(input, n).reveal(), Error::OutOfRange)?;
            match &mut random {
                Some(random) => self.raise_blinded(halves, input, random, space)?,
                None => self.primes.pow(halves, &[input, input], &self.crt_exponents()),
            }
            let output = take(&mut space, len);
            self.recombine(output, halves, space);
            // One wrong half would give away a prime. This check uses none of the values that made the result.
            self.public.raise(space, &output[..n.len()]);
            require((long::less(output, n) & long::equal(space, input)).reveal(), Error::Fault)?;
            long::write_be(block, output);
            Ok(())
        })
    }

    fn crt_exponents(&self) -> Integers<'_> {
        [&self.exponents[0][..self.p().len()], &self.exponents[1][..self.q().len()]]
    }

    /// Exponentiates `m * r^e` for a random `r`, with no inversion: `m^d = (m * r^e)^(d - 1) * (m * r^(e - 1))`.
    ///
    /// `space` is three times as long as `out`.
    #[inline(never)]
    fn raise_blinded(
        &self,
        out: &mut [Word],
        m: &[Word],
        random: &mut Random<'_>,
        mut space: &mut [Word],
    ) -> Result<(), Error> {
        let primes = &*self.primes;
        let (r, unblinder, power) = (take(&mut space, out.len()), take(&mut space, out.len()), space);
        self.draw_unit(r, random, &mut power[..m.len()])?;
        primes.pow_vartime(power, &primes.lanes(r), self.public.exponent() - 1);
        primes.mul(unblinder, &[m, m], &primes.lanes(power));
        primes.mul(out, &primes.lanes(unblinder), &primes.lanes(r));
        let (first, second) = r.split_at_mut(self.p().len());
        for (lane, lowered) in [&mut *first, &mut *second].into_iter().enumerate() {
            long::copy(lowered, &self.exponents[lane]);
            long::sub(lowered, &[1]);
        }
        primes.pow(power, &primes.lanes(out), &[first, second]);
        primes.mul(out, &primes.lanes(power), &primes.lanes(unblinder));
        Ok(())
    }

    /// Draws an integer that neither prime divides. `drawn` is scratch, as long as the modulus.
    #[inline(never)]
    fn draw_unit(&self, out: &mut [Word], random: &mut Random<'_>, drawn: &mut [Word]) -> Result<(), Error> {
        super::random::draw(drawn, 8 * self.public.size(), random)?;
        self.primes.reduce(out, drawn);
        let (first, second) = out.split_at_mut(self.p().len());
        first[0] |= long::equal(first, &[]).word() & 1;
        second[0] |= long::equal(second, &[]).word() & 1;
        Ok(())
    }

    /// Garner's formula: `out = s_q + q * ((s_p - s_q) / q mod p)`. `h` is scratch.
    #[inline(never)]
    fn recombine(&self, out: &mut [Word], halves: &mut [Word], h: &mut [Word]) {
        let p = self.p();
        let (s_p, s_q) = halves.split_at_mut(p.len());
        self.primes.reduce(h, s_q);
        let borrow = long::sub(s_p, &h[..p.len()]);
        long::add_if(s_p, p, Mask::from_bit(borrow));
        self.primes.mul(h, &[s_p, &[]], &[&self.coefficient[..p.len()], &[]]);
        long::mul(out, &h[..p.len()], self.q());
        long::add(out, s_q);
    }
}
