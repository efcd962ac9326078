"""A typed client for Toolcrib. Requests and replies are the dictionaries in `toolcrib.types`."""

from ._client import AsyncToolcrib, Conversation, Toolcrib
from ._tool import Tool, ToolError
from ._wire import Event, ToolcribError

__all__ = ["AsyncToolcrib", "Conversation", "Event", "Tool", "ToolError", "Toolcrib", "ToolcribError"]
