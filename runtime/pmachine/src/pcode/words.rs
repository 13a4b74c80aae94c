//! One line of P-code text, taken word by word.

pub type Result<Value = ()> = std::result::Result<Value, String>;

#[derive(Clone, Copy)]
pub struct Words<'a> {
    rest: &'a str,
}

impl<'a> Words<'a> {
    pub fn new(line: &'a str) -> Words<'a> {
        Words { rest: line.trim_start() }
    }

    /// A semicolon starts a comment.
    pub fn is_empty(self) -> bool {
        self.rest.is_empty() || self.rest.starts_with(';')
    }

    fn take(&mut self, length: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(length);
        self.rest = rest.trim_start();
        taken
    }

    pub fn next(&mut self) -> Option<&'a str> {
        let length = self.rest.find(|letter: char| letter.is_whitespace() || letter == ';').unwrap_or(self.rest.len());
        (length > 0).then(|| self.take(length))
    }

    pub fn word(&mut self, wanted: &str) -> Result<&'a str> {
        self.next().ok_or_else(|| format!("{wanted} is missing"))
    }

    /// Takes the next word if it is this one.
    pub fn accept(&mut self, word: &str) -> bool {
        let is_next = { *self }.next() == Some(word);
        is_next && self.next().is_some()
    }

    /// Decimal, hexadecimal after `0x`, or a character in single quotes.
    pub fn integer(&mut self) -> Result<i64> {
        if let [b'\'', letter, b'\'', ..] = *self.rest.as_bytes() {
            self.take(3);
            return Ok(letter.into());
        }
        let word = self.word("a number")?;
        let value = match word.strip_prefix("0x") {
            Some(digits) => u64::from_str_radix(digits, 16).map(u64::cast_signed),
            None => word.parse(),
        };
        value.map_err(|_| format!("`{word}` is not an integer of 64 bits"))
    }

    pub fn number<Number: TryFrom<i64>>(&mut self) -> Result<Number> {
        let value = self.integer()?;
        value.try_into().map_err(|_| format!("{value} is out of range here"))
    }

    /// The bits of a real, which may also be given in hexadecimal.
    pub fn real(&mut self) -> Result<i64> {
        if self.rest.starts_with("0x") {
            return self.integer();
        }
        let word = self.word("a real number")?;
        word.parse().map(|real: f64| real.to_bits() as i64).map_err(|_| format!("`{word}` is not a real number"))
    }

    /// Text in double quotes, where a backslash and two hexadecimal digits stand for a byte.
    pub fn string(&mut self) -> Result<Vec<u8>> {
        let inside = self.rest.strip_prefix('"').and_then(|rest| rest.split_once('"'));
        let (text, _) = inside.ok_or("text in double quotes is missing")?;
        self.take(text.len() + 2);
        let mut pieces = text.split('\\');
        let mut bytes = pieces.next().unwrap_or_default().as_bytes().to_vec();
        for piece in pieces {
            let byte = piece.get(..2).and_then(|digits| u8::from_str_radix(digits, 16).ok());
            bytes.push(byte.ok_or("a backslash needs two hexadecimal digits after it, as in \\0a")?);
            bytes.extend(piece[2..].bytes());
        }
        Ok(bytes)
    }

    pub fn finish(mut self) -> Result {
        self.next().map_or(Ok(()), |word| Err(format!("`{word}` is not expected here")))
    }
}
