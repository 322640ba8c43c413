//! Runs pieces of assembly under QEMU.

use crate::assembly::{Architecture, output_of};
use crate::machine::SampleCall;
use std::fs;
use std::process::Command;

/// It reads words: for each call its function, its eight arguments as a buffer and a number each, and its buffers.
const PROGRAM: &str = r#"
use std::io::Write;

type Function = unsafe extern "C" fn(usize, usize, usize, usize, usize, usize, usize, usize);

fn main() {
    let bytes = std::fs::read(std::env::args().nth(1).unwrap()).unwrap();
    let mut words = bytes.as_chunks().0.iter().map(|word| u32::from_le_bytes(*word));
    while let Some(function) = words.next() {
        let mut next = || words.next().unwrap();
        let arguments = [(); 8].map(|()| (next() as usize, next() as usize));
        let mut buffers: Vec<Vec<u32>> = (0..next()).map(|_| (0..next()).map(|_| next()).collect()).collect();
        let [a, b, c, d, e, f, g, h] =
            arguments.map(|(buffer, number)| buffers.get_mut(buffer).map_or(0, |it| it.as_mut_ptr() as usize) + number);
        unsafe { FUNCTIONS[function as usize](a, b, c, d, e, f, g, h) };
        let bytes: Vec<u8> = buffers.concat().into_iter().flat_map(u32::to_le_bytes).collect();
        std::io::stdout().write_all(&bytes).unwrap();
    }
}
"#;

/// On aarch64 a kernel is a block that may change what a callee must save.
pub fn as_function(architecture: Architecture, text: &str) -> String {
    let pairs = [("x29", "x30"), ("d8", "d9"), ("d10", "d11"), ("d12", "d13"), ("d14", "d15")];
    let pairs =
        pairs.into_iter().chain([("x19", "x20"), ("x21", "x22"), ("x23", "x24"), ("x25", "x26"), ("x27", "x28")]);
    let saves: String = pairs.clone().map(|(a, b)| format!("stp {a}, {b}, [sp, #-16]!\n")).collect();
    let restores: String = pairs.rev().map(|(a, b)| format!("ldp {a}, {b}, [sp], #16\n")).collect();
    if architecture == Architecture::Armv7 { text.to_owned() } else { format!("{saves}{text}{restores}ret\n") }
}

/// Makes each call of the function with its number, and returns all words of its buffers afterwards.
pub fn run(architecture: Architecture, functions: &[String], calls: &[(usize, &SampleCall)]) -> Vec<Vec<u32>> {
    let folder = tempfile::tempdir().unwrap();
    let [source, program, input] = ["calls.rs", "calls", "input"].map(|name| folder.path().join(name));
    let mut rust = PROGRAM.to_owned();
    for (index, text) in functions.iter().enumerate() {
        rust +=
            &architecture.global_assembly(&format!(".globl f{index}\n.type f{index}, %function\nf{index}:\n{text}"));
        rust += &format!("unsafe extern \"C\" {{ fn f{index}({}); }}\n", "_: usize, ".repeat(8));
    }
    let names: String = (0..functions.len()).map(|index| format!("f{index}, ")).collect();
    fs::write(&source, format!("{rust}static FUNCTIONS: &[Function] = &[{names}];")).unwrap();
    let linker = format!("-Clinker={}", architecture.gnu_tool("gcc"));
    output_of(architecture.rustc().args([&linker, "-Ctarget-feature=+crt-static", "-o"]).arg(&program).arg(source))
        .unwrap();

    let mut words = Vec::new();
    for &(function, call) in calls {
        words.push(function as u32);
        let arguments = call.arguments.iter().chain(std::iter::repeat(&(None, 0))).take(8);
        words.extend(arguments.flat_map(|&(buffer, number)| [buffer.map_or(u32::MAX, |buffer| buffer as u32), number]));
        words.push(call.buffers.len() as u32);
        call.buffers.iter().for_each(|buffer| words.extend([buffer.len() as u32].iter().chain(buffer)));
    }
    fs::write(&input, words.into_iter().flat_map(u32::to_le_bytes).collect::<Vec<u8>>()).unwrap();
    let qemu = if architecture == Architecture::Armv7 { "qemu-arm" } else { "qemu-aarch64" };
    let output = output_of(Command::new(qemu).arg(program).arg(input)).unwrap();
    let mut words = output.as_chunks().0.iter().map(|word| u32::from_le_bytes(*word));
    calls.iter().map(|(_, call)| words.by_ref().take(call.buffers.iter().map(Vec::len).sum()).collect()).collect()
}

/// Whether the words are those that the prover expects, where it expects any.
pub fn agrees(call: &SampleCall, words: &[u32]) -> bool {
    let expected = call.results.concat();
    expected.len() == words.len()
        && expected.iter().zip(words).all(|(expected, word)| expected.is_none_or(|it| it == *word))
}
