"""A bounded memory of results that never hashes a table."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import Any, ParamSpec, TypeVar, cast

from infolib.errors import InputError

P = ParamSpec("P")
T = TypeVar("T")


@dataclass(frozen=True)
class _Refusal:
    message: str


class _Same:
    """Stands for one object in a key. Holding the object keeps its id from being reused."""

    def __init__(self, value: object) -> None:
        self.value = value

    def __hash__(self) -> int:
        return id(self.value)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Same) and other.value is self.value


def _key(value: object) -> Hashable:
    """Plain values count by value; tables, arrays and results that hold them count by identity."""
    if isinstance(value, dict):
        return dict, tuple((_key(name), _key(item)) for name, item in value.items())
    if isinstance(value, list | tuple):
        return list, tuple(map(_key, value))
    try:
        hash(value)
    except TypeError:
        return _Same(value)
    return type(value), value


class Memo:
    """Remembers the last `capacity` calls, refusals included. Callers must not change what they are given."""

    def __init__(self, capacity: int) -> None:
        self._capacity = capacity
        self._results: OrderedDict[Hashable, Any] = OrderedDict()
        self._lock = threading.Lock()

    def __call__(self, function: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        key = (function, _key(args), _key(kwargs))
        with self._lock:
            result = self._results.get(key, self)
        if result is self:
            try:
                result = function(*args, **kwargs)
            except InputError as error:
                result = _Refusal(str(error))
        with self._lock:
            self._results[key] = result
            self._results.move_to_end(key)
            if len(self._results) > self._capacity:
                self._results.popitem(last=False)
        if isinstance(result, _Refusal):
            raise InputError(result.message)
        return cast(T, result)

    def clear(self) -> None:
        with self._lock:
            self._results.clear()
