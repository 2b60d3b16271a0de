use super::*;
use crate::library::in_test_scope;
use crate::{Error, FaultKind};

fn number(cx: &Context, text: &str) -> Value {
    parse(cx, text, 10).unwrap().unwrap()
}

#[test]
fn operations_agree_with_128_bit_arithmetic() {
    let mut random = fastrand::Rng::with_seed(2);
    let mut operand = || (random.i128(..) >> random.u32(4..128)) + random.i128(-1..=1);
    in_test_scope(|cx| {
        for _ in 0..5000 {
            let (x, y) = (operand(), operand());
            let (a, b, shift) = (cx.integer(x), cx.integer(y), y.rem_euclid(120) as i64);
            let mut results = vec![
                (add(cx, a, b), x + y),
                (sub(cx, a, b), x - y),
                (and(cx, a, b), x & y),
                (or(cx, a, b), x | y),
                (xor(cx, a, b), x ^ y),
                (not(cx, a), !x),
                (shift_right(cx, a, Value::int(shift))?, x >> shift),
            ];
            if let Some(product) = x.checked_mul(y) {
                results.push((mul(cx, a, b)?, product));
            }
            if y != 0 {
                let (quotient, remainder) = div_mod(cx, a, b)?;
                let expected = (x % y + y) % y;
                results.extend([(remainder, expected), (quotient, (x - expected) / y)]);
            }
            for (result, expected) in results {
                assert_eq!(result.as_integer(cx), Some(expected), "{x} and {y}");
                assert_eq!(result.is_int(), (Value::MIN_INT.into()..=Value::MAX_INT.into()).contains(&expected));
            }
            assert_eq!(compare(cx, a, b), x.cmp(&y));
            assert_eq!(to_float(cx, a), x as f64);
            assert_eq!(compare_float(cx, a, x as f64), Some(x.cmp(&(x as f64 as i128))));
            assert_eq!(from_float(cx, x as f64).unwrap().as_integer(cx), Some(x as f64 as i128));
            assert_eq!(hash(cx, a), (x % i128::from(HASH_MODULUS)) as i64);
        }
        Ok(())
    });
}

#[test]
fn ratios_round_as_the_hardware_does() {
    let mut random = fastrand::Rng::with_seed(3);
    for _ in 0..3000 {
        let (x, y, scale) = (random.i64(-1 << 53..1 << 53), random.i64(1..1 << 53), random.usize(..1000));
        // Both operands are exact doubles, and the quotient is often subnormal.
        let expected = (x as f64 * 2f64.powi(-(scale as i32))) / (y as f64 * 2f64.powi(100));
        assert_eq!(ratio_to_float(&x.into(), &(IBig::from(y) << (scale + 100))), expected, "{x} {y} {scale}");
    }
    assert_eq!(ratio_to_float(&(IBig::ONE << 2000), &(-3).into()), f64::NEG_INFINITY);
}

#[test]
fn powers_and_digits() {
    in_test_scope(|cx| {
        let power = pow(cx, Value::int(-7), Value::int(33))?;
        assert_eq!(to_string(cx, power, 10)?, (-7i128).pow(33).to_string());
        assert_eq!(to_string(cx, power, 16)?, format!("-{:x}", 7i128.pow(33)));
        let huge = number(cx, "100000000000000000000001");
        assert_eq!(pow(cx, Value::int(-1), huge)?, Value::int(-1));
        assert!(matches!(pow(cx, Value::int(2), huge), Err(Error::Fault(fault)) if fault.kind == FaultKind::Memory));
        assert_eq!(mod_pow(cx, Value::int(38), Value::int(-1), Value::int(-97))?, Value::int(-74));
        // Fermat's little theorem, with an exponent long enough to be taken bit by bit.
        let multiple = shift_left(cx, Value::int(96), Value::int(5000))?;
        assert_eq!(mod_pow(cx, Value::int(38), add(cx, multiple, Value::int(1)), Value::int(97))?, Value::int(38));
        assert_eq!(gcd(cx, Value::int(-12), Value::int(0))?, Value::int(12));
        assert_eq!(["", "-", "1_0", "+-1", "1 "].map(|text| parse(cx, text, 10).unwrap()), [None; 5]);
        Ok(())
    });
}
