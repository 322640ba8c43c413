//! FourQ: its tables, and the kernels of GF(p^2) for p = 2^127 - 1.

mod curve;
mod fused;
mod limbs;
mod memory;
mod mixing;
mod primitives;
mod products;
mod symbolic;
mod tables;

use crate::emit::Kernels;
use crate::files::Files;

pub fn generate(files: &mut Files) {
    let mut kernels = Kernels::new("fourq");
    // armv7 lacks the registers both to double factors and to keep sums apart: either costs one of its cores 7 to 10%.
    kernels.allow_saturating_chains();
    primitives::generate(&mut kernels);
    fused::generate(&mut kernels);
    kernels.write(files);
    tables::generate(files);
}
