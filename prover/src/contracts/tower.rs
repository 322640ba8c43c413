//! The towers. Their kernels pass values to each other in ranges that suit only one formula, so each is proved as a part
//! of every routine that calls it. The calls and the constants are read from the generated Rust.

use super::elements::{Field, Format, Layout};
use super::primes::{curve_of, integer, prime, shape};
use super::residues::Function;
use super::{Attempt, Proof};
use crate::checkout::{Folder, between};
use crate::formulas::lines::{self, Shape};
use crate::formulas::{cyclotomic, fp12, twist};
use crate::machine::Argument;
use anyhow::{Context, Result};

const START: &str = "routine! { fn ";

/// A line such as `tiered!(kernel)(out, scratch.add(40));`.
struct Call<'a> {
    kernel: &'a str,
    is_tiered: bool,
    /// Each pointer's name, and the words that are added to it.
    pointers: Vec<(&'a str, usize)>,
}

impl<'a> Call<'a> {
    fn read(line: &'a str) -> Option<Self> {
        let tiered = line.trim().strip_prefix("tiered!(");
        let (kernel, pointers) = tiered.map_or(line.trim().split_once('('), |rest| rest.split_once(")("))?;
        let pointer = |text: &'a str| match text.split_once(".add(") {
            Some((name, words)) => Some((name, words.strip_suffix(')')?.parse().ok()?)),
            None => Some((text, 0)),
        };
        let pointers = pointers.strip_suffix(");")?.split(", ").map(pointer).collect::<Option<_>>()?;
        Some(Self { kernel, is_tiered: tiered.is_some(), pointers })
    }
}

/// A routine's first line and its calls.
fn read_routine<'a>(module: &'a str, name: &str) -> Result<(&'a str, Vec<Call<'a>>)> {
    let mut lines = between(module, &format!("{START}{name}("), "\n} }")?.lines();
    let heading = lines.next().unwrap_or_default();
    Ok((
        heading,
        lines.map(|line| Call::read(line).with_context(|| format!("cannot read {line}"))).collect::<Result<_>>()?,
    ))
}

pub fn routines(folders: &[Folder]) -> Result<Vec<Proof<'_>>> {
    let mut proofs = Vec::new();
    for folder in folders.iter().filter(|folder| folder.family() == "neon/tower") {
        let shared = folder.shared(folders);
        let [own_names, shared_names] = [folder, shared].map(|folder| folder.names().collect::<Vec<_>>());
        for name in shared.module.split(START).skip(1).filter_map(|rest| rest.split('(').next()) {
            let kernel = |call: &Call| {
                let found =
                    if call.is_tiered { &own_names } else { &shared_names }.iter().find(|it| it.0 == call.kernel);
                found.copied().with_context(|| format!("{name} calls {}, which {} lacks", call.kernel, folder.path))
            };
            let kernels = read_routine(&shared.module, name)?.1.iter().map(kernel).collect::<Result<_>>()?;
            proofs.push(Proof { folder, name, module: &shared.module, kernels });
        }
    }
    Ok(proofs)
}

fn function(slot: &str, shape @ Shape { xi, .. }: Shape) -> Option<Function> {
    Some(match slot {
        "fp12_square" => Function::of(fp12::Square { xi }),
        "fp12_product" => Function::of(fp12::Product { xi }),
        "square_head" => Function::of(cyclotomic::SquareHead { xi }),
        "square_tail" => Function::of(cyclotomic::SquareTail { xi }),
        "double" | "double_small_b" => Function::of(lines::Double(shape)),
        "times_d_line" | "times_m_line" => Function::of(lines::TimesLine(shape)),
        "times_monic_d_line" | "times_monic_m_line" => Function::of(lines::TimesMonicLine(shape)),
        "twist_double" => Function::of(twist::Double),
        "twist_add" => Function::of(twist::AddAffine),
        _ => return None,
    })
}

pub fn prove(attempt: &Attempt) -> Result<()> {
    let Some((_, curve, slot)) = curve_of(attempt.name) else { return attempt.no_contract() };
    let Some(function) = function(slot, shape(curve)) else { return attempt.no_contract() };
    let (heading, calls) = read_routine(attempt.module, attempt.name)?;
    let scratch_words: usize = between(heading, "[u32; ", "]")?.parse()?;
    let table = between(attempt.module, &format!("static {}:", between(heading, "table = ", ")")?), ");")?;
    let table =
        between(table, "= Aligned([", "]")?.split(',').map(integer).collect::<Option<Vec<_>>>().context("a table")?;
    let format = Format::of(&prime(curve));
    let field = Field::new(Layout::Limbs(format), prime(curve), format.limbs * format.bits);

    (0..2).try_for_each(|shared| {
        field.prove(&mut attempt.machine(), &function, shared, |machine, out, operands| {
            let table: Vec<_> = table.iter().map(|word| machine.constant(word.clone())).collect();
            let (scratch, table) = (machine.output(4 * scratch_words), machine.input(&table, 32));
            let buffers =
                [("out", out), ("a", operands[0]), ("b", operands[1]), ("scratch", scratch), ("table", table)];
            let argument = |&(name, words): &(&str, usize)| {
                let buffer =
                    buffers.iter().find(|buffer| buffer.0 == name).with_context(|| format!("what is {name}?"))?;
                Ok(Argument::Pointer(buffer.1, 4 * words))
            };
            let calls = attempt.kernels.iter().zip(&calls);
            let calls = calls
                .map(|((_, kernel), call)| Ok((*kernel, call.pointers.iter().map(argument).collect::<Result<_>>()?)));
            machine.call_all(&calls.collect::<Result<Vec<_>>>()?)
        })
    })
}
