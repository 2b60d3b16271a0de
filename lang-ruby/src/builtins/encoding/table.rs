//! The encodings that Ruby knows.

use dlr_core::Encoding;

use super::scheme::Scheme;

pub const US_ASCII: Encoding = Encoding(2);
pub const EUC_JP: Encoding = Encoding(3);
pub const WINDOWS_31J: Encoding = Encoding(4);
pub const LATIN_1: Encoding = Encoding(5);

const FIRST_WIDE: u8 = 128;
const FIRST_DUMMY: u8 = FIRST_WIDE + 4;

/// The name and aliases of each encoding that extends ASCII, in the order of their numbers.
#[rustfmt::skip]
static NARROW: &[(&str, Scheme)] = {
    use Scheme::{Ascii, Bytes, Utf8};
    const SJIS: Scheme = Scheme::SHIFT_JIS;
    &[
        ("UTF-8 CP65001", Utf8), ("ASCII-8BIT BINARY", Bytes), ("US-ASCII ASCII ANSI_X3.4-1968 646", Ascii),
        ("EUC-JP eucJP", Scheme::EUC_JP), ("Windows-31J CP932 csWindows31J SJIS PCK", SJIS),

        ("ISO-8859-1 ISO8859-1", Bytes), ("ISO-8859-2 ISO8859-2", Bytes), ("ISO-8859-3 ISO8859-3", Bytes),
        ("ISO-8859-4 ISO8859-4", Bytes), ("ISO-8859-5 ISO8859-5", Bytes), ("ISO-8859-6 ISO8859-6", Bytes),
        ("ISO-8859-7 ISO8859-7", Bytes), ("ISO-8859-8 ISO8859-8", Bytes), ("ISO-8859-9 ISO8859-9", Bytes),
        ("ISO-8859-10 ISO8859-10", Bytes), ("ISO-8859-11 ISO8859-11", Bytes), ("ISO-8859-13 ISO8859-13", Bytes),
        ("ISO-8859-14 ISO8859-14", Bytes), ("ISO-8859-15 ISO8859-15", Bytes), ("ISO-8859-16 ISO8859-16", Bytes),

        ("Windows-874 CP874", Bytes), ("Windows-1250 CP1250", Bytes), ("Windows-1251 CP1251", Bytes),
        ("Windows-1252 CP1252", Bytes), ("Windows-1253 CP1253", Bytes), ("Windows-1254 CP1254", Bytes),
        ("Windows-1255 CP1255", Bytes), ("Windows-1256 CP1256", Bytes), ("Windows-1257 CP1257", Bytes),
        ("Windows-1258 CP1258", Bytes),

        ("IBM437 CP437", Bytes), ("IBM720 CP720", Bytes), ("IBM737 CP737", Bytes), ("IBM775 CP775", Bytes),
        ("CP850 IBM850", Bytes), ("IBM852", Bytes), ("CP852", Bytes), ("IBM855", Bytes), ("CP855", Bytes),
        ("IBM857 CP857", Bytes), ("IBM860 CP860", Bytes), ("IBM861 CP861", Bytes), ("IBM862 CP862", Bytes),
        ("IBM863 CP863", Bytes), ("IBM864 CP864", Bytes), ("IBM865 CP865", Bytes), ("IBM866 CP866", Bytes),
        ("IBM869 CP869", Bytes),

        ("macCentEuro", Bytes), ("macCroatian", Bytes), ("macCyrillic", Bytes), ("macGreek", Bytes),
        ("macIceland", Bytes), ("macRoman", Bytes), ("macRomania", Bytes), ("macThai", Bytes), ("macTurkish", Bytes),
        ("macUkraine", Bytes), ("KOI8-R CP878", Bytes), ("KOI8-U", Bytes), ("GB1988", Bytes), ("TIS-620", Bytes),

        ("Shift_JIS", SJIS), ("MacJapanese MacJapan", SJIS), ("SJIS-DoCoMo", SJIS), ("SJIS-KDDI", SJIS),
        ("SJIS-SoftBank", SJIS), ("eucJP-ms euc-jp-ms", Scheme::EUC_JP), ("CP51932", Scheme::EUC_JP),
        ("EUC-JIS-2004 EUC-JISX0213", Scheme::EUC_JP), ("Emacs-Mule", Scheme::EMACS_MULE),
        ("stateless-ISO-2022-JP", Scheme::EMACS_MULE), ("stateless-ISO-2022-JP-KDDI", Scheme::EMACS_MULE),

        ("Big5", Scheme::BIG5), ("Big5-HKSCS Big5-HKSCS:2008", Scheme::BIG5), ("Big5-UAO", Scheme::BIG5),
        ("CP950", Scheme::BIG5), ("CP951", Scheme::BIG5), ("EUC-TW eucTW", Scheme::EUC_TW),
        ("GB2312 EUC-CN eucCN", Scheme::EUC), ("GB12345", Scheme::EUC), ("GBK CP936", Scheme::GBK),
        ("GB18030", Scheme::GB18030), ("EUC-KR eucKR", Scheme::EUC), ("CP949", Scheme::CP949),

        ("UTF8-MAC UTF-8-MAC UTF-8-HFS", Utf8), ("CESU-8", Utf8), ("UTF8-DoCoMo", Utf8), ("UTF8-KDDI", Utf8),
        ("UTF8-SoftBank", Utf8),
    ]
};

/// The others: first those whose characters Ruby can tell apart, then the dummies.
static WIDE: &[(&str, Scheme)] = &[
    ("UTF-16BE UCS-2BE", Scheme::Utf16 { is_big_endian: true }),
    ("UTF-16LE", Scheme::Utf16 { is_big_endian: false }),
    ("UTF-32BE UCS-4BE", Scheme::Utf32 { is_big_endian: true }),
    ("UTF-32LE UCS-4LE", Scheme::Utf32 { is_big_endian: false }),
    ("UTF-16", Scheme::Bytes),
    ("UTF-32", Scheme::Bytes),
    ("UTF-7 CP65000", Scheme::Bytes),
    ("IBM037 ebcdic-cp-us", Scheme::Bytes),
    ("ISO-2022-JP ISO2022-JP", Scheme::Bytes),
    ("ISO-2022-JP-2 ISO2022-JP2", Scheme::Bytes),
    ("ISO-2022-JP-KDDI", Scheme::Bytes),
    ("CP50220", Scheme::Bytes),
    ("CP50221", Scheme::Bytes),
];

#[inline]
fn row(encoding: Encoding) -> &'static (&'static str, Scheme) {
    let rows = if encoding.extends_ascii() { NARROW } else { WIDE };
    rows.get(usize::from(encoding.0 % FIRST_WIDE)).unwrap_or(&NARROW[1])
}

/// What the table says of an encoding.
pub trait Described: Copy {
    /// Its name, then its aliases.
    fn names(self) -> impl Iterator<Item = &'static str>;
    /// How it divides bytes into characters.
    fn scheme(self) -> Scheme;
    /// Whether Ruby knows nothing of it but its name.
    fn is_dummy(self) -> bool;

    /// Its name.
    fn name(self) -> &'static str {
        self.names().next().unwrap_or_default()
    }

    /// What `inspect` and error messages call it.
    fn label(self) -> &'static str {
        if self.name() == "ASCII-8BIT" { "BINARY (ASCII-8BIT)" } else { self.name() }
    }
}

impl Described for Encoding {
    fn names(self) -> impl Iterator<Item = &'static str> {
        row(self).0.split(' ')
    }

    #[inline]
    fn scheme(self) -> Scheme {
        row(self).1
    }

    fn is_dummy(self) -> bool {
        self.0 >= FIRST_DUMMY
    }
}

/// Every encoding, in the order of `Encoding.list`.
pub fn all() -> impl Iterator<Item = Encoding> {
    let wide = FIRST_WIDE..FIRST_WIDE + WIDE.len() as u8;
    [1, 0].into_iter().chain(2..NARROW.len() as u8).chain(wide).map(Encoding)
}

/// The encoding that has `name`, in any case.
pub fn named(name: &str) -> Option<Encoding> {
    all().find(|encoding| encoding.names().any(|known| known.eq_ignore_ascii_case(name)))
}
