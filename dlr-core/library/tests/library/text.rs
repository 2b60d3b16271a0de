//! Transfer encodings, character sets and normal forms.

use dlr_library::charset::{Charset, Undecodable};
use dlr_library::normalize::Form;
use dlr_library::transfer::{self, Base64Flaw, Padding};

use crate::{hex, in_scope};

#[test]
fn base64_is_read_as_far_as_it_can_be() {
    in_scope(|cx| {
        let cases: [(&str, &[u8], bool, Option<Base64Flaw>); 8] = [
            ("YWI=", b"ab", false, None),
            ("YQ=", b"a", true, None),
            ("=YQ==", b"a", false, Some(Base64Flaw::LeadingPadding)),
            ("YWJj=", b"abc", false, Some(Base64Flaw::ExcessPadding)),
            ("YQ===", b"a", false, Some(Base64Flaw::ExcessPadding)),
            ("YQ=A", b"a\0", true, Some(Base64Flaw::DiscontinuousPadding)),
            ("YQ==YQ==", b"a\x06\x10", false, Some(Base64Flaw::ExcessData)),
            ("Y\nQ==", b"a", false, Some(Base64Flaw::Foreign)),
        ];
        for (text, bytes, is_unfinished, flaw) in cases {
            let read = transfer::decode_base64(cx, text.as_bytes(), Padding::Skipped)?;
            assert_eq!((&*read.bytes, read.is_unfinished, read.flaw), (bytes, is_unfinished, flaw), "{text}");
        }
        let read = transfer::decode_base64(cx, b"YR=YQ==", Padding::Ends)?;
        assert_eq!((&*read.bytes, read.has_spare_bits), (&b"a"[..], true));
        let long = vec![0xfb; 1 << 19];
        assert!(
            transfer::decode_base64(cx, transfer::encode_base64(cx, &long)?.as_bytes(), Padding::Ends)?.bytes == long
        );
        Ok(())
    });
}

#[test]
fn hex_quoted_printable_and_uu() {
    in_scope(|cx| {
        assert_eq!(transfer::encode_hex(cx, b"\x0a\xff")?, "0aff");
        assert_eq!(transfer::decode_hex(cx, b"0aFF")?, Some(vec![10, 255]));
        assert_eq!([transfer::decode_hex(cx, b"0a0")?, transfer::decode_hex(cx, b"0g")?], [None, None]);
        let [mut plain, mut line, mut bytes] = [Vec::new(), Vec::new(), Vec::new()];
        assert_eq!(transfer::decode_quoted_printable(cx, &mut plain, b"a=3D=\r\nb=zz")?, b"=zz");
        assert_eq!(plain, b"a=b");
        transfer::encode_uu_line(&mut line, b"ab\0\0", b' ');
        assert_eq!(line, b"$86(     \n");
        transfer::decode_uu_line(&mut bytes, line.trim_ascii_end());
        assert_eq!(bytes, b"ab\0\0");
        Ok(())
    });
}

#[test]
fn characters_go_both_ways() {
    let cases = [
        ("Windows-1252", '€', "80"),
        ("ISO-8859-9", 'ğ', "f0"),
        ("IBM437", 'é', "82"),
        ("Shift_JIS", '〜', "8160"),
        ("cp932", '～', "8160"),
        ("cp932", '①', "8740"),
        ("EUC-JP", 'あ', "a4a2"),
        ("euc_kr", '가', "b0a1"),
        ("GB18030", '😀', "9439fc36"),
        ("Big5", '中', "a4a4"),
        ("KOI8-U", '╝', "ae"),
    ];
    for (name, character, expected) in cases {
        let (charset, mut buffer) = (Charset::named(name).unwrap(), [0; 4]);
        let bytes = charset.encode(character, &mut buffer).unwrap();
        assert_eq!((&*hex(bytes), charset.decode(bytes)), (expected, Ok((character, bytes.len()))));
        assert_eq!(charset.decode(&bytes[..bytes.len() - 1]), Err(Undecodable::Incomplete));
    }
}

#[test]
fn a_standard_is_not_its_superset() {
    for (name, character) in [("ISO-8859-1", '€'), ("cp1252", '\u{81}'), ("Shift_JIS", '①'), ("EUC-KR", '똠')] {
        assert_eq!(Charset::named(name).unwrap().encode(character, &mut [0; 4]), None, "{name}");
    }
    assert_eq!(Charset::named("iso8859_1").unwrap().decode(b"\x80"), Ok(('\u{80}', 1)));
}

#[test]
fn normal_forms_keep_surrogates() {
    in_scope(|cx| {
        assert_eq!(Form::Nfc.apply(cx, b"e\xcc\x81\xed\xa0\x80")?, b"\xc3\xa9\xed\xa0\x80");
        assert_eq!(Form::named("NFKD").unwrap().apply(cx, "ﬁé".as_bytes())?, "fie\u{301}".as_bytes());
        Ok(())
    });
}
