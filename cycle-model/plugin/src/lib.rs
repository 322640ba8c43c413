//! QEMU user-mode plugin: feeds every instruction of a marked region to the cycle model.
//!
//! The guest marks a region with `write(-1, "begin NAME REPEATS")` and `write(-1, "end")`. A region covers only the
//! thread that marks it. Reports go to the standard output. `mode=trace` or `mode=profile` chooses another kind.
//! `CYCLES_CORES` may list the cores to model.

use cycle_model::cores::{self, Core};
use cycle_model::model::{Instruction, Model};
use cycle_model::op::{Class, Op};
use cycle_model::profile::Site;
use cycle_model::trace::Trace;
use cycle_model::{a32, a64};
use std::cell::RefCell;
use std::ffi::{CStr, c_char, c_int, c_uint, c_void};
use std::ptr::{null_mut, without_provenance_mut};
use std::sync::LazyLock;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

type Handle = *mut c_void;
type ExecuteHook = extern "C" fn(c_uint, Handle);
type AccessHook = extern "C" fn(c_uint, u32, u64, Handle);
type SyscallHook = extern "C" fn(u64, c_uint, i64, u64, u64, u64, u64, u64, u64, u64, u64);
const READS_AND_WRITES: c_int = 3;

unsafe extern "C" {
    safe fn qemu_plugin_register_vcpu_tb_trans_cb(id: u64, hook: extern "C" fn(u64, Handle));
    safe fn qemu_plugin_register_vcpu_syscall_cb(id: u64, hook: SyscallHook);
    safe fn qemu_plugin_mem_size_shift(info: u32) -> c_uint;
    fn qemu_plugin_register_vcpu_tb_exec_cb(block: Handle, hook: ExecuteHook, flags: c_int, data: Handle);
    fn qemu_plugin_register_vcpu_insn_exec_cb(insn: Handle, hook: ExecuteHook, flags: c_int, data: Handle);
    fn qemu_plugin_register_vcpu_mem_cb(insn: Handle, hook: AccessHook, flags: c_int, which: c_int, data: Handle);
    fn qemu_plugin_tb_vaddr(block: Handle) -> u64;
    fn qemu_plugin_tb_n_insns(block: Handle) -> usize;
    fn qemu_plugin_tb_get_insn(block: Handle, index: usize) -> Handle;
    fn qemu_plugin_insn_disas(insn: Handle) -> *const c_char;
    fn qemu_plugin_insn_symbol(insn: Handle) -> *const c_char;
    fn qemu_plugin_insn_vaddr(insn: Handle) -> u64;
    fn qemu_plugin_insn_haddr(insn: Handle) -> u64;
    fn qemu_plugin_insn_size(insn: Handle) -> usize;
}

static IS_64_BIT: AtomicBool = AtomicBool::new(false);
static ONLY_TRACES: AtomicBool = AtomicBool::new(false);
static PROFILES: AtomicBool = AtomicBool::new(false);
/// Host address minus guest address.
static GUEST_BASE: AtomicU64 = AtomicU64::new(0);
static TRACE: Trace = Trace::new();
static CORES: LazyLock<Vec<&Core>> = LazyLock::new(|| {
    let all: &[Core] = if IS_64_BIT.load(Relaxed) { &cores::AARCH64 } else { &cores::ARMV7 };
    cores::named(all, std::env::var("CYCLES_CORES").ok().as_deref())
});

thread_local! {
    static MODEL: RefCell<Model> =
        RefCell::new(Model::new(&CORES));
}

#[unsafe(no_mangle)]
#[allow(non_upper_case_globals)]
pub static qemu_plugin_version: c_int = if cfg!(feature = "interface-2") { 2 } else { 1 };

/// # Safety
/// `text` is null or a C string.
unsafe fn string(text: *const c_char) -> String {
    // SAFETY: the caller's promise.
    if text.is_null() { String::new() } else { unsafe { CStr::from_ptr(text) }.to_string_lossy().into_owned() }
}

/// # Safety
/// `info` points to QEMU's `qemu_info_t`, whose first field is the target's name, and `arguments` to `count` strings.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qemu_plugin_install(
    id: u64,
    info: *const *const c_char,
    count: c_int,
    arguments: *const *const c_char,
) -> c_int {
    // SAFETY: the caller's promise.
    IS_64_BIT.store(unsafe { string(*info) } == "aarch64", Relaxed);
    for index in 0..count as usize {
        // SAFETY: the caller's promise.
        match unsafe { string(*arguments.add(index)) }.as_str() {
            "mode=trace" => ONLY_TRACES.store(true, Relaxed),
            "mode=profile" => PROFILES.store(true, Relaxed),
            other => {
                eprintln!("cycle-model: unknown argument {other}; use mode=trace or mode=profile");
                return 1;
            }
        }
    }
    qemu_plugin_register_vcpu_tb_trans_cb(id, on_translate);
    qemu_plugin_register_vcpu_syscall_cb(id, on_syscall);
    0
}

extern "C" fn on_translate(_: u64, block: Handle) {
    let only_traces = ONLY_TRACES.load(Relaxed);
    let mut it_left = 0;
    // SAFETY: QEMU keeps the block and its instructions alive during this hook.
    unsafe {
        if only_traces {
            let address = without_provenance_mut(qemu_plugin_tb_vaddr(block) as usize);
            qemu_plugin_register_vcpu_tb_exec_cb(block, on_traced_block, 0, address);
        }
        for index in 0..qemu_plugin_tb_n_insns(block) {
            let insn = qemu_plugin_tb_get_insn(block, index);
            let address = qemu_plugin_insn_vaddr(insn);
            if qemu_plugin_insn_haddr(insn) != 0 {
                GUEST_BASE.store(qemu_plugin_insn_haddr(insn).wrapping_sub(address), Relaxed);
            }
            if only_traces {
                let data = without_provenance_mut(address as usize);
                qemu_plugin_register_vcpu_mem_cb(insn, on_traced_access, 0, READS_AND_WRITES, data);
                if IS_64_BIT.load(Relaxed)
                    && decode(string(qemu_plugin_insn_disas(insn)).trim(), &mut 0).is_wide_multiply()
                {
                    qemu_plugin_register_vcpu_insn_exec_cb(insn, on_traced_wide_multiply, 0, null_mut());
                }
                continue;
            }
            let text = string(qemu_plugin_insn_disas(insn));
            let op = Op { address, size: qemu_plugin_insn_size(insn) as u64, ..decode(text.trim(), &mut it_left) };
            let site = PROFILES.load(Relaxed).then(|| Site::new(&string(qemu_plugin_insn_symbol(insn)), text.trim()));
            let instruction = Box::into_raw(Box::new(Instruction::new(op, &CORES, site)));
            qemu_plugin_register_vcpu_insn_exec_cb(insn, on_execute, 0, instruction.cast());
            qemu_plugin_register_vcpu_mem_cb(insn, on_access, 0, READS_AND_WRITES, null_mut());
        }
    }
}

fn decode(text: &str, it_left: &mut usize) -> Op {
    match text {
        _ if text.is_empty() || text.starts_with('.') => Op { class: Class::Undecoded, ..Op::default() },
        _ if IS_64_BIT.load(Relaxed) => a64::decode(text),
        _ => a32::decode(text, it_left),
    }
}

extern "C" fn on_execute(_: c_uint, data: Handle) {
    // SAFETY: `data` is the `Instruction` that `on_translate` leaked.
    MODEL.with_borrow_mut(|model| model.execute(unsafe { &*data.cast() }));
}

extern "C" fn on_access(_: c_uint, info: u32, address: u64, _: Handle) {
    MODEL.with_borrow_mut(|model| model.access(address, 1 << qemu_plugin_mem_size_shift(info)));
}

extern "C" fn on_traced_block(thread: c_uint, address: Handle) {
    TRACE.enter_block(thread, address.addr() as u64);
}

extern "C" fn on_traced_wide_multiply(thread: c_uint, _: Handle) {
    TRACE.wide_multiply(thread);
}

extern "C" fn on_traced_access(thread: c_uint, _: u32, address: u64, instruction: Handle) {
    TRACE.access(thread, instruction.addr() as u64, address);
}

extern "C" fn on_syscall(
    _: u64,
    thread: c_uint,
    number: i64,
    fd: u64,
    text: u64,
    length: u64,
    _: u64,
    _: u64,
    _: u64,
    _: u64,
    _: u64,
) {
    let (write, pointer_mask) = if IS_64_BIT.load(Relaxed) { (64, u64::MAX) } else { (4, u64::from(u32::MAX)) };
    if number != write || fd as i32 != -1 {
        return;
    }
    let host_address = GUEST_BASE.load(Relaxed).wrapping_add(text & pointer_mask);
    // SAFETY: the guest passes a readable buffer, which user-mode QEMU maps at `GUEST_BASE`.
    let marker = unsafe { std::slice::from_raw_parts(host_address as *const u8, length as usize) };
    on_marker(thread, String::from_utf8_lossy(marker).trim_end());
}

fn on_marker(thread: u32, marker: &str) {
    if let Some(report) = TRACE.end(thread).or_else(|| MODEL.with_borrow_mut(Model::end)) {
        println!("{report}");
    }
    if let Some(label) = marker.strip_prefix("begin ") {
        let (name, repeats) = label.rsplit_once(' ').expect("a name and a repeat count");
        if ONLY_TRACES.load(Relaxed) {
            TRACE.begin(thread, name);
        } else {
            MODEL.with_borrow_mut(|model| model.begin(name, repeats.parse().expect("a repeat count")));
        }
    }
}
