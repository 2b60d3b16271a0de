//! Describing what the host offers, for signatures and stubs.

use std::sync::Arc;

use dlr_core::interface::{self, Interface, Member, Members, Type};
use dlr_core::library::Storage;
use dlr_core::protocol::{CallShape, Message};
use dlr_core::signature::{Parameter, ParameterKind};
use dlr_core::{Context, Encoding, FastIndexMap, Gc, Name, Result, Text, Value};

use super::function::Callable;
use super::namespace::Module;
use super::signature::{Overloads, Signature};
use super::types::{Class, HostType};
use super::{HostObject, Shareable};

/// What a Rust type is to scripts.
pub(super) type Describe = fn(&mut Catalog) -> Type;

/// The host types that have been mentioned so far.
#[derive(Default)]
pub struct Catalog(FastIndexMap<&'static str, Arc<HostType>>);

impl Catalog {
    pub(super) fn object<T: HostObject>(&mut self) -> Type {
        self.0.entry(T::NAME).or_insert_with(|| T::host_type().into());
        Type::Object(T::NAME.into())
    }

    fn mention(&mut self, cx: &Context, class: Gc<Class>) -> Name {
        let host_type = &class.get(cx).0;
        self.0.entry(host_type.name).or_insert_with(|| host_type.clone());
        host_type.name.into()
    }

    pub(super) fn function(&mut self, signature: &Signature) -> interface::Function {
        let describe = |((parameter, describe), position): ((&Parameter, &Describe), usize)| {
            let name = if parameter.name.is_empty() { format!("arg{position}").into() } else { parameter.name.clone() };
            let value = match describe(self) {
                Type::List(element) if parameter.kind == ParameterKind::Rest => *element,
                value => value,
            };
            (Parameter { name, ..parameter.clone() }, value)
        };
        let own = signature.parameters.iter().zip(&signature.types).skip(signature.has_receiver.into());
        let parameters = own.zip(1..).map(describe).collect();
        interface::Function { doc: signature.doc.into(), parameters, result: (signature.result)(self) }
    }

    fn overloads(&mut self, overloads: &Overloads) -> Vec<interface::Function> {
        overloads.0.iter().map(|signature| self.function(signature)).collect()
    }

    fn functions(&mut self, functions: &FastIndexMap<Name, Overloads>) -> Members {
        functions.iter().map(|(name, overloads)| (name.clone(), Member::Function(self.overloads(overloads)))).collect()
    }

    fn class(&mut self, host_type: &HostType) -> interface::Class {
        let HostType { getters, setters, constants, operations, calls, .. } = host_type;
        let constants = constants.iter().map(|(name, getter)| (name.clone(), Member::Constant((getter.value)(self))));
        let class_members = [constants.collect(), self.functions(&host_type.static_methods)].concat();
        let properties = getters.iter().map(|(name, getter)| {
            let (value, is_writable) = ((getter.value)(self), setters.contains_key(name));
            (name.clone(), Member::Property { value, is_writable, doc: getter.doc.into() })
        });
        let members = [properties.collect(), self.functions(&host_type.methods)].concat();
        let invoke = Message::Invoke(CallShape::default());
        let operations = operations.iter().chain((!calls.is_empty()).then_some((&invoke, calls)));
        interface::Class {
            name: host_type.name.into(),
            doc: host_type.doc.into(),
            constructors: self.overloads(&host_type.constructors),
            class_members,
            members,
            operations: operations.map(|(message, overloads)| (message.clone(), self.overloads(overloads))).collect(),
        }
    }

    fn member(&mut self, cx: &mut Context, value: Value) -> Result<Member> {
        Ok(if let Some(class) = value.downcast(cx) {
            Member::Class(self.mention(cx, class))
        } else if let Some(module) = value.downcast(cx) {
            Member::Namespace(self.module(cx, module)?)
        } else if let Some(function) = value.downcast::<Callable>(cx) {
            Member::Function(self.overloads(function.get(cx).overloads.downcast(cx).expect("it holds them").get(cx)))
        } else {
            Member::Constant(self.type_of(cx, value))
        })
    }

    fn type_of(&mut self, cx: &Context, value: Value) -> Type {
        match (value.storage(cx), value.downcast::<Text>(cx), value.shape().class(cx).downcast(cx)) {
            (Some(Storage::List), ..) => Type::List(Type::Any.into()),
            (Some(Storage::Table), ..) => Type::Mapping(Type::Any.into(), Type::Any.into()),
            (_, Some(text), _) if text.encoding(cx) == Encoding::BINARY => Type::Bytes,
            (_, Some(_), _) => Type::Text,
            (.., Some(class)) => Type::Object(self.mention(cx, class)),
            _ if value.as_bool().is_some() => Type::Bool,
            _ if value.is_integer(cx) => Type::Integer,
            _ if value.as_float().is_some() => Type::Float,
            _ => Type::Any,
        }
    }

    fn module(&mut self, cx: &mut Context, module: Gc<Module>) -> Result<Members> {
        let mut members = Members::new();
        for name in module.get(cx).namespace.names() {
            if let Some(value) = Module::member(cx, module, &name)? {
                members.push((name.into(), self.member(cx, value)?));
            }
        }
        Ok(members)
    }
}

pub(crate) fn describe_scope(cx: &mut Context) -> Result<Interface> {
    let (mut catalog, mut interface) = (Catalog::default(), Interface::default());
    let globals = Module::globals(cx);
    interface.globals = catalog.module(cx, globals)?;
    while let Some((name, value)) = cx.variables().entry(cx, interface.variables.len()) {
        interface.variables.push((name.clone(), catalog.member(cx, value)?));
    }
    // Describing a class may mention more.
    while let Some((_, host_type)) = catalog.0.get_index(interface.classes.len()) {
        interface.classes.push(catalog.class(&host_type.clone()));
    }
    Ok(interface)
}
