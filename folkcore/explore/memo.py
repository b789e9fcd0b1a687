"""Answers that are kept for as long as the immutable object that they are about."""

from collections.abc import Callable
from functools import lru_cache, wraps
from threading import Lock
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
    caches: WeakKeyDictionary[Any, tuple[Lock, Callable[..., Answer]]] = WeakKeyDictionary()
    call: Callable[..., Answer] = function

    @wraps(function)
    def answer(subject: Subject, /, *args: Rest.args, **options: Rest.kwargs) -> Answer:
        if subject not in caches:
            weak = ref(subject)
            fresh = lru_cache(_KEPT)(lambda *args, **options: call(weak(), *args, **options))
            caches.setdefault(subject, (Lock(), fresh))
        turn, cached = caches[subject]
        with turn:  # A second visitor waits for the first one's answer.
            return cached(*args, **options)

    return answer
