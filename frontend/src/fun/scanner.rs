//! Bytes to tokens. What is no token becomes one of an error kind, which the parser reports when it gets there.

use crate::source::{BYTE_ORDER_MARK, END_MARK, SourceFile, Span};

include!(concat!(env!("OUT_DIR"), "/fun_tables.rs"));

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Fun,
    In,
    Let,
    While,
    Do,
    If,
    Then,
    Else,
    Ref,
    Not,
    Type,
    Name,
    Number,
    /// `#0`
    Field,
    LeftParenthesis,
    RightParenthesis,
    Less,
    Greater,
    Comma,
    Semicolon,
    Colon,
    Assign,
    Equal,
    Plus,
    Minus,
    Star,
    And,
    Or,
    Bang,
    Arrow,
    /// Its span is that of the last real token.
    End,
    /// Left in the result only if it is never closed.
    Comment,
    NumberTouchingName,
    Stray,
}

#[derive(Clone, Copy, Debug)]
pub struct Token {
    pub kind: Kind,
    pub span: Span,
}

/// All the tokens of a file; the last is `End`.
pub fn scan(file: &SourceFile) -> Vec<Token> {
    let text = &file.source.text[..];
    let span = |start: usize, length: usize| Span::new(file.start + start as u32, file.start + (start + length) as u32);
    let mut tokens = Vec::new();
    let mut at = if text.starts_with(BYTE_ORDER_MARK) { BYTE_ORDER_MARK.len() } else { 0 };
    while let Some(blanks) = text[at..].iter().position(|byte| !b" \t\r\n".contains(byte))
        && text[at + blanks] != END_MARK
    {
        at += blanks;
        let rest = &text[at..];
        let (kind, length) = TABLES.longest_match(rest).unwrap_or_else(|| (Kind::Stray, character_length(rest)));
        if kind == Kind::Comment
            && let Some(length) = comment_length(rest)
        {
            at += length;
            continue;
        }
        tokens.push(Token { kind, span: span(at, length) });
        at += if kind == Kind::Comment { rest.len() } else { length };
    }
    tokens.push(Token { kind: Kind::End, span: tokens.last().map_or(span(0, 0), |last| last.span) });
    tokens
}

/// A character with the bytes that continue it in UTF-8.
fn character_length(text: &[u8]) -> usize {
    1 + text[1..].iter().take(3).take_while(|&&byte| byte & 0xC0 == 0x80).count()
}

/// The length of the comment that `text` starts with, those nested in it included, if it is closed.
fn comment_length(text: &[u8]) -> Option<usize> {
    let (mut depth, mut at) = (0_usize, 0);
    loop {
        match text.get(at..at + 2)? {
            b"/*" => (depth, at) = (depth + 1, at + 2),
            b"*/" if depth == 1 => return Some(at + 2),
            b"*/" => (depth, at) = (depth - 1, at + 2),
            _ => at += 1,
        }
    }
}
