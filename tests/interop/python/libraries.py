"""The standard library, on foreign data."""

import collections.abc
import copy
import heapq
import json
import pprint
import statistics


def test_json() -> None:
    data = {"numbers": numbers(), "prices": prices(), "pair": pair()}
    plain = {"numbers": [3, 1, 2], "prices": {"tea": 3}, "pair": [1, "one"]}
    for options in [{}, {"indent": 1, "sort_keys": True}]:
        assert json.dumps(data, **options) == json.dumps(plain, **options)
    assert json.dumps(Money(1), default=str) == '"$1"'


def test_heapq() -> None:
    heap = numbers()
    heapq.heapify(heap)
    heapq.heappush(heap, 0)
    assert [heapq.heappop(heap) for _ in range(3)] == [0, 1, 2] and heap == [3]
    words = numbers()
    words.clear()
    for word in "bca":
        heapq.heappush(words, word)
    assert heapq.heappop(words) == "a" and heapq.heapreplace(words, "d") == "b" and words == ["c", "d"]
    assert heapq.nsmallest(1, [Money(2), Money(1)]) == [Money(1)]


def test_statistics() -> None:
    assert statistics.mean(numbers()) == 2 and statistics.median(Shelf()) == 20 and statistics.stdev(Shelf()) == 10


def test_abstract_classes() -> None:
    assert isinstance(numbers(), collections.abc.MutableSequence) and isinstance(prices(), collections.abc.Mapping)
    assert isinstance(Shelf(), collections.abc.Iterable) and isinstance(Shelf(), collections.abc.Sized)
    assert not isinstance(Money(1), collections.abc.Iterable) and isinstance(shout, collections.abc.Callable)


def test_copies_and_printing() -> None:
    assert copy.deepcopy([numbers(), prices()]) == [[3, 1, 2], {"tea": 3}] and type(copy.copy(numbers())) is list
    assert pprint.pformat([numbers(), prices()]) == "[[3, 1, 2], {'tea': 3}]"
