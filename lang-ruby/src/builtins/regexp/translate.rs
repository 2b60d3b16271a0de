//! From Ruby's patterns to the engine's, in which `\d`, `\s` and `\w` are not limited to ASCII and `\u{…}` is unknown.

pub fn translate(mut pattern: &[u8]) -> Vec<u8> {
    let mut result = Vec::with_capacity(pattern.len());
    while let [first, rest @ ..] = pattern {
        let used = match (first, rest) {
            (b'\\', [letter, ..]) if let Some(members) = ascii_class(letter.to_ascii_lowercase()) => {
                result.extend(format!("[{}{members}]", if letter.is_ascii_uppercase() { "^" } else { "" }).bytes());
                2
            }
            (b'\\', [b'u', b'{', codes @ ..]) if let Some(end) = codes.iter().position(|&byte| byte == b'}') => {
                for code in codes[..end].split(u8::is_ascii_whitespace).filter(|code| !code.is_empty()) {
                    result.extend([b"\\x{", code, b"}"].concat());
                }
                end + 4
            }
            _ => {
                let length = if *first == b'\\' { pattern.len().min(2) } else { 1 };
                result.extend(&pattern[..length]);
                length
            }
        };
        pattern = &pattern[used..];
    }
    result
}

fn ascii_class(letter: u8) -> Option<&'static str> {
    Some(match letter {
        b'd' => "0-9",
        b's' => r"\x20\t-\r",
        b'w' => "a-zA-Z0-9_",
        _ => return None,
    })
}
