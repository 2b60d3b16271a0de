//! Random numbers, packing, digests and the system's constants.

use dlr_core::library::integer::UBig;
use dlr_library::constants;
use dlr_library::digest::{Blake2bParameters, Hasher, crc32};
use dlr_library::packing::{Endian, fits, read_float, read_integer, write_float, write_integer};
use dlr_library::random::{Twister, key_of};

use crate::{hex, in_scope};

#[test]
fn a_key_draws_as_python_does() {
    let expected = [
        (0_u128, 0.844_421_851_525_048_1, 24_u8, 44_651_664_552_134_903_426_u128),
        (1 << 64, 0.977_646_274_383_850_5, 11, 1_171_361_956_712_776_801_778),
    ];
    for (seed, fraction, few, many) in expected {
        let mut twister = Twister::from_key(&key_of(&seed.into()));
        assert_eq!((twister.fraction(), twister.bits(5), twister.bits(70)), (fraction, few.into(), many.into()));
    }
}

#[test]
fn a_word_draws_as_ruby_does() {
    let (mut twister, mut bytes) = (Twister::from_word(42), [0; 5]);
    assert_eq!(twister.fraction(), 0.374_540_118_847_362_5);
    assert_eq!([twister.at_most(99), twister.at_most(0), twister.at_most((1 << 40) - 1)], [92, 0, 63_273_432_170]);
    assert_eq!(twister.at_most_big(&UBig::from((1_u128 << 70) - 1)), UBig::from(140_170_508_402_296_564_756_u128));
    twister.fill(&mut bytes);
    assert_eq!(hex(&bytes), "66d6f02779");
    assert_eq!(1.0 + twister.fraction_or_one(), 1.155_994_523_805_560_2);
}

#[test]
fn integers_wrap_and_come_back() {
    in_scope(|cx| {
        let cases: [(i128, &str); 5] = [
            (258, "0102"),
            (-2, "fffe"),
            (-128, "80"),
            (i64::MIN.into(), "8000000000000000"),
            (-1 << 70, "ffc00000000000000000"),
        ];
        for (number, expected) in cases {
            let mut field = vec![0; expected.len() / 2];
            write_integer(cx, &mut field, cx.integer(number), Endian::Big);
            assert_eq!(hex(&field), expected);
            field.reverse();
            assert_eq!(read_integer(cx, &field, Endian::Little, true).as_integer(cx), Some(number));
        }
        assert_eq!(read_integer(cx, &[0xff; 8], Endian::Big, false).as_integer(cx), Some(u64::MAX));
        let in_a_byte =
            |is_signed| [-129, -128, -1, 127, 128, 255, 256].map(|n: i64| fits(cx, cx.integer(n), 1, is_signed));
        assert_eq!(in_a_byte(true), [false, true, true, true, false, false, false]);
        assert_eq!(in_a_byte(false), [false, false, false, true, true, true, false]);
        Ok(())
    });
}

#[test]
fn halves_round_once_to_even() {
    let least = 2_f64.powi(-24);
    let numbers = [1.5, 65504.0, 2049.0, 2051.0, least / 2.0, least * 1.5, -0.0, 2_049.000_000_1];
    let mut field = [0; 2];
    for (number, expected) in numbers.into_iter().zip(["3e00", "7bff", "6800", "6802", "0000", "0002", "8000", "6801"])
    {
        assert!(write_float(&mut field, number, Endian::Big));
        assert_eq!(hex(&field), expected);
    }
    assert!(!write_float(&mut field, 65520.0, Endian::Big) && !write_float(&mut [0; 4], 1e39, Endian::Big));
    for bits in (0..=0x7c00_u16).map(u16::to_le_bytes) {
        write_float(&mut field, read_float(&bits, Endian::Little), Endian::Little);
        assert_eq!(field, bits);
    }
}

#[test]
fn digests_match() {
    in_scope(|cx| {
        let starts = [
            ("md5", "900150983cd24fb0"),
            ("sha1", "a9993e364706816a"),
            ("sha256", "ba7816bf8f01cfea"),
            ("sha3_256", "3a985da74fe225b2"),
            ("blake2s", "508c5e8c327c14e2"),
            ("shake_128", "5881092d"),
        ];
        for (name, start) in starts {
            let hasher = Hasher::named(name).unwrap().updated(cx, b"a")?.updated(cx, b"bc")?;
            assert!(hex(&hasher.extended(cx, 4)?).starts_with(start), "{name}");
        }
        let keyed = Hasher::blake2b(Blake2bParameters::new().key(b"k").hash_length(4));
        assert_eq!(hex(&keyed.updated(cx, b"abc")?.digest()), "6acfd140");
        assert_eq!(crc32(cx, b"bc", crc32(cx, b"a", 0)?)?, 891_568_578);
        Ok(())
    });
}

#[test]
fn the_usual_name_of_a_number_is_first() {
    assert_eq!(constants::errors().find(|(_, number)| *number == libc::EAGAIN).unwrap().0, "EAGAIN");
    assert!(constants::signals().any(|signal| signal == ("SIGTERM", 15)));
}
