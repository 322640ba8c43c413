//! Which formulas of the tower get kernels.

use super::constants::Curve;
use super::staged::{Graph, Library};
use crate::describe::built_in::Pairing;
use crate::emit::Kernels;
use crate::files::Files;
use crate::formulas::lines::{self, Shape};
use crate::formulas::{cyclotomic, fp12, twist};

fn add_curve(staged: &mut Library, kernels: &mut Kernels, name: &'static str) {
    let curve = Curve::new(name);
    let xi = curve.xi;
    let shape = Shape { xi, is_divisive: curve.is_divisive(), small_b: curve.small_twist_b() };
    let graphs = [
        Graph::of(fp12::Square { xi }),
        Graph::of(fp12::Product { xi }),
        Graph::of(cyclotomic::SquareHead { xi }),
        Graph::of(cyclotomic::SquareTail { xi }),
        Graph::of(lines::Double(shape)),
        Graph::of(lines::TimesLine(shape)),
        Graph::of(lines::TimesMonicLine(shape)),
        Graph::of(twist::Double),
        Graph::of(twist::AddAffine),
    ];
    staged.add(kernels, name, &curve.p, &graphs);
}

pub fn generate(files: &mut Files) {
    let (mut kernels, mut staged) = (Kernels::new("tower"), Library::default());
    kernels.rust(
        "#[allow(unused_imports)]\nuse {super::Aligned, crate::formulas::Slot};\nuse crate::backend::table::Fused;\n",
    );
    for curve in Pairing::all() {
        add_curve(&mut staged, &mut kernels, curve.feature);
    }
    staged.finish(&mut kernels);
    kernels.write(files);
}
