"""Keeping `help()` to what a reader came for, where attrs would bury it."""

from abc import ABCMeta
from inspect import Parameter, signature
from typing import Any, TypeVar

ClassT = TypeVar("ClassT", bound=type[Any])


class PublicNamesOnly(ABCMeta):  # From `ABCMeta`, so that a user's subclass can be an `ABC` too.
    """The metaclass of a class whose help leaves out the methods that attrs has written."""

    __instancecheck__ = type.__instancecheck__  # Several times quicker than `ABCMeta`'s.

    def __dir__(cls) -> list[str]:
        return [name for name in super().__dir__() if not name.startswith("_")]


def short_signature(cls: ClassT) -> ClassT:
    """A class decorator. Help names the required fields, and has ``**optional`` for the others."""
    full = signature(cls.__init__)
    required = [each for each in full.parameters.values() if each.default is each.empty]
    shown = [each.replace(annotation=each.empty) for each in required]
    optional = Parameter("optional", Parameter.VAR_KEYWORD)
    cls.__init__.__signature__ = full.replace(parameters=[*shown, optional])
    return cls
