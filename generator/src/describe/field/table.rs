//! The text of the tables by which the library finds its kernels.

use super::format::{Field, Format, Reduction};
use crate::formulas::Slots;
use num_bigint::BigInt;
use std::collections::BTreeMap;

/// The feature without which something is not compiled, beyond those of the module that holds it.
pub type Gate = Option<&'static str>;

/// The gates that are no feature.
pub const AARCH64: &str = "aarch64";
pub const ARMV7: &str = "arm";

pub fn is_architecture(gate: &str) -> bool {
    [AARCH64, ARMV7].contains(&gate)
}

/// A feature, and on one architecture alone.
pub fn on_architecture(feature: &str, architecture: &str) -> &'static str {
    format!("{feature} {architecture}").leak()
}

fn condition(gate: &str) -> String {
    match gate.split_once(' ') {
        Some((first, second)) => format!("all({}, {})", condition(first), condition(second)),
        None => format!("{} = \"{gate}\"", if is_architecture(gate) { "target_arch" } else { "feature" }),
    }
}

/// What precedes an item or an element of a list.
pub fn attribute(gate: Gate) -> String {
    gate.map_or_else(String::new, |gate| format!("#[cfg({})]", condition(gate)))
}

/// An expression that names a kernel only where it is compiled.
pub fn gated(gate: Gate, present: String, absent: &str) -> String {
    match gate {
        Some(gate) => format!("cfg_select! {{ {} => {{ {present} }} _ => {{ {absent} }} }}", condition(gate)),
        None => present,
    }
}

pub fn modulus_words(modulus: Option<&BigInt>) -> String {
    let words = modulus.iter().flat_map(|modulus| modulus.magnitude().to_u64_digits());
    format!("&[{}]", words.map(|word| format!("{word:#x}")).collect::<Vec<_>>().join(", "))
}

/// One field's fused kernels, by slot.
#[derive(Default)]
pub struct FusedTable(BTreeMap<&'static str, (String, Gate)>);

impl FusedTable {
    pub fn insert(&mut self, slot: &'static str, kernel: String, gate: Gate) {
        assert!(self.0.insert(slot, (kernel, gate)).is_none(), "{slot} is fused twice");
    }

    /// The library's `Fused`. It names every slot, and the type of each kernel is checked against its slot's.
    pub fn literal(&self) -> String {
        if self.0.is_empty() {
            return "Fused::UNFUSED".to_owned();
        }
        let member = |(slot, [a, b, out], _): (&str, [usize; 3], _)| {
            let fused = |(kernel, gate): &(String, Gate)| {
                gated(*gate, format!("Slot::<_, {a}, {b}, {out}>::Fused({kernel})"), "Slot::Unfused")
            };
            self.0.get(slot).map_or_else(
                || format!(" {slot}: Slot::Unfused,"),
                |kernel| format!("\n        {slot}: {},", fused(kernel)),
            )
        };
        format!("Fused {{{} }}", Slots::NAMES.entries().map(member).collect::<String>())
    }
}

/// The constant that holds a field's `KernelSet`, given the members of its `Kernels`.
pub fn kernel_set(field: &Field, members: &[String], fused: &FusedTable) -> String {
    let (name, is_montgomery) = (field.name.to_uppercase(), field.reduction != Reduction::Fold);
    let (modulus, Format { limbs, limb_bits, bound_bits }) = (modulus_words(field.modulus.as_ref()), field.format);
    let (members, fused) = (members.join(",\n        "), fused.literal());
    format!(
        "pub(crate) const {name}: KernelSet = KernelSet {{
    modulus: {modulus},
    is_montgomery: {is_montgomery}, limbs: {limbs}, limb_bits: {limb_bits}, bound_bits: {bound_bits},
    kernels: Kernels {{
        {members}
    }},
    fused: {fused},
}};
"
    )
}
