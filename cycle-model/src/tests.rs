//! The decoders on text as QEMU prints it, and the pipelines on sequences whose timing is known.

use crate::cores::{AARCH64, ARMV7, Core, named};
use crate::model::{Instruction, Model};
use crate::op::{CARRY, Class, FLAGS, Op, Reg, VECTOR, operands};
use crate::profile::Site;
use crate::trace::Trace;
use crate::{a32, a64};

fn arm(text: &str) -> Op {
    a32::decode(text, &mut 0)
}

fn vectors(numbers: &[Reg]) -> Vec<Reg> {
    numbers.iter().map(|number| VECTOR + number).collect()
}

#[test]
fn operands_split_only_at_top_level_commas() {
    assert_eq!(operands("{d0, d1}, [r0, #8]!, r2"), ["{d0, d1}", "[r0, #8]!", "r2"]);
    assert!(operands("").is_empty());
}

#[test]
fn a32_instructions_get_their_classes() {
    use Class::*;
    for (text, class) in [
        ("add r0, r1, r2", Alu),
        ("add r0, r1, r2, lsl #3", AluShifted),
        ("lsrs r0, r1, #3", Shift),
        ("bls #0x1000", Branch),
        ("bics r0, r0, r1", Alu),
        ("mla r0, r1, r2, r3", Mul32),
        ("umull r0, r1, r2, r3", MulLong),
        ("umlal r0, r1, r2, r3", MulLongAcc),
        ("umaal r0, r1, r2, r3", Umaal),
        ("udiv r0, r1, r2", Div),
        ("ldrhs r0, [r1]", Load),
        ("push {r4, lr}", Store),
        ("pld [r0]", Nop),
        ("vmlsl.s32 q0, d2, d3", VMulLong),
        ("vmul.i32 d0, d1, d2", VMul),
        ("vsra.u64 q0, q1, #0x1d", VAccumulate),
        ("vshrn.i64 d0, q1, #0x1d", VShift),
        ("vmovn.i64 d0, q1", VPermute),
        ("vtrn.32 d0, d1", VExchange),
        ("vand q0, q1, q2", VAlu),
        ("vdup.32 q0, r1", ToVector),
        ("vmov r0, r1, d0", FromVector),
    ] {
        assert_eq!(arm(text).class, class, "{text}");
    }
}

#[test]
fn a32_multiply_needs_its_accumulator_late() {
    let op = arm("vmlal.u32 q8, d0, d5[1]");
    assert_eq!((op.reads, op.late_reads, op.writes), (vectors(&[0, 5]), vectors(&[16, 17]), vectors(&[16, 17])));
    assert!(arm("vmull.u32 q8, d0, d5").late_reads.is_empty());
    assert_eq!(arm("umaal r0, r1, sb, ip").reads, [9, 12]);
}

#[test]
fn a32_transfers_have_sizes_and_writeback() {
    let load = arm("vld1.32 {d0, d1, d2, d3}, [r1:0x80]!");
    assert_eq!((load.class, load.bytes, load.writeback, load.shuffles), (Class::VLoad, 32, Some(1), false));
    assert_eq!(arm("ldr r0, [r1, #4]").writeback, None);
    assert_eq!(arm("ldr r0, [r1], #4").writeback, Some(1));
    let push = arm("vpush {d8, d9}");
    assert_eq!((push.bytes, push.uses_stack, push.late_reads), (16, true, vectors(&[8, 9])));
    assert_eq!(arm("vld1.32 {d0[1]}, [r0]").late_reads, vectors(&[0]));
}

#[test]
fn a32_carry_is_apart_from_the_other_flags() {
    let add = arm("adcs r0, r1, r2");
    assert_eq!((add.reads, add.writes), (vec![1, 2, CARRY], vec![0, FLAGS, CARRY]));
    assert_eq!(arm("eors r0, r1, r2").writes, [0, FLAGS]);
    assert_eq!(arm("moveq r0, r1").reads, [1, FLAGS, 0]);
}

#[test]
fn thumb_it_block_makes_exactly_its_members_conditional() {
    let mut it_left = 0;
    let block = ["ite eq", "adds r0, r1, r2", "mov r0, r1", "mov r0, r1"].map(|text| a32::decode(text, &mut it_left));
    assert_eq!(block.each_ref().map(|op| op.reads.contains(&FLAGS)), [false, true, true, false]);
    assert_eq!(block[1].writes, [0]);
}

#[test]
fn a64_instructions_get_their_classes() {
    use Class::*;
    for (text, class) in [
        ("add x0, x1, #1, lsl #12", Alu),
        ("add x0, x1, x2, lsr #29", AluShifted),
        ("b.ne #0x1000", Branch),
        ("mul w0, w1, w2", Mul32),
        ("madd x0, x1, x2, x3", Mul64),
        ("umaddl x0, w1, w2, x3", MulLong),
        ("umulh x0, x1, x2", MulHigh),
        ("ldp x0, x1, [x2]", Load),
        ("str q0, [x1]", VStore),
        ("umlal2 v0.2d, v1.4s, v2.s[3]", VMulLong),
        ("usra v0.2d, v1.2d, #0x1d", VAccumulate),
        ("shrn v0.2s, v1.2d, #0x1d", VShift),
        ("uzp1 v0.4s, v1.4s, v2.4s", VPermute),
        ("and v0.16b, v1.16b, v2.16b", VLogic),
        ("uaddw v0.2d, v1.2d, v2.2s", VAddAcross),
        ("sub v0.4s, v1.4s, v2.4s", VAlu),
        ("dup v0.4s, w1", ToVector),
        ("fmov x0, d1", FromVector),
    ] {
        assert_eq!(a64::decode(text).class, class, "{text}");
    }
}

#[test]
fn a64_dependencies_include_flags_and_kept_halves() {
    let add = a64::decode("adcs x0, x1, xzr");
    assert_eq!((add.reads, add.writes), (vec![1, FLAGS], vec![0, FLAGS]));
    assert_eq!(a64::decode("madd x0, x1, x2, x3").late_reads, [3]);
    assert_eq!(a64::decode("xtn2 v0.4s, v1.2d").reads, vectors(&[1, 0]));
    assert_eq!(a64::decode("trn2 v0.4s, v1.4s, v2.4s").reads, vectors(&[1, 2]));
}

#[test]
fn a64_transfers_have_sizes_and_writeback() {
    let push = a64::decode("stp q8, q9, [sp, #-0x20]!");
    assert_eq!((push.bytes, push.writeback, push.uses_stack), (32, Some(31), true));
    let load = a64::decode("ld1r {v0.2s}, [x1]");
    assert_eq!((load.bytes, load.shuffles, load.writeback), (4, true, None));
}

/// The report on one instruction, run a thousand times.
fn report(cores: &'static [Core], op: Op, site: Option<Site>) -> String {
    let cores = named(cores, None);
    let instruction = Box::leak(Box::new(Instruction::new(op, &cores, site)));
    let mut model = Model::new(&cores);
    (0..2).for_each(|_| model.execute(instruction));
    model.begin("test", 1000);
    (0..=1000).for_each(|_| model.execute(instruction));
    model.end().unwrap()
}

fn cycles(report: &str, core: &str) -> f64 {
    let rest = report.split_once(&format!("\"{core}\":")).unwrap().1;
    rest[..rest.find([',', '}']).unwrap()].parse::<f64>().unwrap().round()
}

#[test]
fn chained_multiplies_run_at_the_multipliers_rate() {
    let armv7 = report(&ARMV7, arm("vmlal.u32 q8, d0, d1"), None);
    assert_eq!(["A7", "A9", "A15"].map(|core| cycles(&armv7, core)), [2.0, 2.0, 1.0]);
    let aarch64 = report(&AARCH64, a64::decode("umlal v8.2d, v0.2s, v1.2s"), None);
    assert_eq!(AARCH64.each_ref().map(|core| cycles(&aarch64, core.name)), [1.0, 1.0, 1.0, 1.0, 2.0, 3.0]);
}

#[test]
fn saturating_multiplies_do_not_forward_their_accumulator() {
    let chain = report(&AARCH64, a64::decode("sqdmlal v8.2d, v0.2s, v1.2s"), None);
    assert_eq!(AARCH64.each_ref().map(|core| cycles(&chain, core.name)), [4.0, 4.0, 2.0, 4.0, 4.0, 3.0]);
}

#[test]
fn a_list_narrows_the_cores() {
    let names = |list| named(&AARCH64, list).iter().map(|core| core.name).collect::<Vec<_>>();
    assert_eq!(names(Some("M1 A7 A72")), ["A72", "M1"]);
    assert!(names(Some("")).is_empty());
    assert_eq!(names(None).len(), 6);
}

#[test]
fn profiling_leaves_the_totals_unchanged() {
    let text = "umulh x0, x0, x1";
    let profiled = report(&AARCH64, a64::decode(text), Some(Site::new("function", text)));
    let (profile, totals) = profiled.split_once('\n').unwrap();
    assert_eq!(totals, report(&AARCH64, a64::decode(text), None));
    assert!(profile.contains("\"own\":[6.0, 6.0, 6.0, 5.0, 3.0, 3.0]"), "{profile}");
}

#[test]
fn trace_sees_blocks_and_addresses_of_its_own_thread_only() {
    let trace = Trace::new();
    let run = |block, address, noise| {
        trace.begin(0, "test");
        trace.enter_block(0, block);
        trace.access(0, block, address);
        trace.wide_multiply(0);
        trace.wide_multiply(1);
        trace.enter_block(1, noise);
        trace.access(1, noise, noise);
        trace.end(0).unwrap()
    };
    assert_eq!(run(4, 8, 1), run(4, 8, 2));
    assert_ne!(run(4, 8, 1), run(12, 8, 1));
    assert_ne!(run(4, 8, 1), run(4, 16, 1));
    assert!(run(4, 8, 1).contains("\"wide_mul\":1,"));
    assert_eq!(trace.end(0), None);
}
