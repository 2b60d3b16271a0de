//! Closures: lambdas as values.

use super::Code;
use crate::{Cell, Context, Field, Gc, Lambda, Prototype, Record, Result, Value, Variable};

/// A lambda, with the variables that it captured.
///
/// Its code is followed by the language's own fields, the captured variables and, if it is resumable, its state and
/// saved registers. All the closures of one piece of code have one root shape, so a rule that requires a callee's
/// shape knows what it calls.
#[derive(Record)]
#[repr(C)]
pub struct Closure {
    #[record(immutable)]
    pub(crate) code: Value,
}

/// An outer variable, as one closure holds it.
pub struct Capture<'cx> {
    /// The variable.
    pub variable: &'cx Variable,
    /// Whether it is shared through a [`Cell`]. One that nothing assigns is copied instead.
    pub is_boxed: bool,
    /// The cell or the copy.
    pub value: Value,
}
/// How far the closure of a resumable lambda has run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ResumeState {
    /// It has returned or raised.
    Finished,
    /// It is on the stack.
    Running,
    /// It has not been called.
    Created,
    /// It waits at a suspension.
    Suspended,
}

impl ResumeState {
    /// The state is stored as an integer in this order, so it can be called if that is at least `Created`'s.
    /// Any integer above `Created`'s means `Suspended`.
    pub const fn as_value(self) -> Value {
        Value::int(self as i64)
    }
}

impl Closure {
    /// Where trees find the language's field `index`, if nothing ever sets it.
    pub const fn field(index: u16) -> Field {
        Field::immutable(1 + index)
    }

    /// Where trees find the language's field `index`, if it may be set.
    pub const fn mutable_field(index: u16) -> Field {
        Field::mutable(1 + index)
    }

    /// `values` are the fields, then the captured variables.
    #[inline]
    pub(crate) fn new(cx: &Context, code: Gc<Code>, values: impl IntoIterator<Item = Value>) -> Gc<Self> {
        let Code { shape, closure_words, is_resumable, .. } = *code.get(cx);
        let state = is_resumable.then_some(ResumeState::Created.as_value());
        let values = std::iter::once(code.into()).chain(values).chain(state);
        Gc::assume(cx.heap.allocate_record(shape, closure_words, values))
    }
}

impl Gc<Closure> {
    #[inline(always)]
    pub(crate) fn code(self) -> Gc<Code> {
        Gc::assume(self.value().load(Closure::CODE))
    }

    /// The lambda that it runs.
    #[inline]
    pub fn lambda(self, cx: &Context) -> &Lambda {
        self.code().get(cx).prototype.lambda()
    }

    /// What [`Expr::environment`](crate::Expr::environment) yields in it.
    #[inline]
    pub fn environment(self, cx: &Context) -> Value {
        self.code().get(cx).environment
    }

    /// The language's field `index`.
    #[inline]
    pub fn field(self, cx: &Context, index: u16) -> Value {
        self.check_field(cx, index);
        self.value().load(Closure::field(index))
    }

    /// Sets the language's field `index`, which trees must read through [`Closure::mutable_field`].
    #[inline]
    pub fn set_field(self, cx: &mut Context, index: u16, value: Value) {
        self.check_field(cx, index);
        self.value().store(cx, Closure::mutable_field(index), value);
    }

    /// A new closure of the same code and variables, with `value` in the field `index`.
    pub fn with_field(self, cx: &Context, index: u16, value: Value) -> Self {
        self.check_field(cx, index);
        let values = self.contents(cx).zip(0..).map(|(old, position)| if position == index { value } else { old });
        Closure::new(cx, self.code(), values)
    }

    /// A new closure of the same lambda, fields and variables, whose code is instantiated afresh with `environment`.
    /// It has its own shape, call sites and compiled code, so this also specialises a function for one caller.
    pub fn with_environment(self, cx: &mut Context, environment: Value) -> Result<Self> {
        let Code { prototype, retained, .. } = self.code().get(cx);
        let (prototype, retained) = (prototype.clone(), retained.clone());
        let code = Code::new(cx, prototype, environment, retained)?;
        Ok(Closure::new(cx, code, self.contents(cx)))
    }

    /// Gives the closure's own code `environment`, and keeps its warm sites, unless anything has come to rely on the old
    /// one. Returns whether it did. The code must not be running, and from now on it stays in the interpreter.
    pub fn move_to_environment(self, cx: &mut Context, environment: Value) -> bool {
        let can_move = self.code().get(cx).is_free_of_environment();
        if can_move {
            let code = self.code().get_mut(cx);
            (code.environment, code.call_budget) = (environment, i32::MAX);
        }
        can_move
    }

    /// The outer variables that it uses.
    pub fn captures(self, cx: &Context) -> impl Iterator<Item = Capture<'_>> {
        let prototype = &self.code().get(cx).prototype;
        let values = self.contents(cx).skip(prototype.field_count().into());
        let capture = |((variable, is_boxed), value): (_, _)| Capture { variable, is_boxed, value };
        prototype.captures().iter().map(|(variable, is_boxed)| (variable, *is_boxed)).zip(values).map(capture)
    }

    /// A new closure of the same code and fields, with `values` in place of its [captures](Self::captures).
    ///
    /// # Panics
    /// Unless there is a value for each, and a [`Cell`] for each that is boxed.
    pub fn with_captures(self, cx: &Context, values: &[Value]) -> Self {
        let fits = |(capture, value): (Capture, &Value)| !capture.is_boxed || value.is::<Cell>(cx);
        assert!(self.captures(cx).count() == values.len() && self.captures(cx).zip(values).all(fits));
        let fields = self.contents(cx).take(self.code().get(cx).prototype.field_count().into());
        Closure::new(cx, self.code(), fields.chain(values.iter().copied()))
    }
    /// Where trees find the [`ResumeState`] of a closure of this shape, if it is resumable.
    #[inline]
    pub fn resume_state_field(self, cx: &Context) -> Option<Field> {
        self.code().get(cx).prototype.resume_state_field()
    }

    /// How far it has run, if it is resumable.
    #[inline]
    pub fn resume_state(self, cx: &Context) -> Option<ResumeState> {
        use ResumeState::{Created, Finished, Running, Suspended};
        let state = self.value().load(self.resume_state_field(cx)?);
        Some([Finished, Running, Created].into_iter().find(|known| known.as_value() == state).unwrap_or(Suspended))
    }

    fn contents(self, cx: &Context) -> impl Iterator<Item = Value> {
        (0..self.code().get(cx).prototype.closed_value_count())
            .map(move |index| self.value().load(Closure::field(index)))
    }

    #[inline]
    fn check_field(self, cx: &Context, index: u16) {
        assert!(index < self.code().get(cx).prototype.field_count(), "the closure has no field {index}");
    }
}

impl Context {
    /// A closure of `prototype`, with call sites of its own. Keep it to run the code again with those sites warm.
    pub fn instantiate(&mut self, prototype: &Prototype, environment: Value) -> Result<Gc<Closure>> {
        let code = Code::new(self, prototype.clone(), environment, None)?;
        Ok(Closure::new(self, code, []))
    }
}
