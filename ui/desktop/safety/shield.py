"""Keeps an exception in a method that Qt calls from ending the process.

Under Python 3.11, PySide 6.12 crashes on such an exception. And under any version, a
traceback keeps a QPainter active past the end of its paint event.
"""

import re
import sys
from collections.abc import Callable
from functools import wraps
from types import FunctionType
from typing import Any

from PySide6.QtCore import QObject

# What Qt calls for an answer, which is then Qt's own. An event that fails is simply dropped.
_QUESTIONS = re.compile(r".*(Hint|ForWidth|Count)|event|eventFilter|data|headerData|flags|validate|minimumSize")
_EVENTS = re.compile(r".*Event|paint|paintSection|setGeometry|initStyleOption")


def shield_overrides() -> None:
    """In every class of ours that derives from QObject, also those loaded later, so that none can be forgotten."""
    if "__init_subclass__" not in vars(QObject):
        setattr(QObject, "__init_subclass__", classmethod(_shield))  # noqa: B010
        classes = [QObject]
        for known in classes:
            classes += known.__subclasses__()
        for known in set(classes):
            _shield(known)


def _shield(cls: type) -> None:
    if _is_qt(cls):
        return
    qt = next(base for base in cls.__mro__ if _is_qt(base))
    for name, method in list(vars(cls).items()):
        # The name first: asking a class of Qt for what it does not have is slow.
        is_event = _EVENTS.fullmatch(name)
        if (is_event or _QUESTIONS.fullmatch(name)) and isinstance(method, FunctionType) and hasattr(qt, name):
            setattr(cls, name, _shielded(method, (lambda *_arguments: False) if is_event else getattr(qt, name)))


def _is_qt(cls: type) -> bool:
    return cls.__module__.startswith("PySide6")


def _shielded(method: Callable[..., Any], instead: Callable[..., Any]) -> Callable[..., Any]:
    @wraps(method)
    def call(*arguments: Any, **named: Any) -> Any:
        try:
            return method(*arguments, **named)
        except Exception as error:
            import traceback

            cause: BaseException | None = error
            while cause:
                traceback.clear_frames(cause.__traceback__)
                cause = cause.__context__
            sys.excepthook(type(error), error, error.__traceback__)
        try:
            return instead(*arguments)
        except (NotImplementedError, TypeError):
            return None

    return call
