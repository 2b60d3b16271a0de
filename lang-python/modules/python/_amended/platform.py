"""Runs after `platform`, which takes any implementation that it has not heard of for CPython."""


def python_implementation() -> str:
    return "dlr"
