//! From Python's patterns to the engine's. Flags, anchors and classes are spelt out, since the two read them differently.

const IGNORECASE: u32 = 2;
const MULTILINE: u32 = 8;
const DOTALL: u32 = 16;
const UNICODE: u32 = 32;
const VERBOSE: u32 = 64;
const ASCII: u32 = 256;

type Outcome<T = ()> = Result<T, String>;

#[derive(Clone, Default)]
pub struct Translation {
    pub pattern: String,
    /// With those that the pattern itself sets.
    pub flags: u32,
    pub groups: usize,
    pub names: Vec<(String, usize)>,
}

struct Translator<'a> {
    rest: &'a str,
    is_binary: bool,
    out: Translation,
    /// The flags from outside each open group.
    outer_flags: Vec<u32>,
}

/// If `is_binary`, each character of `pattern` stands for a byte.
pub fn translate(pattern: &str, flags: u32, is_binary: bool) -> Outcome<Translation> {
    let mut translator = Translator {
        rest: pattern,
        is_binary,
        out: Translation { flags, ..Translation::default() },
        outer_flags: Vec::new(),
    };
    while let Some(character) = translator.next() {
        translator.element(character)?;
    }
    if !translator.outer_flags.is_empty() {
        return Err("missing ), unterminated subpattern".into());
    }
    let pattern = format!("(?{}:{})", translator.case_flag(), translator.out.pattern);
    let implied = if translator.is_ascii() { 0 } else { UNICODE };
    Ok(Translation { pattern, flags: translator.out.flags | implied, ..translator.out })
}

impl<'a> Translator<'a> {
    fn next(&mut self) -> Option<char> {
        let character = self.rest.chars().next()?;
        self.rest = &self.rest[character.len_utf8()..];
        Some(character)
    }

    fn skip(&mut self, prefix: &str) -> bool {
        self.rest.strip_prefix(prefix).map(|rest| self.rest = rest).is_some()
    }

    fn until(&mut self, end: char) -> Outcome<&'a str> {
        let (taken, rest) = self.rest.split_once(end).ok_or_else(|| format!("missing {end}"))?;
        self.rest = rest;
        Ok(taken)
    }

    /// Takes at most `most` characters that pass `test`.
    fn run(&mut self, most: usize, test: impl Fn(char) -> bool) -> &'a str {
        let (taken, rest) =
            self.rest.split_at(self.rest.chars().take(most).take_while(|&it| it.is_ascii() && test(it)).count());
        self.rest = rest;
        taken
    }

    fn has(&self, flag: u32) -> bool {
        self.out.flags & flag != 0
    }

    fn is_ascii(&self) -> bool {
        self.is_binary || self.has(ASCII)
    }

    fn case_flag(&self) -> &'static str {
        if self.has(IGNORECASE) { "i" } else { "-i" }
    }

    fn literal(&self, code: u32) -> String {
        match char::from_u32(code).filter(char::is_ascii_alphanumeric) {
            Some(plain) => plain.into(),
            None if self.is_binary => format!("\\x{code:02x}"),
            None => format!("\\x{{{code:x}}}"),
        }
    }

    fn element(&mut self, character: char) -> Outcome {
        let text = match character {
            ' ' | '\t'..='\r' if self.has(VERBOSE) => String::new(),
            '#' if self.has(VERBOSE) => {
                self.rest = self.rest.split_once('\n').map_or("", |(_, rest)| rest);
                String::new()
            }
            '^' => (if self.has(MULTILINE) { r"(?:\A|(?<=\n))" } else { r"\A" }).into(),
            '$' => (if self.has(MULTILINE) { r"(?=\n|\z)" } else { r"\Z" }).into(),
            '.' => (if self.has(DOTALL) { "(?m:.)" } else { r"[^\n]" }).into(),
            '*' | '+' | '?' | '|' => character.into(),
            '{' => self.repetition()?,
            '[' => self.class()?,
            '(' => self.group()?,
            ')' => {
                self.out.flags = self.outer_flags.pop().ok_or("unbalanced parenthesis")?;
                ")".into()
            }
            '\\' => self.escape(false)?,
            _ => self.literal(character.into()),
        };
        self.out.pattern += &text;
        Ok(())
    }

    fn repetition(&mut self) -> Outcome<String> {
        let before = self.rest;
        let least = self.run(usize::MAX, |it| it.is_ascii_digit());
        let most = self.skip(",").then(|| self.run(usize::MAX, |it| it.is_ascii_digit()));
        if least.is_empty() && most.is_none() || !self.skip("}") {
            self.rest = before;
            return Ok(self.literal('{'.into()));
        }
        if self.rest.starts_with('+') {
            return Err("a possessive {m,n}+ is not supported yet".into());
        }
        // With both bounds written, a following `?` makes it lazy rather than optional.
        Ok(format!("{{{},{}}}", if least.is_empty() { "0" } else { least }, most.unwrap_or(least)))
    }

    fn class(&mut self) -> Outcome<String> {
        let mut class = String::from(if self.skip("^") { "[^" } else { "[" });
        let (mut is_first, mut can_start_range) = (true, false);
        loop {
            let character = self.next().ok_or("unterminated character set")?;
            let is_range = character == '-' && can_start_range && !self.rest.starts_with(']');
            can_start_range = !is_range && !class.ends_with('-');
            class += &match character {
                ']' if !is_first => return Ok(class + "]"),
                '-' if is_range => "-".into(),
                '\\' => self.escape(true)?,
                _ => self.literal(character.into()),
            };
            is_first = false;
        }
    }

    fn group_number(&self, name: &str) -> Outcome<usize> {
        let named = self.out.names.iter().find(|(known, _)| known == name).map(|&(_, number)| number);
        named.or(name.parse().ok()).ok_or_else(|| format!("unknown group name '{name}'"))
    }

    fn group(&mut self) -> Outcome<String> {
        if self.skip("?#") {
            return self.until(')').map(|_| String::new());
        }
        if self.skip("?P=") {
            let name = self.until(')')?;
            return Ok(format!("\\k<{}>", self.group_number(name)?));
        }
        self.outer_flags.push(self.out.flags);
        if let Some(kind) = ["?:", "?=", "?!", "?<=", "?<!", "?>"].into_iter().find(|kind| self.skip(kind)) {
            return Ok(format!("({kind}"));
        }
        if self.skip("?(") {
            let name = self.until(')')?;
            return Ok(format!("(?({})", self.group_number(name)?));
        }
        if self.skip("?P<") {
            let name = self.until('>')?;
            self.out.names.push((name.into(), self.out.groups + 1));
        } else if self.skip("?") {
            return self.flags();
        }
        self.out.groups += 1;
        Ok("(".into())
    }

    fn flags(&mut self) -> Outcome<String> {
        let mut is_removing = false;
        loop {
            let flag = match self.next().ok_or("missing -, : or )")? {
                'i' => IGNORECASE,
                'm' => MULTILINE,
                's' => DOTALL,
                'x' => VERBOSE,
                'a' => ASCII,
                'u' => UNICODE,
                '-' => {
                    is_removing = true;
                    continue;
                }
                ':' => return Ok(format!("(?{}:", self.case_flag())),
                ')' if self.out.pattern.is_empty() => {
                    return Ok(self.outer_flags.pop().map(|_| String::new()).unwrap_or_default());
                }
                ')' => return Err("global flags not at the start of the expression".into()),
                other => return Err(format!("unknown extension ?{other}")),
            };
            self.out.flags = if is_removing { self.out.flags & !flag } else { self.out.flags | flag };
        }
    }

    /// What is inside the brackets for `\d`, `\s` or `\w`.
    fn members(&self, letter: char) -> &'static str {
        match (letter.to_ascii_lowercase(), self.is_ascii()) {
            ('d', true) => "0-9",
            ('d', false) => r"\p{Nd}",
            ('s', true) => r" \t-\r",
            ('s', false) => r"\t-\r\x1c-\x1f\x{85}\p{Z}",
            (_, true) => "a-zA-Z0-9_",
            (_, false) => r"\p{L}\p{N}_",
        }
    }

    fn escape(&mut self, is_in_class: bool) -> Outcome<String> {
        let is_octal = |digit: char| digit.is_digit(8);
        if self.rest.starts_with('0')
            || self.rest.chars().take(3).take_while(|&it| is_octal(it)).count() >= if is_in_class { 1 } else { 3 }
        {
            let digits = self.run(3, is_octal);
            return Ok(self.literal(u32::from_str_radix(digits, 8).map_err(|error| error.to_string())?));
        }
        if !is_in_class && self.rest.starts_with(|it: char| it.is_ascii_digit()) {
            return Ok(format!("\\k<{}>", self.run(2, |it| it.is_ascii_digit())));
        }
        let letter = self.next().ok_or("bad escape (end of pattern)")?;
        Ok(match letter {
            'd' | 's' | 'w' => format!("[{}]", self.members(letter)),
            'D' | 'S' | 'W' => format!("[^{}]", self.members(letter)),
            'b' if is_in_class => self.literal(8),
            'b' | 'B' if self.is_ascii() && !is_in_class => {
                let (word, after) = (self.members('w'), if letter == 'b' { ['!', '='] } else { ['=', '!'] });
                format!("(?:(?<=[{word}])(?{}[{word}])|(?<![{word}])(?{}[{word}]))", after[0], after[1])
            }
            'A' | 'b' | 'B' | 'z' | 'Z' if !is_in_class => format!("\\{}", if letter == 'Z' { 'z' } else { letter }),
            'a' | 'f' | 'n' | 'r' | 't' | 'v' => format!("\\{letter}"),
            'x' | 'u' | 'U' => {
                let count = match letter {
                    'x' => 2,
                    'u' => 4,
                    _ => 8,
                };
                let digits = self.run(count, |it| it.is_ascii_hexdigit());
                let code = u32::from_str_radix(digits, 16).ok().filter(|_| digits.len() == count);
                self.literal(code.ok_or_else(|| format!("incomplete escape \\{letter}{digits}"))?)
            }
            _ if letter.is_ascii_alphanumeric() => return Err(format!("bad escape \\{letter}")),
            _ => self.literal(letter.into()),
        })
    }
}
