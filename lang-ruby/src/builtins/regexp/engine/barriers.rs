//! The bytes that no part of a pattern can consume.
//!
//! A match never crosses one, so a long text can be searched a piece at a time, each piece ending just past a barrier.
//! The allowance of retries depends on how much text the engine can see, and that of a piece is seldom spent.

use std::ops::Range;

use dlr_core::library::utf8::starts_char;
use ferroni::oniguruma::RegexType;
use ferroni::regexec;

use super::Flags;
use super::checkpoints::{Token, next_token};

/// How far from its start a piece may end.
pub const PIECE_BYTES: Range<usize> = 256..2048;

/// Whether each ASCII byte is a barrier.
pub struct Barriers([bool; 128]);

/// A pattern that matches a one-byte text if any part of another could consume it.
pub struct Probe {
    pub pattern: Vec<u8>,
    /// If so, a character that is not ASCII may match several letters that are.
    may_ignore_case: bool,
}

impl Probe {
    /// `None` if `pattern` has a part whose reach is not plain from its own text.
    pub fn of(mut pattern: &[u8], flags: Flags) -> Option<Self> {
        let mut options = Vec::new();
        let mut atoms: Vec<&[u8]> = vec![b"(?!)"];
        while !pattern.is_empty() {
            // Reading a comment as atoms could hide those after it.
            let (token, length) = next_token(pattern, flags.contains(Flags::EXTEND));
            let text = pattern.split_off(..length.min(pattern.len()))?;
            match (token, text) {
                (Token::Reference, _) | (Token::Open(_), b"(?~") => return None,
                (Token::Atom, [b'\\', b'G' | b'x' | b'u' | b'0' | b'o' | b'c' | b'C' | b'M' | 0x80..=0xff]) => {
                    return None;
                }
                (Token::Atom, [0x80..=0xff]) => {}
                (Token::Atom, b"{") => atoms.push(br"\{"),
                (Token::Atom, _) => atoms.push(text),
                (Token::Open(is_extended) | Token::Options(is_extended), _)
                    if is_extended != flags.contains(Flags::EXTEND) =>
                {
                    return None;
                }
                (Token::Open(_) | Token::Options(_), [b'(', b'?', letters @ ..]) => {
                    options
                        .extend(letters.iter().take_while(|&&letter| letter.is_ascii_alphabetic() || letter == b'-'));
                }
                _ => {}
            }
        }
        let dot = if flags.contains(Flags::MULTILINE) || options.contains(&b'm') { &b"(?m:"[..] } else { b"(?:" };
        let may_ignore_case = flags.contains(Flags::IGNORECASE) || options.contains(&b'i');
        Some(Self { pattern: [dot, &atoms.join(&b'|'), br")\z"].concat(), may_ignore_case })
    }

    /// `compiled` is of [`Probe::pattern`], with no flags.
    pub fn barriers(&self, compiled: &RegexType) -> Barriers {
        Barriers(std::array::from_fn(|code| {
            let byte = code as u8;
            let is_consumed = regexec::onig_match(compiled, &[byte], 1, 0, None, Flags::NONE).0 >= 0;
            !(is_consumed || self.may_ignore_case && byte.is_ascii_alphabetic())
        }))
    }
}

impl Barriers {
    /// The offset of the barrier that ends the piece of `text` from `start`, and how much of the text the engine must see
    /// for anchors at the barrier to be right. `None` if there is none near, or little text after it.
    pub fn piece(&self, text: &[u8], start: usize) -> Option<(usize, usize)> {
        let window = text.get(start + PIECE_BYTES.start..start + PIECE_BYTES.end)?;
        let is_barrier = |byte: &u8| self.0.get(usize::from(*byte)) == Some(&true);
        let barrier = start + PIECE_BYTES.start + window.iter().position(is_barrier)?;
        let end = (barrier + 2..text.len()).take(4).find(|&at| starts_char(text[at]))?;
        Some((barrier, end))
    }
}
