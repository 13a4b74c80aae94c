//! A cursor over one line of the quadruples' text. A semicolon starts a comment.

use std::str::FromStr;

use crate::ir::Spelled;
use crate::ir::names::is_word_byte;

pub type Result<Value> = std::result::Result<Value, String>;

#[derive(Clone)]
pub struct Line<'a> {
    rest: &'a str,
}

impl<'a> Line<'a> {
    pub fn new(text: &'a str) -> Line<'a> {
        Line { rest: text }
    }

    /// The next word, number, arrow or other character; empty at the end.
    pub fn peek(&self) -> &'a str {
        let rest = self.rest.trim_start();
        let bytes = rest.as_bytes();
        let length = match bytes {
            [] | [b';', ..] => 0,
            [b'-', b'>', ..] => 2,
            [b'-' | b'0'..=b'9', more @ ..] => 1 + more.iter().take_while(|&&b| is_word_byte(b) || b == b'-').count(),
            [first, ..] if is_word_byte(*first) => bytes.iter().take_while(|&&byte| is_word_byte(byte)).count(),
            _ => rest.chars().next().map_or(0, char::len_utf8),
        };
        &rest[..length]
    }

    fn advance(&mut self) -> &'a str {
        let token = self.peek();
        self.rest = &self.rest.trim_start()[token.len()..];
        token
    }

    pub fn is_at_end(&self) -> bool {
        self.peek().is_empty()
    }

    pub fn expected<Value>(&self, what: &str) -> Result<Value> {
        match self.peek() {
            "" => Err(format!("expected {what} at the end of the line")),
            found => Err(format!("expected {what}, found `{found}`")),
        }
    }

    pub fn eat(&mut self, token: &str) -> bool {
        self.peek() == token && self.advance() == token
    }

    pub fn expect(&mut self, token: &str) -> Result<()> {
        if self.eat(token) { Ok(()) } else { self.expected(&format!("`{token}`")) }
    }

    pub fn end(&self) -> Result<()> {
        if self.is_at_end() { Ok(()) } else { self.expected("nothing more") }
    }

    /// Takes the next token if `convert` accepts it.
    pub fn take<Value>(&mut self, what: &str, convert: impl FnOnce(&'a str) -> Option<Value>) -> Result<Value> {
        let Some(value) = convert(self.peek()) else { return self.expected(what) };
        self.advance();
        Ok(value)
    }

    pub fn word(&mut self) -> Result<&'a str> {
        self.take("a name", |token| token.bytes().next().is_some_and(is_word_byte).then_some(token))
    }

    pub fn number<Number: FromStr>(&mut self) -> Result<Number> {
        self.take("a number in range", |token| token.parse().ok())
    }

    pub fn spelled<Value: Spelled>(&mut self, what: &str) -> Result<Value> {
        self.take(what, Value::spelled)
    }

    pub fn bytes(&mut self) -> Result<Vec<u8>> {
        self.expect("\"")?;
        let (text, rest) = self.rest.split_once('"').ok_or("the string does not end")?;
        self.rest = rest;
        let mut parts = text.split('\\');
        let mut bytes = parts.next().unwrap_or_default().as_bytes().to_vec();
        for part in parts {
            let byte = part.get(..2).and_then(|digits| u8::from_str_radix(digits, 16).ok());
            bytes.push(byte.ok_or("a backslash needs two hexadecimal digits")?);
            bytes.extend(&part.as_bytes()[2..]);
        }
        Ok(bytes)
    }

    pub fn string(&mut self) -> Result<String> {
        Ok(String::from_utf8_lossy(&self.bytes()?).into_owned())
    }

    /// The sigil, then a word or a string.
    pub fn name(&mut self, sigil: &str) -> Result<String> {
        self.expect(sigil)?;
        if self.peek() == "\"" { self.string() } else { self.word().map(str::to_owned) }
    }

    /// One or more items with commas between.
    pub fn list<Item>(&mut self, mut item: impl FnMut(&mut Self) -> Result<Item>) -> Result<Vec<Item>> {
        let mut items = vec![item(self)?];
        while self.eat(",") {
            items.push(item(self)?);
        }
        Ok(items)
    }

    /// A list in parentheses, or no item if there are none.
    pub fn group<Item>(&mut self, item: impl FnMut(&mut Self) -> Result<Item>) -> Result<Vec<Item>> {
        if !self.eat("(") || self.eat(")") {
            return Ok(Vec::new());
        }
        let items = self.list(item)?;
        self.expect(")")?;
        Ok(items)
    }
}
