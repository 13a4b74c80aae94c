//! What a program gets from the process around it: arguments, environment, the time zone and line ends.

use std::process::Command;

use libtest_mimic::Trial;

use crate::machines::{FOREIGN, HOST, Machine, WINDOWS};
use crate::support::{Scratch, first_difference};
use crate::trial;

fn built(machine: Machine, source: &str) -> Scratch {
    let scratch = Scratch::with(&[("test.pas", source)]);
    scratch.kpa(&[&machine.build_arguments()[..], &["test.pas"]].concat()).success();
    scratch
}

fn arguments_and_environment(machine: Machine) {
    let source = "uses SysUtils; var I: Integer;
        begin for I := 1 to ParamCount do WriteLn(ParamStr(I)); WriteLn(GetEnvironmentVariable('KPA_WORD')) end.";
    let arguments = ["plain", "two words", "", "größe 日本", r#"say "hi""#, r"ends in\", r#"a\\"b\c"#];
    let outcome = built(machine, source).run(machine.command().args(arguments).env("KPA_WORD", "naïve=1"), b"");
    let line_end = if machine.target == WINDOWS.target { "\r\n" } else { "\n" };
    assert_eq!(outcome.success(), arguments.join(line_end) + line_end + "naïve=1" + line_end);
}

fn own_name() {
    let source = "begin WriteLn(argv[0], ' ', CmdLine, ' ', ParamStr(0)[1]) end.";
    let outcome = built(HOST, source).run(HOST.command().arg("x"), b"");
    assert_eq!(outcome.success(), "./program.exe ./program.exe x /\n");
}

/// `date` is the independent reader of the zone files and rules.
fn time_zones() {
    let source = "var Moment: Int64;
        begin
          while not SeekEof do begin Read(Moment); WriteLn(OsLocalTimeOffset(Moment * 1000000000)) end
        end.";
    let scratch = built(HOST, source);
    // Each half hour around the changes of March 2040, then steps through eighty years.
    let changes = (0..1100).map(|step| 2_214_900_000 + 1800 * step);
    let moments: Vec<i64> = changes.chain((1..500).map(|step| step * 5_000_011)).collect();
    let lines = |prefix: &str| moments.iter().map(|moment| format!("{prefix}{moment}\n")).collect::<String>();
    let zones = ["Europe/Berlin", ":America/St_Johns", "Australia/Lord_Howe", "Asia/Kolkata", "UTC", ""];
    for zone in zones.into_iter().chain(["<+0330>-3:30", "AAA5BBB,J70/1:30,300", "NZST-12NZDT,M9.5.0,M4.1.0/3"]) {
        let offsets = scratch
            .run(Command::new("date").args(["-f", "-", "+%::z"]).env("TZ", zone), lines("@").as_bytes())
            .success();
        let seconds = offsets.lines().map(|offset| {
            let size = offset[1..].split(':').fold(0, |sum, part| sum * 60 + part.parse::<i64>().unwrap());
            format!("{}\n", if offset.starts_with('-') { -size } else { size })
        });
        let actual = scratch.run(HOST.command().env("TZ", zone), lines("").as_bytes()).output;
        assert_eq!(first_difference(seconds.collect::<String>().as_bytes(), &actual), Ok(()), "{zone}");
    }
}

pub fn trials() -> Vec<Trial> {
    let on_each = FOREIGN.into_iter().chain([HOST]).map(|machine| {
        let name = format!("arguments_and_environment::{}", machine.target);
        trial(name, &[machine.launcher], move || arguments_and_environment(machine))
    });
    on_each.chain([trial("own_name", &[], own_name), trial("time_zones", &["date"], time_zones)]).collect()
}
