"""Reads replies and events."""

from typing import Literal, TypedDict, cast

import httpx
from httpx_sse import ServerSentEvent

from .types import Problem, Run, Step


class ToolcribError(Exception):
    """The server refused a request. A tool that fails is not this, but a result with the status `error`."""

    def __init__(self, problem: Problem) -> None:
        super().__init__(problem)
        self.problem = problem
        self.status = problem["status"]

    def __str__(self) -> str:
        return f"{self.status} {self.problem['title']}: {self.problem['detail']}"


def check(response: httpx.Response) -> None:
    if response.is_success:
        return
    if response.headers.get("Content-Type", "").startswith("application/problem+json"):
        raise ToolcribError(response.json())
    raise ToolcribError(Problem(status=response.status_code, title=response.reason_phrase, detail=response.text[:500]))


class StartEvent(TypedDict):
    type: Literal["start"]
    id: str


class TextEvent(TypedDict):
    type: Literal["text"]
    text: str


class RunEvent(TypedDict):
    type: Literal["run"]
    run: Run


Event = StartEvent | TextEvent | Step | RunEvent


def read_event(sse: ServerSentEvent) -> Event:
    if sse.event == "error":
        raise ToolcribError(sse.json())
    if sse.event == "run":
        return RunEvent(type="run", run=sse.json())
    return cast(Event, {"type": sse.event, **sse.json()})


def final_run(last: Event | None) -> Run:
    if last is None or last["type"] != "run":
        raise httpx.RemoteProtocolError("the stream ended before the run did")
    return last["run"]
