//! The text of an instruction.

mod aarch64;
mod armv7;

use super::instruction::Instruction;
use crate::ir::Arch;

pub fn spell(arch: Arch, instruction: Instruction) -> String {
    match arch {
        Arch::Armv7 => armv7::spell(instruction),
        Arch::Aarch64 => aarch64::spell(instruction),
    }
}
