//! The kernels of prime fields: a set for each format and each special prime, and the fused point formulas.

mod element;
mod format;
mod fused;
mod library;
mod moves;
mod product;

pub use format::{Field, Format, Reduction};
pub use library::{FieldKernels, FusedTable, modulus_words};

use crate::emit::Kernels;
use crate::files::Files;
use crate::formulas::{fp2, jacobian, projective, xyzz};
use crate::params::{CURVES, integer};
use format::FORMATS;

/// The widths of the table scans, in 8-byte units.
const SCANS: [usize; 8] = [18, 14, 12, 9, 8, 7, 6, 2];

const SPECIAL_PRIMES: [(&str, &str, Reduction); 5] = [
    ("p192", "P-192", Reduction::Sparse),
    ("p256", "P-256", Reduction::Sparse),
    ("p384", "P-384", Reduction::Sparse),
    ("secp256k1", "secp256k1", Reduction::Fold),
    ("numsp256d1", "numsp256d1", Reduction::Fold),
];

/// Generates the kernels that depend on nothing but the format, and returns them as members of a `Kernels`.
pub fn format_members(kernels: &mut Kernels, field: &Field) -> String {
    let (format, prefix) = (field.format, &field.name);
    let mut members = vec![format!("negate: {prefix}_combine1")];
    for count in 1..=4 {
        let contract = format!(
            "The sum of {count} multiples, by the pairs of 32-bit `factors`. Within the format's bounds. `out` may be `a`."
        );
        kernels.add(&format!("{prefix}_combine{count}"), &contract, |k| moves::combine(k, field, count));
        members.push(format!("combine{count}: {prefix}_combine{count}"));
    }
    let picks = [[0, 0], [0, 1], [1, 0], [1, 1]].map(|lanes @ [first, second]| {
        let name = format!("{prefix}_pick{first}{second}");
        kernels.add(&name, &format!("`out = (a.{first}, b.{second})`"), |k| moves::pick(k, format, lanes));
        name
    });
    members.push(format!("pick: [{}]", picks.join(", ")));
    let contract = "Copies `source` over `target` in the lanes whose mask is all ones. The other masks are zero.";
    kernels.add(&format!("{prefix}_assign"), contract, |k| moves::assign(k, format));
    members.push(format!("assign: {prefix}_assign"));
    members.join(",\n        ")
}

fn fuse_point_formulas(library: &mut FieldKernels, field: &Field, a_is_zero: bool) {
    library.fuse(field, jacobian::Double { a_is_zero });
    library.fuse(field, jacobian::AddAffine { a_is_zero });
}

pub fn generate(files: &mut Files) {
    let mut library = FieldKernels::new("field");
    for (name, curve, reduction) in SPECIAL_PRIMES {
        let curve = &CURVES["weierstrass"][curve];
        let field = Field::of(name, integer(&curve["p"]), reduction);
        let rest = format!("..LIMBS{}.kernels", field.format.limbs);
        let members = [library.products(&field), library.complex_products(&field, 0), rest];
        library.set(&field, &members);
        fuse_point_formulas(&mut library, &field, curve["a"] == "0x0");
        library.fuse(&field, xyzz::AddAffine);
        library.fuse(&field, jacobian::AddSharingZ);
    }
    for field in FORMATS.map(Field::any) {
        let complex = if [9, 14].contains(&field.format.limbs) { 3 } else { 1 };
        let products = [library.products(&field), library.complex_products(&field, complex)];
        let members = [&products[..], &[format_members(&mut library.kernels, &field)]].concat();
        library.set(&field, &members);
    }
    let general = FORMATS.map(|format| format!("LIMBS{}", format.limbs)).join(", ");
    library.kernels.rust(&format!("pub(crate) const GENERAL_SETS: &[KernelSet] = &[{general}];\n"));
    for field in [256, 384].map(|bits| Field::any(Format::for_bits(bits))) {
        fuse_point_formulas(&mut library, &field, true);
        library.fuse(&field, xyzz::AddAffine);
        library.fuse(&field, fp2::Square);
    }
    let field = Field::any(Format::for_bits(256));
    fuse_point_formulas(&mut library, &field, false);
    library.fuse(&field, projective::Add { a_is_zero: true });

    let scans = SCANS.map(|units| {
        let contract = format!(
            "Reads {units} double words from each of `entries` places `stride` bytes apart, and writes those of place `index`, or zeros."
        );
        library.kernels.add(&format!("scan{units}"), &contract, |k| moves::scan(k, units));
        format!("scan{units}")
    });
    library.kernels.rust(&format!("const _: () = assert!(matches!(SCAN_WIDTHS, {SCANS:?}));"));
    library.kernels.rust(&format!("pub(crate) static SCANS: Scans = [{}];\n", scans.join(", ")));
    library.write(files);
}
