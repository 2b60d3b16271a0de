from . import UNIT


def area(side): return f"{side * side} {UNIT}2"
