//! Kernels on canonical elements: SMCOS, dual SOS and inversion for the library, and the multipliers kept for study.

mod cascade;
mod columns;
mod divsteps;
mod dual_sos;
mod smcos;
mod study;

use crate::emit::Kernels;
use crate::files::Files;

pub fn generate(files: &mut Files) {
    let mut kernels = Kernels::new("special");
    divsteps::add(&mut kernels);
    smcos::add(&mut kernels);
    dual_sos::add(&mut kernels);
    kernels.write(files);

    let mut kernels = Kernels::in_folder("benches/study/generated");
    study::add(&mut kernels);
    kernels.write(files);
}
