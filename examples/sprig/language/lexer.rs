//! Source as tokens.

use dlr_core::{LineIndex, Name, Source, SyntaxError};

const KEYWORDS: &[&str] = &[
    "and",
    "catch",
    "else",
    "false",
    "fn",
    "for",
    "if",
    "in",
    "let",
    "new",
    "nil",
    "not",
    "or",
    "return",
    "self",
    "throw",
    "true",
    "try",
    "undefined",
    "while",
];

/// The longer ones come first.
const PUNCTUATION: &[&str] =
    &["==", "!=", "<=", ">=", "<", ">", "=", "+", "-", "*", "/", "%", "(", ")", "[", "]", "{", "}", ",", ".", ":", ";"];

#[derive(Clone, Debug, PartialEq)]
pub enum Kind {
    /// A keyword or punctuation.
    Symbol(&'static str),
    Name(Name),
    Number(Name),
    Text(String),
    End,
}

#[derive(Clone, Debug)]
pub struct Token {
    pub kind: Kind,
    pub line: u32,
    pub column: u32,
}

pub fn tokens(source: &Source) -> Result<Vec<Token>, SyntaxError> {
    let lines = LineIndex::new(&source.text, source.first_line);
    let error = |at, message| SyntaxError::new(source, lines.line(at), lines.column(at), message);
    let text = str::from_utf8(&source.text).map_err(|flaw| error(flaw.valid_up_to(), "the source is not UTF-8"))?;
    let (mut tokens, mut rest) = (Vec::new(), text.trim_start_matches('\u{feff}'));
    loop {
        rest = rest.trim_start();
        if rest.starts_with('#') {
            rest = rest.trim_start_matches(|c| c != '\n');
            continue;
        }
        let at = text.len() - rest.len();
        let (kind, length) = first_token(rest).map_err(|message| error(at, message))?;
        tokens.push(Token { kind, line: lines.line(at), column: lines.column(at) });
        if length == 0 {
            return Ok(tokens);
        }
        rest = &rest[length..];
    }
}

fn first_token(text: &str) -> Result<(Kind, usize), &'static str> {
    let run = |belongs: fn(char) -> bool| &text[..text.find(|c| !belongs(c)).unwrap_or(text.len())];
    Ok(match text.chars().next() {
        None => (Kind::End, 0),
        Some('"') => {
            let (contents, _) = text[1..].split_once('"').ok_or("this text has no end")?;
            (Kind::Text(contents.into()), contents.len() + 2)
        }
        Some('0'..='9') => {
            let number = run(|c| c.is_ascii_digit() || c == '.');
            (Kind::Number(number.into()), number.len())
        }
        Some(first) if first.is_alphabetic() || first == '_' => {
            let word = run(|c| c.is_alphanumeric() || c == '_');
            let keyword = KEYWORDS.iter().find(|keyword| **keyword == word);
            (keyword.map_or_else(|| Kind::Name(word.into()), |keyword| Kind::Symbol(keyword)), word.len())
        }
        Some(_) => {
            let symbol = PUNCTUATION.iter().find(|symbol| text.starts_with(**symbol)).ok_or("unknown character")?;
            (Kind::Symbol(symbol), symbol.len())
        }
    })
}
