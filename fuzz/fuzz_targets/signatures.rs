#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| twinlane_fuzz::on_each_backend(twinlane_fuzz::signatures::check, bytes));
