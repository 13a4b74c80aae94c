//! Turns each language's token patterns into its scanner's tables.

use std::error::Error;
use std::path::PathBuf;
use std::{env, fs};

/// Each file of patterns, and the file in `OUT_DIR` that its scanner includes.
const SCANNERS: &[(&str, &str)] =
    &[("src/pascal/scanner/tokens.txt", "pascal_tables.rs"), ("src/fun/tokens.txt", "fun_tables.rs")];

fn main() -> Result<(), Box<dyn Error>> {
    let output = PathBuf::from(env::var("OUT_DIR")?);
    for (patterns, tables) in SCANNERS {
        println!("cargo::rerun-if-changed={patterns}");
        fs::write(output.join(tables), kpa_automata::generate_tables(&fs::read_to_string(patterns)?)?)?;
    }
    Ok(())
}
