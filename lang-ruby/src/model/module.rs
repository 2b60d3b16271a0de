//! Classes and modules.

use std::cell::OnceCell;

use dlr_core::library::Table;
use dlr_core::{Assumption, Encoding, FastMap, Namespace, Record, Trace, Tracer, Weak};

use super::constants::Note;
use crate::builtins::exception::Exception;
use crate::builtins::range::Range;
use crate::model::values::name_of;
use crate::prelude::*;

/// An object that is nothing but its instance variables.
#[derive(Record)]
#[repr(C)]
pub struct Instance {}

/// What a class's instances are made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    Instance,
    Text,
    List,
    Table,
    Exception,
    Range,
    Module,
    /// Only a builtin makes them, with the shape that this function makes.
    Special(SpecialShape),
    /// They are the core's, or there are none.
    None,
}

#[derive(Clone, Copy, Debug)]
pub struct SpecialShape(pub fn(&Context, Gc<Module>) -> Shape);

impl PartialEq for SpecialShape {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for SpecialShape {}

impl Layout {
    pub const fn special<T: Trace>() -> Self {
        Self::Special(SpecialShape(|cx, class| cx.shape::<T>(state(cx).id, class)))
    }
}

/// A shape that is set once. Only full collections trace shapes, so setting it needs no barrier.
#[derive(Default)]
pub struct LazyShape(OnceCell<Shape>);

impl Trace for LazyShape {
    fn trace(&self, tracer: &mut Tracer) {
        self.0.get().copied().trace(tracer);
    }
}

/// A class or module. Each has a root shape of its own, so a rule that requires its shape knows which it is.
#[derive(Trace)]
pub struct Module {
    pub name: Option<Name>,
    /// Whether a constant that can be reached from the top level has given it its name.
    pub has_permanent_name: bool,
    pub is_class: bool,
    pub superclass: Option<Gc<Module>>,
    /// The ancestors before it, and those between it and its superclass.
    pub prepended: Vec<Gc<Module>>,
    pub included: Vec<Gc<Module>>,
    /// Holds while those two stay as they are.
    pub hierarchy: Assumption,
    pub methods: Gc<Namespace>,
    /// Class variables are here too, under their own names.
    pub constants: Gc<Namespace>,
    #[trace(skip)]
    pub constant_notes: FastMap<Name, Note>,
    pub singleton: Option<Gc<Module>>,
    /// The object, if this is its singleton class.
    pub attached: Option<Value>,
    /// A class's subclasses, or the modules that took this one in.
    pub dependents: Vec<Weak>,
    /// The built-in class that it is, or is the singleton class of.
    #[trace(skip)]
    pub builtin: Option<Builtin>,
    #[trace(skip)]
    pub layout: Layout,
    instance_shape: LazyShape,
}

impl Module {
    /// A module, or a class if there is a `superclass`, that is not yet on the heap.
    pub fn describe(cx: &Context, superclass: Option<Gc<Self>>) -> Self {
        Self {
            name: None,
            has_permanent_name: false,
            is_class: superclass.is_some(),
            superclass,
            prepended: Vec::new(),
            included: Vec::new(),
            hierarchy: Assumption::default(),
            methods: Namespace::new(cx),
            constants: Namespace::new(cx),
            constant_notes: FastMap::default(),
            singleton: None,
            attached: None,
            dependents: Vec::new(),
            builtin: None,
            layout: superclass.map_or(Layout::None, |superclass| superclass.get(cx).layout),
            instance_shape: LazyShape::default(),
        }
    }

    pub fn is_private(&self, constant: &str) -> bool {
        self.constant_notes.get(constant).is_some_and(|note| note.is_private)
    }

    /// Moves it to the heap. `class` is nil unless it is an instance of a subclass of Module.
    pub fn allocate(self, cx: &Context, class: Value) -> Gc<Self> {
        cx.alloc(cx.singular_shape::<Self>(state(cx).id, class), self)
    }

    pub fn new_class(cx: &mut Context, superclass: Gc<Self>) -> Gc<Self> {
        let class = Self::describe(cx, Some(superclass)).allocate(cx, Value::NIL);
        add_dependent(cx, superclass, class);
        class
    }
}

fn add_dependent(cx: &mut Context, module: Gc<Module>, dependent: Gc<Module>) {
    let dependents = &mut module.get_mut(cx).dependents;
    dlr_core::library::prune_list(dependents, |weak| weak.get().is_some());
    dependents.push(Weak::new(dependent.into()));
}

/// The live dependents of `module`, with the built-in ones, which do not register.
pub fn dependents(cx: &Context, module: Gc<Module>) -> Vec<Gc<Module>> {
    let built_in = state(cx).classes.iter().filter_map(|class| class.get().copied());
    let built_in =
        built_in.filter(|class| class.get(cx).superclass == Some(module) || class.get(cx).included.contains(&module));
    built_in.chain(module.get(cx).dependents.iter().filter_map(|weak| weak.get()?.downcast(cx))).collect()
}

/// The ancestors of `module` up to its superclass.
pub fn own_ancestors(cx: &Context, module: Gc<Module>) -> impl Iterator<Item = Gc<Module>> {
    let Module { prepended, included, .. } = module.get(cx);
    prepended.iter().copied().chain([module]).chain(included.iter().copied())
}

/// `module`, then each superclass.
pub fn lineage(cx: &Context, module: Gc<Module>) -> impl Iterator<Item = Gc<Module>> {
    std::iter::successors(Some(module), |class| class.get(cx).superclass)
}

pub fn ancestors(cx: &Context, module: Gc<Module>) -> impl Iterator<Item = Gc<Module>> {
    lineage(cx, module).flat_map(|class| own_ancestors(cx, class))
}

pub fn inherits(cx: &Context, module: Gc<Module>, ancestor: Gc<Module>) -> bool {
    ancestors(cx, module).any(|known| known == ancestor)
}

/// The shape of a new instance of `class`, whose layout is not [`Layout::None`] or [`Layout::Module`].
#[inline]
pub fn instance_shape(cx: &Context, class: Gc<Module>) -> Shape {
    *class.get(cx).instance_shape.0.get_or_init(|| {
        let id = state(cx).id;
        match class.get(cx).layout {
            Layout::Text => cx.text_shape(id, class),
            Layout::List => cx.list_shape(id, class),
            Layout::Table => cx.shape::<Table>(id, class),
            Layout::Exception => cx.instance_shape::<Exception>(id, class),
            Layout::Range => cx.shape::<Range>(id, class),
            Layout::Special(SpecialShape(make)) => make(cx, class),
            Layout::Instance | Layout::Module | Layout::None => cx.instance_shape::<Instance>(id, class),
        }
    })
}

/// An instance of `class` that has not been initialised.
pub fn allocate(cx: &Context, class: Gc<Module>) -> Result<Value> {
    if class.get(cx).attached.is_some() {
        return Err(type_error(cx, "can't create instance of singleton class"));
    }
    let shape = || instance_shape(cx, class);
    Ok(match class.get(cx).layout {
        Layout::Instance => cx.alloc(shape(), Instance {}).into(),
        Layout::Text => Text::new(cx, shape(), Encoding::BINARY, b"").into(),
        Layout::List => List::new(cx, shape(), &[]).into(),
        Layout::Table => Table::new(cx, shape()).into(),
        Layout::Exception => cx.alloc(shape(), Exception::default()).into(),
        Layout::Range => cx.alloc(shape(), Range::default()).into(),
        Layout::Module => Module::describe(cx, None).allocate(cx, class.into()).into(),
        Layout::Special(_) | Layout::None => {
            return Err(type_error(cx, format!("allocator undefined for {}", display_name(cx, class))));
        }
    })
}

/// The singleton class of `object`, made if it must be.
pub fn singleton_class(cx: &mut Context, object: Value) -> Result<Gc<Module>> {
    if let Some(module) = object.downcast::<Module>(cx) {
        return Ok(metaclass(cx, module));
    }
    let class = class_of(cx, object);
    if class.get(cx).attached.is_some() || object.is_nil() || object.as_bool().is_some() {
        return Ok(class);
    }
    if object.owner(cx) != state(cx).id || is_symbol(cx, object) {
        return Err(type_error(cx, "can't define singleton"));
    }
    let singleton = Module { attached: Some(object), ..Module::describe(cx, Some(class)) }.allocate(cx, Value::NIL);
    object.set_class(cx, singleton);
    Ok(singleton)
}

pub fn metaclass(cx: &mut Context, module: Gc<Module>) -> Gc<Module> {
    if let Some(known) = module.get(cx).singleton {
        return known;
    }
    let unfinished: Vec<_> = lineage(cx, module).take_while(|class| class.get(cx).singleton.is_none()).collect();
    for class in unfinished.into_iter().rev() {
        let Module { superclass, builtin, attached, .. } = *class.get(cx);
        let above = superclass.and_then(|superclass| superclass.get(cx).singleton);
        let above = above.unwrap_or_else(|| real_class(cx, class.into()));
        let builtin = builtin.filter(|_| attached.is_none());
        // Warning extends itself, so that a script can override its `warn` either way.
        let included = if builtin == Some(Builtin::Warning) { vec![class] } else { Vec::new() };
        let singleton = Module { attached: Some(class.into()), builtin, included, ..Module::describe(cx, Some(above)) };
        class.get_mut(cx).singleton = Some(singleton.allocate(cx, Value::NIL));
    }
    module.get(cx).singleton.expect("it was just made")
}

/// Includes or prepends `mixin`, in `target` and in whatever has taken `target` in.
pub fn mix_in(cx: &mut Context, target: Gc<Module>, mixin: Gc<Module>, prepends: bool) -> Result<()> {
    if inherits(cx, mixin, target) {
        return Err(argument_error(cx, format!("cyclic {} detected", if prepends { "prepend" } else { "include" })));
    }
    let hosts = if target.get(cx).is_class { Vec::new() } else { dependents(cx, target) };
    let front = own_ancestors(cx, target).next().unwrap_or(target);
    for host in std::iter::once(target).chain(hosts) {
        let mut chain: Vec<_> = own_ancestors(cx, host).collect();
        let Some(anchor) = chain.iter().position(|&known| known == if prepends { front } else { target }) else {
            continue;
        };
        let mut position = anchor + usize::from(!prepends);
        for module in own_ancestors(cx, mixin).collect::<Vec<_>>() {
            let is_inherited = !prepends && host.get(cx).superclass.is_some_and(|above| inherits(cx, above, module));
            let searched =
                if prepends && host == target { host.get(cx).prepended.len() + position } else { chain.len() };
            match chain.iter().take(searched).position(|&known| known == module) {
                Some(known) => position = position.max(known + 1),
                None if is_inherited => {}
                None => {
                    chain.insert(position, module);
                    position += 1;
                    add_dependent(cx, module, host);
                }
            }
        }
        let own = chain.iter().position(|&known| known == host).unwrap_or_default();
        let host = host.get_mut(cx);
        (host.prepended, host.included) = (chain[..own].to_vec(), chain[own + 1..].to_vec());
        host.hierarchy.renew();
    }
    Ok(())
}

/// What `Module#to_s` says, without running script code.
pub fn display_name(cx: &Context, module: Gc<Module>) -> String {
    match module.get(cx) {
        _ if let Some(shown) = module.value().property(cx, "@__description") => name_of(cx, shown).to_string(),
        Module { name: Some(name), .. } => name.to_string(),
        Module { attached: Some(object), .. } => match object.downcast::<Module>(cx) {
            Some(inner) => format!("#<Class:{}>", display_name(cx, inner)),
            None => format!("#<Class:{}>", address_form(cx, *object)),
        },
        _ => address_form(cx, module.into()),
    }
}

/// `#<Name:0x…>`.
pub fn address_form(cx: &Context, object: Value) -> String {
    format!("#<{}:{:#018x}>", class_name(cx, object), object.bits())
}

pub fn class_name(cx: &Context, object: Value) -> String {
    display_name(cx, real_class(cx, object))
}
