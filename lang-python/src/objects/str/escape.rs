//! The escapes in `repr` and `ascii`.

pub(super) fn is_printable(character: char) -> bool {
    match character {
        ' '..='~' => true,
        _ if character.is_whitespace() => false,
        // After another character, Rust leaves alone just what Unicode calls printable.
        _ => format!("a{character}").escape_debug().count() == 2 && !character.is_ascii(),
    }
}

fn escaped(character: char) -> String {
    match u32::from(character) {
        code @ ..0x100 => format!("\\x{code:02x}"),
        code @ ..0x10000 => format!("\\u{code:04x}"),
        code => format!("\\U{code:08x}"),
    }
}

pub fn escape_non_ascii(text: &str) -> String {
    text.chars()
        .map(|character| if character.is_ascii() { character.to_string() } else { escaped(character) })
        .collect()
}

/// A literal for `characters`.
pub fn quote(characters: impl Iterator<Item = char> + Clone, is_ascii_only: bool) -> String {
    let has = |wanted| characters.clone().any(|character| character == wanted);
    let mark = if has('\'') && !has('"') { '"' } else { '\'' };
    let mut literal = String::from(mark);
    for character in characters {
        match character {
            '\n' => literal += "\\n",
            '\r' => literal += "\\r",
            '\t' => literal += "\\t",
            _ if character == mark || character == '\\' => literal.extend(['\\', character]),
            _ if is_printable(character) && (character.is_ascii() || !is_ascii_only) => literal.push(character),
            _ => literal += &escaped(character),
        }
    }
    literal.push(mark);
    literal
}
