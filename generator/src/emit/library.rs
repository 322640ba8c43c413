//! Collects one family's kernels into a folder of assembly files and the module that declares them.

use super::records::Records;
use super::search::Search;
use super::target::Target;
use crate::files::{BANNER, Files, checkout};
use crate::ir::{Arch, Doubling, Kernel, Parameter};
use std::collections::BTreeMap;

const RECORDS: &str = "schedules.txt";

/// What makes two kernels the same.
#[derive(PartialEq)]
struct Code {
    /// The assembly for each target.
    texts: Vec<String>,
    arguments: String,
    clobbers: &'static str,
}

struct Declaration {
    name: String,
    contract: String,
    /// The `cfg` under which it is compiled.
    gate: Option<String>,
    /// Kernels of one group are linked side by side.
    group: Option<&'static str>,
    code: Code,
    probe: String,
}

enum Item {
    Rust(String),
    Kernel(Declaration),
}

pub struct Kernels {
    folder: String,
    targets: Vec<Target>,
    /// For each architecture, by its folder.
    records: BTreeMap<&'static str, Records>,
    items: Vec<Item>,
    /// The second schedules of the kernels from [`Self::add_tiered`].
    for_wide_cores: Option<Box<Kernels>>,
}

impl Kernels {
    /// The files go in `src/backend/neon/FAMILY/generated/`.
    pub fn new(family: &str) -> Self {
        Self::in_folder(&format!("src/backend/neon/{family}/generated"))
    }

    /// Kernels of the wide tier, for aarch64 alone. The files go in `src/backend/wide/FAMILY/generated/`.
    pub fn wide(family: &str) -> Self {
        Self { targets: vec![Target::WIDE], ..Self::in_folder(&format!("src/backend/wide/{family}/generated")) }
    }

    /// Adds kernels that the wide tier replaces, and whose speed on its cores therefore does not count.
    pub fn for_narrow_cores(&mut self, add: impl FnOnce(&mut Self)) {
        let narrow = self
            .targets
            .iter()
            .map(|&target| if target.arch == Arch::Armv7 { target } else { Target::NARROW })
            .collect();
        let all = std::mem::replace(&mut self.targets, narrow);
        add(self);
        self.targets = all;
    }

    /// For kernels outside the library. The including crate needs the `kernel!` macro of `src/backend/neon/call.rs`.
    pub fn in_folder(folder: &str) -> Self {
        let targets = vec![Target::ARMV7, Target::AARCH64];
        Self { folder: folder.to_owned(), targets, records: BTreeMap::new(), items: Vec::new(), for_wide_cores: None }
    }

    /// Lets the kernels that follow chain saturating products on armv7.
    pub fn allow_saturating_chains(&mut self) {
        self.targets
            .iter_mut()
            .filter(|target| target.arch == Arch::Armv7)
            .for_each(|target| target.doubling = Doubling::Chained);
    }

    /// Adds Rust to the module: a `#[cfg(...)]` for the next kernel, or a table of kernels.
    pub fn rust(&mut self, text: &str) {
        self.items.push(Item::Rust(text.to_owned()));
    }

    /// Generates a kernel for each architecture. `contract` is its formula, with the bounds that it takes and leaves.
    pub fn add(&mut self, name: &str, contract: &str, describe: impl Fn(&mut Kernel)) {
        self.add_best(name, contract, &[()], |k, ()| describe(k));
    }

    /// Like [`Self::add`], with whichever of several descriptions is fastest on each architecture.
    pub fn add_best<V: Copy>(&mut self, name: &str, contract: &str, variants: &[V], describe: impl Fn(&mut Kernel, V)) {
        self.add_variants(name, contract, &|_| variants.len(), &|k, index| describe(k, variants[index]));
    }

    /// Like [`Self::add_best`], for narrow cores. armv7 tries only the first list, and aarch64 both.
    pub fn add_narrow<V: Copy>(
        &mut self,
        name: &str,
        contract: &str,
        variants: [&[V]; 2],
        describe: impl Fn(&mut Kernel, V),
    ) {
        let all = variants.concat();
        let count = |arch| if arch == Arch::Armv7 { variants[0].len() } else { all.len() };
        self.for_narrow_cores(|kernels| {
            kernels.add_variants(name, contract, &count, &|k, index| describe(k, all[index]))
        });
    }

    /// Like [`Self::add_narrow`], and schedules the kernel once more, from the last list, as `wide::NAME`.
    pub fn add_tiered<V: Copy>(
        &mut self,
        name: &str,
        contract: &str,
        [common, narrow, wide]: [&[V]; 3],
        describe: impl Fn(&mut Kernel, V),
    ) {
        let (gate, folder) = (self.take_gate(), format!("{}/wide", self.folder));
        let new = || Box::new(Self { targets: vec![Target::WIDE], ..Self::in_folder(&folder) });
        let gate = gate.map(|gate| format!("#[cfg({gate})]"));
        let for_wide_cores = self.for_wide_cores.get_or_insert_with(new);
        for_wide_cores.items.extend(gate.clone().map(Item::Rust));
        for_wide_cores.add_best(name, contract, wide, &describe);
        self.items.extend(gate.map(Item::Rust));
        self.add_narrow(name, contract, [common, narrow], describe);
    }

    fn add_variants(
        &mut self,
        name: &str,
        contract: &str,
        variants: &dyn Fn(Arch) -> usize,
        describe: &dyn Fn(&mut Kernel, usize),
    ) {
        let (mut code, mut probes) = (Code { texts: Vec::new(), arguments: String::new(), clobbers: "" }, Vec::new());
        let gate = self.take_gate();
        for target in self.targets_under(gate.as_deref()) {
            let (attempt, text) =
                self.records_of(target).settle(&mut Search::new(name, target, variants(target.arch), describe));
            let kernel = &attempt.described.kernel;
            code.texts.push(text);
            code.arguments = signature(kernel);
            // Only aarch64, which comes last, declares what it changes.
            code.clobbers = if attempt.assembly.clobbers_all { "all" } else { "volatile" };
            probes.push(format!("[{}]", kernel.proved_arguments.as_deref().unwrap_or_default().join(", ")));
        }
        let probe = match &probes[..] {
            [armv7, aarch64] if armv7 != aarch64 => {
                format!("if cfg!(target_arch = \"arm\") {{ {armv7} }} else {{ {aarch64} }}")
            }
            _ => probes.swap_remove(0),
        };
        self.items.push(Item::Kernel(Declaration {
            name: name.to_owned(),
            contract: contract.to_owned(),
            gate,
            group: None,
            code,
            probe,
        }));
    }

    /// Has these kernels, which are already added, linked side by side.
    pub fn group(&mut self, group: &'static str, names: &[&str]) {
        for name in names {
            let found = self.items.iter_mut().find_map(|item| match item {
                Item::Kernel(kernel) if kernel.name == *name => Some(kernel),
                _ => None,
            });
            found.unwrap_or_else(|| panic!("no kernel is named {name}")).group = Some(group);
        }
    }

    fn records_of(&mut self, target: Target) -> &mut Records {
        let path = checkout().join(&self.folder).join(target.folder()).join(RECORDS);
        let read = || Records::new(std::fs::read_to_string(path).unwrap_or_default());
        self.records.entry(target.folder()).or_insert_with(read)
    }

    /// A kernel whose gate names one architecture is written for that alone.
    fn targets_under(&self, gate: Option<&str>) -> Vec<Target> {
        let excluded = match gate {
            Some(gate) if gate.contains("target_arch = \"aarch64\"") => Some(Arch::Armv7),
            Some(gate) if gate.contains("target_arch = \"arm\"") => Some(Arch::Aarch64),
            _ => None,
        };
        self.targets.iter().copied().filter(|target| Some(target.arch) != excluded).collect()
    }

    fn take_gate(&mut self) -> Option<String> {
        let Item::Rust(text) = self.items.last()? else { return None };
        let gate =
            text.trim().strip_prefix("#[cfg(")?.strip_suffix(")]").filter(|gate| !gate.contains('\n'))?.to_owned();
        self.items.pop();
        Some(gate)
    }

    /// The kernels with this code. The first is emitted, and the rest are its aliases.
    fn sharing(&self, code: &Code) -> Vec<&Declaration> {
        let kernels =
            self.items.iter().filter_map(|item| if let Item::Kernel(kernel) = item { Some(kernel) } else { None });
        kernels.filter(|kernel| kernel.code == *code).collect()
    }

    fn declare(&self, kernel: &Declaration, files: &mut Files) -> String {
        let (Declaration { name, code, .. }, sharing) = (kernel, self.sharing(&kernel.code));
        let docs = |indent: &str| -> String {
            kernel
                .contract
                .lines()
                .map(|line| format!("{indent}/// {}", line.trim()).trim_end().to_owned() + "\n")
                .collect()
        };
        if sharing[0].name != *name {
            return format!("{}{}pub(crate) use {} as {name};\n", docs(""), attribute(&[kernel]), sharing[0].name);
        }
        for (target, text) in self.targets_under(kernel.gate.as_deref()).into_iter().zip(&code.texts) {
            files.add(&format!("{}/{}/{name}.s", self.folder, target.folder()), format!("{BANNER}\n{text}"));
        }
        let probe =
            if self.folder.starts_with("src/") { format!("\n    probed with {}", kernel.probe) } else { String::new() };
        let group = kernel.group.map(|group| format!(" in group {group:?}")).unwrap_or_default();
        let Code { clobbers, arguments, .. } = code;
        format!(
            "{}kernel! {{\n{}    {clobbers} fn {name}({arguments}){group}{probe} }}\n",
            attribute(&sharing).replace('\n', " "),
            docs("    ")
        )
    }

    pub fn write(mut self, files: &mut Files) {
        if let Some(for_wide_cores) = self.for_wide_cores.take() {
            for_wide_cores.write(files);
            self.rust("#[cfg(target_arch = \"aarch64\")]\npub(super) mod wide;");
        }
        let text = |item: &Item| match item {
            Item::Rust(text) => format!("{text}\n"),
            Item::Kernel(kernel) => self.declare(kernel, files),
        };
        let module: String = self.items.iter().map(text).collect();
        files.own_folder(&self.folder);
        files.add(&format!("{}/mod.rs", self.folder), format!("{BANNER}\n\n{}\n", module.trim_end()));
        for (architecture, records) in self.records {
            files.add(&format!("{}/{architecture}/{RECORDS}", self.folder), records.into_text());
        }
    }
}

/// The line that compiles an item whenever one of these kernels is wanted.
fn attribute(kernels: &[&Declaration]) -> String {
    let mut gates: Vec<&str> = Vec::new();
    for kernel in kernels {
        let Some(gate) = kernel.gate.as_deref() else { return String::new() };
        gates.extend(Some(gate).filter(|gate| !gates.contains(gate)));
    }
    if let [only] = gates[..] { format!("#[cfg({only})]\n") } else { format!("#[cfg(any({}))]\n", gates.join(", ")) }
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
