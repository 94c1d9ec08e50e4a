#![no_main]

use std::sync::LazyLock;

use parlor::fuzz::{TARGETS, Target};

static TARGET: LazyLock<&Target> = LazyLock::new(|| {
    let name = std::env::var("TARGET").unwrap();
    TARGETS.iter().find(|target| target.name == name).expect("the name of a target")
});

libfuzzer_sys::fuzz_target!(
    init: {
        for (number, sample) in TARGET.samples.iter().enumerate() {
            std::fs::write(format!("sample-{number}"), sample).unwrap();
        }
    },
    |input: &[u8]| (TARGET.feed)(input)
);
