//! The kernels for long integers. `src/backend/neon/bigint/` and `src/backend/wide/bigint/` say how they fit together.

mod cascade;
mod in_registers;
mod limbs;
mod memory;
mod pair;
mod rows;
mod single;
mod unrolled;
mod words;

use crate::emit::Kernels;
use crate::files::Files;

pub fn generate(files: &mut Files) {
    let mut kernels = Kernels::new("bigint");
    cascade::add(&mut kernels);
    kernels.for_narrow_cores(rows::add_passes);
    rows::add_low_products(&mut kernels);
    single::add(&mut kernels);
    pair::add(&mut kernels);
    memory::add(&mut kernels);
    kernels.for_narrow_cores(unrolled::add);
    kernels.group("rsa2048", &["pair_mul_36", "pair_square_36", "pair_select_32"]);
    kernels.write(files);

    let mut kernels = Kernels::wide("bigint");
    words::add(&mut kernels);
    in_registers::add(&mut kernels);
    rows::add_wide_pass(&mut kernels);
    unrolled::add(&mut kernels);
    kernels.write(files);
}
