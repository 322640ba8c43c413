//! The constants of the pairing-friendly curves, and the kernels of their towers.

mod constants;
mod kernels;
mod staged;

use super::built_in::Pairing;
use crate::files::{BANNER, Files};
use constants::Curve;

/// The curves that only the test vectors use.
const FOR_TESTS: [&str; 3] = ["bn254_b22", "bn384_b12", "bn510_b23"];

pub fn generate(files: &mut Files) {
    let built_in = Pairing::all().map(|&Pairing { feature: name, .. }| {
        let curve = Curve::new(name);
        let imports = format!(
            "use crate::field::tower::{{Fp2, Nonresidue, Tower}};\n\
             use crate::pairing::arithmetic::curves::{name}::{{{}, Fp, Scalar}};\n\
             use crate::pairing::arithmetic::{{Family, Parameters, Twist}};\n\n",
            curve.marker()
        );
        (name, format!("#[cfg(feature = \"{name}\")]\n"), imports + &curve.implementations())
    });
    add_modules(files, "src/pairing/arithmetic/generated", &built_in.collect::<Vec<_>>());

    let for_tests = FOR_TESTS.map(|name| {
        let curve = Curve::new(name);
        let imports = "use twinlane::field::{Fp2, Tower, ff};\n\
                       use twinlane::internals::tower::{Family, Nonresidue, Parameters, Twist};\n\n";
        (name, "pub ".to_owned(), format!("{imports}{}{}", curve.declarations(), curve.implementations()))
    });
    add_modules(files, "tests/vector_checks/generated", &for_tests);

    kernels::generate(files);
}

/// Fills a folder with modules, each given as its name, what precedes its `mod` line, and its text.
fn add_modules(files: &mut Files, folder: &str, modules: &[(&str, String, String)]) {
    let mut root = format!("{BANNER}\n\n");
    for (name, prefix, text) in modules {
        root += &format!("{prefix}mod {name};\n");
        files.add(&format!("{folder}/{name}.rs"), format!("{BANNER}\n\n{text}"));
    }
    files.add(&format!("{folder}/mod.rs"), root);
    files.own_folder(folder);
}
