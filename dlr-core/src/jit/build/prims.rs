//! The graph for each primitive. Those that touch memory become loads and stores, which the passes understand.

use super::{Builder, Cursor};
use crate::heap::Header;
use crate::jit::graph::{Args, Callee, Id, Op, Place, Type};
use crate::{Field, List, Named, Prim, Query, Shape, Text, Value};

impl Builder<'_> {
    pub(super) fn prim(&mut self, cursor: &mut Cursor, prim: Prim, args: &[Id]) -> Id {
        if prim.writes() {
            cursor.checkpoint = None;
        }
        match prim {
            Prim::HasShape(shape) => self.has_shape(cursor, args[0], shape),
            Prim::Load(field) => self.load(cursor, args[0], field),
            Prim::Store(field) => self.store(cursor, Place::Field(field), &args[..1], args[1]),
            Prim::SetShape(shape) => {
                let (old, new) = (self.known_shape(cursor, args[0]), self.shape_constant(shape));
                cursor.forget_shape(old);
                cursor.learn_shape(args[0], shape);
                self.emit(cursor, Op::Store(Place::Shape), &[args[0], new]);
                args[0]
            }
            Prim::Allocate(shape) => {
                let words = self.cx.heap.change_shapes(|shapes| shapes.words_to_allocate_from_now_on(shape));
                self.allocate(cursor, Op::Allocate(words), shape, args)
            }
            Prim::NewList(shape) => self.allocate(cursor, Op::NewList, shape, args),
            Prim::FilledList(shape) => self.filled_list(cursor, shape, args[0], args[1]),
            Prim::ListGet => {
                let items = self.load(cursor, args[0], List::ITEMS);
                self.emit(cursor, Op::Load(Place::Element), &[args[0], items, args[1]])
            }
            Prim::ListSet => {
                let items = self.load(cursor, args[0], List::ITEMS);
                self.store(cursor, Place::Element, &[args[0], items, args[1]], args[2])
            }
            Prim::ListPush => self.push(cursor, args[0], args[1]),
            Prim::TextByte => {
                let bytes = self.load(cursor, args[0], Text::BYTES);
                self.emit(cursor, Op::Load(Place::Byte), &[args[0], bytes, args[1]])
            }
            Prim::Query(query) => self.emit(cursor, Op::Call(Callee::Query(query)), args),
            _ if Op::Prim(prim).takes_floats() => {
                let floats: Args = args.iter().map(|&arg| self.emit(cursor, Op::Refine(Type::FLOAT), &[arg])).collect();
                self.emit(cursor, Op::Prim(prim), &floats)
            }
            _ => self
                .fold_test(cursor, prim, args)
                .unwrap_or_else(|| self.graph.append(cursor.block, Op::Prim(prim), args)),
        }
    }

    /// What a primitive amounts to without new code, given the shapes that are known here.
    pub(super) fn fold_test(&mut self, cursor: &Cursor, prim: Prim, args: &[Id]) -> Option<Id> {
        if let Some(simpler) = self.graph.simplify(Op::Prim(prim), args) {
            return Some(simpler);
        }
        // No change of shape makes an object a number, or changes a text's owner, so a likely shape is enough.
        let shape = self.likely_shape(cursor, args[0])?;
        let outcome = match prim {
            Prim::IsTruthy => !Type::of_shape(shape).is(Type::FALSY),
            Prim::IsBool => Type::of_shape(shape).is(Type::BOOL),
            Prim::IsForeignText(language) => shape.holds::<Text>(self.cx) && shape.owner(self.cx) != language,
            Prim::Same if !Type::of_shape(shape).may_be(self.graph[args[1]].ty) => false,
            _ => return None,
        };
        Some(self.graph.constant(Value::bool(outcome)))
    }

    pub(super) fn has_shape(&mut self, cursor: &mut Cursor, value: Id, shape: Shape) -> Id {
        if let Some(known) = self.known_shape(cursor, value) {
            return self.graph.constant(Value::bool(known == shape));
        }
        let (actual, wanted) = match shape {
            Shape::INT | Shape::FLOAT => return self.emit(cursor, Op::Prim(Prim::HasShape(shape)), &[value]),
            _ if shape.is_of_objects() => {
                (self.emit(cursor, Op::Load(Place::Shape), &[value]), self.shape_constant(shape))
            }
            _ => (value, self.graph.constant([Value::NIL, Value::FALSE, Value::TRUE, Value::MISSING][shape.index()])),
        };
        self.emit(cursor, Op::Prim(Prim::Same), &[actual, wanted])
    }

    fn load(&mut self, cursor: &Cursor, object: Id, field: Field) -> Id {
        if let Some(&known) = self.entry_loads.get(&(object, field)) {
            return known;
        }
        // The guard that the load relies on may be one that always fails, so the field is checked to exist.
        let constant = self.graph.as_constant(object).filter(|_| field.is_immutable());
        match constant.filter(|&object| usize::from(field.index) < Header::record_words(object)) {
            Some(object) => self.constant(object.load(field)),
            None => self.emit(cursor, Op::Load(Place::Field(field)), &[object]),
        }
    }

    fn store(&mut self, cursor: &Cursor, place: Place, address: &[Id], value: Id) -> Id {
        let refined = self.refined(cursor, value);
        let args: Args = address.iter().copied().chain([refined]).collect();
        self.emit(cursor, Op::Barrier, &[address[0], refined]);
        self.emit(cursor, Op::Store(place), &args);
        value
    }

    fn push(&mut self, cursor: &Cursor, list: Id, value: Id) -> Id {
        self.emit(cursor, Op::Reserve, &[list]);
        let (length, items) = (self.load(cursor, list, List::LENGTH), self.load(cursor, list, List::ITEMS));
        self.store(cursor, Place::Element, &[list, items, length], value);
        let one = self.graph.constant(Value::int(1));
        let longer = self.emit(cursor, Op::Prim(Prim::IntAdd), &[length, one]);
        self.store(cursor, Place::Field(List::LENGTH), &[list], longer);
        list
    }

    fn filled_list(&mut self, cursor: &mut Cursor, shape: Shape, count: Id, value: Id) -> Id {
        const MAX_UNROLLED: i64 = 16;
        static FILL: Query = Named("filled_list", |cx, args| {
            List::from_fn(cx, Shape::from_value(args[0]), args[1].assume_int() as usize, |_| args[2]).into()
        });
        if let Some(count @ 0..=MAX_UNROLLED) = self.graph.as_constant(count).and_then(Value::as_int) {
            return self.allocate(cursor, Op::NewList, shape, &vec![value; count as usize]);
        }
        let args = [self.shape_constant(shape), count, value];
        let list = self.emit(cursor, Op::Call(Callee::Query(&FILL)), &args);
        self.graph[list].ty = Type::OBJECT;
        cursor.learn_shape(list, shape);
        list
    }

    pub(super) fn allocate(&mut self, cursor: &mut Cursor, op: Op, shape: Shape, contents: &[Id]) -> Id {
        let mut args = Args::from_elem(self.shape_constant(shape), 1);
        args.extend(contents.iter().map(|&value| self.refined(cursor, value)));
        let object = self.emit(cursor, op, &args);
        cursor.learn_shape(object, shape);
        object
    }
}
