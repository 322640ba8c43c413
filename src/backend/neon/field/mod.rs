//! Prime fields on NEON: signed limbs with headroom, two elements interleaved, in Montgomery form unless the prime is
//! so near a power of two that folding is faster.

pub(crate) mod kernel_set;
mod limbs;
mod modulus;
mod pairs;
mod scan;
#[cfg(test)]
mod tests;

#[rustfmt::skip]
mod generated;
use generated as kernels;

use crate::backend::Neon;
use crate::backend::field::Job;
use crate::backend::portable::field::Prime;
use crate::words::Constants;
use core::marker::PhantomData;
use kernel_set::{KernelSet, MAX_LIMBS};
use modulus::Modulus;
use pairs::{NeonField, Source};

/// A prime known at compile time, in its format of `L` limbs. Its kernels are called directly, and no others are linked.
struct Fixed<P, const L: usize>(PhantomData<P>);

impl<P: Prime, const L: usize> Source<L> for Fixed<P, L> {
    const FUSABLE: Option<(&'static KernelSet, &'static [u64])> = Some((KernelSet::best_for(P::WORDS), P::WORDS));

    #[inline(always)]
    fn set(&self) -> &KernelSet {
        const { KernelSet::best_for(P::WORDS) }
    }

    #[inline(always)]
    fn modulus(&self) -> &Modulus<L> {
        &const { Modulus::new(&Constants::new(P::WORDS), KernelSet::best_for(P::WORDS)) }
    }
}

/// Runs a job in the field of a prime known at compile time.
#[inline]
pub(crate) fn run<P: Prime, J: Job>(neon: Neon, job: J) -> J::Output {
    // The compiler would check the job for every format that a branch names, even one that is never taken.
    let run: fn(Neon, J) -> J::Output = const {
        match KernelSet::best_for(P::WORDS).limbs {
            7 => run_in_format::<P, J, 7>,
            9 => run_in_format::<P, J, 9>,
            14 => run_in_format::<P, J, 14>,
            17 => run_in_format::<P, J, 17>,
            19 => run_in_format::<P, J, 19>,
            23 => run_in_format::<P, J, 23>,
            24 => run_in_format::<P, J, 24>,
            _ => panic!("every format is listed"),
        }
    };
    run(neon, job)
}

#[inline(always)]
fn run_in_format<P: Prime, J: Job, const L: usize>(neon: Neon, job: J) -> J::Output {
    job.run(&NeonField::new(neon, Fixed::<P, L>(PhantomData)))
}

/// A modulus chosen at run time. Each job is compiled twice: for the common size, and for all the larger ones.
#[derive(Clone)]
#[allow(clippy::large_enum_variant, reason = "there is no allocator")]
pub(crate) enum Runtime {
    Common(Common),
    Large(Large),
}

/// Up to 256 bits, with the fused formulas that serve any modulus.
#[derive(Clone)]
pub(crate) struct Common(Modulus<{ COMMON.limbs }>);

const COMMON: &KernelSet = KernelSet::general_for(256);

/// Its pairs have room for the largest format, which leaves gaps that fused formulas do not expect.
#[derive(Clone)]
pub(crate) struct Large(&'static KernelSet, Modulus<MAX_LIMBS>);

impl Runtime {
    pub(crate) fn new(constants: &Constants) -> Self {
        if constants.bits <= COMMON.bound_bits {
            return Self::Common(Common(Modulus::new(constants, COMMON)));
        }
        let set = KernelSet::general_for(constants.bits);
        Self::Large(Large(set, Modulus::new(constants, set)))
    }

    pub(crate) fn run<J: Job>(&self, neon: Neon, job: J) -> J::Output {
        match self {
            Self::Common(source) => job.run(&NeonField::new(neon, source)),
            Self::Large(source) => job.run(&NeonField::new(neon, source)),
        }
    }
}

impl Source<{ COMMON.limbs }> for &Common {
    const FUSABLE: Option<(&'static KernelSet, &'static [u64])> = Some((COMMON, &[]));

    #[inline(always)]
    fn set(&self) -> &KernelSet {
        COMMON
    }

    fn modulus(&self) -> &Modulus<{ COMMON.limbs }> {
        &self.0
    }
}

impl Source<MAX_LIMBS> for &Large {
    const FUSABLE: Option<(&'static KernelSet, &'static [u64])> = None;

    fn set(&self) -> &KernelSet {
        self.0
    }

    fn modulus(&self) -> &Modulus<MAX_LIMBS> {
        &self.1
    }
}
