//! `range`. Its bounds take up to 64 bits.

use super::slice::Subscript;
use crate::binders::field;
use crate::prelude::*;

/// Also the state of an iterator, which moves `start`.
#[derive(Record)]
#[repr(C)]
pub struct Range {
    start: Value,
    #[record(immutable)]
    stop: Value,
    #[record(immutable)]
    step: Value,
}

pub static RANGE: TypeDef = TypeDef::new("range", storage::<Range>, &[methods::NATIVES, comparisons::NATIVES]).sealed();
/// These two have 63-bit fields that a step cannot overflow, and a step of the sign that their names say.
static ASCENDING: TypeDef = TypeDef::new("range_iterator", storage::<Range>, &[]).iterator(advance).sealed();
static DESCENDING: TypeDef = TypeDef::new("range_iterator", storage::<Range>, &[]).iterator(advance).sealed();
static WIDE: TypeDef = TypeDef::new("longrange_iterator", storage::<Range>, &[]).iterator(advance).sealed();

#[derive(Clone, Copy)]
struct Bounds {
    start: i128,
    stop: i128,
    step: i128,
}

impl Bounds {
    fn of(cx: &Context, range: Gc<Range>) -> Self {
        let Range { start, stop, step } = *range.get(cx);
        let [start, stop, step] = [start, stop, step].map(|bound| bound.as_integer(cx).expect("it was checked"));
        Self { start, stop, step }
    }

    fn count(self) -> i128 {
        ((self.stop - self.start + self.step - self.step.signum()) / self.step).max(0)
    }

    fn position(self, value: i128) -> Option<i128> {
        let distance = value.checked_sub(self.start)?;
        Some(distance / self.step).filter(|position| distance % self.step == 0 && (0..self.count()).contains(position))
    }

    /// What equal ranges share.
    fn essence(self) -> [i128; 3] {
        [self.count(), if self.count() > 0 { self.start } else { 0 }, if self.count() > 1 { self.step } else { 0 }]
    }

    fn alloc(self, cx: &Context, class: &'static TypeDef) -> Value {
        class.alloc(
            cx,
            Range { start: cx.integer(self.start), stop: cx.integer(self.stop), step: cx.integer(self.step) },
        )
    }

    fn iterator_class(self) -> &'static TypeDef {
        let fits = |number: i128| i64::try_from(number).ok().and_then(Value::checked_int).is_some();
        match [self.start, self.stop, self.step, self.stop + self.step].into_iter().all(fits) {
            true if self.step > 0 => &ASCENDING,
            true => &DESCENDING,
            false => &WIDE,
        }
    }
}

fn advance(cx: &mut Context, iterator: Value) -> Result<Value> {
    let iterator = Gc::<Range>::from_value(cx, iterator)?;
    let Bounds { start, stop, step } = Bounds::of(cx, iterator);
    if (stop - start).signum() != step.signum() {
        return Ok(Value::MISSING);
    }
    let next = cx.integer(start + step);
    Ok(std::mem::replace(&mut iterator.get_mut(cx).start, next))
}

pub(super) fn inline_next(class: &TypeDef, iterator: &Operand) -> Option<Expr> {
    let comparison =
        if class.is(&ASCENDING) { Comparison::Less } else { class.is(&DESCENDING).then_some(Comparison::Greater)? };
    let load = |field| iterator.expr.clone().load(field);
    Some(load(Range::START).bind(|current| {
        let advance =
            iterator.expr.clone().store(Range::START, Expr::prim(Prim::IntAdd, [current.clone(), load(Range::STEP)]));
        let has_more = Expr::prim(Prim::IntCompare(comparison), [current.clone(), load(Range::STOP)]);
        Expr::if_else(has_more, Expr::sequence([advance, current]), Expr::missing())
    }))
}

fn inline_new(cx: &mut Context, rule: &mut RuleBuilder, args: &[Operand]) -> Result<Option<Expr>> {
    let is_zero = |step: &Operand| (step.expr.clone().same(Expr::int(0)), step.value == Value::int(0));
    if !args[1..].iter().all(|bound| rule.require_shape(bound) == Shape::INT)
        || args.get(3).map(is_zero).is_some_and(|(test, is)| rule.branch_on(test, is))
    {
        return Ok(None);
    }
    let start = (args.len() == 2).then(|| Expr::int(0));
    let bounds = start.into_iter().chain(Operand::exprs(&args[1..])).chain([Expr::int(1)]).take(3);
    Ok(Some(Expr::prim(Prim::Allocate(RANGE.shape(cx)), bounds)))
}

fn inline_iter(cx: &mut Context, rule: &mut RuleBuilder, args: &[Operand]) -> Result<Option<Expr>> {
    let range = Gc::<Range>::from_value(cx, args[0].value)?;
    let Range { start, stop, step } = *range.get(cx);
    let fields = [(Range::START, start), (Range::STOP, stop), (Range::STEP, step)]
        .map(|(name, value)| field(&args[0], name, value));
    let (bounds, [_, stop, step]) = (Bounds::of(cx, range), fields.clone().map(|it| it.expr));
    if !fields.iter().all(|bound| rule.require_shape(bound) == Shape::INT)
        || !rule.branch_on(Expr::prim(Prim::IntAddFits, [stop, step.clone()]), !bounds.iterator_class().is(&WIDE))
    {
        return Ok(None);
    }
    rule.branch_on(Expr::prim(Prim::IntCompare(Comparison::Greater), [step, Expr::int(0)]), bounds.step > 0);
    Ok(Some(Expr::prim(Prim::Allocate(bounds.iterator_class().shape(cx)), Operand::exprs(&fields))))
}

fn compare(cx: &mut Context, this: Gc<Range>, other: Value, comparison: Comparison) -> Result<Option<bool>> {
    let other = other.downcast(cx).filter(|_| RANGE.has_instance(cx, other));
    Ok(other.map(|other| comparison.holds(Bounds::of(cx, this).essence(), Bounds::of(cx, other).essence())))
}
super::comparisons!(Gc<Range>; __eq__ Equal, __ne__ NotEqual);

#[natives]
mod methods {
    #[native(inline = inline_new)]
    fn __new__(
        cx: &Context,
        _class: Value,
        first: Int,
        second: Option<Int>,
        #[default(Int(Value::int(1)))] step: Int,
    ) -> Result<Value> {
        let (start, stop) = second.map_or((Int(Value::int(0)), first), |stop| (first, stop));
        let widen = |bound: Int| {
            bound.0.as_integer::<i64>(cx).map(i128::from).ok_or_else(|| unsupported("a range beyond 64 bits"))
        };
        let bounds = Bounds { start: widen(start)?, stop: widen(stop)?, step: widen(step)? };
        if bounds.step == 0 { Err(value_error("range() arg 3 must not be zero")) } else { Ok(bounds.alloc(cx, &RANGE)) }
    }

    #[native(inline = inline_iter)]
    fn __iter__(cx: &Context, this: Gc<Range>) -> Value {
        Bounds::of(cx, this).alloc(cx, Bounds::of(cx, this).iterator_class())
    }

    #[native]
    fn __reversed__(cx: &Context, this: Gc<Range>) -> Value {
        let bounds @ Bounds { start, step, .. } = Bounds::of(cx, this);
        let reversed = Bounds { start: start + (bounds.count() - 1) * step, stop: start - step, step: -step };
        reversed.alloc(cx, reversed.iterator_class())
    }

    #[native]
    fn __len__(cx: &Context, this: Gc<Range>) -> Result<Value> {
        let count = i64::try_from(Bounds::of(cx, this).count()).ok().and_then(Value::checked_int);
        count.ok_or_else(|| overflow_error("Python int too large to convert to C ssize_t"))
    }

    #[native]
    fn __bool__(cx: &Context, this: Gc<Range>) -> bool {
        Bounds::of(cx, this).count() > 0
    }

    #[native]
    fn __getitem__(cx: &mut Context, this: Gc<Range>, index: Value) -> Result<Value> {
        let bounds = Bounds::of(cx, this);
        let (at, length) = (
            |position: i64| bounds.start + i128::from(position) * bounds.step,
            bounds.count().min(Value::MAX_INT.into()) as usize,
        );
        match Subscript::of(cx, index, "range")? {
            Subscript::Index(index) => {
                let position = dlr_core::library::index::element(index, length)
                    .ok_or_else(|| index_error("range object index out of range"))?;
                Ok(cx.integer(at(position as i64)))
            }
            Subscript::Slice(slice) => {
                let slice = slice.within(length);
                let step = i64::try_from(bounds.step * i128::from(slice.step))
                    .map_err(|_| unsupported("a range beyond 64 bits"))?;
                Ok(Bounds { start: at(slice.start), stop: at(slice.stop), step: step.into() }.alloc(cx, &RANGE))
            }
        }
    }

    #[native]
    fn __contains__(cx: &mut Context, this: Gc<Range>, item: Value) -> Result<bool> {
        match item.as_integer(cx) {
            Some(int) => Ok(Bounds::of(cx, this).position(int).is_some()),
            None => ops::search(cx, this.into(), item),
        }
    }

    #[native]
    fn count(cx: &mut Context, this: Gc<Range>, item: Value) -> Result<u8> {
        __contains__(cx, this, item).map(u8::from)
    }

    #[native]
    fn index(cx: &Context, this: Gc<Range>, item: Int) -> Result<Value> {
        let position = item.0.as_integer(cx).and_then(|int| Bounds::of(cx, this).position(int));
        position.map(|position| cx.integer(position)).ok_or_else(|| value_error("range.index(x): x not in range"))
    }

    #[native]
    fn __hash__(cx: &mut Context, this: Gc<Range>) -> Result<i64> {
        ops::hash(cx, new_tuple(cx, &Bounds::of(cx, this).essence().map(|part| cx.integer(part))))
    }

    #[native]
    fn __repr__(cx: &Context, this: Gc<Range>) -> Value {
        let Bounds { start, stop, step } = Bounds::of(cx, this);
        new_str(
            cx,
            &if step == 1 { format!("range({start}, {stop})") } else { format!("range({start}, {stop}, {step})") },
        )
    }

    #[native(getter)]
    fn start(cx: &Context, this: Gc<Range>) -> Value {
        this.get(cx).start
    }

    #[native(getter)]
    fn stop(cx: &Context, this: Gc<Range>) -> Value {
        this.get(cx).stop
    }

    #[native(getter)]
    fn step(cx: &Context, this: Gc<Range>) -> Value {
        this.get(cx).step
    }
}
