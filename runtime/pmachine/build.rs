//! Chooses the dispatcher. Rust does not promise tail calls, so they are used only where LLVM is known to make them.

use std::env;

fn main() {
    let is_one_of = |name, values: &[&str]| env::var(name).is_ok_and(|value| values.contains(&value.as_str()));
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rustc-check-cfg=cfg(tail_calls)");
    if is_one_of("OPT_LEVEL", &["2", "3"]) && is_one_of("CARGO_CFG_TARGET_ARCH", &["x86_64", "aarch64"]) {
        println!("cargo::rustc-cfg=tail_calls");
    }
}
