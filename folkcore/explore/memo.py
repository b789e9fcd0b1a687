"""Answers that are kept for as long as the immutable object that they are about."""

from collections.abc import Callable
from functools import lru_cache, wraps
from typing import Any, Concatenate, ParamSpec, TypeVar
from weakref import WeakKeyDictionary, ref

Subject = TypeVar("Subject")
Rest = ParamSpec("Rest")
Answer = TypeVar("Answer")

_KEPT = 16


def remembered(
    function: Callable[Concatenate[Subject, Rest], Answer],
) -> Callable[Concatenate[Subject, Rest], Answer]:
    """Keep the last few answers about each first argument, without keeping that alive. Callers share them."""
    caches: WeakKeyDictionary[Any, Callable[..., Answer]] = WeakKeyDictionary()
    call: Callable[..., Answer] = function

    @wraps(function)
    def answer(subject: Subject, /, *args: Rest.args, **options: Rest.kwargs) -> Answer:
        if subject not in caches:
            weak = ref(subject)
            caches[subject] = lru_cache(_KEPT)(lambda *args, **options: call(weak(), *args, **options))
        return caches[subject](*args, **options)

    return answer
