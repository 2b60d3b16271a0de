use super::*;
use crate::library::in_test_scope;
use crate::{Encoding, FastIndexMap, Text};

fn text(cx: &Context, number: u32) -> Value {
    Text::new(cx, Shape::TEXT, Encoding::UTF8, number.to_string().as_bytes()).into()
}

#[test]
fn random_changes_agree_with_an_ordered_map() {
    let mut random = fastrand::Rng::with_seed(1);
    for key_count in [6, 300] {
        in_test_scope(|cx| {
            let (table, mut model) = (cx.alloc_internal(Table::default()), FastIndexMap::default());
            for turn in 0..3000 {
                let number = random.u32(..key_count);
                let (key, value) = (text(cx, number), Value::int(turn));
                let removed = |entry: Option<Entry>| entry.map(|entry| entry.value);
                match random.u32(..10) {
                    0 => assert_eq!(removed(table.pop_last(cx)), model.pop().map(|(_, value)| value)),
                    1 => assert_eq!(removed(table.pop_first(cx)), model.shift_remove_index(0).map(|(_, value)| value)),
                    2 | 3 => assert_eq!(removed(table.remove(cx, &PlainKeys, key)?), model.shift_remove(&number)),
                    4 | 5 => {
                        table.remove(cx, &PlainKeys, key)?;
                        let hash = PlainKeys.hash(cx, key)?;
                        table.insert_first(cx, hash, key, value)?;
                        model.shift_insert(0, number, value);
                    }
                    _ => assert_eq!(table.insert(cx, &PlainKeys, key, value)?, model.insert(number, value)),
                }
                cx.poll()?;
                assert_eq!(table.len(cx), model.len());
                assert!(table.entries(cx).map(|entry| entry.value).eq(model.values().copied()));
            }
            let copy = table.copy(cx, table.shape())?;
            for (number, &value) in &model {
                assert_eq!(copy.find_text(cx, number.to_string().as_bytes()).map(|entry| entry.value), Some(value));
            }
            Ok(())
        });
    }
}

#[test]
fn a_comparison_may_clear_the_table() {
    struct Clearing(Gc<Table>);
    impl Keys for Clearing {
        fn hash(&self, _: &mut Context, _: Value) -> Result<i64> {
            Ok(0)
        }

        fn equal(&self, cx: &mut Context, _: Value, _: Value) -> Result<bool> {
            self.0.clear(cx);
            Ok(true)
        }
    }
    in_test_scope(|cx| {
        let table = cx.alloc_internal(Table::default());
        (0..20).try_for_each(|number| table.insert_new(cx, 0, text(cx, number), Value::NIL))?;
        assert_eq!(table.insert(cx, &Clearing(table), text(cx, 19), Value::TRUE)?, None);
        assert_eq!(table.len(cx), 1);
        Ok(())
    });
}
