//! Sprig's own kinds of value. Nil, booleans and numbers are the same in every language.

use dlr_core::protocol::Message;
use dlr_core::{
    Context, Encoding, FunctionInfo, Gc, LanguageId, Literal, Operand, Record, Result, RuleBuilder, Shape, Text, Trace,
    Value,
};

use super::Sprig;
use super::errors::Failure;

/// What Sprig keeps in each scope: mostly, the shapes that mark values as its own.
#[derive(Clone, Copy, Trace)]
pub struct World {
    pub id: LanguageId,
    pub undefined: Value,
    pub text: Shape,
    pub list: Shape,
    /// Of objects that have no prototype.
    pub object: Shape,
    pub method: Shape,
    pub cursor: Shape,
    pub failure: Shape,
}

#[derive(Trace)]
struct Undefined;

/// An object. Its members are the machine's properties, and its prototype is its shape's class.
#[derive(Default, Trace)]
pub struct Object {
    /// The shape of objects whose prototype it is, once there is one.
    heirs: Option<Shape>,
}

/// A function that another language has taken from an object, with the object.
#[derive(Record)]
#[repr(C)]
pub struct Method {
    #[record(immutable)]
    pub function: Value,
    #[record(immutable)]
    pub receiver: Value,
}

/// A position in a list.
#[derive(Record)]
#[repr(C)]
pub struct Cursor {
    #[record(immutable)]
    pub list: Value,
    pub index: Value,
}

impl World {
    /// Makes the scope's world, and returns whether that was needed.
    pub fn install(cx: &mut Context) -> bool {
        if cx.state::<Self>().is_some() {
            return false;
        }
        let (id, no_class) = (cx.language_id::<Sprig>(), Value::NIL);
        cx.set_state(Self {
            id,
            undefined: cx.alloc(cx.shape::<Undefined>(id, no_class), Undefined).into(),
            text: cx.text_shape(id, no_class),
            list: cx.list_shape(id, no_class),
            object: cx.instance_shape::<Object>(id, no_class),
            method: cx.shape::<Method>(id, no_class),
            cursor: cx.shape::<Cursor>(id, no_class),
            failure: cx.instance_shape::<Failure>(id, no_class),
        });
        true
    }

    pub fn of(cx: &Context) -> Self {
        *cx.state().expect("every way into Sprig installs it")
    }
}

pub fn new_text(cx: &Context, text: &str) -> Value {
    Text::new(cx, World::of(cx).text, Encoding::UTF8, text.as_bytes()).into()
}

pub fn new_object(cx: &Context, _: &[Value]) -> Result<Value> {
    Ok(cx.alloc(World::of(cx).object, Object::default()).into())
}

/// An empty object whose prototype is the argument.
pub fn new_heir(cx: &mut Context, args: &[Value]) -> Result<Value> {
    let prototype = args[0].downcast::<Object>(cx).expect("the rule requires its shape");
    let shape = prototype.get(cx).heirs.unwrap_or_else(|| cx.instance_shape::<Object>(World::of(cx).id, prototype));
    prototype.get_mut(cx).heirs = Some(shape);
    Ok(cx.alloc(shape, Object::default()).into())
}

/// The object, then its prototype, and so on.
pub fn lineage(cx: &Context, object: Value) -> impl Iterator<Item = Value> {
    std::iter::successors(Some(object), |heir| heir.shape().class(cx).downcast::<Object>(cx).map(Gc::value))
}

/// Finds a member for a rule. The object's shape settles its prototype, so each of those is a constant.
pub fn find_member(cx: &Context, rule: &mut RuleBuilder, object: &Operand, name: &str) -> Option<Operand> {
    let prototypes = lineage(cx, object.value).skip(1).map(Operand::constant);
    [object.clone()].into_iter().chain(prototypes).find_map(|holder| rule.property(cx, &holder, name))
}

/// Any value as text for users.
pub fn display(cx: &mut Context, value: Value) -> Result<String> {
    Ok(match (value.as_bool(), value.as_float()) {
        _ if value.is_nil() => "nil".into(),
        _ if let Some(integer) = value.as_ibig(cx) => integer.to_string(),
        (Some(boolean), _) => boolean.to_string(),
        (_, Some(float)) => format!("{float:?}"),
        _ => cx.ask_for_text(Message::Display, value)?.unwrap_or_else(|| "<object>".into()),
    })
}

/// A constant that lives on the heap. Trees are shared between scopes, so they hold this recipe.
#[derive(Debug)]
pub enum Constant {
    Undefined,
    Text(String),
}

impl Literal for Constant {
    fn materialize(&self, cx: &mut Context) -> Result<Value> {
        Ok(match self {
            Self::Undefined => World::of(cx).undefined,
            Self::Text(text) => new_text(cx, text),
        })
    }
}

/// Marks a lambda's closures, and its frames, as Sprig's.
pub struct Function;

impl FunctionInfo for Function {
    fn closure_class(&self, cx: &mut Context) -> Result<(LanguageId, Value)> {
        Ok((World::of(cx).id, Value::NIL))
    }
}
