//! A program under construction that writes one result after another, and the bytes that it should write.

use kpa_middle::target::{Architecture, Target};

pub struct TestProgram {
    pub target: Target,
    declarations: String,
    main: String,
    expected: Vec<(String, Vec<u8>)>,
}

impl TestProgram {
    pub fn new(target: Target) -> TestProgram {
        TestProgram { target, declarations: String::new(), main: String::new(), expected: Vec::new() }
    }

    /// Statements are separated by `|`.
    pub fn routine(&mut self, heading: &str, body: &str) {
        self.declarations += &format!("routine {heading} {{\n{}\n}}\n", body.replace('|', "\n"));
    }

    /// A new variable with these contents.
    pub fn global(&mut self, bytes: &[u8]) -> String {
        let name = format!("@g{}", self.declarations.len());
        let text: String = bytes.iter().map(|byte| format!("\\{byte:02x}")).collect();
        self.declarations += &format!("global {name} size {} align 1 bytes \"{text}\"\n", bytes.len());
        name
    }

    /// After the statements, in which `#` makes a name unique, the variable must hold these bytes.
    pub fn expect_bytes(&mut self, statements: &str, variable: &str, bytes: &[u8]) {
        self.main += &statements.replace('#', &self.expected.len().to_string());
        self.main += &format!("|call @put({variable}, {})|", bytes.len());
        self.expected.push((statements.to_owned(), bytes.to_vec()));
    }

    /// The statements must leave this value in `r#`.
    pub fn expect(&mut self, statements: &str, value: i64) {
        let bytes = if self.target.is_big_endian() { value.to_be_bytes() } else { value.to_le_bytes() };
        self.expect_bytes(&format!("{statements}|store.i64 @word, r#"), "@word", &bytes);
    }

    pub fn text(&self) -> String {
        let system_calls = |write, exit| {
            (format!("@system_call(1, at, count, 0, 0, {write})"), format!("@system_call(0, 0, 0, 0, 0, {exit})"))
        };
        let (write, exit) = match self.target.architecture {
            Architecture::PMachine => ("@write(1, at, count)".to_owned(), "@exit(0)".to_owned()),
            Architecture::X86_64 => system_calls(1, 231),
            Architecture::S390x => system_calls(4, 248),
            _ => system_calls(64, 94),
        };
        let frame = format!(
            r#"import @system_call(i64, i64, i64, i64, i64, i64) -> i64 from "kpa"
            import @write(i64, i64, i64) -> i64 from "kpa"
            import @exit(i64) from "kpa"
            global @word size 8
            hooks start @start fault @fault
            routine @put(i64, i64) {{|entry(at, count):|call {write}|return|}}
            routine @fault(i64, i64, i64, i64) {{|entry(kind, a, b, c):|unreachable|}}
            routine @start(i64) {{|entry(word):|{}|call {exit}|unreachable|}}|"#,
            self.main
        );
        frame.replace('|', "\n") + &self.declarations
    }

    pub fn judge(&self, mut output: &[u8]) -> Result<(), String> {
        for (statements, expected) in &self.expected {
            let actual = output.split_off(..expected.len()).unwrap_or_default();
            if actual != expected {
                return Err(format!("{statements}\ngave     {actual:?}\nexpected {expected:?}"));
            }
        }
        Ok(())
    }
}
