//! Bindings, and running source in one.

use dlr_core::{Closure, Encoding, FastMap, Namespace, Prototype, Source, Trace};

use crate::lower::{Mode, lower_for_script};
use crate::model::lexical::Lexical;
use crate::model::values::name_of;
use crate::prelude::*;

#[derive(Clone, Trace)]
pub struct Binding {
    pub this: Value,
    pub block: Value,
    pub environment: Value,
    /// Reads and sets the locals of the code that made it: see `Lowering::binding_accessor`.
    accessor: Option<Gc<Closure>>,
    accessed: Vec<Name>,
    /// The locals that it has gained since.
    added: Gc<Namespace>,
    /// Whether it has the main program's locals, which are variables of the scope.
    pub is_top_level: bool,
    /// Where it was made.
    pub place: Option<dlr_core::Location>,
}

/// Whether `name` is that of `it` or of a numbered parameter.
pub fn is_implicit(name: &str) -> bool {
    matches!(name.as_bytes(), b".it" | [b'_', b'1'..=b'9'])
}

/// `[self, block, environment, accessor or nil]`
pub fn new(cx: &mut Context, args: &[Value]) -> Result<Value> {
    let accessor = args[3].downcast::<Closure>(cx);
    let names = accessor.map(|accessor| cx.call(accessor, &[Value::NIL, Value::MISSING])).transpose()?;
    let names = names.and_then(|names| Array::of(cx, names));
    let accessed = names.iter().flat_map(|names| names.items(cx)).map(|&name| name_of(cx, name)).collect();
    let binding = Binding {
        this: args[0],
        block: args[1],
        environment: args[2],
        accessor,
        accessed,
        added: Namespace::new(cx),
        is_top_level: false,
        place: cx.backtrace().next(),
    };
    Ok(cx.alloc(Builtin::Binding.shape(cx), binding).into())
}

/// Reads the local `name`, or sets it if `value` is not missing.
pub fn access(cx: &mut Context, binding: Gc<Binding>, name: &Name, value: Value) -> Result<Value> {
    let Binding { accessor, ref accessed, added, .. } = *binding.get(cx);
    if let Some(accessor) = accessor.filter(|_| accessed.contains(name)) {
        return cx.call(accessor, &[symbol(cx, name), value]);
    }
    let home = if main_locals(cx, binding).contains(name) { cx.variables() } else { added };
    if value.present().is_some() {
        home.set(cx, name, value);
    }
    Ok(home.value_of(cx, name).unwrap_or_default())
}

fn main_locals(cx: &Context, binding: Gc<Binding>) -> Vec<Name> {
    if !binding.get(cx).is_top_level {
        return Vec::new();
    }
    let published = state(cx).published(cx);
    published.names(cx).into_iter().filter(|name| published.value_of(cx, name) == Some(Value::TRUE)).collect()
}

/// `[binding, name]`
pub fn get(cx: &mut Context, args: &[Value]) -> Result<Value> {
    set(cx, &[args[0], args[1], Value::MISSING])
}

/// `[binding, name, value]`
pub fn set(cx: &mut Context, args: &[Value]) -> Result<Value> {
    access(cx, args[0].downcast(cx).expect("lowering passes a Binding"), &name_of(cx, args[1]), args[2])
}

/// Every name that it has a value for, with the implicit and anonymous parameters.
pub fn local_names(cx: &Context, binding: Gc<Binding>) -> Vec<Name> {
    [binding.get(cx).added.names(cx), binding.get(cx).accessed.clone(), main_locals(cx, binding)].concat()
}

/// A Binding of the same place, whose new locals stay its own.
pub fn copy(cx: &mut Context, binding: Gc<Binding>) -> Gc<Binding> {
    let (original, added) = (binding.get(cx).added, Namespace::new(cx));
    for name in original.names(cx) {
        added.set(cx, &name, original.value_of(cx, &name).unwrap_or_default());
    }
    cx.alloc(Builtin::Binding.shape(cx), Binding { added, ..binding.get(cx).clone() })
}

/// All that decides what a text is lowered to.
#[derive(PartialEq, Eq, Hash)]
pub struct Evaluation {
    code: Box<[u8]>,
    encoding: Encoding,
    file: String,
    is_in_file: bool,
    first_line: u32,
    locals: Vec<Name>,
    sees_scope: bool,
}

/// A template is evaluated each time that it is rendered, but only lowered if it is not among these.
pub type RecentEvaluations = FastMap<Evaluation, Prototype>;
const MAX_RECENT_EVALUATIONS: usize = 32;
const MAX_RECENT_EVALUATION_BYTES: usize = 1 << 14;

impl Evaluation {
    fn lowered(self, cx: &mut Context) -> Result<Prototype> {
        if let Some(known) = state(cx).recent_evaluations.borrow().get(&self) {
            return Ok(known.clone());
        }
        let path = self.is_in_file.then(|| (&self.file).into());
        let source = Source { first_line: self.first_line, path, ..Source::new(self.file.clone(), &*self.code) };
        let mode = Mode::Eval { sees_scope: self.sees_scope };
        let prototype = lower_for_script(cx, source, self.encoding, mode, self.locals.clone())?;
        let mut recent = state(cx).recent_evaluations.borrow_mut();
        if recent.len() == MAX_RECENT_EVALUATIONS {
            recent.clear();
        }
        if self.code.len() <= MAX_RECENT_EVALUATION_BYTES {
            recent.insert(self, prototype.clone());
        }
        Ok(prototype)
    }
}

pub fn eval(cx: &mut Context, binding: Gc<Binding>, code: Str, file: Option<Str>, line: Option<i64>) -> Result<Value> {
    let file = file.map(|file| file.to_string_lossy(cx).into_owned());
    let here =
        || cx.backtrace().next().map_or("(eval)".into(), |at| format!("(eval at {}:{})", at.source_name(), at.line));
    let first_line = line.unwrap_or(1).clamp(0, i32::MAX.into()) as u32;
    let names: Vec<_> = local_names(cx, binding).into_iter().filter(|name| !is_implicit(name)).collect();
    let Binding { this, block, environment, .. } = *binding.get(cx);
    let key = Evaluation {
        code: code.bytes(cx).into(),
        encoding: code.encoding(cx),
        is_in_file: file.is_some(),
        file: file.unwrap_or_else(here),
        first_line,
        locals: names,
        sees_scope: Lexical::of(cx, environment).get(cx).sees_scope,
    };
    let prototype = key.lowered(cx)?;
    let closure = cx.instantiate(&prototype, environment)?;
    cx.call(closure, &[this, block, binding.into()])
}
