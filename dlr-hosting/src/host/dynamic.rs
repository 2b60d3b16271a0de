//! Objects whose members are decided at run time.

use std::panic::{AssertUnwindSafe, catch_unwind};

use dlr_core::library::{PlainKeys, Table};
use dlr_core::{Context, Fault, FaultKind, Gc, List, Named, Native, Query, Result, Shape, Text, Trace, Value};

use super::function::Naming;
use super::object::Object;
use super::types::{Class, HostType, shape_of};
use super::{HostFunction, HostObject, TypeBuilder};
use crate::convert::Snapshot;
use crate::{FromScript, IntoScript};

/// Members of a host object beyond its declared ones, which come first.
///
/// Mark the struct `#[dlr(dynamic)]`, or call [`TypeBuilder::dynamic`]. A member that is a
/// [`Function`](crate::Function) can be called like a method.
pub trait DynamicObject: HostObject {
    /// What members are read as.
    type Output: IntoScript;
    /// What members can be set to; `()` if they cannot be set.
    type Input: FromScript + 'static;

    /// The member called `name`, if there is one. It cannot use the scope, and may be called more than once per access.
    fn get_member(&self, name: &str) -> Option<Self::Output>;

    /// Sets or adds a member. By default it refuses.
    fn set_member(&mut self, name: &str, _value: Self::Input) -> Result<(), Fault> {
        Err(Fault::new(FaultKind::Member, format!("cannot set {}.{name}", Self::NAME)))
    }

    /// Removes a member that exists. By default it refuses.
    fn delete_member(&mut self, name: &str) -> Result<(), Fault> {
        Err(Fault::new(FaultKind::Member, format!("cannot delete {}.{name}", Self::NAME)))
    }

    /// The names of the members, if they can be listed.
    fn member_names(&self) -> Vec<String> {
        Vec::new()
    }
}

/// How to reach a type's dynamic members. Each native takes the object, then the name as text, then any value.
pub(super) struct DynamicMembers {
    has: fn(&Context, Value, &str) -> bool,
    pub get: Native,
    pub set: Native,
    pub delete: Native,
    pub names: Native,
}

/// Whether an object has the dynamic member that a text names. It is part of a rule's test, so that an absent member is
/// declined, and the caller falls back on its own methods and errors.
pub(super) static HAS_MEMBER: Query = Named("has_member", |cx, args| {
    let members = args[0].shape().class(cx).downcast::<Class>(cx).and_then(|class| class.get(cx).0.dynamic.as_ref());
    let name = args[1].downcast::<Text>(cx).and_then(|name| name.as_str(cx));
    members.zip(name).is_some_and(|(members, name)| (members.has)(cx, args[0], name)).into()
});

impl<T: DynamicObject> TypeBuilder<T> {
    /// Adds the members that the type's [`DynamicObject`] implementation decides on.
    pub fn dynamic(&mut self) -> &mut Self {
        fn native<M>(name: &str, function: impl HostFunction<M>) -> Native {
            function.into_signature(Naming::new(name, &["name", "value"], true)).native
        }
        let get = |this: &T, name: &str| {
            let absent = || Fault::new(FaultKind::Member, format!("{} has no member '{name}'", T::NAME));
            Snapshot(this.get_member(name).ok_or_else(absent))
        };
        self.host_type.dynamic = Some(DynamicMembers {
            // A test can neither wait nor fail. If the object is locked or panics, the access itself will do that.
            has: |cx, this, name| {
                let loan = this.downcast::<Object<T>>(cx).and_then(|object| object.get(cx).slot.read().ok());
                loan.is_none_or(|this| {
                    catch_unwind(AssertUnwindSafe(|| this.get_member(name).is_some())).unwrap_or(true)
                })
            },
            get: native("get_member", get),
            set: native("set_member", T::set_member),
            delete: native("delete_member", T::delete_member),
            names: native("member_names", T::member_names),
        });
        self
    }
}

/// Becomes a new object with no members, to which the host and every language can add any.
///
/// The object lives in the scope, and the host uses it as a [`ScriptValue`](crate::ScriptValue).
#[derive(Clone, Copy, Debug, Default)]
pub struct ExpandoObject;

#[derive(Trace)]
struct Expando(Gc<Table>);

fn members(cx: &Context, this: Value) -> Gc<Table> {
    this.downcast::<Expando>(cx).expect("the rule checked the shape").get(cx).0
}

fn expando_type() -> HostType {
    let dynamic = DynamicMembers {
        has: |cx, this, name| members(cx, this).find_text(cx, name.as_bytes()).is_some(),
        get: Native::new("get_member", |cx, args| {
            Ok(members(cx, args[0]).lookup(cx, &PlainKeys, args[1])?.unwrap_or_default())
        }),
        set: Native::new("set_member", |cx, args| {
            members(cx, args[0]).insert(cx, &PlainKeys, args[1], args[2]).map(|_| args[2])
        }),
        delete: Native::new("delete_member", |cx, args| {
            members(cx, args[0]).remove(cx, &PlainKeys, args[1]).map(|_| Value::NIL)
        }),
        names: Native::leaf("member_names", |cx, args| {
            let names: Vec<Value> = members(cx, args[0]).entries(cx).map(|entry| entry.key).collect();
            Ok(List::new(cx, Shape::LIST, &names).into())
        }),
    };
    HostType { dynamic: Some(dynamic), ..HostType::named("ExpandoObject") }
}

impl IntoScript for ExpandoObject {
    fn into_script(self, cx: &mut Context) -> Result<Value> {
        let shape = shape_of::<Expando>(cx, expando_type, false);
        Ok(cx.alloc(shape, Expando(cx.alloc_internal(Table::default()))).into())
    }
}
