//! The lines of a point of G2, computed ahead of any pairing.

use super::steps::{Walk, steps, twist_3b};
use super::{Parameters, values};
use crate::backend::field::{Field, Job};
use crate::field::{Fp2, PlainWords};
use crate::formulas::fp2;

/// How many lines share an inversion.
const BATCH: usize = 24;

/// Fills `lines` for an affine point of G2. For the identity any coordinates will do, since its terms are flagged.
pub fn prepare<C: Parameters>(lines: &mut C::Lines, point: &[Fp2<C::Fp>; 2]) {
    C::Fp::run(Prepare::<C> { lines, point });
}

struct Prepare<'a, C: Parameters> {
    lines: &'a mut C::Lines,
    point: &'a [Fp2<C::Fp>; 2],
}

impl<C: Parameters> Job for Prepare<'_, C> {
    type Output = ();

    fn run<F: Field>(self, f: &F) {
        let (tower, curve) = values::load::<C, F>(f);
        let (mut walk, mut steps) = (Walk::new(f, curve, self.point.each_ref().map(|part| part.load(f))), steps(curve));
        let unscaled = [f.one(), f.one(), twist_3b(f, curve)];
        let mut buffers = [[f.zero(); BATCH]; 4];
        let [leading, slopes, constants, scratch] = &mut buffers;
        for batch in self.lines.as_mut().chunks_mut(BATCH) {
            for (index, step) in (0..batch.len()).zip(&mut steps) {
                [leading[index], slopes[index], constants[index]] = *walk.step_projective(f, step, &unscaled);
            }
            tower.invert_all(&mut leading[..batch.len()], scratch);
            for (index, line) in batch.iter_mut().enumerate() {
                let normalised = |part| Fp2::store(f, &fp2::mul(f, part, &leading[index]));
                *line = [&slopes[index], &constants[index]].map(normalised);
            }
        }
        walk.wipe(f);
        f.wipe(buffers.as_flattened_mut());
    }
}
