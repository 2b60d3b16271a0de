//! The table behind [`Shape`], with its transitions and its part in collection.

use std::any::TypeId;
use std::cell::RefCell;
use std::rc::Rc;

use crate::heap::{Kind, survives};
use crate::value::BoxedFloat;
use crate::{
    Assumption, Cell, Escape, FastIndexSet, FastMap, LanguageId, List, Name, Shape, Text, Trace, Tracer, Value,
};

/// Where the objects of a root shape and its descendants keep their properties.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Layout {
    /// In a list in the heap's side table.
    Fixed,
    /// After the payload come a list for the overflow, then `slots` slots. Once `trials` more objects have been made,
    /// `slots` shrinks to the most that any object `used`. Existing shapes stay true, and their objects merely waste.
    Inline { slots: u16, used: u16, trials: u8 },
}

impl Layout {
    pub const UNSIZED: Self = Self::Inline { slots: 24, used: 0, trials: 32 };
}

#[derive(Clone, PartialEq, Eq, Hash)]
enum Transition {
    Add(Name),
    Freeze,
    Class(Value),
}

pub(crate) struct ShapeData {
    pub kind: Kind,
    pub class: Value,
    /// For a closure's shape, the code that all closures of the shape run, while that lives. Otherwise nil.
    pub code: Value,
    pub owner: LanguageId,
    pub is_frozen: bool,
    /// Whether its root's layout is [`Layout::Fixed`].
    pub is_fixed: bool,
    /// Kept up to date only in a root.
    layout: Layout,
    root: Shape,
    parent: Shape,
    /// The first `key_count` are this shape's. A chain of shapes shares one set, so adding a key takes constant time.
    keys: Option<Rc<RefCell<FastIndexSet<Name>>>>,
    key_count: usize,
    /// How many of them start with [`Shape::HIDDEN`].
    pub hidden_count: u32,
    /// Weak: a child that no object or rule uses is dropped.
    transitions: Option<Box<FastMap<Transition, Shape>>>,
    /// The child that [`ShapeTable::with_key`] last gave, which is nearly always the one wanted next.
    latest_child: Option<Shape>,
    /// Holds while no object has left this shape. Made when first asked for.
    stability: Option<Assumption>,
    is_stable: bool,
}

pub(crate) struct ShapeTable {
    shapes: Vec<ShapeData>,
    /// All set outside a full collection, except for free entries.
    marks: Vec<bool>,
    free: Vec<Shape>,
    /// Shapes that may refer to young objects.
    young: Vec<Shape>,
    internal: Vec<(TypeId, Shape)>,
}

const BUILT_IN_KINDS: [Kind; 11] = {
    let none = Kind::of::<()>();
    let (text, list, cell) = (Kind::of::<Text>(), Kind::of::<List>(), Kind::of::<Cell>());
    let (float, escape) = (Kind::of::<BoxedFloat>(), Kind::of::<Escape>());
    [none, none, none, none, none, float, text, list, cell, escape, none]
};

impl ShapeTable {
    pub fn new() -> Self {
        let mut table = Self {
            shapes: Vec::with_capacity(32),
            marks: Vec::with_capacity(32),
            free: Vec::new(),
            young: Vec::with_capacity(32),
            internal: Vec::new(),
        };
        for kind in BUILT_IN_KINDS {
            table.add_root(kind, LanguageId::CORE, Value::NIL, Layout::Fixed);
        }
        table
    }

    #[inline(always)]
    pub fn get(&self, shape: Shape) -> &ShapeData {
        &self.shapes[shape.index()]
    }

    fn get_mut(&mut self, shape: Shape) -> &mut ShapeData {
        &mut self.shapes[shape.index()]
    }

    pub fn add_root(&mut self, kind: Kind, owner: LanguageId, class: Value, layout: Layout) -> Shape {
        let shape = self.free.pop().unwrap_or(Shape::from_index(self.shapes.len()));
        let data = ShapeData {
            kind,
            class,
            code: Value::NIL,
            owner,
            is_frozen: false,
            is_fixed: layout == Layout::Fixed,
            layout,
            root: shape,
            parent: shape,
            keys: None,
            key_count: 0,
            hidden_count: 0,
            transitions: None,
            latest_child: None,
            stability: None,
            is_stable: true,
        };
        if shape.index() == self.shapes.len() {
            self.shapes.push(data);
            self.marks.push(true);
        } else {
            (self.shapes[shape.index()], self.marks[shape.index()]) = (data, true);
        }
        self.young.push(shape);
        shape
    }

    pub fn internal<T: Trace>(&mut self) -> Shape {
        let known = self.internal.iter().find(|(id, _)| *id == TypeId::of::<T>()).map(|&(_, shape)| shape);
        known.unwrap_or_else(|| {
            let shape = self.add_root(Kind::of::<T>(), LanguageId::CORE, Value::NIL, Layout::Fixed);
            self.internal.push((TypeId::of::<T>(), shape));
            shape
        })
    }

    pub fn set_class(&mut self, shape: Shape, class: Value) {
        self.get_mut(shape).class = class;
        self.young.push(shape);
    }

    pub fn set_code(&mut self, shape: Shape, code: Value) {
        self.get_mut(shape).code = code;
        self.young.push(shape);
    }

    #[inline]
    pub fn layout(&self, shape: Shape) -> Layout {
        self.get(self.get(shape).root).layout
    }

    /// The size in words of the next object of `shape`, without its header.
    #[inline]
    pub fn words_to_allocate(&mut self, shape: Shape) -> usize {
        if let Layout::Inline { trials: trials @ 1.., .. } = &mut self.get_mut(self.get(shape).root).layout {
            *trials -= 1;
            if *trials == 0 {
                self.settle_size(shape);
            }
        }
        let payload = usize::from(self.get(shape).kind.words);
        match self.layout(shape) {
            Layout::Fixed => payload,
            Layout::Inline { slots, .. } => payload + 1 + usize::from(slots),
        }
    }

    /// The size in words of all later objects of `shape`.
    #[cfg(feature = "jit")]
    pub fn words_to_allocate_from_now_on(&mut self, shape: Shape) -> usize {
        self.settle_size(shape);
        self.words_to_allocate(shape)
    }

    /// Fixes the number of inline slots: those used so far, and any more that fit in the same cell.
    pub fn settle_size(&mut self, shape: Shape) {
        let root = self.get_mut(self.get(shape).root);
        if let Layout::Inline { slots, used, trials } = &mut root.layout {
            let wanted = (*used).max(2);
            (*slots, *trials) = ((wanted + (root.kind.words + wanted) % 2).min(*slots), 0);
        }
    }

    pub fn index_of(&self, shape: Shape, name: &str) -> Option<usize> {
        let data = self.get(shape);
        data.keys.as_ref()?.borrow().get_index_of(name).filter(|&index| index < data.key_count)
    }

    pub fn key_count(&self, shape: Shape) -> usize {
        self.get(shape).key_count
    }

    pub fn key(&self, shape: Shape, index: usize) -> Option<Name> {
        let data = self.get(shape);
        data.keys.as_ref().filter(|_| index < data.key_count)?.borrow().get_index(index).cloned()
    }

    pub fn keys(&self, shape: Shape) -> Vec<Name> {
        let data = self.get(shape);
        data.keys.as_ref().map_or_else(Vec::new, |keys| keys.borrow().iter().take(data.key_count).cloned().collect())
    }

    pub fn with_key(&mut self, shape: Shape, name: &str) -> Shape {
        let has_name = |&child: &Shape| {
            self.get(child).keys.as_ref().is_some_and(|keys| keys.borrow()[self.key_count(shape)] == name)
        };
        let child =
            self.get(shape).latest_child.filter(has_name).unwrap_or_else(|| self.child_with_key(shape, name.into()));
        *self.get_mut(shape).latest_child.insert(child)
    }

    fn child_with_key(&mut self, shape: Shape, name: Name) -> Shape {
        self.follow(shape, Transition::Add(name.clone()), |table| {
            let child = table.add_child(shape);
            let data = table.get_mut(child);
            let shared = data.keys.take().unwrap_or_default();
            let keys = if shared.borrow().len() == data.key_count {
                shared
            } else {
                Rc::new(RefCell::new(shared.borrow().iter().take(data.key_count).cloned().collect()))
            };
            data.hidden_count += u32::from(name.starts_with(Shape::HIDDEN));
            keys.borrow_mut().insert(name);
            (data.keys, data.key_count) = (Some(keys), data.key_count + 1);
            let (count, root) = (data.key_count.try_into().unwrap_or(u16::MAX), data.root);
            if let Layout::Inline { used, .. } = &mut table.get_mut(root).layout {
                *used = count.max(*used);
            }
            child
        })
    }

    pub fn frozen(&mut self, shape: Shape) -> Shape {
        if self.get(shape).is_frozen {
            return shape;
        }
        self.follow(shape, Transition::Freeze, |table| {
            let child = table.add_child(shape);
            table.get_mut(child).is_frozen = true;
            child
        })
    }

    pub fn with_class(&mut self, shape: Shape, class: Value) -> Shape {
        let root = self.get(shape).root;
        let new_root = self.follow(root, Transition::Class(class), |table| {
            // Objects of any size that the old root ever had will move here, so it may shrink no further.
            table.settle_size(root);
            let &ShapeData { kind, owner, layout, code, .. } = table.get(root);
            let new_root = table.add_root(kind, owner, class, layout);
            table.set_code(new_root, code);
            new_root
        });
        self.rebuild(shape, new_root, &self.keys(shape))
    }

    pub fn without_key(&mut self, shape: Shape, index: usize) -> Shape {
        let &ShapeData { parent, key_count, is_frozen, .. } = self.get(shape);
        if index + 1 == key_count && !is_frozen {
            return parent;
        }
        let mut keys = self.keys(shape);
        keys.remove(index);
        self.rebuild(shape, self.get(shape).root, &keys)
    }

    /// The descendant of `root` that has `keys`, and is frozen if `model` is.
    fn rebuild(&mut self, model: Shape, root: Shape, keys: &[Name]) -> Shape {
        let shape = keys.iter().fold(root, |shape, key| self.with_key(shape, key));
        if self.get(model).is_frozen { self.frozen(shape) } else { shape }
    }

    fn follow(&mut self, from: Shape, transition: Transition, make: impl FnOnce(&mut Self) -> Shape) -> Shape {
        let known = self.get(from).transitions.as_ref().and_then(|transitions| transitions.get(&transition).copied());
        known.unwrap_or_else(|| {
            let to = make(self);
            self.get_mut(from).transitions.get_or_insert_default().insert(transition, to);
            to
        })
    }

    fn add_child(&mut self, parent: Shape) -> Shape {
        let &ShapeData { kind, owner, class, code, is_frozen, root, key_count, hidden_count, ref keys, .. } =
            self.get(parent);
        let keys = keys.clone();
        let child = self.add_root(kind, owner, class, self.layout(root));
        let data = self.get_mut(child);
        (data.code, data.is_frozen, data.root, data.parent) = (code, is_frozen, root, parent);
        (data.keys, data.key_count, data.hidden_count) = (keys, key_count, hidden_count);
        child
    }

    /// The assumption that objects of `shape` keep it, unless one has already left.
    pub fn stability(&mut self, shape: Shape) -> Option<Assumption> {
        let data = self.get_mut(shape);
        data.is_stable.then(|| data.stability.get_or_insert_default().clone())
    }

    pub fn destabilize(&mut self, shape: Shape) {
        let data = self.get_mut(shape);
        if std::mem::take(&mut data.is_stable)
            && let Some(stability) = data.stability.take()
        {
            stability.invalidate();
        }
    }

    pub fn begin_collection(&mut self, is_full: bool, tracer: &mut Tracer) {
        if is_full {
            self.marks.fill(false);
            (0..BUILT_IN_KINDS.len()).for_each(|index| Shape::from_index(index).trace(tracer));
            self.internal.iter().for_each(|(_, shape)| shape.trace(tracer));
        }
        // A shape in a local variable cannot be seen, so a new one always survives its first collection.
        for &shape in &self.young {
            (shape, self.get(shape).class).trace(tracer);
        }
    }

    /// After marking. A minor collection does not keep code for its shape's sake, or all that `eval` makes would grow
    /// old; each closure has its own reference. Returns the size of the shapes that are left for a full one to free.
    pub fn settle_young(&mut self) -> usize {
        let count = self.young.len();
        for shape in self.young.drain(..) {
            let code = &mut self.shapes[shape.index()].code;
            *code = if survives(*code) { *code } else { Value::NIL };
        }
        count * size_of::<ShapeData>()
    }

    #[inline(always)]
    pub fn is_marked(&self, shape: Shape) -> bool {
        self.marks[shape.index()]
    }

    pub fn mark(&mut self, shape: Shape, tracer: &mut Tracer) {
        if !std::mem::replace(&mut self.marks[shape.index()], true) {
            let data = self.get(shape);
            (data.class, data.code).trace(tracer);
            data.parent.trace(tracer);
            tracer.count_bytes(size_of::<ShapeData>());
            if let (Some(keys), Some(last)) = (&data.keys, data.key_count.checked_sub(1)) {
                keys.borrow().get_index(last).into_iter().for_each(|name| name.trace(tracer));
            }
        }
    }

    pub fn sweep(&mut self) {
        self.free.clear();
        for (index, data) in self.shapes.iter_mut().enumerate().rev() {
            if !self.marks[index] {
                (data.keys, data.transitions, data.stability) = (None, None, None);
                self.free.push(Shape::from_index(index));
            } else if let Some(transitions) = &mut data.transitions {
                data.latest_child = None;
                transitions.retain(|_, target| self.marks[target.index()]);
            }
        }
    }
}
