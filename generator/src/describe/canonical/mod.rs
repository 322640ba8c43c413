//! Kernels on canonical elements: products and inversion for the library, and the multipliers kept for study.

mod barrett;
mod blocks;
mod cascade;
mod columns;
mod divsteps;
mod dual;
mod dual_sos;
mod folding;
mod smcos;
mod study;

use crate::emit::Kernels;
use crate::files::Files;

pub fn generate(files: &mut Files) {
    let mut kernels = Kernels::new("canonical");
    divsteps::add(&mut kernels);
    smcos::add(&mut kernels);
    folding::add(&mut kernels);
    barrett::add(&mut kernels);
    blocks::add(&mut kernels);
    dual_sos::add(&mut kernels);
    kernels.write(files);

    let mut kernels = Kernels::in_folder("benches/study/generated");
    study::add(&mut kernels);
    kernels.write(files);
}
