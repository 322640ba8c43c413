//! Which formulas of the tower get kernels.

use super::constants::Curve;
use super::formulas::{self, Nonresidue, cyclotomic, products};
use super::lines::{self, Shape};
use super::staged::{Graph, Library};
use super::twist;
use crate::describe::field::{Field, FieldKernels, Format};
use crate::emit::Kernels;
use crate::files::Files;

/// A curve's small constants as a type, which is how the formulas take them. A twist coefficient of 0 is a large one.
#[derive(Clone, Copy, Default)]
struct Small<const XI: i32, const IS_DIVISIVE: bool, const REAL: i32, const IMAGINARY: i32>;

impl<const XI: i32, const D: bool, const R: i32, const I: i32> Nonresidue for Small<XI, D, R, I> {
    const XI: i32 = XI;
}

impl<const XI: i32, const D: bool, const R: i32, const I: i32> Shape for Small<XI, D, R, I> {
    const IS_DIVISIVE: bool = D;
    const SMALL_B: Option<[i32; 2]> = if R == 0 { None } else { Some([R, I]) };
}

fn add_curve<S: Shape>(staged: &mut Library, kernels: &mut Kernels, name: &'static str, shape: S) {
    let curve = Curve::new(name);
    assert_eq!((S::XI, S::IS_DIVISIVE, S::SMALL_B), (curve.xi, curve.is_divisive(), curve.small_twist_b()));
    let graphs = [
        Graph::of(products::Square(shape)),
        Graph::of(products::Product(shape)),
        Graph::of(cyclotomic::SquareHead(shape)),
        Graph::of(cyclotomic::SquareTail(shape)),
        Graph::of(lines::Double(shape)),
        Graph::of(lines::TimesLine(shape)),
        Graph::of(lines::TimesMonicLine(shape)),
        Graph::of(twist::Double),
        Graph::of(twist::AddAffine),
    ];
    staged.add(kernels, name, &curve.p, &graphs);
}

pub fn generate(files: &mut Files) {
    let (mut library, mut staged) = (FieldKernels::new("tower"), Library::default());
    let kernels = &mut library.kernels;
    kernels.rust("#[allow(unused_imports)]\nuse super::Aligned;\n");
    add_curve(&mut staged, kernels, "alt_bn128", Small::<9, true, 0, 0>);
    add_curve(&mut staged, kernels, "bls12_381", Small::<1, false, 4, 4>);
    add_curve(&mut staged, kernels, "bn254", Small::<1, true, 1, -1>);
    add_curve(&mut staged, kernels, "bn446", Small::<16, true, 16, -1>);
    add_curve(&mut staged, kernels, "bn462", Small::<2, true, 2, -1>);
    add_curve(&mut staged, kernels, "bn638", Small::<16, true, 16, -1>);
    staged.finish(kernels);
    for bits in [256, 384] {
        library.fuse(&Field::any(Format::for_bits(bits)), formulas::Square);
    }
    library.write(files);
}
