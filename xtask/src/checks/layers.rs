//! The library's structure: no layer uses a higher one, no modules import each other, and machine detail stays low.

use super::imports::{Library, Path};
use crate::project::files_under;
use anyhow::{Result, ensure};
use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::fs;

/// Lowest first.
const LAYERS: [&[&str]; 7] = [
    &["words"],
    &["formulas"],
    &["backend"],
    &["bigint", "field", "encoding", "random"],
    &["curve", "rsa", "fourq", "chacha20poly1305"],
    &["pairing", "any"],
    &["internals"],
];

/// Only these may say `unsafe`, or name a processor.
const NEAR_THE_MACHINE: [&str; 2] = ["words", "backend"];
const MACHINE_WORDS: [&str; 7] =
    ["unsafe", "target_arch", "target_feature", "twinlane_neon", "twinlane_backend", "Neon", "neon"];

fn rank(module: &Path) -> Option<usize> {
    LAYERS.iter().position(|layer| module.first().is_some_and(|top| layer.contains(&top.as_str())))
}

fn name(module: &Path) -> String {
    if module.is_empty() { "lib.rs".to_owned() } else { module.join("::") }
}

fn misplaced_words(library: &Library) -> Vec<String> {
    let mut faults = Vec::new();
    for (place, module) in &library.0 {
        if !place.is_empty() && rank(place).is_none() {
            faults.push(format!("{} is in no layer", name(place)));
        }
        if place.first().is_none_or(|top| !NEAR_THE_MACHINE.contains(&top.as_str())) {
            let found = MACHINE_WORDS.iter().filter(|&&word| module.words.contains(word));
            faults.extend(found.map(|word| format!("{} must not say `{word}`", name(place))));
        }
    }
    faults
}

fn upward_uses(library: &Library) -> Vec<String> {
    let upward = library.uses().into_iter().filter(|(user, used)| !user.is_empty() && rank(used) > rank(user));
    upward.map(|(user, used)| format!("{} must not use the higher {}", name(user), name(&used))).collect()
}

/// For each module, those beside it that it uses. A module and the modules inside it may use each other.
type Graph = BTreeMap<Path, BTreeSet<Path>>;

fn shortest_circle(graph: &Graph, start: &Path) -> Option<Vec<Path>> {
    let (mut queue, mut seen) = (VecDeque::from([vec![start.clone()]]), BTreeSet::new());
    while let Some(way) = queue.pop_front() {
        for next in graph.get(way.last()?).into_iter().flatten() {
            let longer = [&way[..], std::slice::from_ref(next)].concat();
            if next == start {
                return Some(longer);
            }
            queue.extend(seen.insert(next).then_some(longer));
        }
    }
    None
}

fn circles(library: &Library) -> Vec<String> {
    let mut graph = Graph::new();
    for (user, used) in library.uses() {
        // The two modules that stand side by side, and hold these files.
        if let Some(depth) = user.iter().zip(&used).position(|(a, b)| a != b) {
            graph.entry(user[..=depth].to_vec()).or_default().insert(used[..=depth].to_vec());
        }
    }
    let mut by_members = BTreeMap::new();
    for circle in graph.keys().filter_map(|start| shortest_circle(&graph, start)) {
        let line = format!("import circle: {}", circle.iter().map(name).collect::<Vec<_>>().join(" -> "));
        by_members.entry(BTreeSet::from_iter(circle)).or_insert(line);
    }
    by_members.into_values().collect()
}

/// Lists what breaks it.
pub type Rule = fn(&Library) -> Vec<String>;

pub const RULES: [(&str, Rule); 3] = [("order", upward_uses), ("machine", misplaced_words), ("circles", circles)];

pub fn check(root: &std::path::Path, rule: Rule) -> Result<String> {
    let (source, mut files) = (root.join("src"), Vec::new());
    for file in files_under(&source)?.iter().filter(|file| file.extension().is_some_and(|it| it == "rs")) {
        files.push((file.strip_prefix(&source)?.to_string_lossy().into_owned(), fs::read_to_string(file)?));
    }
    let faults = rule(&Library::parse(files.iter().map(|(file, text)| (&**file, &**text)))?);
    ensure!(faults.is_empty(), "{}", faults.join("\n"));
    Ok(format!("{} files", files.len()))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// In a small library with these files.
    fn faults_with(files: &[(&str, &str)]) -> Vec<String> {
        let others = ["lib.rs", "bigint/mod.rs", "field/mod.rs", "curve/mod.rs", "rsa/mod.rs", "backend/mod.rs"];
        let library = Library::parse(others.map(|file| (file, "")).into_iter().chain(files.iter().copied())).unwrap();
        RULES.iter().flat_map(|(_, rule)| rule(&library)).collect()
    }

    #[test]
    fn upward_paths_are_found_in_every_spelling() {
        for source in
            ["use crate::rsa::Key;", "use crate::{bigint::{a, curve}, rsa::b};", "fn f() { super::super::rsa::g() }"]
        {
            assert_eq!(faults_with(&[("field/fp.rs", source)]), ["field::fp must not use the higher rsa"]);
        }
        assert_eq!(faults_with(&[("field/mod.rs", "use super::rsa;")]).len(), 1);
        assert_eq!(faults_with(&[("lib.rs", "pub use rsa::Key;"), ("field/fp.rs", "use crate::Key;")]).len(), 1);
        assert!(faults_with(&[("backend/neon.rs", "mod t { use super::super::field; }")]).is_empty());
        assert!(faults_with(&[("field/fp.rs", "/// See crate::curve, unsafe.\nuse crate::bigint;")]).is_empty());
        assert_eq!(faults_with(&[("stray.rs", "")]), ["stray is in no layer"]);
    }

    #[test]
    fn machine_detail_is_refused_above_the_backend() {
        for source in [
            "unsafe fn f() {}",
            "#[cfg(target_arch = \"arm\")] fn f() {}",
            "#[cfg(twinlane_neon)] fn f() {}",
            "use crate::backend::{Neon};",
        ] {
            assert_eq!(faults_with(&[("rsa/key.rs", source)]).len(), 1, "{source}");
            assert!(faults_with(&[("backend/select.rs", source)]).is_empty());
        }
    }

    #[test]
    fn circles_are_found_through_reexports_folders_and_third_modules() {
        let parent = ("rsa/mod.rs", "pub use {a::First as A, b::B};");
        let pair = [parent, ("rsa/a.rs", "use super::B;"), ("rsa/b.rs", "use crate::rsa::A;")];
        assert_eq!(faults_with(&pair), ["import circle: rsa::a -> rsa::b -> rsa::a"]);
        assert!(faults_with(&[parent, pair[1], ("rsa/b.rs", "use super::Own;")]).is_empty());
        let three =
            [parent, pair[1], ("rsa/b.rs", "use super::c::d::D;"), ("rsa/c/d.rs", "fn f() { crate::rsa::a::g() }")];
        assert_eq!(faults_with(&three), ["import circle: rsa::a -> rsa::b -> rsa::c -> rsa::a"]);
    }
}
