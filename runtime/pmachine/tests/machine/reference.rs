//! The reference page holds the tables of instructions and primitives. `UPDATE_EXPECT=1` rewrites it.

use kpa_pmachine::pcode::{Opcode, Primitive};

const INTRODUCTION: &str = "# P-code reference

[The P-machine](p-machine.md) explains the machine and the text form. This page is made from the tables that the
reader, the printer and the verifier use.

## Instructions

The value on top of the stack is the last one popped. `a` and `b` are integers, `x` and `y` are reals, and a comparison
gives 0 or 1. A call also pops its arguments, which lie below a routine value, and pushes its result.

| Instruction | Pops | Pushes | Meaning |
|---|---|--:|---|
";

const PRIMITIVES: &str = "
## Primitives

`csp NAME` calls one. A path is a zero-terminated string. A negative result is minus an `IOResult` number. The flags of
`open` add up: 1 read, 2 write, 4 create, 8 truncate, 16 append, 32 fail if the file exists.

| Primitive | Pops | Pushes | Meaning |
|---|---|--:|---|
";

#[test]
fn the_page_lists_every_instruction_and_primitive() {
    let row = |name: &str, pops: &[&str], pushes, meaning| {
        format!("| `{name}` | {} | {pushes} | {meaning} |\n", pops.join(" "))
    };
    let instructions = Opcode::ALL.iter().map(|opcode| {
        let description = opcode.description();
        let fields: String = description.fields.iter().map(|field| format!(" {field:?}").to_uppercase()).collect();
        row(&format!("{}{fields}", description.mnemonic), description.pops, description.pushes, description.meaning)
    });
    let primitives = Primitive::ALL.iter().map(|primitive| primitive.signature());
    let primitives =
        primitives.map(|signature| row(signature.name, signature.parameters, signature.results, signature.meaning));
    let page = [INTRODUCTION, &instructions.collect::<String>(), PRIMITIVES, &primitives.collect::<String>()].concat();
    expect_test::expect_file!["../../../../docs/p-code.md"].assert_eq(&page);
}
