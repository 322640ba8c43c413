//! Which core registers hold what.

use crate::ir::{Arch, Kernel};

/// r9 belongs to the platform. The frame pointers come last.
pub const ARMV7_SCALARS: [usize; 11] = [0, 1, 2, 3, 4, 5, 6, 8, 10, 7, 11];

/// For a kernel with at most four scalars. A double word takes an even register and the next.
const ARMV7_VALUES: [usize; 7] = [4, 5, 6, 7, 10, 11, 8];

/// On aarch64, holds an address or a constant for one instruction.
pub const SCRATCH: usize = 16;

/// Whether an aarch64 kernel must give this core register back as it was.
pub fn is_callee_saved(register: usize) -> bool {
    (19..=28).contains(&register)
}

/// The register of a pointer or counter. On aarch64, those that are not arguments start at x8.
pub fn of_scalar(kernel: &Kernel, scalar: usize) -> usize {
    match (kernel.arch, scalar.checked_sub(kernel.argument_count())) {
        (Arch::Armv7, _) => *ARMV7_SCALARS.get(scalar).unwrap_or_else(|| panic!("{}: too many scalars", kernel.name)),
        (Arch::Aarch64, None) => scalar,
        (Arch::Aarch64, Some(index @ ..8)) => 8 + index,
        (Arch::Aarch64, _) => panic!("{}: too many scalars", kernel.name),
    }
}

/// The core registers that are left for values, cheapest first. x18 belongs to the platform, and x29 to the frame.
pub fn for_values(kernel: &Kernel) -> Vec<usize> {
    if kernel.arch == Arch::Armv7 {
        assert!(kernel.most_scalars <= 4 || !kernel.has_core_values(), "{}: too many scalars", kernel.name);
        return if kernel.has_core_values() { ARMV7_VALUES.to_vec() } else { Vec::new() };
    }
    let taken: Vec<usize> = (0..kernel.most_scalars).map(|scalar| of_scalar(kernel, scalar)).collect();
    (8..16).chain(0..8).chain([17, 30]).chain(19..=28).filter(|register| !taken.contains(register)).collect()
}
