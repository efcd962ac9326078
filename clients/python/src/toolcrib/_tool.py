"""Tools that the client runs."""

import functools
import inspect
from collections.abc import Callable
from typing import Any, Literal, cast

from pydantic import TypeAdapter, ValidationError


class ToolError(Exception):
    """Raise it in a tool to tell the model why the call failed. Other exceptions reach your own code."""


class Tool:
    """A function as a tool. Its name, docstring and annotations are the definition."""

    def __init__(
        self, function: Callable[..., Any], *, effect: Literal["read", "write", "destructive"] = "write"
    ) -> None:
        # Validation only binds the arguments, so that the function's own errors are not taken for the model's.
        @functools.wraps(function)
        def bind(*args: Any, **kwargs: Any) -> Callable[[], Any]:
            return functools.partial(function, *args, **kwargs)

        self._binder: TypeAdapter[Callable[[], Any]] = TypeAdapter(cast(Any, bind))
        self.name = function.__name__
        self.is_async = inspect.iscoroutinefunction(function)
        self.definition = {
            "name": self.name,
            "description": inspect.getdoc(function) or "",
            "effect": effect,
            "parameters": self._binder.json_schema(),
        }

    def run(self, arguments: dict[str, Any]) -> Any:
        """Turns JSON arguments into the annotated types, and calls the function."""
        try:
            call = self._binder.validate_python(arguments)
        except ValidationError as error:
            raise ToolError(str(error)) from error
        return call()
