//! Reading a graph back from its text, for the tests of passes. Types may be left out, and an exit has one frame.

use super::{BlockId, Callee, End, Exit, ExitId, FrameState, Graph, Id, Op, Place, Type};
use crate::jit::exit::ExitKind;
use crate::{Comparison, FastMap, Field, Gc, List, Prim, Shape, Value};

#[derive(Default)]
struct Parser {
    graph: Graph,
    values: FastMap<String, Id>,
}

pub(in crate::jit) fn parse(text: &str) -> Graph {
    let (mut parser, mut block) = (Parser::default(), Graph::ENTRY);
    for line in text.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with(';')) {
        let words: Vec<&str> = line.split_whitespace().collect();
        match words[..] {
            [label, ref predecessors @ ..] if label.starts_with('b') => {
                block = parser.block(label);
                parser.graph[block].predecessors = predecessors.iter().map(|name| parser.block(name)).collect();
            }
            ["jump", to] => parser.graph[block].end = End::Jump(parser.block(to)),
            ["if", test, then, otherwise] => {
                parser.graph[block].end = End::Branch(parser.value(test), parser.block(then), parser.block(otherwise))
            }
            ["return", value] => parser.graph[block].end = End::Return(parser.value(value)),
            _ => parser.node(block, line),
        }
    }
    parser.graph.tidy();
    parser.graph
}

impl Parser {
    fn block(&mut self, name: &str) -> BlockId {
        let block = BlockId(name.trim_matches(['b', ':']).parse().unwrap());
        self.graph.blocks.resize_with(self.graph.blocks.len().max(block.index() + 1), Default::default);
        block
    }

    fn value(&mut self, word: &str) -> Id {
        match (word, word.parse(), word.parse()) {
            ("nil", ..) => self.graph.constant(Value::NIL),
            (_, Ok(int), _) => self.graph.constant(Value::int(int)),
            (_, _, Ok(float)) => self.graph.float(float),
            _ => *self.values.entry(word.into()).or_insert_with(|| self.graph.add_node(Op::Phi, &[])),
        }
    }

    fn node(&mut self, block: BlockId, line: &str) {
        let (line, exit) =
            line.split_once(" else exit @").map_or((line, None), |(line, exit)| (line, Some(self.exit(exit))));
        let (result, operation) = line.split_once(" = ").unzip();
        let operation = operation.unwrap_or(line);
        let (op, args) =
            known_ops().find_map(|op| Some((op, operation.strip_prefix(&format!("{op:?}"))?))).expect(operation);
        let id = match result {
            Some(name) => self.value(name.split(':').next().unwrap()),
            None => self.graph.add_node(op, &[]),
        };
        let args = args.split_whitespace().map(|word| self.value(word)).collect();
        self.graph[id] = super::Node { op, args, ty: op.result_type(), exit };
        if op == Op::Phi { &mut self.graph[block].phis } else { &mut self.graph[block].body }.push(id);
    }

    fn exit(&mut self, text: &str) -> ExitId {
        let mut words = text.split_whitespace();
        let pc = words.next().unwrap().parse().unwrap();
        let registers = (0..).zip(words.map(|word| self.value(word))).collect();
        // No pass looks at the code.
        let state = self.graph.add_state(FrameState { caller: None, code: Gc::assume(Value::NIL), pc, registers });
        self.graph.add_exit(Exit { kind: ExitKind::Guard, state, objects: Vec::new() })
    }
}

fn known_ops() -> impl Iterator<Item = Op> {
    use Prim::{FloatAdd, HasShape, IntAdd, IntAddFits, IntCompare, IntFloorDiv, IntMul, Not, Same};
    let prims = [
        Same,
        Not,
        HasShape(Shape::INT),
        HasShape(Shape::FLOAT),
        IntAddFits,
        IntAdd,
        IntMul,
        IntFloorDiv,
        FloatAdd,
        IntCompare(Comparison::Less),
    ];
    let fields = [Field::mutable(0), Field::mutable(1), Field::immutable(0), List::LENGTH, List::ITEMS];
    let places = fields.map(Place::Field).into_iter().chain([Place::Shape, Place::Element]);
    let others =
        [Op::Phi, Op::Barrier, Op::NewList, Op::Checkpoint, Op::Refine(Type::FLOAT), Op::Call(Callee::Closure(None))];
    (prims.map(Op::Prim).into_iter().chain(others))
        .chain(places.flat_map(|place| [Op::Load(place), Op::Store(place)]))
        .chain((0..3).flat_map(|number| [Op::Parameter(number), Op::Allocate(number)]))
        .chain([false, true].into_iter().flat_map(|flag| [Op::Guard(flag), Op::Poll(flag)]))
}
