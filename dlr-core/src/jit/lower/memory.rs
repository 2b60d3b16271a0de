//! Loads, stores, the write barrier and allocation.

use std::mem::offset_of;

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::{I8, I64};
use cranelift_codegen::ir::{self, InstBuilder};

use super::{Lowering, MEMORY};
use crate::heap::block::{CELL_BYTES, MAX_CELL_BYTES, size_class};
use crate::heap::{Age, Header, Run};
use crate::jit::graph::{Id, Place};
use crate::jit::helpers;
use crate::{Context, Field, List, Shape, Value};

const LIST_BYTES: usize = size_of::<Header>() + size_of::<List>();

pub(super) const fn offset_of_field(field: Field) -> usize {
    size_of::<Header>() + field.index as usize * 8
}

impl Lowering<'_> {
    pub(super) fn load(&mut self, place: Place, args: &[Id]) -> ir::Value {
        match place {
            Place::Shape => {
                let header = self.header_of(args[0]);
                self.b.ins().uload32(MEMORY, header, offset_of!(Header, shape) as i32)
            }
            Place::Byte => {
                let (bytes, index) = (self.tagged(args[1]), self.tagged(args[2]));
                let index = self.untag(index);
                let address = self.b.ins().iadd(bytes, index);
                let byte = self.b.ins().uload8(I64, MEMORY, address, 0);
                self.tag(byte)
            }
            Place::Field(_) | Place::Element => {
                let (base, offset) = self.address(place, args);
                self.b.ins().load(I64, MEMORY, base, offset)
            }
        }
    }

    pub(super) fn store(&mut self, place: Place, args: &[Id]) {
        let value = self.tagged(args[args.len() - 1]);
        let (base, offset) = self.address(place, args);
        if place == Place::Shape {
            self.b.ins().istore32(MEMORY, value, base, offset);
        } else {
            self.b.ins().store(MEMORY, value, base, offset);
        }
    }

    fn address(&mut self, place: Place, args: &[Id]) -> (ir::Value, i32) {
        match place {
            Place::Shape => (self.tagged(args[0]), offset_of!(Header, shape) as i32),
            Place::Field(field) => (self.tagged(args[0]), offset_of_field(field) as i32),
            Place::Element => {
                // The tagged index is twice the index, plus one.
                let (items, index) = (self.tagged(args[1]), self.tagged(args[2]));
                let scaled = self.b.ins().ishl_imm_u(index, 2);
                (self.b.ins().iadd(items, scaled), -4)
            }
            Place::Byte => unreachable!("no primitive stores a byte"),
        }
    }

    /// Remembers an old object whatever is stored in it, which takes one test, and at most one call between collections.
    pub(super) fn barrier(&mut self, object: Id) {
        let object = self.tagged(object);
        let age = self.b.ins().load(I8, MEMORY, object, offset_of!(Header, age) as i32);
        let is_old = self.b.ins().icmp_imm_u(IntCC::Equal, age, Age::Old as i64);
        self.rarely(is_old, |this| this.slow_path(helpers::remember, object));
    }

    pub(super) fn reserve(&mut self, list: Id) {
        let list = self.tagged(list);
        let [length, capacity] =
            [List::LENGTH, List::CAPACITY].map(|field| self.load_word(list, offset_of_field(field)));
        let is_full = self.b.ins().icmp(IntCC::Equal, length, capacity);
        self.rarely(is_full, |this| this.slow_path(helpers::grow_list, list));
    }

    pub(super) fn allocate_record(&mut self, words: usize, args: &[Id]) -> ir::Value {
        let mut values: Vec<ir::Value> = args[1..].iter().map(|&value| self.tagged(value)).collect();
        values.resize(words, self.constant(Value::MISSING));
        let object =
            self.allocate(size_of::<Header>() + words * 8, Header::new(self.shape(args[0]), Header::RECORD, words));
        self.initialize(object, size_of::<Header>(), values);
        object
    }

    pub(super) fn allocate_list(&mut self, args: &[Id]) -> ir::Value {
        let values: Vec<ir::Value> = args[1..].iter().map(|&value| self.tagged(value)).collect();
        let bytes = crate::heap::block::rounded_to_cell(LIST_BYTES + values.len() * 8);
        let list = self.allocate(bytes, Header::new(self.shape(args[0]), 0, 0));
        for (field, count) in [(List::LENGTH, values.len()), (List::CAPACITY, (bytes - LIST_BYTES) / 8)] {
            let count = self.constant(Value::int(count as i64));
            self.store_word(list, offset_of_field(field), count);
        }
        let items = self.b.ins().iadd_imm_s(list, LIST_BYTES as i64);
        self.store_word(list, offset_of_field(List::ITEMS), items);
        self.initialize(list, LIST_BYTES, values);
        list
    }

    fn shape(&self, id: Id) -> Shape {
        Shape::from_value(self.graph.as_constant(id).expect("an allocation's shape is a constant"))
    }

    fn initialize(&mut self, object: ir::Value, offset: usize, values: Vec<ir::Value>) {
        values
            .into_iter()
            .zip((offset..).step_by(8))
            .for_each(|(value, offset)| self.store_word(object, offset, value));
    }

    fn allocate(&mut self, bytes: usize, mut header: Header) -> ir::Value {
        let object = if bytes <= MAX_CELL_BYTES {
            self.allocate_cell(size_class(bytes))
        } else {
            header.flags |= Header::LARGE;
            let bytes = self.word(bytes);
            self.slow_path_result(helpers::allocate_large, bytes)
        };
        let header = self.word(header.bits() as usize);
        self.store_word(object, 0, header);
        object
    }

    fn allocate_cell(&mut self, class: usize) -> ir::Value {
        let run = offset_of!(Context, heap.runs) + class * size_of::<Run>();
        let (cursor, end) = (run + offset_of!(Run, cursor), run + offset_of!(Run, end));
        let (next, limit) = (self.load_word(self.cx, cursor), self.load_word(self.cx, end));
        let has_room = self.b.ins().icmp(IntCC::NotEqual, next, limit);
        let cell = self.usually(has_room, next, |this| {
            let class = this.word(class);
            this.slow_path(helpers::refill, class);
            this.load_word(this.cx, cursor)
        });
        let after = self.b.ins().iadd_imm_s(cell, CELL_BYTES[class] as i64);
        self.store_word(self.cx, cursor, after);
        cell
    }
}
