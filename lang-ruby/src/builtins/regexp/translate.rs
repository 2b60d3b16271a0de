//! From Ruby's patterns to the engine's.
//!
//! In Ruby `\d`, `\s` and `\w` are limited to ASCII unless `(?u)` says otherwise, and `(?a)` limits POSIX brackets too.
//! The engine knows neither option, nor `\u{…}`.

/// A pattern for the engine, and what its escapes say about its encoding.
#[derive(Default)]
pub struct Translation {
    pub pattern: Vec<u8>,
    /// Whether it has a `\u` that is not ASCII, or a property that only Unicode has.
    pub needs_unicode: bool,
    /// Whether it has a `\x` or octal escape that is not ASCII.
    pub has_high_bytes: bool,
}

/// The letter of the option that is in force: `d`, `a` or `u`.
type Charset = u8;

struct Translator<'p> {
    rest: &'p [u8],
    result: Translation,
    /// One for each open group.
    charsets: Vec<Charset>,
    /// How many character classes are open.
    classes: usize,
    is_extended: bool,
}

pub fn translate(pattern: &[u8], is_extended: bool) -> Result<Translation, &'static str> {
    let mut translator =
        Translator { rest: pattern, result: Translation::default(), charsets: vec![b'd'], classes: 0, is_extended };
    while !translator.rest.is_empty() {
        translator.step()?;
    }
    Ok(translator.result)
}

fn ascii_members(class: &[u8]) -> Option<&'static str> {
    Some(match class {
        b"d" | b"digit" => "0-9",
        b"s" | b"space" => r"\x20\t-\r",
        b"w" | b"word" => "a-zA-Z0-9_",
        b"alpha" => "a-zA-Z",
        b"alnum" => "a-zA-Z0-9",
        b"upper" => "A-Z",
        b"lower" => "a-z",
        _ => return None,
    })
}

fn leading_number(text: &[u8], radix: u32, most: usize) -> (u32, usize) {
    let digits = text.iter().take(most).map_while(|&byte| char::from(byte).to_digit(radix));
    digits.fold((0, 0), |(number, count), digit| (number * radix + digit, count + 1))
}

impl Translator<'_> {
    fn copy(&mut self, count: usize) {
        let (copied, rest) = self.rest.split_at(count.min(self.rest.len()));
        self.result.pattern.extend(copied);
        self.rest = rest;
    }

    fn replace(&mut self, count: usize, new: &str) {
        self.result.pattern.extend(new.bytes());
        self.rest = &self.rest[count..];
    }

    fn length_through(&self, last: u8) -> Option<usize> {
        memchr::memchr(last, self.rest).map(|at| at + 1)
    }

    fn charset(&self) -> Charset {
        self.charsets.last().copied().unwrap_or(b'd')
    }

    fn step(&mut self) -> Result<(), &'static str> {
        match self.rest {
            [b'\\', ..] => return self.escape(),
            [b'[', b':', name @ ..] if self.classes > 0 && self.charset() == b'a' => {
                let name = name.split(|&byte| byte == b':').next().unwrap_or_default();
                match ascii_members(name).filter(|_| self.rest.len() >= name.len() + 4) {
                    Some(members) => self.replace(name.len() + 4, members),
                    None => self.open_class(),
                }
            }
            [b'[', ..] => self.open_class(),
            [b']', ..] if self.classes > 0 => {
                self.classes -= 1;
                self.copy(1);
            }
            _ if self.classes > 0 => self.copy(1),
            [b'#', ..] if self.is_extended => {
                self.replace(self.length_through(b'\n').unwrap_or(self.rest.len()), "\n");
            }
            [b'(', b'?', b'#', ..] => self.copy(self.length_through(b')').unwrap_or(self.rest.len())),
            [b'(', ..] => self.open_group(),
            [b')', ..] => {
                self.charsets.pop();
                self.copy(1);
            }
            _ => self.copy(1),
        }
        Ok(())
    }

    fn open_class(&mut self) {
        self.classes += 1;
        self.copy(if self.rest.starts_with(b"[^") { 2 } else { 1 });
        if self.rest.starts_with(b"]") && self.rest[1..].contains(&b']') {
            self.replace(1, r"\]");
        }
    }

    fn open_group(&mut self) {
        let after = self.rest.strip_prefix(b"(?").unwrap_or_default();
        let options = &after[..after.iter().take_while(|letter| b"imxadu-".contains(letter)).count()];
        let turned_on = options.split(|&letter| letter == b'-').next().unwrap_or_default();
        let chosen = turned_on.iter().copied().rfind(|letter| b"adu".contains(letter));
        self.charsets.push(chosen.unwrap_or(self.charset()));
        if options.contains(&b'x') {
            // Comments are left for the engine from here on, since only it follows the option's extent.
            self.is_extended = false;
        }
        let (Some(chosen), Some(&end @ (b':' | b')'))) = (chosen, after.get(options.len())) else {
            return self.copy(1);
        };
        let others: String = options.iter().filter(|letter| !b"adu".contains(letter)).map(|&b| char::from(b)).collect();
        if end == b')' {
            self.charsets.truncate(self.charsets.len().saturating_sub(2));
            self.charsets.push(chosen);
        }
        let is_empty = end == b')' && others.is_empty();
        self.replace(
            options.len() + 3,
            &if is_empty { String::new() } else { format!("(?{others}{}", char::from(end)) },
        );
    }

    fn code_point(&mut self, code: u32) -> Result<(), &'static str> {
        char::from_u32(code).ok_or("invalid Unicode range")?;
        self.result.needs_unicode |= code >= 0x80;
        self.replace(0, &format!("\\x{{{code:x}}}"));
        Ok(())
    }

    fn escape(&mut self) -> Result<(), &'static str> {
        match self.rest[1..] {
            [] => return Err("too short escape sequence"),
            [letter, ..] if let Some(members) = ascii_members(&[letter | 0x20]).filter(|_| self.charset() != b'u') => {
                self.replace(2, &format!("[{}{members}]", if letter.is_ascii_uppercase() { "^" } else { "" }));
            }
            [b'u', b'{', ..] => {
                let length = self.length_through(b'}').ok_or("invalid Unicode list")?;
                let (list, rest) = self.rest.split_at(length);
                let codes: Vec<_> =
                    list[3..length - 1].split(u8::is_ascii_whitespace).filter(|d| !d.is_empty()).collect();
                for digits in if codes.is_empty() { return Err("invalid Unicode list") } else { codes } {
                    match leading_number(digits, 16, 7) {
                        (_, 7) => return Err("invalid Unicode range"),
                        (code, count) if count == digits.len() => self.code_point(code)?,
                        _ => return Err("invalid Unicode list"),
                    }
                }
                self.rest = rest;
            }
            [b'u', ref digits @ ..] => {
                let (code, 4) = leading_number(digits, 16, 4) else { return Err("invalid Unicode escape") };
                self.rest = &self.rest[6..];
                self.code_point(code)?;
            }
            [b'x', ref digits @ ..] => {
                let (byte, count @ 1..) = leading_number(digits, 16, 2) else { return Err("invalid hex escape") };
                self.result.has_high_bytes |= byte >= 0x80;
                self.copy(2 + count);
            }
            [b'2'..=b'3', b'0'..=b'7', b'0'..=b'7', ..] | [b'M', b'-', ..] => {
                self.result.has_high_bytes = true;
                self.copy(2);
            }
            [b'p' | b'P', b'{', ref name @ ..] => {
                const EVERYWHERE: &str =
                    "alnum alpha ascii blank cntrl digit graph lower print punct space upper word xdigit";
                let name = name.split(|&byte| byte == b'}').next().unwrap_or_default();
                let name = String::from_utf8_lossy(name).trim_start_matches('^').to_ascii_lowercase();
                self.result.needs_unicode |= !EVERYWHERE.split(' ').any(|known| known == name);
                self.copy(2);
            }
            [b'c', next, ..] if next != b'\\' => self.copy(3),
            _ => self.copy(2),
        }
        Ok(())
    }
}
