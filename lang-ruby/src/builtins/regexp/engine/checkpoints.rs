//! Callouts in a pattern, at which a search ends if its script has been stopped.
//!
//! There is one at the start, after each quantifier and each group of alternatives, and before each reference to a
//! group. Between two of them the engine makes at most one pass over the text.

use std::cell::RefCell;
use std::ffi::c_void;

use dlr_core::{Context, Interrupter};
use ferroni::oniguruma::ONIG_ABORT;
use ferroni::regexec::OnigCalloutArgs;

const CHECKPOINT: &[u8] = b"(?{.})";

thread_local! {
    /// Of the scope whose search is running. The engine's own way to pass it is a raw pointer.
    static WATCHED: RefCell<Option<Interrupter>> = const { RefCell::new(None) };
}

pub fn watch(cx: &Context) {
    WATCHED.set(Some(cx.scope().interrupter()));
}

pub fn pass(_: &OnigCalloutArgs, _: *mut c_void) -> i32 {
    if WATCHED.with_borrow(|scope| scope.as_ref().is_some_and(Interrupter::is_pending)) { ONIG_ABORT } else { 0 }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Token {
    /// A comment, or space in an extended pattern.
    Ignored,
    Quantifier,
    Reference,
    /// The start of a group, and whether the inside is extended.
    Open(bool),
    /// Options for the rest of the group, and whether that is extended.
    Options(bool),
    Bar,
    Close,
    Atom,
}

#[derive(Clone, Copy, Default)]
struct Group {
    is_extended: bool,
    has_alternatives: bool,
    looks_behind: bool,
    /// Whether one turn of it can take much longer than the text that it consumes.
    may_dawdle: bool,
}

/// The valid `pattern` with checkpoints, and whether it repeats something that can take long without consuming text.
pub fn insert(mut pattern: &[u8], is_extended: bool) -> (Vec<u8>, bool) {
    let (mut marked, mut is_due, mut may_rescan) = (Vec::new(), true, false);
    let (mut outer, mut group) = (Vec::new(), Group { is_extended, ..Group::default() });
    // Of what a quantifier here would repeat.
    let (mut is_last_compound, mut last_may_dawdle) = (false, false);
    while !pattern.is_empty() {
        let (token, length) = next_token(pattern, group.is_extended);
        let text = pattern.split_off(..length.min(pattern.len())).unwrap_or_default();
        // The engine accepts a look-behind only in some forms, which a checkpoint after a quantifier or at an end spoils.
        is_due &= !(group.looks_behind && matches!(token, Token::Bar | Token::Close));
        if token == Token::Reference && !group.looks_behind
            || is_due && !matches!(token, Token::Ignored | Token::Quantifier)
        {
            marked.extend(CHECKPOINT);
            is_due = false;
        }
        marked.extend(text);
        match token {
            Token::Ignored => {}
            Token::Quantifier => {
                may_rescan |= text != b"?" && last_may_dawdle;
                // What can match nothing is still tried as many times as its count says.
                last_may_dawdle |= text[0] == b'{' && is_last_compound;
                group.may_dawdle |= last_may_dawdle;
                (is_due, is_last_compound) = (!group.looks_behind, true);
            }
            Token::Close => {
                let inner = std::mem::replace(&mut group, outer.pop().unwrap_or_default());
                group.may_dawdle |= inner.may_dawdle;
                (is_due, is_last_compound, last_may_dawdle) = (inner.has_alternatives, true, inner.may_dawdle);
            }
            Token::Open(is_extended) => {
                let may_dawdle = matches!(text, b"(?=" | b"(?!" | b"(?~");
                may_rescan |= text == b"(?~";
                let looks_behind = group.looks_behind || matches!(text, b"(?<=" | b"(?<!");
                outer.push(group);
                group = Group { is_extended, may_dawdle, looks_behind, has_alternatives: false };
            }
            Token::Options(_) | Token::Bar | Token::Reference | Token::Atom => {
                if let Token::Options(is_extended) = token {
                    group.is_extended = is_extended;
                }
                group.has_alternatives |= token == Token::Bar;
                may_rescan |= text.starts_with(b"\\g");
                (is_last_compound, last_may_dawdle) = (token == Token::Reference, false);
            }
        }
    }
    (marked, may_rescan)
}

/// The length of `text` through the first `last` after its first `skipped` bytes.
fn through(text: &[u8], skipped: usize, last: u8) -> usize {
    text.iter().skip(skipped).position(|&byte| byte == last).map_or(text.len(), |at| skipped + at + 1)
}

pub fn next_token(text: &[u8], is_extended: bool) -> (Token, usize) {
    match text {
        [b' ' | b'\t' | b'\n' | b'\r' | b'\x0c', ..] if is_extended => (Token::Ignored, 1),
        [b'#', ..] if is_extended => (Token::Ignored, through(text, 1, b'\n')),
        [b'(', b'?', b'#', ..] => (Token::Ignored, comment_length(text)),
        [b'*' | b'+' | b'?', ..] => (Token::Quantifier, 1),
        [b'{', rest @ ..] => {
            let bounds = &rest[..rest.iter().take_while(|byte| matches!(byte, b'0'..=b'9' | b',')).count()];
            let commas = memchr::memchr_iter(b',', bounds).count();
            let is_interval = commas < bounds.len().min(2) && rest.get(bounds.len()) == Some(&b'}');
            if is_interval { (Token::Quantifier, bounds.len() + 2) } else { (Token::Atom, 1) }
        }
        [b'|', ..] => (Token::Bar, 1),
        [b')', ..] => (Token::Close, 1),
        [b'(', b'?', rest @ ..] => match rest {
            [b'<', b'=' | b'!', ..] => (Token::Open(is_extended), 4),
            [b'<', ..] => (Token::Open(is_extended), through(text, 3, b'>')),
            [b'\'', ..] => (Token::Open(is_extended), through(text, 3, b'\'')),
            [b'(', ..] => (Token::Open(is_extended), through(text, 3, b')')),
            _ => {
                let options = &rest[..rest.iter().take_while(|&&it| it.is_ascii_alphabetic() || it == b'-').count()];
                let last_x = options.iter().rposition(|&letter| letter == b'x');
                let is_extended = last_x.map_or(is_extended, |at| !options[..at].contains(&b'-'));
                let token = if rest.get(options.len()) == Some(&b')') { Token::Options } else { Token::Open };
                (token(is_extended), options.len() + 3)
            }
        },
        [b'(', ..] => (Token::Open(is_extended), 1),
        [b'[', ..] => (Token::Atom, class_length(text)),
        [b'\\', b'1'..=b'9', ..] => (Token::Reference, 2),
        [b'\\', b'k' | b'g', b'<', ..] => (Token::Reference, through(text, 3, b'>')),
        [b'\\', b'k' | b'g', b'\'', ..] => (Token::Reference, through(text, 3, b'\'')),
        [b'\\', ..] => (Token::Atom, escape_length(text)),
        _ => (Token::Atom, 1),
    }
}

fn escape_length(text: &[u8]) -> usize {
    let mut rest = text;
    while let [b'\\', b'c', after @ ..] | [b'\\', b'C' | b'M', b'-', after @ ..] = rest {
        rest = after;
    }
    match rest {
        [b'\\', b'x' | b'o' | b'p' | b'P', b'{', ..] if rest.len() == text.len() => through(text, 3, b'}'),
        _ => text.len() - rest.len() + if rest.starts_with(b"\\") { 2 } else { 1 },
    }
}

fn comment_length(text: &[u8]) -> usize {
    let mut at = 3;
    while let Some(&byte) = text.get(at).filter(|&&byte| byte != b')') {
        at += if byte == b'\\' { 2 } else { 1 };
    }
    at + 1
}

/// Translation has escaped any `]` that stands for itself.
fn class_length(text: &[u8]) -> usize {
    let (mut at, mut depth) = (1, 1);
    while let Some(&byte) = text.get(at).filter(|_| depth > 0) {
        depth += i32::from(byte == b'[') - i32::from(byte == b']');
        at += if byte == b'\\' { escape_length(&text[at..]) } else { 1 };
    }
    at
}
