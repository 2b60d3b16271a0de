//! How host objects, classes, functions and namespaces answer each message.

use dlr_core::library::integer;
use dlr_core::protocol::{BinaryOp, CallShape, Conversion, Message};
use dlr_core::{
    Context, Encoding, Error, Expr, FaultKind, Gc, LanguageId, Native, Operand, Prim, Result, RuleBuilder, Shape, Text,
    Value,
};

use super::Catalog;
use super::dynamic::{DynamicMembers, HAS_MEMBER};
use super::function::Callable;
use super::namespace::Module;
use super::signature::Overloads;
use super::types::{Class, Getter, HostType};
use crate::convert::{mismatch, snapshot};
use crate::messages::{HostBinder, Request};
use crate::proxy::{Proxy, bind_forwarding};

pub(super) fn answer(
    cx: &mut Context,
    rule: &mut RuleBuilder,
    message: &Message,
    args: &[Operand],
) -> Result<Option<Expr>> {
    let (receiver, mut binding) = (args[0].value, Binding { cx, rule, message, args });
    if let Some(class) = receiver.downcast::<Class>(binding.cx) {
        binding.class(class)
    } else if let Some(function) = receiver.downcast::<Callable>(binding.cx) {
        binding.function(function)
    } else if let Some(module) = receiver.downcast::<Module>(binding.cx) {
        binding.module(module)
    } else if receiver.is::<Proxy>(binding.cx) {
        bind_forwarding(binding.cx, binding.rule, message, args)
    } else if let Some(class) = receiver.shape().class(binding.cx).downcast::<Class>(binding.cx) {
        let host_type = class.get(binding.cx).0.clone();
        binding.object(&host_type)
    } else {
        Ok(None)
    }
}

struct Binding<'a> {
    cx: &'a mut Context,
    rule: &'a mut RuleBuilder,
    message: &'a Message,
    args: &'a [Operand],
}

impl Binding<'_> {
    fn object(&mut self, host_type: &HostType) -> Result<Option<Expr>> {
        let (HostType { getters, setters, methods, .. }, this) = (host_type, &self.args[0]);
        Ok(Some(match self.message {
            Message::GetMember(name) | Message::Access(name) if let Some(getter) = getters.get(name) => {
                self.get(getter)?
            }
            Message::SetMember(name) if let Some(setter) = setters.get(name) => setter.call(Operand::exprs(self.args)),
            Message::SetMember(name) if getters.contains_key(name) => {
                return Err(FaultKind::Member.error(format!("{}.{name} is read-only", host_type.name)));
            }
            Message::InvokeMember(name, call)
                if let Some(getter) = getters.get(name).filter(|_| !methods.contains_key(name)) =>
            {
                let callee = self.get(getter)?;
                self.call_value(callee, call)
            }
            Message::GetMember(name) | Message::Access(name) | Message::InvokeMember(name, _)
                if let Some(method) = methods.get(name) =>
            {
                self.use_method(method, Some(this))?
            }
            Message::GetMember(name)
            | Message::Access(name)
            | Message::InvokeMember(name, _)
            | Message::SetMember(name)
            | Message::DeleteMember(name) => {
                return Ok(host_type.dynamic.as_ref().and_then(|members| self.dynamic_member(members, name)));
            }
            Message::Invoke(call) if !host_type.calls.is_empty() => self.call(&host_type.calls, Some(this), call)?,
            Message::SetIndex | Message::DeleteIndex if this.value.shape().is_frozen(self.cx) => return Ok(None),
            Message::ListMembers => {
                let declared = self.names(getters.keys().chain(methods.keys()));
                let Some(members) = &host_type.dynamic else { return Ok(Some(declared)) };
                Native::new("join_lists", join_lists).call([declared, members.names.call([this.expr.clone()])])
            }
            Message::Documentation => self.documentation(host_type.doc),
            Message::Signatures => self.signatures(&host_type.calls),
            _ => return self.operation(host_type),
        }))
    }

    fn get(&self, getter: &Getter) -> Result<Expr> {
        let sample = || {
            let empty = Text::new(self.cx, Shape::TEXT.frozen(self.cx), Encoding::UTF8, b"").value();
            let adopted = self.cx.adopt(self.rule.caller(), empty)?;
            Ok::<_, Error>(Expr::constant(if adopted.is::<Text>(self.cx) { adopted } else { empty }))
        };
        let sample = getter.takes_sample.then(sample).transpose()?;
        Ok(getter.native.call([self.args[0].expr.clone()].into_iter().chain(sample)))
    }

    fn dynamic_member(&mut self, members: &DynamicMembers, name: &str) -> Option<Expr> {
        let key = Text::new(self.cx, Shape::TEXT, Encoding::UTF8, name.as_bytes()).value();
        let place = [self.args[0].expr.clone(), Expr::constant(key)];
        if let Message::SetMember(_) = self.message {
            return Some(members.set.call(place.into_iter().chain([self.args[1].expr.clone()])));
        }
        let is_present = HAS_MEMBER.1(self.cx, &[self.args[0].value, key]).is_truthy();
        self.rule.branch_on(Expr::prim(Prim::Query(&HAS_MEMBER), place.clone()), is_present).then(|| {
            match self.message {
                Message::DeleteMember(_) => members.delete.call(place),
                Message::InvokeMember(_, call) => self.call_value(members.get.call(place), call),
                _ => members.get.call(place),
            }
        })
    }

    /// Calls whatever `callee` yields, with the message's arguments.
    fn call_value(&self, callee: Expr, call: &CallShape) -> Expr {
        let binder = HostBinder::new(Request::Message(Message::Invoke(call.clone())));
        Expr::dynamic(binder, [callee].into_iter().chain(Operand::exprs(&self.args[1..])))
    }

    fn operation(&mut self, host_type: &HostType) -> Result<Option<Expr>> {
        let (operations, call) = (&host_type.operations, CallShape::positional(self.args.len()));
        let equality = operations.get(&Message::Binary(BinaryOp::Equal));
        let method = operations.get(self.message).or_else(|| match self.message {
            Message::Display => operations.get(&Message::Inspect),
            Message::Inspect => operations.get(&Message::Display),
            _ => None,
        });
        Ok(match (self.message, method) {
            (Message::Binary(operator @ (BinaryOp::Equal | BinaryOp::NotEqual)), _)
                if let Some(equality) = equality =>
            {
                let is_equal = equality.select(self.cx, self.rule, &call, self.args).unwrap_or(Expr::constant(false));
                Some(if *operator == BinaryOp::Equal { is_equal.is_truthy() } else { !is_equal.is_truthy() })
            }
            // Declining lets the caller try the other operand, or raise its own error.
            (Message::Binary(_), Some(method)) => method.select(self.cx, self.rule, &call, self.args),
            (Message::Hash, Some(method)) => {
                let reduce = Native::new("reduce_hash", |cx, args| match args[0] {
                    hash if hash.is_integer(cx) => Ok(Value::int(integer::hash(cx, hash))),
                    other => Err(mismatch(cx, "an integer as the hash", other)),
                });
                Some(reduce.call([method.bind(self.cx, self.rule, None, &call, self.args)?]))
            }
            (Message::Hash, None) if equality.is_some() => None,
            (_, Some(method)) => Some(method.bind(self.cx, self.rule, None, &call, self.args)?),
            _ => self.by_default(host_type.name, &format!("<{}>", host_type.name)),
        })
    }

    fn class(&mut self, class: Gc<Class>) -> Result<Option<Expr>> {
        self.rule.require_same(&self.args[0]);
        let host_type = class.get(self.cx).0.clone();
        let HostType { name, constants, static_methods, constructors, .. } = &*host_type;
        Ok(Some(match self.message {
            Message::Invoke(_) | Message::CreateInstance(_) if constructors.is_empty() => {
                return Err(FaultKind::Type.error(format!("scripts cannot create a {name}")));
            }
            Message::Invoke(call) | Message::CreateInstance(call) => self.call(constructors, None, call)?,
            Message::GetMember(name) | Message::Access(name) if let Some(constant) = constants.get(name) => {
                constant.native.call([])
            }
            Message::GetMember(name) | Message::Access(name) | Message::InvokeMember(name, _) => {
                return static_methods.get(name).map(|function| self.use_method(function, None)).transpose();
            }
            Message::IsInstance => {
                let shape = self.rule.require_shape(&self.args[1]);
                if [LanguageId::CORE, class.value().owner(self.cx)].contains(&shape.owner(self.cx)) {
                    Expr::constant(shape.class(self.cx) == class.value())
                } else {
                    Native::new("derives_from", derives_from).call(Operand::exprs(self.args))
                }
            }
            Message::Convert(Conversion::Base) if !constructors.is_empty() => self.args[0].expr.clone(),
            Message::Documentation => self.documentation(host_type.doc),
            Message::Signatures => self.signatures(constructors),
            Message::ListMembers => self.names(constants.keys().chain(static_methods.keys())),
            Message::Display => self.text(name),
            _ => return Ok(self.by_default("class", &format!("<class {name}>"))),
        }))
    }

    fn function(&mut self, function: Gc<Callable>) -> Result<Option<Expr>> {
        let field = |field, value| Operand { expr: self.args[0].expr.clone().load(field), value };
        let Callable { overloads, receiver } = *function.get(self.cx);
        let (overloads, receiver) = (field(Callable::OVERLOADS, overloads), field(Callable::RECEIVER, receiver));
        let overloads =
            self.rule.require_same(&overloads).downcast::<Overloads>(self.cx).expect("the field holds them");
        let overloads = overloads.get(self.cx).clone();
        match self.message {
            Message::Invoke(call) => {
                self.call(&overloads, Some(&receiver).filter(|this| !this.value.is_nil()), call).map(Some)
            }
            Message::Documentation => {
                let docs = overloads.0.iter().map(|signature| signature.doc).filter(|doc| !doc.is_empty());
                Ok(Some(self.documentation(&docs.collect::<Vec<_>>().join("\n\n"))))
            }
            Message::Signatures => Ok(Some(self.signatures(&overloads))),
            _ => Ok(self.by_default("function", &format!("<function {}>", overloads.name()))),
        }
    }

    fn module(&mut self, module: Gc<Module>) -> Result<Option<Expr>> {
        self.rule.require_same(&self.args[0]);
        let namespace = module.get(self.cx).namespace.clone();
        Ok(match self.message {
            Message::GetMember(name) | Message::Access(name) | Message::InvokeMember(name, _) => {
                Module::member(self.cx, module, name)?.map(|member| match self.message {
                    Message::InvokeMember(_, call) => self.call_value(Expr::constant(member), call),
                    Message::Access(_) if member.is::<Callable>(self.cx) => {
                        self.call_value(Expr::constant(member), &CallShape::default())
                    }
                    _ => Expr::constant(member),
                })
            }
            Message::ListMembers => Some(self.names(namespace.names().iter())),
            _ => self.by_default("namespace", &format!("<namespace {}>", namespace.path())),
        })
    }

    /// Calls `method` or binds it, as the message asks.
    fn use_method(&mut self, method: &Overloads, receiver: Option<&Operand>) -> Result<Expr> {
        match self.message {
            Message::InvokeMember(_, call) => self.call(method, receiver, call),
            Message::Access(_) => self.call(method, receiver, &CallShape::default()),
            _ => {
                let overloads = Expr::constant(self.cx.alloc_internal(method.clone()));
                let receiver = receiver.map_or_else(Expr::nil, |receiver| receiver.expr.clone());
                Ok(Expr::prim(Prim::Allocate(Callable::shape(self.cx)), [overloads, receiver]))
            }
        }
    }

    fn call(&mut self, overloads: &Overloads, receiver: Option<&Operand>, call: &CallShape) -> Result<Expr> {
        overloads.bind(self.cx, self.rule, receiver, call, &self.args[1..])
    }

    /// What every host object answers.
    fn by_default(&self, type_name: &str, shown: &str) -> Option<Expr> {
        let operand = |index: usize| self.args[index].expr.clone();
        Some(match self.message {
            Message::TypeName => self.text(type_name),
            Message::Display | Message::Inspect => self.text(shown),
            Message::Convert(Conversion::Bool) => Expr::constant(true),
            Message::Binary(BinaryOp::Equal) => operand(0).same(operand(1)),
            Message::Binary(BinaryOp::NotEqual) => !operand(0).same(operand(1)),
            Message::Hash => {
                Native::leaf("address", |_, args| Ok(Value::int((args[0].bits() >> 3) as i64))).call([operand(0)])
            }
            _ => return None,
        })
    }

    fn text(&self, text: &str) -> Expr {
        Expr::constant(Text::new(self.cx, Shape::TEXT, Encoding::UTF8, text.as_bytes()))
    }

    fn names(&self, names: impl Iterator<Item: AsRef<str>>) -> Expr {
        Expr::prim(Prim::NewList(Shape::LIST), names.map(|name| self.text(name.as_ref())))
    }

    fn documentation(&self, doc: &str) -> Expr {
        if doc.is_empty() { Expr::nil() } else { self.text(doc) }
    }

    fn signatures(&self, overloads: &Overloads) -> Expr {
        let mut catalog = Catalog::default();
        self.names(overloads.0.iter().map(|signature| format!("{}{}", signature.name, catalog.function(signature))))
    }
}

/// Whether `args[1]` is of a script's subclass of the class `args[0]`.
fn derives_from(cx: &mut Context, args: &[Value]) -> Result<Value> {
    let base = cx.ask(LanguageId::CORE, Message::Convert(Conversion::Base), &args[1..])?;
    Ok(base.is_some_and(|base| base.shape().class(cx) == args[0]).into())
}

fn join_lists(cx: &mut Context, args: &[Value]) -> Result<Value> {
    let (first, second) = (snapshot(cx, args[0], Conversion::Sequence)?, snapshot(cx, args[1], Conversion::Sequence)?);
    first.append(cx, second);
    Ok(first.into())
}
