#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| rollproof_fuzz::replies(input));
