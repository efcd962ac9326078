"""Lets a method be written once for the blocking and the asyncio client.

A flow is a generator that yields each thing it must wait for as a function. The client calls that
function, awaits its result if need be, and sends the result, or throws the error, back in.
"""

import functools
import inspect
from collections.abc import Callable, Coroutine, Generator
from typing import TYPE_CHECKING, Any, Concatenate, cast, overload

if TYPE_CHECKING:
    from ._client import AsyncToolcrib, Conversation, Toolcrib

type Flow[T] = Generator[Callable[[], Any], Any, T]


def drive[T](flow: Flow[T]) -> T:
    try:
        step = next(flow)
        while True:
            try:
                result = step()
            except Exception as error:
                step = flow.throw(error)
            else:
                step = flow.send(result)
    except StopIteration as stop:
        return cast(T, stop.value)


async def drive_async[T](flow: Flow[T]) -> T:
    try:
        step = next(flow)
        while True:
            try:
                result = step()
                while inspect.isawaitable(result):
                    result = await result
            except Exception as error:
                step = flow.throw(error)
            else:
                step = flow.send(result)
    except StopIteration as stop:
        return cast(T, stop.value)


class operation[**P, T]:
    """Makes a flow a plain method of the blocking client, and a coroutine of the asyncio one."""

    def __init__(self, flow: Callable[Concatenate[Any, P], Flow[T]]) -> None:
        self._flow = flow

    @overload
    def __get__(self, on: Toolcrib | Conversation[Toolcrib], owner: type) -> Callable[P, T]: ...
    @overload
    def __get__(
        self, on: AsyncToolcrib | Conversation[AsyncToolcrib], owner: type
    ) -> Callable[P, Coroutine[Any, Any, T]]: ...
    def __get__(self, on: Any, owner: type) -> Any:
        @functools.wraps(self._flow.__get__(on, owner))
        def method(*args: P.args, **kwargs: P.kwargs) -> Any:
            return on._drive(self._flow(on, *args, **kwargs))

        return method
