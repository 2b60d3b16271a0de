//! The meta-object protocol: the messages by which a language uses objects that it does not own.
//!
//! A binder that meets a foreign receiver calls [`bind`]. The receiver's language answers with an ordinary rule, or
//! declines, and then the caller falls back on its own meaning or raises its own error.

mod lists;
mod loading;
mod message;
mod requests;

use std::any::TypeId;

pub use message::{BinaryOp, CallShape, Conversion, ExceptionKind, Message, UnaryOp};
pub use requests::accepts;

use crate::{
    Binder, Context, Encoding, Expr, FaultKind, Gc, LanguageContext, LanguageId, Native, Operand, Prim, Result,
    RuleBuilder, Shape, Text, Value,
};

/// Asks the owner of `args[0]` to answer `message`. Text among the arguments becomes the owner's, and text in the
/// result becomes the `caller`'s. `None` means that the owner declined.
pub fn bind(
    cx: &mut Context,
    rule: &mut RuleBuilder,
    caller: LanguageId,
    message: &Message,
    args: &[Operand],
) -> Result<Option<Expr>> {
    let is_own = rule.require_shape(&args[0]).owner(cx) == caller;
    let answer = answer_for(cx, rule, caller, message, args)?;
    Ok(answer.map(|target| if is_own { target } else { adopt_by_id(cx, caller, target) }))
}

/// As [`bind`], for a `caller` that converts text in the result itself.
pub fn answer_for(
    cx: &mut Context,
    rule: &mut RuleBuilder,
    caller: LanguageId,
    message: &Message,
    args: &[Operand],
) -> Result<Option<Expr>> {
    let (owner, outer) = (rule.require_shape(&args[0]).owner(cx), std::mem::replace(&mut rule.caller, caller));
    let answer = bind_in(cx, rule, owner, message, args);
    rule.caller = outer;
    answer
}

/// Asks `language` to answer `message`, for one of its own objects or one that the core owns.
pub fn bind_in(
    cx: &mut Context,
    rule: &mut RuleBuilder,
    language: LanguageId,
    message: &Message,
    args: &[Operand],
) -> Result<Option<Expr>> {
    rule.require_shape(&args[0]);
    let mut converted = args.to_vec();
    let mut converts = false;
    for arg in &mut converted {
        if require_foreign_text(rule, language, arg) {
            let own = cx.adopt(language, arg.value)?;
            if own != arg.value {
                (*arg, converts) = (Operand::constant(own), true);
            }
        }
    }
    let answer = cx.runtime().language(language).clone().bind(cx, rule, message, &converted)?;
    if !converts {
        return Ok(answer);
    }
    // A test cannot examine a conversion that has yet to happen. So that answer only showed that the language accepts
    // the message, and the real one comes from a second site.
    let args = Operand::exprs(args).map(|arg| adopt_by_id(cx, language, arg));
    Ok(answer.map(|_| Expr::dynamic(Accepted(language, message.clone()), args)))
}

fn require_foreign_text(rule: &mut RuleBuilder, language: LanguageId, arg: &Operand) -> bool {
    let is_foreign = Text::is_foreign(arg.value, language);
    if is_foreign {
        rule.require_shape(arg);
    } else if !rule.knows_shape(arg) {
        rule.require(!Expr::prim(Prim::IsForeignText(language), [arg.expr.clone()]));
    }
    is_foreign
}

/// Whether `value` is text that `language` does not own, for a site that does nothing but convert such text.
///
/// It tests the shape. That is more than it needs, but whatever uses the value next tests the same, and the JIT keeps
/// only one of the two.
pub fn needs_adopting(rule: &mut RuleBuilder, language: LanguageId, value: &Operand) -> bool {
    if rule.is_megamorphic() {
        rule.keep_private();
    } else {
        rule.require_shape(value);
    }
    require_foreign_text(rule, language, value)
}

/// `value`, converted if it is text that the language `L` does not own.
pub fn adopt<L: LanguageContext>(value: Expr) -> Expr {
    Expr::dynamic(Adopt(TypeId::of::<L>()), [value])
}

fn adopt_by_id(cx: &Context, language: LanguageId, value: Expr) -> Expr {
    if language == LanguageId::CORE {
        return value;
    }
    let context: &dyn std::any::Any = &**cx.runtime().language(language);
    Expr::dynamic(Adopt(context.type_id()), [value])
}

impl Context {
    /// `value`, converted if it is text that `language` does not own.
    #[inline]
    pub fn adopt(&self, language: LanguageId, value: Value) -> Result<Value> {
        if !Text::is_foreign(value, language) {
            return Ok(value);
        }
        self.runtime().language(language).adopt_text(self, self.portable_text(Gc::assume(value))?)
    }

    /// `text` as what every language can read: bytes, or valid UTF-8.
    fn portable_text(&self, text: Gc<Text>) -> Result<Gc<Text>> {
        let invalid =
            || FaultKind::Value.error("text that is not valid in its encoding cannot pass to another language");
        match text.encoding(self) {
            Encoding::BINARY => Ok(text),
            _ if text.is_ascii(self) => Ok(text),
            Encoding::UTF8 => text.as_str(self).map(|_| text).ok_or_else(invalid),
            _ => {
                let utf8 = self.runtime().language(text.value().owner(self)).decode_text(self, text);
                Ok(Text::new(self, Shape::TEXT, Encoding::UTF8, utf8.ok_or_else(invalid)?.as_bytes()))
            }
        }
    }
}

#[derive(PartialEq, Eq, Hash)]
struct Adopt(TypeId);

impl std::fmt::Debug for Adopt {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("Adopt")
    }
}

impl Binder for Adopt {
    fn bind(&self, cx: &mut Context, rule: &mut RuleBuilder, args: &[Operand]) -> Result<Expr> {
        let language = cx.runtime().language_of_type(self.0).expect("running code belongs to one of the languages");
        let value = args[0].expr.clone();
        if !needs_adopting(rule, language, &args[0]) {
            return Ok(value);
        }
        Ok(Native::leaf("adopt_text", move |cx, args| cx.adopt(language, args[0])).call([value]))
    }
}

/// A message that the language has already said it answers.
#[derive(Debug, PartialEq, Eq, Hash)]
struct Accepted(LanguageId, Message);

impl Binder for Accepted {
    fn bind(&self, cx: &mut Context, rule: &mut RuleBuilder, args: &[Operand]) -> Result<Expr> {
        let declined = || FaultKind::Type.error(format!("the object does not answer {:?}", self.1));
        bind_in(cx, rule, self.0, &self.1, args)?.ok_or_else(declined)
    }
}
