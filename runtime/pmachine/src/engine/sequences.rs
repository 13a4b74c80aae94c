//! The runs of steps that have a handler of their own. The example `choose_sequences` writes this file.

use super::operands::*;
use super::steps::*;

super::fusion::sequences! {
    Compute<Based<Reg>> | Call;
    Compute<Based<Reg>> | Compute<Based<Reg>>;
}
