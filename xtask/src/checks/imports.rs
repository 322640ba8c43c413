//! Which modules of the library use which, read from the tokens of its files.

use anyhow::{Result, anyhow};
use proc_macro2::{Delimiter, TokenStream, TokenTree};
use std::collections::{BTreeMap, BTreeSet};

/// The names that lead from the crate's root to a module or an item.
pub type Path = Vec<String>;

/// What one file holds.
#[derive(Default)]
pub struct Module {
    /// Every identifier.
    pub words: BTreeSet<String>,
    /// Each path as it would read from the root if it starts in this crate, with the name that a `use` gives it.
    paths: Vec<(Path, Option<String>)>,
}

pub struct Library(pub BTreeMap<Path, Module>);

fn is_punctuation(token: Option<&TokenTree>, character: char) -> bool {
    matches!(token, Some(TokenTree::Punct(punct)) if punct.as_char() == character)
}

fn is_word(token: Option<&TokenTree>, word: &str) -> bool {
    matches!(token, Some(TokenTree::Ident(ident)) if ident == word)
}

/// The paths that these tokens start with, each with its last name or alias: several for `a::{b, c as d}`.
fn expand(tokens: &[TokenTree], mut path: Path) -> Vec<(Path, String)> {
    match tokens {
        [TokenTree::Ident(name), rest @ ..] => {
            match name.to_string().as_str() {
                "crate" => path.clear(),
                "super" => drop(path.pop()),
                "self" => {}
                name => path.push(name.to_owned()),
            }
            if is_punctuation(rest.first(), ':') && is_punctuation(rest.get(1), ':') {
                return expand(&rest[2..], path);
            }
            let alias = rest.get(1).filter(|_| is_word(rest.first(), "as")).map(TokenTree::to_string);
            let name = alias.or(path.last().cloned()).unwrap_or_default();
            vec![(path, name)]
        }
        [TokenTree::Group(group), ..] if group.delimiter() == Delimiter::Brace => {
            let tokens: Vec<_> = group.stream().into_iter().collect();
            let branches = tokens.split(|token| is_punctuation(Some(token), ',')).filter(|branch| !branch.is_empty());
            branches.flat_map(|branch| expand(branch, path.clone())).collect()
        }
        _ => vec![(path, "*".to_owned())],
    }
}

impl Module {
    fn scan(&mut self, stream: TokenStream, place: &Path) {
        let tokens: Vec<_> = stream.into_iter().collect();
        for (at, token) in tokens.iter().enumerate() {
            let back = |steps: usize| at.checked_sub(steps).map(|at| &tokens[at]);
            let is_use = is_word(back(1), "use");
            let continues = is_punctuation(back(1), ':') && is_punctuation(back(2), ':');
            let leads = is_punctuation(tokens.get(at + 1), ':') && is_punctuation(tokens.get(at + 2), ':');
            // A macro's `$crate` paths belong to the code that uses the macro.
            if is_use || (leads && !continues && !is_punctuation(back(1), '$')) {
                let paths = expand(&tokens[at..], place.clone()).into_iter();
                self.paths.extend(paths.map(|(path, name)| (path, is_use.then_some(name))));
            }
            match token {
                TokenTree::Ident(word) => drop(self.words.insert(word.to_string())),
                TokenTree::Group(group) if !is_use && !continues => {
                    let inline = back(1).filter(|_| is_word(back(2), "mod")).map(TokenTree::to_string);
                    self.scan(group.stream(), &place.iter().cloned().chain(inline).collect());
                }
                TokenTree::Group(group) => {
                    // The branches of a `use` are expanded above, and only their words are new.
                    let mut inner = Self::default();
                    inner.scan(group.stream(), place);
                    self.words.extend(inner.words);
                }
                _ => {}
            }
        }
    }
}

impl Library {
    /// From each file's path under src/, and its text.
    pub fn parse<'a>(files: impl IntoIterator<Item = (&'a str, &'a str)>) -> Result<Self> {
        let mut modules = BTreeMap::new();
        for (file, source) in files {
            let names = file.trim_end_matches(".rs").split('/').filter(|&name| name != "mod" && file != "lib.rs");
            let (place, mut module): (Path, _) = (names.map(str::to_owned).collect(), Module::default());
            module.scan(source.parse().map_err(|error| anyhow!("src/{file}: {error}"))?, &place);
            modules.insert(place, module);
        }
        Ok(Self(modules))
    }

    /// The file that defines what `path` names, following imports by name for a few steps.
    fn home(&self, path: &[String], steps: usize) -> Path {
        let length = (0..=path.len()).rfind(|&length| self.0.contains_key(&path[..length])).unwrap_or(0);
        let (place, rest) = path.split_at(length);
        let imports = self.0.get(place).map_or(&[][..], |module| &module.paths);
        match imports.iter().find(|(_, name)| name.is_some() && name.as_ref() == rest.first()) {
            Some((origin, _)) if steps > 0 => self.home(&[origin, &rest[1..]].concat(), steps - 1),
            _ => place.to_vec(),
        }
    }

    /// Each file, with a file that it uses.
    pub fn uses(&self) -> BTreeSet<(&Path, Path)> {
        const MOST_STEPS: usize = 8;
        let paths = self.0.iter().flat_map(|(place, module)| module.paths.iter().map(move |(path, _)| (place, path)));
        paths.map(|(place, path)| (place, self.home(path, MOST_STEPS))).collect()
    }
}
