//! What the collector keeps, and what it frees.

use std::sync::Arc;

use dlr_core::{
    Cell, Context, Encoding, Ephemeron, Error, Expr, Gc, List, Options, Prim, Root, Runtime, Scope, Shape, Stop, Text,
    Trace, Value, Weak,
};

use crate::support::*;

/// Stacks are scanned conservatively, so a few of any set of dead objects may be kept.
const MANY: usize = 200;
const MOST: usize = MANY - 10;

#[derive(Trace)]
struct Witness(#[trace(skip)] Arc<()>);

fn rooted_list(cx: &Context, element: impl Fn(usize) -> Value) -> (Gc<List>, Root) {
    let list = List::from_fn(cx, Shape::LIST, MANY, element);
    (list, cx.root(list.into()))
}

#[test]
fn dead_objects_are_dropped_and_so_is_a_whole_scope() {
    let count = Arc::new(());
    in_scope(Options::default(), |cx| {
        let (kept, _root) = rooted_list(cx, |_| cx.alloc_internal(Witness(count.clone())).into());
        (0..MANY).for_each(|_| _ = cx.alloc_internal(Witness(count.clone())));
        cx.collect_garbage()?;
        assert!((1 + MANY..=1 + 2 * MANY - MOST).contains(&Arc::strong_count(&count)));
        assert!(Arc::ptr_eq(&kept.items(cx)[0].downcast::<Witness>(cx).unwrap().get(cx).0, &count));
        Ok(())
    });
    assert_eq!(Arc::strong_count(&count), 1);
}

#[test]
fn old_objects_keep_the_young_ones_stored_in_them() {
    in_scope(Options { gc_stress: true, ..Options::default() }, |cx| {
        let (list, text) = (List::new(cx, Shape::LIST, &[]), Text::new(cx, Shape::TEXT, Encoding::UTF8, b""));
        for index in 0..2000 {
            list.push(cx, Cell::new(cx, Value::int(index)).into());
            text.append(cx, b"ab");
            cx.poll()?;
        }
        let sum: i64 = list.items(cx).iter().filter_map(|cell| cell.downcast::<Cell>(cx)?.get(cx).value.as_int()).sum();
        assert_eq!((sum, text.as_str(cx)), (1_999_000, Some("ab".repeat(2000).as_str())));
        assert!(cx.stats().minor_collections > 1000);
        Ok(())
    });
}

#[test]
fn a_list_serves_as_a_queue() {
    in_scope(Options { gc_stress: true, ..Options::default() }, |cx| {
        let queue = List::new(cx, Shape::LIST, &[cx.float(0.0)]);
        for turn in 0..1000 {
            (1..=2).for_each(|next| queue.push(cx, cx.float(1e100 * f64::from(2 * turn + next))));
            cx.poll()?;
            assert_eq!(queue.pop_front(cx).unwrap().as_float(), Some(1e100 * f64::from(turn)));
        }
        assert_eq!(queue.len(cx), 1001);
        Ok(())
    });
}

#[test]
fn lists_and_texts_splice() {
    in_scope(Options::default(), |cx| {
        let list = List::new(cx, Shape::LIST, &[1, 2, 3].map(Value::int));
        list.splice(cx, 1..2, &[7, 8, 9].map(Value::int));
        list.append(cx, list);
        list.splice(cx, 0..6, &[]);
        assert_eq!(list.items(cx), [7, 8, 9, 3].map(Value::int));
        let text = Text::new(cx, Shape::TEXT, Encoding::UTF8, "aéc".as_bytes());
        text.splice(cx, 1..3, b"a much longer middle");
        assert_eq!((text.as_str(cx), text.is_ascii(cx)), (Some("aa much longer middlec"), true));
        Ok(())
    });
}

#[test]
fn weak_references_and_ephemerons_follow_their_targets() {
    in_scope(Options::default(), |cx| {
        let (keys, _root) = rooted_list(cx, |_| Cell::new(cx, Value::NIL).into());
        let weak = cx.alloc_internal(keys.items(cx).iter().map(|&key| Weak::new(key)).collect::<Vec<_>>());
        let entry = |&key: &Value| Ephemeron::new(key, Cell::new(cx, key).into());
        let table = cx.alloc_internal(keys.items(cx).iter().map(entry).collect::<Vec<_>>());
        let survivors = |cx: &Context| {
            let is_intact = |(key, value): (Value, Value)| value.downcast::<Cell>(cx).unwrap().get(cx).value == key;
            [
                weak.get(cx).iter().filter_map(Weak::get).count(),
                table.get(cx).iter().filter(|entry| entry.get().is_some_and(is_intact)).count(),
            ]
        };
        cx.collect_garbage()?;
        assert_eq!(survivors(cx), [MANY; 2]);
        keys.truncate(cx, 0);
        cx.collect_garbage()?;
        assert!(survivors(cx).iter().all(|&count| count <= MANY - MOST));
        Ok(())
    });
}

#[test]
fn a_finalizer_runs_once_and_may_keep_its_object() {
    in_scope(Options::default(), |cx| {
        let revived = List::new(cx, Shape::LIST, &[]);
        for _ in 0..MANY {
            let object = Cell::new(cx, cx.float(1e100));
            cx.on_unreachable(object.into(), revived.into(), |cx, object, revived| {
                revived.downcast::<List>(cx).unwrap().push(cx, object);
                Ok(())
            });
        }
        (0..3).try_for_each(|_| cx.collect_garbage())?;
        assert!((MOST..=MANY).contains(&revived.len(cx)));
        assert!(
            revived
                .items(cx)
                .iter()
                .all(|cell| cell.downcast::<Cell>(cx).unwrap().get(cx).value.as_float() == Some(1e100))
        );
        Ok(())
    });
}

#[test]
fn the_memory_limit_stops_a_script_that_nothing_can_rescue() {
    let hoard = function("hoard", [], |[]| {
        accumulate(Expr::nil(), |chain| {
            let grow = Expr::repeat(chain.set(Expr::prim(Prim::NewList(Shape::LIST), [chain.get()])));
            Expr::repeat(grow.catch(dlr_core::Variable::temporary(), Expr::nil()).finally(Expr::repeat(Expr::nil())))
        })
    });
    for options in modes().into_iter().filter(|options| !options.gc_stress) {
        let scope = Scope::new(&Runtime::new(Vec::new(), options));
        let outcome = scope.enter(|cx| {
            cx.set_memory_limit(Some(8 << 20));
            run(cx, &hoard, &[])
        });
        assert!(matches!(outcome, Err(Error::Stop(Stop::MemoryLimit))));
        assert_eq!(scope.enter(|cx| run(cx, &function("one", [], |[]| Expr::int(1)), &[])).unwrap(), Value::int(1));
    }
}
