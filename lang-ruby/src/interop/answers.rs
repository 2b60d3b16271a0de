//! How Ruby's objects answer the protocol's messages.

use dlr_core::Native;
use dlr_core::protocol::{CallShape, Conversion, Message};

use super::{BINARY_OPERATORS, UNARY_OPERATORS, is_foreign};
use crate::binders::calls::{self, Access, Call, Target, bind_method};
use crate::binders::{GetConstant, ToProc};
use crate::model::lookup::Search;
use crate::model::method::{Body, Method, Visibility};
use crate::model::module::class_name;
use crate::prelude::*;

struct Receiver<'a> {
    cx: &'a mut Context,
    rule: &'a mut RuleBuilder,
    args: &'a [Operand],
}

pub fn answer(cx: &mut Context, rule: &mut RuleBuilder, message: &Message, args: &[Operand]) -> Result<Option<Expr>> {
    let (value, this) = (args[0].value, args[0].expr.clone());
    if is_foreign(cx, value) {
        return Ok(None);
    }
    let (is_module, is_hash) = (value.is::<Module>(cx), Hash::of(cx, value).is_some());
    let is_class = value.downcast::<Module>(cx).is_some_and(|module| module.get(cx).is_class);
    let mut receiver = Receiver { cx, rule, args };
    match message {
        Message::GetMember(name) => receiver.member(name),
        Message::SetMember(name) => receiver.invoke(&format!("{name}="), &CallShape::positional(1)),
        Message::Access(name) => receiver.invoke(name, &CallShape::default()),
        Message::InvokeMember(name, shape) => receiver.invoke(name, shape),
        Message::Invoke(shape) | Message::CreateInstance(shape) if is_class => receiver.call("new", shape),
        Message::Invoke(shape) => receiver.call("call", shape),
        Message::DeleteMember(_) | Message::CreateInstance(_) => Ok(None),
        Message::GetIndex if is_hash => receiver.helper("__get_key"),
        Message::SetIndex if is_hash => receiver.helper("__set_key"),
        Message::DeleteIndex if is_hash => receiver.helper("__delete_key"),
        Message::Contains if is_hash => receiver.helper("__has_key"),
        Message::GetIndex if !value.is_int() => receiver.first_of(&["[]"]),
        Message::GetIndex => Ok(None),
        Message::SetIndex => receiver.first_of(&["[]="]),
        Message::DeleteIndex => receiver.first_of(&["delete_at", "delete"]),
        Message::Contains => Ok(receiver.first_of(&["include?"])?.map(Expr::is_truthy)),
        Message::Length if value.is_object() => receiver.first_of(&["length", "size"]),
        Message::Length => Ok(None),
        Message::Convert(Conversion::Bool) => Ok(Some(this.is_truthy())),
        Message::Convert(Conversion::Integer) if value.as_float().is_none() => receiver.first_of(&["to_int"]),
        Message::Convert(Conversion::Float) if is_a(receiver.cx, value, Builtin::Numeric.module(receiver.cx)) => {
            receiver.first_of(&["to_f"])
        }
        Message::Convert(Conversion::Text) if value.is::<Text>(receiver.cx) => Ok(Some(this)),
        Message::Convert(Conversion::Text) => receiver.first_of(&["to_str"]),
        Message::Convert(Conversion::Sequence) if is_hash => Ok(receiver.first_of(&["keys"])?.map(as_plain_list)),
        Message::Convert(Conversion::Sequence) if receiver.has("each")? => {
            Ok(receiver.helper("__elements")?.map(as_plain_list))
        }
        Message::Convert(Conversion::Mapping)
            if is_hash || receiver.has("to_hash")? || receiver.has("members")? && !is_module =>
        {
            Ok(receiver.helper("__keys_and_values")?.map(as_plain_list))
        }
        Message::Convert(_) => Ok(None),
        Message::Unary(op) => receiver.first_of(&names_of(UNARY_OPERATORS, op)),
        Message::Binary(op) => receiver.first_of(&names_of(BINARY_OPERATORS, op)),
        Message::Iterate if receiver.has("each")? || receiver.has("__step")? => receiver.helper("__cursor"),
        Message::Iterate => Ok(None),
        Message::Next => Ok(receiver
            .first_of(&["__step"])?
            .map(|step| step.bind(|item| Expr::if_else(item.clone().same(this), Expr::missing(), item)))),
        Message::Hash => Ok(Some(Native::new("hash", hash).call([this]))),
        Message::Display => Ok(Some(Native::new("display", |cx, args| to_s(cx, args[0]).map(Into::into)).call([this]))),
        Message::Inspect => receiver.first_of(&["inspect"]),
        Message::TypeName => {
            Ok(Some(Native::leaf("type_name", |cx, args| Ok(string(cx, class_name(cx, args[0])).into())).call([this])))
        }
        Message::ListMembers => Ok(receiver.helper("__member_names")?.map(as_plain_list)),
        Message::IsInstance if is_module => Ok(receiver.first_of(&["==="])?.map(Expr::is_truthy)),
        _ => Ok(None),
    }
}

fn names_of<T: PartialEq>(operators: &[(&'static str, T)], op: &T) -> Vec<&'static str> {
    operators.iter().filter(|(_, known)| known == op).map(|(name, _)| *name).collect()
}

fn hash(cx: &mut Context, args: &[Value]) -> Result<Value> {
    dlr_core::library::Keys::hash(&crate::builtins::hash::RubyKeys, cx, args[0]).map(|hash| Value::int(hash << 1 >> 1))
}

fn as_plain_list(array: Expr) -> Expr {
    let copy = Native::leaf("plain_list", |cx, args| {
        let array = Array::of(cx, args[0]).ok_or_else(|| type_error(cx, "the elements are not an Array"))?;
        Ok(List::new(cx, Shape::LIST, array.items(cx)).into())
    });
    copy.call([array])
}

impl Receiver<'_> {
    fn public_method(&mut self, name: &str) -> Result<Option<Gc<Method>>> {
        let found = Search(Some(self.rule)).method_of(self.cx, self.args[0].value, name)?;
        Ok(found.filter(|method| method.get(self.cx).visibility == Visibility::Public))
    }

    fn has(&mut self, name: &str) -> Result<bool> {
        Ok(self.public_method(name)?.is_some())
    }

    /// The public method that another language means by `name`: `is_empty` also finds `empty?`.
    fn spelling(&mut self, name: &str) -> Result<Option<(String, Gc<Method>)>> {
        let predicate = name.strip_prefix("is_").map(|stem| format!("{stem}?"));
        for name in [name.to_owned(), format!("{name}?")].into_iter().chain(predicate) {
            if let Some(method) = self.public_method(&name)? {
                return Ok(Some((name, method)));
            }
        }
        Ok(None)
    }

    fn is_constant(&mut self, name: &str) -> Result<bool> {
        let Some(module) = self.args[0].value.downcast(self.cx).filter(|_| name.starts_with(char::is_uppercase)) else {
            return Ok(false);
        };
        Ok(Search(Some(self.rule)).constant_in(self.cx, module, &name.into(), false)?.is_some())
    }

    /// Whether its own `method_missing` should get `name`. Other languages probe for hooks with double underscores.
    fn intercepts(&mut self, name: &str) -> Result<bool> {
        Ok(!name.starts_with("__")
            && Search(Some(self.rule)).is_overridden(self.cx, self.args[0].value, "method_missing")?)
    }

    fn member(&mut self, name: &Name) -> Result<Option<Expr>> {
        let this = self.args[0].expr.clone();
        if self.is_constant(name)? {
            return Ok(Some(GetConstant::of(Some(this), name.clone())));
        }
        let Some((name, method)) = self.spelling(name)? else {
            let name_symbol = Expr::constant(symbol(self.cx, name));
            return Ok(self.intercepts(name)?.then(|| helper_call(self.cx, "__missing_member", [this, name_symbol])));
        };
        if matches!(method.get(self.cx).body, Body::Reader(_)) {
            return bind_method(self.cx, self.rule, method, &CallShape::default(), self.args).map(Some);
        }
        let fields = [this, Expr::constant(method), Expr::constant(symbol(self.cx, &name))];
        Ok(Some(Expr::prim(Prim::Allocate(Builtin::Method.shape(self.cx)), fields)))
    }

    fn invoke(&mut self, name: &str, shape: &CallShape) -> Result<Option<Expr>> {
        if let Some((name, _)) = self.spelling(name)? {
            return self.send(&name, shape).map(Some);
        }
        if self.is_constant(name)? {
            let constant = GetConstant::of(Some(self.args[0].expr.clone()), name.into());
            return Ok(Some(self.site("new", constant, shape)));
        }
        self.intercepts(name)?.then(|| self.send(name, shape)).transpose()
    }

    fn call(&mut self, name: &str, shape: &CallShape) -> Result<Option<Expr>> {
        self.has(name)?.then(|| self.send(name, shape)).transpose()
    }

    fn send(&mut self, name: &str, shape: &CallShape) -> Result<Expr> {
        if shape.has_block || shape.keywords.iter().any(|keyword| keyword == "block") {
            return Ok(self.site(name, self.args[0].expr.clone(), shape));
        }
        calls::bind(self.cx, self.rule, &Target::Method(name.into(), Access::Outside), shape, self.args)
    }

    /// A site that passes the arguments on. Any callable serves as the block, and so does the keyword `block`.
    fn site(&self, name: &str, receiver: Expr, shape: &CallShape) -> Expr {
        let (mut values, mut keywords): (Vec<_>, _) =
            (Operand::exprs(&self.args[1..]).collect(), shape.keywords.to_vec());
        let block = match keywords.iter().position(|keyword| keyword == "block") {
            _ if shape.has_block => values.pop(),
            Some(index) => (keywords.remove(index), Some(values.remove(shape.positional + index))).1,
            None => None,
        };
        let shape = CallShape { positional: shape.positional, keywords: keywords.into(), has_block: block.is_some() };
        let operands = [receiver].into_iter().chain(values).chain(block.map(|block| Expr::dynamic(ToProc, [block])));
        Expr::dynamic(Call { target: Target::Method(name.into(), Access::Outside), shape }, operands)
    }

    /// Calls the first of `names` that it has, with the message's arguments.
    fn first_of(&mut self, names: &[&str]) -> Result<Option<Expr>> {
        let shape = CallShape::positional(self.args.len() - 1);
        names.iter().find_map(|name| self.call(name, &shape).transpose()).transpose()
    }

    fn helper(&mut self, name: &str) -> Result<Option<Expr>> {
        Ok(Some(helper_call(self.cx, name, Operand::exprs(self.args))))
    }
}

/// A call of one of the functions in `core/interop.rb`.
pub(super) fn helper_call(cx: &Context, name: &str, args: impl IntoIterator<Item = Expr>) -> Expr {
    let operands: Vec<_> = [Expr::constant(Builtin::DLR.module(cx))].into_iter().chain(args).collect();
    Expr::dynamic(Call::private(name, operands.len() - 1), operands)
}
