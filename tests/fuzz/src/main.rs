//! Runs the target that `FUZZ_TARGET` names. With none, it writes the seeds to `corpus/` and ends.

#![no_main]

use std::{env, process, sync::LazyLock};

use rollproof_fuzz::{Target, seeds, target};

static TARGET: LazyLock<Target> = LazyLock::new(|| match env::var("FUZZ_TARGET") {
    Ok(name) => target(&name),
    Err(_) => {
        seeds::write("corpus".as_ref());
        process::exit(0)
    }
});

libfuzzer_sys::fuzz_target!(init: LazyLock::force(&TARGET), |input: &[u8]| TARGET(input));
