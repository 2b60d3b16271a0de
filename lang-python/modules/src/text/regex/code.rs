//! The instructions that `re._compiler` emits, and the tests of single characters.

use lang_python::objects::str::unicode;

macro_rules! numbered {
    ($($name:ident $number:literal)*) => { $(pub const $name: u32 = $number;)* };
}

numbered! {
    FAILURE 0 SUCCESS 1 ANY 2 ANY_ALL 3 ASSERT 4 ASSERT_NOT 5 AT 6 BRANCH 7 CATEGORY 8 CHARSET 9 BIGCHARSET 10
    GROUPREF 11 GROUPREF_EXISTS 12 IN 13 INFO 14 JUMP 15 LITERAL 16 MARK 17 MAX_UNTIL 18 MIN_UNTIL 19 NOT_LITERAL 20
    NEGATE 21 RANGE 22 REPEAT 23 REPEAT_ONE 24 MIN_REPEAT_ONE 26 ATOMIC_GROUP 27 POSSESSIVE_REPEAT 28
    POSSESSIVE_REPEAT_ONE 29 GROUPREF_IGNORE 30 IN_IGNORE 31 LITERAL_IGNORE 32 NOT_LITERAL_IGNORE 33
    GROUPREF_LOC_IGNORE 34 IN_LOC_IGNORE 35 LITERAL_LOC_IGNORE 36 NOT_LITERAL_LOC_IGNORE 37 GROUPREF_UNI_IGNORE 38
    IN_UNI_IGNORE 39 LITERAL_UNI_IGNORE 40 NOT_LITERAL_UNI_IGNORE 41 RANGE_UNI_IGNORE 42
}

pub const NEWLINE: u32 = b'\n' as u32;

/// A pattern's instructions. Scripts can make up their own, so reading past the end gives [`FAILURE`].
#[derive(Clone, Copy)]
pub struct Code<'a> {
    pub words: &'a [u32],
    pub starts: &'a super::starts::Starts,
}

pub fn ascii_lower(point: u32) -> u32 {
    if point < 0x80 { (point as u8).to_ascii_lowercase().into() } else { point }
}

fn ascii_upper(point: u32) -> u32 {
    if point < 0x80 { (point as u8).to_ascii_uppercase().into() } else { point }
}

/// The locale is always C's, in which only ASCII has letters.
#[inline]
pub fn is_word(point: u32, is_unicode: bool) -> bool {
    point == u32::from(b'_') || (is_unicode || point < 0x80) && unicode::is_alphanumeric(point)
}

/// Each even category is followed by its opposite.
#[inline]
fn is_in_category(category: u32, point: u32) -> bool {
    let is_member = match category / 2 {
        0 => (0x30..0x3a).contains(&point),
        1 => matches!(point, 0x09..=0x0d | 0x20),
        2 | 4 => is_word(point, false),
        3 => point == NEWLINE,
        5 => (0x30..0x3a).contains(&point) || point >= 0x80 && unicode::is_decimal(point),
        6 => unicode::is_space(point),
        7 => is_word(point, true),
        _ => unicode::is_line_break(point),
    };
    is_member == category.is_multiple_of(2)
}

impl Code<'_> {
    #[inline(always)]
    pub fn word(self, at: usize) -> u32 {
        self.words.get(at).copied().unwrap_or(FAILURE)
    }

    /// Where the word at `at`, which is a distance, leads.
    #[inline(always)]
    pub fn target(self, at: usize) -> usize {
        at + self.word(at) as usize
    }

    /// The alternatives of a branch, from the one at `first`.
    #[inline(always)]
    pub fn alternatives(self, first: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(first), move |&at| Some(self.target(at))).take_while(move |&at| self.word(at) != 0)
    }

    fn has_bit(self, bitmap: usize, index: u32) -> bool {
        self.word(bitmap + index as usize / 32) >> (index % 32) & 1 == 1
    }

    /// Whether the set whose items start at `at` has `point`.
    #[inline]
    pub fn set_has(self, mut at: usize, point: u32) -> bool {
        let mut verdict = true;
        loop {
            let range = || self.word(at + 1)..=self.word(at + 2);
            let (is_member, length) = match self.word(at) {
                LITERAL => (self.word(at + 1) == point, 2),
                CATEGORY => (is_in_category(self.word(at + 1), point), 2),
                RANGE => (range().contains(&point), 3),
                RANGE_UNI_IGNORE => (range().contains(&point) || range().contains(&unicode::simple_upper(point)), 3),
                CHARSET => (point < 0x100 && self.has_bit(at + 1, point), 9),
                BIGCHARSET => {
                    // A byte for each high byte says which of the bitmaps after them to use.
                    let block = || self.word(at + 2 + point as usize / 0x400).to_ne_bytes()[point as usize / 0x100 % 4];
                    (
                        point < 0x1_0000 && self.has_bit(at + 66 + 8 * usize::from(block()), point % 0x100),
                        66 + 8 * self.word(at + 1) as usize,
                    )
                }
                NEGATE => {
                    verdict = !verdict;
                    (false, 1)
                }
                _ => return !verdict,
            };
            if is_member {
                return verdict;
            }
            at += length;
        }
    }

    /// Whether the instruction at `at`, which takes one character, takes `point`; and where the next instruction is.
    #[inline(always)]
    pub fn takes(self, at: usize, point: u32) -> (bool, usize) {
        let operand = self.word(at + 1);
        let in_set = |point| (self.set_has(at + 2, point), self.target(at + 1));
        match self.word(at) {
            LITERAL => (point == operand, at + 2),
            IN => in_set(point),
            ANY => (point != NEWLINE, at + 1),
            ANY_ALL => (true, at + 1),
            NOT_LITERAL => (point != operand, at + 2),
            CATEGORY => (is_in_category(operand, point), at + 2),
            LITERAL_IGNORE | LITERAL_LOC_IGNORE => (ascii_lower(point) == ascii_lower(operand), at + 2),
            NOT_LITERAL_IGNORE | NOT_LITERAL_LOC_IGNORE => (ascii_lower(point) != ascii_lower(operand), at + 2),
            LITERAL_UNI_IGNORE => (unicode::simple_lower(point) == operand, at + 2),
            NOT_LITERAL_UNI_IGNORE => (unicode::simple_lower(point) != operand, at + 2),
            IN_IGNORE => in_set(ascii_lower(point)),
            IN_UNI_IGNORE => in_set(unicode::simple_lower(point)),
            IN_LOC_IGNORE => (in_set(ascii_lower(point)).0 || in_set(ascii_upper(point)).0, self.target(at + 1)),
            _ => (false, at),
        }
    }
}
