"""Runs after `dataclasses`. A class's default docstring takes `inspect`, so it is made when it is first read."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    import annotationlib
    import inspect

    _process_class: Any = ...

_process_at_once = _process_class


class _DefaultDoc:
    """Stands in a class's `__dict__` until then."""

    is_ready = False

    def __get__(self, instance: object, owner: Any) -> str:
        if not self.is_ready:
            return str(owner.__name__)
        try:
            signature = str(inspect.signature(owner, annotation_format=annotationlib.Format.FORWARDREF))
        except TypeError, ValueError:
            signature = ""
        owner.__doc__ = doc = f"{owner.__name__}{signature.replace(' -> None', '')}"
        return doc


def _process_with_default_doc(cls: Any, *options: Any) -> Any:
    doc = _DefaultDoc()
    if not cls.__doc__:
        cls.__doc__ = doc
    try:
        return _process_at_once(cls, *options)
    finally:
        doc.is_ready = True


_process_class = _process_with_default_doc
