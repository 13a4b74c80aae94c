//! Changes bytes in compiled programs, behind the checksum, and runs whatever the verifier lets through.

use std::io;

use fastrand::Rng;
use kpa_pmachine::pcode::Module;
use kpa_pmachine::{Limits, Options, Streams};

use crate::support::Scratch;

const TRIALS: u64 = 1500;
const PROGRAM: &str = "{$mode objfpc}
type Shape = class function Area(k: longint): real; virtual; end;
function Shape.Area(k: longint): real;
begin
  case k of 0: Area := 1; 1, 4: Area := 2; 2: raise Shape.Create; else Area := Area(k - 1) / 3 end
end;
var seen: set of char; text: ansistring; i: longint;
begin
  for i := 0 to 6 do
    try
      text := text + chr(65 + i);
      seen := seen + [text[length(text)]];
      writeln(text, 'C' in seen, Shape.Create.Area(i):8:3)
    except
      writeln(100 div (i - 1))
    end
end.";

#[test]
fn no_altered_module_crashes_the_machine() {
    let scratch = Scratch::with(&[("p.pas", PROGRAM)]);
    let limits = Limits { max_steps: Some(100_000), max_memory: 8 << 20, may_use_files: false };
    for level in ["-O0", "-O2"] {
        scratch.kpa(&["build", "--emit", "pcode", level, "p.pas"]).success();
        let module = Module::from_file(&std::fs::read(scratch.path("p.pcode")).unwrap(), "p.pcode").unwrap();
        let (payload, mut ran) = (postcard::to_stdvec(&module).unwrap(), 0);
        for seed in 0..TRIALS {
            let (mut random, mut bytes) = (Rng::with_seed(seed), payload.clone());
            for _ in 0..random.u8(1..4) {
                bytes[random.usize(..payload.len())] ^= 1 << random.u8(..8);
            }
            let Ok(altered) = postcard::from_bytes(&bytes) else { continue };
            let options = Options { limits, ..Options::new(Streams::new(io::empty(), io::sink(), io::sink())) };
            ran += u64::from(kpa_pmachine::run(&altered, options).is_ok());
        }
        assert!(ran > TRIALS / 20, "only {ran} altered modules got as far as running");
    }
}
