//! Assembles kernels as a user's build does, with `rustc`, and reads the machine code back with `objdump`.

pub mod aarch64;
pub mod armv7;
pub mod instruction;

use anyhow::{Context, Result, ensure};
use instruction::{Instruction, Lanes};
use std::process::Command;
use std::{env, fs};

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Architecture {
    Armv7,
    Aarch64,
}

impl Architecture {
    pub const ALL: [Self; 2] = [Self::Armv7, Self::Aarch64];

    pub fn folder(self) -> &'static str {
        ["armv7", "aarch64"][self as usize]
    }

    pub fn gnu_tool(self, name: &str) -> String {
        format!("{}-{name}", ["arm-linux-gnueabihf", "aarch64-linux-gnu"][self as usize])
    }

    pub fn core(self, number: usize) -> Lanes {
        [armv7::core, aarch64::core][self as usize](number)
    }

    pub fn stack_pointer(self) -> Lanes {
        self.core([armv7::STACK, aarch64::STACK][self as usize])
    }

    /// A compiler for this architecture.
    pub fn rustc(self) -> Command {
        let mut rustc = Command::new(env::var_os("RUSTC").unwrap_or("rustc".into()));
        let triple = ["armv7-unknown-linux-gnueabihf", "aarch64-unknown-linux-gnu"][self as usize];
        rustc.args(["--edition=2024", "--target", triple]);
        rustc
    }

    /// Rust that assembles this text.
    pub fn global_assembly(self, text: &str) -> String {
        let prelude = if self == Self::Armv7 { ".fpu neon\n" } else { "" };
        format!("core::arch::global_asm!({:?}, options(raw));\n", format!("{prelude}{text}"))
    }

    fn decode(self, text: &str) -> Option<Instruction> {
        let (mnemonic, operands) = text.split_once('\t')?;
        let (operands, mut depth) = (operands.split(['\t', '@']).next()?.split("//").next()?.trim(), 0);
        let is_between_operands = |character: char| {
            depth += i32::from("[{".contains(character)) - i32::from("]}".contains(character));
            character == ',' && depth == 0
        };
        let operands: Vec<&str> = operands.split(is_between_operands).map(str::trim).collect();
        match self {
            Self::Armv7 => Some(Instruction { action: armv7::decode(mnemonic, &operands)?, cleared: Vec::new() }),
            Self::Aarch64 => aarch64::decode(mnemonic, &operands),
        }
    }
}

/// One file of assembly.
#[derive(Clone)]
pub struct Kernel {
    /// From the checkout.
    pub path: String,
    pub architecture: Architecture,
    pub text: String,
    /// Whether, on aarch64, its declaration lets it change all that a C function may, and the upper vectors too.
    pub clobbers_all: bool,
    /// Each with its line, or nothing where it is not one that kernels may use. Empty until [`assemble`] has run.
    pub instructions: Vec<(usize, Option<Instruction>)>,
}

impl Kernel {
    pub fn name(&self) -> &str {
        self.path.rsplit('/').next().and_then(|file| file.strip_suffix(".s")).expect("a file of assembly")
    }

    /// The lines that should be one instruction each, with their numbers.
    pub fn code_lines(&self) -> impl Iterator<Item = (usize, &str)> {
        (1..).zip(self.text.lines()).filter(|(_, line)| !line.starts_with("//") && !line.ends_with(':'))
    }
}

pub fn output_of(command: &mut Command) -> Result<Vec<u8>> {
    let output = command.output().with_context(|| format!("cannot run {}", command.get_program().display()))?;
    ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    Ok(output.stdout)
}

/// Fills in the instructions of those kernels that are for this architecture.
pub fn assemble<'a>(architecture: Architecture, kernels: impl Iterator<Item = &'a mut Kernel>) -> Result<()> {
    let mut kernels: Vec<&mut Kernel> = kernels.filter(|kernel| kernel.architecture == architecture).collect();
    let folder = tempfile::tempdir()?;
    let [source, object] = ["kernels.rs", "kernels.o"].map(|name| folder.path().join(name));
    let section = |(index, kernel): (usize, &&mut Kernel)| {
        architecture.global_assembly(&format!(".section .text.kernel{index},\"ax\"\n{}", kernel.text))
    };
    fs::write(&source, "#![no_std]\n".to_owned() + &kernels.iter().enumerate().map(section).collect::<String>())?;
    output_of(architecture.rustc().args(["--crate-type=lib", "--emit=obj", "-o"]).arg(&object).arg(source))?;

    let mut objdump = Command::new(architecture.gnu_tool("objdump"));
    objdump.args(["--disassemble", "--disassemble-zeroes", "--no-show-raw-insn"]).arg(object);
    objdump.args((architecture == Architecture::Aarch64).then_some("-Mno-aliases"));
    for section in String::from_utf8(output_of(&mut objdump)?)?.split("Disassembly of section .text.kernel").skip(1) {
        let kernel = &mut *kernels[section.split(':').next().context("a section's name")?.parse::<usize>()?];
        let printed: Vec<&str> = section.lines().filter_map(|line| Some(line.split_once(":\t")?.1)).collect();
        let numbers: Vec<usize> = kernel.code_lines().map(|(number, _)| number).collect();
        ensure!(printed.len() == numbers.len(), "{}: a line is not one instruction", kernel.path);
        kernel.instructions =
            numbers.into_iter().zip(printed.into_iter().map(|text| architecture.decode(text))).collect();
    }
    Ok(())
}
