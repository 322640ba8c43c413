//! The kernels for long integers. `src/backend/neon/bigint/` says how they fit together.

mod cascade;
mod limbs;
mod memory;
mod pair;
mod rows;
mod single;
mod unrolled;

use crate::emit::Kernels;
use crate::files::Files;

pub fn generate(files: &mut Files) {
    let mut kernels = Kernels::new("bigint");
    cascade::add(&mut kernels);
    rows::add(&mut kernels);
    single::add(&mut kernels);
    pair::add(&mut kernels);
    memory::add(&mut kernels);
    unrolled::add(&mut kernels);
    kernels.write(files);
}
