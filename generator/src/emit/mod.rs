//! Collects one family's kernels into a folder of assembly files and the module that declares them.

pub mod assembly;
pub mod score;

use crate::files::{BANNER, Files};
use crate::ir::{Arch, Kernel, Parameter};
use score::{best_assembly, most_promising};
use std::fmt::Write;

pub struct Kernels {
    folder: String,
    module: String,
    sources: Vec<(String, String)>,
}

impl Kernels {
    /// The files go in `src/backend/neon/FAMILY/generated/`.
    pub fn new(family: &str) -> Self {
        Self { folder: format!("src/backend/neon/{family}/generated"), module: String::new(), sources: Vec::new() }
    }

    /// For kernels outside the library. The including crate needs the `kernel!` macro of `src/backend/neon/call.rs`.
    pub fn in_folder(folder: &str) -> Self {
        Self { folder: folder.to_owned(), ..Self::new("") }
    }

    /// Adds Rust to the module: an attribute for the next kernel, or a table of kernels.
    pub fn rust(&mut self, text: &str) {
        self.module += text;
        self.module += "\n";
    }

    /// Generates a kernel for both architectures. `contract` is its formula, with the bounds that it takes and leaves.
    pub fn add(&mut self, name: &str, contract: &str, describe: impl Fn(&mut Kernel)) {
        self.add_best(name, contract, &[()], |k, ()| describe(k));
    }

    /// Like [`Self::add`], with whichever of several descriptions is fastest on each architecture.
    pub fn add_best<V: Copy>(&mut self, name: &str, contract: &str, variants: &[V], describe: impl Fn(&mut Kernel, V)) {
        let (mut declaration, mut probes) = (String::new(), Vec::new());
        for (arch, folder) in [(Arch::Armv7, "armv7"), (Arch::Aarch64, "aarch64")] {
            let candidate = |&variant: &V| {
                let mut kernel = Kernel::new(name, arch);
                describe(&mut kernel, variant);
                assert!(kernel.proved_arguments.is_some(), "{name}: the description must call `prove`");
                kernel
            };
            let kernel = most_promising(variants.iter().map(candidate).collect());
            let (assembly, cycles) = best_assembly(&kernel);
            if std::env::var_os("GENERATOR_VERBOSE").is_some() {
                let products =
                    assembly.body.iter().filter(|line| ["mul", "mla", "mls"].iter().any(|m| line.contains(m)));
                let (size, products) = (assembly.body.len(), products.count());
                println!("{name:36} {folder:8} {size:5} instructions {products:5} products, cycles {cycles:?}");
            }
            let lines = [assembly.prologue, assembly.body, assembly.epilogue].concat();
            self.sources.push((format!("{folder}/{name}.s"), format!("{BANNER}\n{}\n", lines.join("\n"))));
            let clobbers = if assembly.needs_saved_registers { "all" } else { "volatile" };
            declaration = format!("{clobbers} fn {name}({})", signature(&kernel));
            probes.push(format!("[{}]", kernel.proved_arguments.unwrap_or_default().join(", ")));
        }
        if self.folder.starts_with("src/") {
            let [armv7, aarch64] = [&probes[0], &probes[1]];
            let by_arch = format!("if cfg!(target_arch = \"arm\") {{ {armv7} }} else {{ {aarch64} }}");
            declaration += &format!("\n    probed with {}", if armv7 == aarch64 { armv7 } else { &by_arch });
        }
        self.module += "kernel! {\n";
        for line in contract.lines() {
            writeln!(self.module, "{}", format!("    /// {}", line.trim()).trim_end()).expect("writing to a string");
        }
        writeln!(self.module, "    {declaration}\n}}\n").expect("writing to a string");
    }

    pub fn write(self, files: &mut Files) {
        files.own_folder(&self.folder);
        files.add(&format!("{}/mod.rs", self.folder), format!("{BANNER}\n\n{}\n", self.module.trim_end()));
        for (path, text) in self.sources {
            files.add(&format!("{}/{path}", self.folder), text);
        }
    }
}

fn signature(kernel: &Kernel) -> String {
    let argument = |(index, (name, kind)): (usize, &(String, Parameter))| {
        let rust_type = match kind {
            Parameter::Input => "*const u32",
            Parameter::Output => "*mut u32",
            Parameter::Number => "usize",
            Parameter::Buffer(_) => return None,
        };
        assert!(index < 8, "{}: too many arguments", kernel.name);
        Some(format!("{name}: {rust_type} = \"x{index}\""))
    };
    kernel.parameters.iter().enumerate().filter_map(argument).collect::<Vec<_>>().join(", ")
}
