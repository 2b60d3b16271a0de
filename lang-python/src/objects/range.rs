//! `range`.

use dlr_core::library::IBig;
use dlr_core::library::integer::ops::BitTest;

use super::slice::{self, Slice};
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
static ASCENDING: TypeDef =
    TypeDef::new("range_iterator", storage::<Range>, &[walk::NATIVES]).iterator(advance).sealed();
static DESCENDING: TypeDef =
    TypeDef::new("range_iterator", storage::<Range>, &[walk::NATIVES]).iterator(advance).sealed();
static WIDE: TypeDef =
    TypeDef::new("longrange_iterator", storage::<Range>, &[walk::NATIVES]).iterator(advance).sealed();

/// Arithmetic on a range's bounds cannot be stopped, so they are kept to a size at which it is quick.
const MAX_BOUND_BITS: usize = 1 << 18;

fn check_size<const N: usize>(bounds: [&IBig; N]) -> Result<()> {
    let fits = bounds.iter().all(|bound| bound.bit_len() <= MAX_BOUND_BITS);
    if fits { Ok(()) } else { Err(overflow_error("a range's bounds cannot have more than 262144 bits")) }
}

#[derive(Clone)]
struct Bounds {
    start: IBig,
    stop: IBig,
    step: IBig,
}

impl Bounds {
    fn of(cx: &Context, range: Gc<Range>) -> Self {
        let Range { start, stop, step } = *range.get(cx);
        let [start, stop, step] = [start, stop, step].map(|bound| Int(bound).to_ibig(cx));
        Self { start, stop, step }
    }

    fn count(&self) -> IBig {
        if self.step.is_one() {
            return (&self.stop - &self.start).max(IBig::ZERO);
        }
        ((&self.stop - &self.start + &self.step - self.step.signum()) / &self.step).max(IBig::ZERO)
    }

    fn at(&self, position: impl Into<IBig>) -> IBig {
        &self.start + position.into() * &self.step
    }

    fn has_position(&self, position: &IBig) -> bool {
        (IBig::ZERO..self.count()).contains(position)
    }

    fn position(&self, value: IBig) -> Option<IBig> {
        let is_near = value.bit_len() <= MAX_BOUND_BITS + 1;
        is_near
            .then(|| (&value - &self.start) / &self.step)
            .filter(|position| self.has_position(position) && self.at(position.clone()) == value)
    }

    /// What equal ranges share.
    fn essence(self) -> [IBig; 3] {
        let count = self.count();
        let matters = |part, least: IBig| if count >= least { part } else { IBig::ZERO };
        [matters(self.start, IBig::ONE), matters(self.step, 2.into()), count]
    }

    fn alloc(self, cx: &Context, class: &'static TypeDef) -> Value {
        class.alloc(
            cx,
            Range { start: cx.integer(self.start), stop: cx.integer(self.stop), step: cx.integer(self.step) },
        )
    }

    fn iterator_class(&self) -> &'static TypeDef {
        let fits = |number: &IBig| i64::try_from(number).ok().and_then(Value::checked_int).is_some();
        match [&self.start, &self.stop, &self.step, &(&self.stop + &self.step)].into_iter().all(fits) {
            true if self.step > IBig::ZERO => &ASCENDING,
            true => &DESCENDING,
            false => &WIDE,
        }
    }

    fn iterator(self, cx: &Context) -> Value {
        let class = self.iterator_class();
        self.alloc(cx, class)
    }
}

fn advance(cx: &mut Context, iterator: Value) -> Result<Value> {
    let iterator = Gc::<Range>::from_value(cx, iterator)?;
    let Range { start, stop, step } = *iterator.get(cx);
    if let (Some(start), Some(stop), Some(step)) = (start.as_int(), stop.as_int(), step.as_int())
        && let Some(next) = Value::checked_int(start + step)
    {
        let has_more = if step > 0 { start < stop } else { start > stop };
        return Ok(if has_more { std::mem::replace(&mut iterator.get_mut(cx).start, next) } else { Value::MISSING });
    }
    let Bounds { start, stop, step } = Bounds::of(cx, iterator);
    if (stop - &start).signum() != step.signum() {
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
    rule.branch_on(Expr::prim(Prim::IntCompare(Comparison::Greater), [step, Expr::int(0)]), bounds.step > IBig::ZERO);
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
        if step.0 == Value::int(0) {
            return Err(value_error("range() arg 3 must not be zero"));
        }
        if !(start.0.is_int() && stop.0.is_int() && step.0.is_int()) {
            check_size([start, stop, step].map(|bound| bound.to_ibig(cx)).each_ref())?;
        }
        Ok(RANGE.alloc(cx, Range { start: start.0, stop: stop.0, step: step.0 }))
    }

    #[native(inline = inline_iter)]
    fn __iter__(cx: &Context, this: Gc<Range>) -> Value {
        Bounds::of(cx, this).iterator(cx)
    }

    #[native]
    fn __reversed__(cx: &Context, this: Gc<Range>) -> Value {
        let bounds = Bounds::of(cx, this);
        Bounds { start: bounds.at(bounds.count() - 1), stop: bounds.at(-1), step: -bounds.step }.iterator(cx)
    }

    #[native]
    fn __len__(cx: &Context, this: Gc<Range>) -> Result<Value> {
        let count = i64::try_from(Bounds::of(cx, this).count()).ok().map(|count| cx.integer(count));
        count.ok_or_else(|| overflow_error("Python int too large to convert to C ssize_t"))
    }

    #[native]
    fn __bool__(cx: &Context, this: Gc<Range>) -> bool {
        Bounds::of(cx, this).count() > IBig::ZERO
    }

    #[native]
    fn __getitem__(cx: &mut Context, this: Gc<Range>, index: Value) -> Result<Value> {
        let bounds = Bounds::of(cx, this);
        if let Some(slice) = index.downcast::<Slice>(cx) {
            let [start, stop, step] = slice::wide_indices(cx, slice, bounds.count())?;
            check_size([&step])?;
            let part = Bounds { start: bounds.at(start), stop: bounds.at(stop), step: &bounds.step * step };
            return check_size([&part.start, &part.stop, &part.step]).map(|()| part.alloc(cx, &RANGE));
        }
        if !ops::is_index(cx, index) {
            return Err(type_error(format!("range indices must be integers or slices, not {}", type_name(cx, index))));
        }
        let position = Int(ops::index(cx, index)?).to_ibig(cx);
        let position = Some(if position < IBig::ZERO { position + bounds.count() } else { position })
            .filter(|it| bounds.has_position(it));
        position
            .map(|position| cx.integer(bounds.at(position)))
            .ok_or_else(|| index_error("range object index out of range"))
    }

    #[native]
    fn __contains__(cx: &mut Context, this: Gc<Range>, item: Value) -> Result<bool> {
        plain(cx, item)
            .map(|int| Bounds::of(cx, this).position(int).is_some())
            .map_or_else(|| ops::search(cx, this.into(), item), Ok)
    }

    /// Anything but a plain integer has its own idea of equality.
    fn plain(cx: &Context, item: Value) -> Option<IBig> {
        Int::of(cx, item).filter(|int| int.0 == item || item.as_bool().is_some()).map(|int| int.to_ibig(cx))
    }

    #[native]
    fn count(cx: &mut Context, this: Gc<Range>, item: Value) -> Result<usize> {
        if let Some(int) = plain(cx, item) {
            return Ok(Bounds::of(cx, this).position(int).is_some().into());
        }
        let mut count = 0;
        ops::for_each(cx, this.into(), |cx, element| {
            ops::equal(cx, element, item).map(|is_equal| count += usize::from(is_equal))
        })
        .map(|()| count)
    }

    #[native]
    fn index(cx: &mut Context, this: Gc<Range>, item: Value) -> Result<Value> {
        let position = match plain(cx, item) {
            Some(int) => Bounds::of(cx, this).position(int),
            None => ops::position(cx, this.into(), item)?.map(IBig::from),
        };
        position.map(|position| cx.integer(position)).ok_or_else(|| value_error("range.index(x): x not in range"))
    }

    #[native]
    fn __reduce__(cx: &mut Context, this: Gc<Range>) -> Result<Value> {
        let Range { start, stop, step } = *this.get(cx);
        ops::reduce_to_builtin(cx, "range", &[start, stop, step])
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
            &if step == IBig::ONE {
                format!("range({start}, {stop})")
            } else {
                format!("range({start}, {stop}, {step})")
            },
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

#[natives]
mod walk {
    #[native]
    fn __length_hint__(cx: &Context, this: Gc<Range>) -> Value {
        cx.integer(Bounds::of(cx, this).count())
    }

    #[native]
    fn __reduce__(cx: &mut Context, this: Gc<Range>) -> Result<Value> {
        ops::reduce_to_builtin(cx, "iter", &[Bounds::of(cx, this).alloc(cx, &RANGE)])
    }

    #[native]
    fn __setstate__(cx: &mut Context, this: Gc<Range>, skipped: Int) {
        let bounds = Bounds::of(cx, this);
        this.get_mut(cx).start = cx.integer(bounds.at(skipped.to_ibig(cx).clamp(IBig::ZERO, bounds.count())));
    }
}
