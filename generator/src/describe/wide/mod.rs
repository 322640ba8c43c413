//! Prime fields in full 64-bit words, for the curves' arithmetic on wide cores. `src/backend/wide/field/` uses them.

mod formula;
pub mod integers;
mod prime;

use super::built_in::{CURVE25519, Named, Pairing, curve25519};
use super::field::{FusedTable, attribute, modulus_words};
use super::trace::{Trace, slot_name};
use crate::emit::Kernels;
use crate::files::Files;
use crate::formulas::{Formula, edwards, jacobian, projective, xyzz};
use crate::params::integer;
use num_bigint::BigInt;
use prime::Prime;

/// The numbers of additions by which products are tried to lead.
pub const LEADS: [usize; 3] = [3, 6, 10];

/// Whether wide cores run this prime in words. A longer one pays only if it is reduced by a shift.
pub fn is_in_words(p: &BigInt) -> bool {
    p.bits() <= 384 || Prime::new(p.magnitude().clone()).is_mersenne()
}

struct Set<'a> {
    kernels: &'a mut Kernels,
    feature: &'static str,
    prime: Prime,
    fused: FusedTable,
}

impl Set<'_> {
    fn add(&mut self, operation: &str, trace: &Trace) -> String {
        let (name, contract) = (format!("{}_{operation}", self.feature), format!("`{operation}`. `out` may be `a`."));
        self.kernels.rust(&attribute(Some(self.feature)));
        self.kernels.add_best(&name, &contract, &LEADS, |k, lead| formula::describe(k, &self.prime, trace, lead));
        name
    }

    fn fuse<F: Formula<A, B, O>, const A: usize, const B: usize, const O: usize>(&mut self, formula: F) {
        let kernel = self.add(slot_name(formula), &Trace::of(formula));
        self.fused.insert(slot_name(formula), kernel, None);
    }
}

/// Only an endomorphism leaves enough complete additions to need a kernel.
fn fuse_weierstrass(set: &mut Set, a_is_zero: bool) {
    set.fuse(jacobian::Double { a_is_zero });
    set.fuse(jacobian::AddAffine { a_is_zero });
    set.fuse(jacobian::AddSharingZ);
    set.fuse(xyzz::AddAffine);
    if a_is_zero {
        set.fuse(projective::Add { a_is_zero });
    }
}

fn fuse_edwards(set: &mut Set) {
    for variant in [false, true] {
        set.fuse(edwards::Double { gives_t: variant });
        set.fuse(edwards::Add { is_affine: variant });
    }
    set.fuse(edwards::FiveSquarings);
}

/// Returns the set as an entry of a list.
fn add_set(kernels: &mut Kernels, feature: &'static str, p: &BigInt, fuse: impl Fn(&mut Set)) -> String {
    let mut set = Set { kernels, feature, prime: Prime::new(p.magnitude().clone()), fused: FusedTable::default() };
    let products =
        [("mul", Trace::sum::<1>(false)), ("square", Trace::square()), ("two_products", Trace::sum::<2>(false))];
    let products = products.map(|(member, trace)| format!("{member}: {}", set.add(member, &trace))).join(", ");
    fuse(&mut set);
    let pool: Vec<String> = set.prime.pool().iter().map(|word| format!("{word:#x}")).collect();
    format!(
        "    {} WordSet {{
    modulus: {}, is_montgomery: {},
    pool: &[{}],
    {products},
    fused: {} }},\n",
        attribute(Some(feature)),
        modulus_words(Some(p)),
        set.prime.is_montgomery(),
        pool.join(", "),
        set.fused.literal()
    )
}

pub fn generate(files: &mut Files) {
    let (mut kernels, mut sets) = (Kernels::wide("field"), String::new());
    kernels
        .rust("#[allow(unused_imports)]\nuse crate::{backend::table::Fused, formulas::Slot};\nuse super::WordSet;\n");
    let named = Named::all().map(|curve| (curve.feature, curve.constants(), false));
    for (feature, constants, is_pairing) in
        named.chain(Pairing::all().map(|curve| (curve.feature, curve.constants(), true)))
    {
        let p = integer(&constants["p"]);
        if is_in_words(&p) {
            sets +=
                &add_set(&mut kernels, feature, &p, |set| fuse_weierstrass(set, is_pairing || constants["a"] == "0x0"));
        }
    }
    sets += &add_set(&mut kernels, CURVE25519, &integer(&curve25519()["p"]), fuse_edwards);
    kernels.rust(&format!("pub(super) const SETS: &[WordSet] = &[\n{sets}];\n"));
    kernels.write(files);
}
