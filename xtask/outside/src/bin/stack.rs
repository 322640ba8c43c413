//! Prints the bytes of stack that loading an RSA key, signing and verifying take. An optimised 32-bit build also runs
//! that on stacks that are too small, and checks that nothing beyond the guard page is written.

use std::hint::black_box;
use std::{mem, ptr, slice};
use twinlane::encoding::FromKeyFile;
use twinlane::rsa::signature::{Keypair, Signer, Verifier};
use twinlane::rsa::{PrivateKey, PublicKey, pkcs1v15::SigningKey, sha2::Sha256};

const PAINT: u8 = 0xa5;
const BEYOND: usize = 128 << 10;

/// The example of the `rsa` module.
fn sign_and_verify() {
    let signer = SigningKey::<Sha256>::new(PrivateKey::from_key_file(black_box(outside::RSA_KEY)).unwrap());
    let signature = signer.try_sign(b"firmware 1.4").unwrap();
    let verifier = signer.verifying_key();
    assert!(verifier.verify(b"firmware 1.4", &signature).is_ok());
    assert!(verifier.verify(b"firmware 1.5", &signature).is_err());
}

fn load_public_half() {
    black_box(&PublicKey::from_key_file(black_box(outside::RSA_KEY)));
}

fn step_over_the_guard() {
    let mut large = mem::MaybeUninit::<[u8; 64 << 10]>::uninit();
    // SAFETY: the byte is within the array.
    unsafe { black_box(large.as_mut_ptr().cast::<u8>()).write_volatile(0) };
}

/// Runs `work` in a child process, on a painted stack above a guard page and more paint.
///
/// Returns whether it finished, the bytes that it used, and whether it wrote beyond the guard.
fn run(work: fn(), size: usize) -> (bool, usize, bool) {
    extern "C" fn call(work: *mut libc::c_void) -> *mut libc::c_void {
        // SAFETY: `run` passes a `fn()`.
        unsafe { mem::transmute::<*mut libc::c_void, fn()>(work)() };
        ptr::null_mut()
    }
    // SAFETY: the mapping is this function's own, and the process has one thread when it forks.
    unsafe {
        let guard = libc::sysconf(libc::_SC_PAGESIZE) as usize;
        let (length, access) = (BEYOND + guard + size, libc::PROT_READ | libc::PROT_WRITE);
        let base = libc::mmap(ptr::null_mut(), length, access, libc::MAP_SHARED | libc::MAP_ANONYMOUS, -1, 0);
        assert_ne!(base, libc::MAP_FAILED);
        base.cast::<u8>().write_bytes(PAINT, length);
        assert_eq!(libc::mprotect(base.add(BEYOND), guard, libc::PROT_NONE), 0);
        let (stack, mut status) = (base.add(BEYOND + guard), 0);
        if libc::fork() == 0 {
            libc::signal(libc::SIGSEGV, libc::SIG_DFL);
            libc::setrlimit(libc::RLIMIT_CORE, &mem::zeroed());
            let (mut attributes, mut thread) = (mem::zeroed(), mem::zeroed());
            libc::pthread_attr_init(&mut attributes);
            assert_eq!(libc::pthread_attr_setstack(&mut attributes, stack, size), 0);
            assert_eq!(libc::pthread_create(&mut thread, &attributes, call, work as *mut _), 0);
            libc::pthread_join(thread, ptr::null_mut());
            libc::_exit(0);
        }
        libc::wait(&mut status);
        let painted = |start: *mut libc::c_void, length| {
            slice::from_raw_parts(start.cast::<u8>(), length).iter().take_while(|&&byte| byte == PAINT).count()
        };
        (status == 0, size - painted(stack, size), painted(base, BEYOND) < BEYOND)
    }
}

fn main() {
    let [(has_finished, used, _), (_, idle, _)] = [sign_and_verify, || ()].map(|work| run(work, 1 << 20));
    assert!(has_finished);
    let mut report = format!("{} bytes", used - idle);
    if cfg!(all(target_pointer_width = "32", not(debug_assertions))) {
        assert!(run(step_over_the_guard, 16 << 10).2, "a planted large frame was not noticed");
        let mut stopped = 0;
        for (work, kibibytes) in
            [sign_and_verify, load_public_half].into_iter().flat_map(|work| (16..=56).map(move |size| (work, size)))
        {
            let (has_finished, _, has_strayed) = run(work, kibibytes << 10);
            assert!(!has_strayed, "a stack of {kibibytes} KiB was overrun beyond its guard page");
            stopped += u32::from(!has_finished);
        }
        assert!(stopped > 0, "no stack was too small");
        report += &format!(", and {stopped} small stacks stopped at their guard page");
    }
    println!("{report}");
}
