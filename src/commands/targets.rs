//! `kpa targets`

use kpa_backend::native::{TARGETS, host_target};

use crate::failure::Result;
use crate::terminal::print;

pub fn run() -> Result {
    let mut table = format!("{:<16}{:<30}IN KPA'S TESTS\n", "TARGET", "TRIPLE");
    for target in &TARGETS {
        let host = if host_target() == Some(target) { " (this machine)" } else { "" };
        table += &format!("{:<16}{:<30}{}{host}\n", target.name, target.triple, target.testing);
    }
    print(table)
}
