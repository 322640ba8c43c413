//! The kernels of prime fields: a set for each format and each special prime, and the fused point formulas.

mod element;
mod format;
mod fused;
mod looped;
mod moves;
mod product;
mod set;
mod table;
mod third_lane;
mod three_lanes;

pub use format::Format;
pub use fused::declare_pointers;
pub use table::{AARCH64, FusedTable, attribute, modulus_words};

use super::built_in::{CURVE25519, Named, curve25519};
use crate::emit::Kernels;
use crate::files::Files;
use crate::formulas::{edwards, fp2, jacobian, xyzz};
use crate::params::integer;
use format::{FORMATS, Field};
use set::Set;

/// The widths of the table scans, in 8-byte units.
const SCANS: [usize; 8] = [18, 14, 12, 9, 8, 7, 6, 2];

const IMPORTS: &str = "use super::kernel_set::KernelSet;
use crate::backend::table::{Fused, Kernels, SCAN_WIDTHS, Scans};
use crate::formulas::Slot;
use core::cfg_select;
";

/// What a multiplication on P-521 runs for each window. It fills three quarters of a 32 KiB instruction cache.
const P521_LOOP: [&str; 10] = [
    "p521_jacobian_double",
    "p521_mul",
    "p521_square",
    "p521_two_products",
    "limbs19_combine1",
    "limbs19_combine2",
    "limbs19_combine3",
    "limbs19_pick00",
    "limbs19_pick01",
    "limbs19_pick11",
];

pub fn generate(files: &mut Files) {
    let mut kernels = Kernels::new("field");
    kernels.rust(IMPORTS);
    let special: String = Named::all().filter_map(|curve| special_set(&mut kernels, curve)).collect();
    let special = special + &edwards_set(&mut kernels);
    kernels.rust(&format!("pub(crate) const SETS: &[KernelSet] = &[\n{special}];\n"));
    let (general, wide): (String, String) = FORMATS.into_iter().map(|format| general_set(&mut kernels, format)).unzip();
    kernels.rust(&format!("pub(crate) const GENERAL_SETS: &[KernelSet] = &[\n{general}];\n"));
    kernels.rust("/// Each general set with its schedules for wide cores.\n#[cfg(target_arch = \"aarch64\")]");
    kernels.rust(&format!("pub(crate) const WIDE_SETS: &[KernelSet] = &[\n{wide}];\n"));
    add_scans(&mut kernels);
    kernels.group("p521", &P521_LOOP);
    kernels.write(files);
}

fn fuse_jacobian_formulas(set: &mut Set, a_is_zero: bool) {
    set.fuse_on_three_lanes(jacobian::Double { a_is_zero }, Some("curve"));
    set.fuse_on_three_lanes(jacobian::AddAffine { a_is_zero }, Some("curve"));
}

/// A curve has a set of its own if its prime allows a faster reduction.
fn special_set(kernels: &mut Kernels, curve: &Named) -> Option<String> {
    let field = Field::special(curve.feature, integer(&curve.constants()["p"]))?;
    let mut set = Set::new(kernels, &field, Some(curve.feature));
    set.products();
    set.complex_products(0);
    set.inherit();
    let a_is_zero = curve.constants()["a"] == "0x0";
    if field.format.limbs <= 14 {
        fuse_jacobian_formulas(&mut set, a_is_zero);
        set.fuse_on_three_lanes(xyzz::AddAffine, None);
    } else {
        // These earn their bytes only on aarch64. In a narrow core's cache the addition would evict the doubling.
        set.fuse_on_three_lanes(jacobian::Double { a_is_zero }, Some(AARCH64));
        set.fuse_on_three_lanes(xyzz::AddAffine, Some(AARCH64));
    }
    // In longer formats the calls between its products cost under 3% of a multiplication.
    if field.format.limbs <= 9 {
        set.fuse(jacobian::AddSharingZ);
    }
    Some(set.finish())
}

fn edwards_set(kernels: &mut Kernels) -> String {
    let field = Field::special(CURVE25519, integer(&curve25519()["p"])).expect("a prime near a power of two");
    let mut set = Set::new(kernels, &field, Some(CURVE25519));
    set.products();
    set.complex_products(0);
    set.inherit();
    set.fuse_for_narrow_cores(edwards::Double { gives_t: true });
    set.fuse_for_narrow_cores(edwards::Add { is_affine: false });
    // These save a single product, which on two lanes saves nothing.
    set.fuse_on_three_lanes(edwards::Double { gives_t: false }, Some(AARCH64));
    set.fuse_on_three_lanes(edwards::Add { is_affine: true }, Some(AARCH64));
    set.fuse_for_armv7(edwards::LadderStep);
    set.finish()
}

/// Returns the set for each tier.
fn general_set(kernels: &mut Kernels, format: Format) -> (String, String) {
    let field = Field::any(format);
    let mut set = Set::new(kernels, &field, None);
    set.products();
    set.complex_products(match format.limbs {
        9 | 14 => 2,
        17 | 19 => 1,
        _ => 0,
    });
    set.moves();
    if format.is_common() {
        fuse_jacobian_formulas(&mut set, true);
        // Here only sums of many multiples use it, and for few of their additions.
        set.fuse_on_three_lanes(xyzz::AddAffine, Some(AARCH64));
        set.fuse(fp2::Square);
    }
    if format.limbs == 9 {
        fuse_jacobian_formulas(&mut set, false);
    }
    let wide = set.for_wide_cores();
    (set.finish(), wide)
}

fn add_scans(kernels: &mut Kernels) {
    let scans = SCANS.map(|units| {
        let contract = format!(
            "Reads {units} double words from each of `entries` places `stride` bytes apart, and writes those of place `index`, or zeros."
        );
        kernels.add(&format!("scan{units}"), &contract, |k| moves::scan(k, units));
        format!("scan{units}")
    });
    kernels.rust(&format!("const _: () = assert!(matches!(SCAN_WIDTHS, {SCANS:?}));"));
    kernels.rust(&format!("pub(crate) static SCANS: Scans = [{}];", scans.join(", ")));
}
