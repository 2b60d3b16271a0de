"""Tokenises, parses, simplifies and evaluates formulas."""

import random
import sys
from collections.abc import Iterator
from dataclasses import dataclass

SCALE = int(sys.argv[1])
POWERS = {"+": 1, "-": 1, "*": 2, "%": 2}


@dataclass(frozen=True)
class Operation:
    symbol: str
    left: Node
    right: Node


Node = int | str | Operation


def tokens(text: str) -> Iterator[str]:
    position = 0
    while position < len(text):
        end = position + 1
        while text[position].isalnum() and end < len(text) and text[end].isalnum():
            end += 1
        if not text[position].isspace():
            yield text[position:end]
        position = end


class Parser:
    def __init__(self, text: str) -> None:
        self.tokens = tokens(text)
        self.current = next(self.tokens, "")

    def take(self) -> str:
        token, self.current = self.current, next(self.tokens, "")
        return token

    def atom(self) -> Node:
        token = self.take()
        if token != "(":
            return int(token) if token.isdigit() else token
        inner = self.expression()
        self.take()
        return inner

    def expression(self, least: int = 1) -> Node:
        left = self.atom()
        while POWERS.get(self.current, 0) >= least:
            symbol = self.take()
            left = Operation(symbol, left, self.expression(POWERS[symbol] + 1))
        return left


def simplify(node: Node) -> Node:
    match node:
        case Operation("*", 1, other) | Operation("*", other, 1) | Operation("+", 0, other):
            return simplify(other)
        case Operation(symbol, left, right):
            return Operation(symbol, simplify(left), simplify(right))
    return node


def evaluate(node: Node, variables: dict[str, int]) -> int:
    if isinstance(node, int):
        return node
    if isinstance(node, str):
        return variables[node]
    left, right = evaluate(node.left, variables), evaluate(node.right, variables)
    if node.symbol == "%":
        return left % right if right else 0
    return left * right if node.symbol == "*" else left + right if node.symbol == "+" else left - right


def formula(chance: random.Random, depth: int) -> str:
    if depth == 0 or chance.random() < 0.15:
        return chance.choice(["0", "1", "17", "x", "rate", "y2"])
    return f"({formula(chance, depth - 1)} {chance.choice('+-*%')} {formula(chance, depth - 1)})"


def main() -> None:
    chance, total = random.Random(7), 0
    distinct: set[Node] = set()
    for _ in range(1500 * SCALE):
        tree = simplify(Parser(formula(chance, 5)).expression())
        distinct.add(tree)
        total += sum(evaluate(tree, {"x": x, "rate": 3, "y2": -x}) % 1000 for x in range(5))
    print(total, len(distinct))


main()
