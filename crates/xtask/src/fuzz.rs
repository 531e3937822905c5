//! Runs libFuzzer on stable Rust, with the coverage flags that `cargo fuzz` would pass.

use crate::build;
use anyhow::Result;
use xshell::{Shell, cmd};

const FLAGS: &str = "--cfg fuzzing -Cpasses=sancov-module -Cllvm-args=-sanitizer-coverage-level=3 \
    -Cllvm-args=-sanitizer-coverage-inline-8bit-counters -Cllvm-args=-sanitizer-coverage-pc-table \
    -Cllvm-args=-sanitizer-coverage-trace-compares -Cdebug-assertions -Coverflow-checks";

/// It keeps its corpus, and any input that fails, in `target/fuzz/`.
pub fn run(sh: &Shell, seconds: u32) -> Result<()> {
    // Naming the target keeps the flags from build scripts.
    let host = cmd!(sh, "rustc --print host-tuple").read()?;
    cmd!(sh, "cargo build --locked --package sloshbox --features import --example fuzz --profile fuzz --target {host}")
        .env("RUSTFLAGS", FLAGS)
        .run()?;
    let target = build::target_dir(sh);
    let seconds = seconds.to_string();
    sh.create_dir(target.join("fuzz/corpus"))?;
    let _inside = sh.push_dir(target.join("fuzz"));
    let fuzzer = target.join(host).join("fuzz/examples/fuzz");
    Ok(cmd!(
        sh,
        "{fuzzer} corpus -max_total_time={seconds} -max_len=4096 -timeout=30 -rss_limit_mb=2048"
    )
    .run()?)
}
