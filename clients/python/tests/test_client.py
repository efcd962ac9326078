"""TestClients in cmd/toolcrib runs these against a server, whose model calls reserve_room twice and then answers."""

import asyncio
import inspect
from collections.abc import AsyncIterator, Callable, Iterator
from datetime import date
from typing import Any

import pytest

from toolcrib import AsyncToolcrib, Conversation, Tool, Toolcrib, ToolcribError, ToolError

Wait = Callable[[Any], Any]


@pytest.fixture
def wait() -> Iterator[Wait]:
    """Gives what either client returns as a plain value, and a stream as a list."""

    async def settle(value: Any) -> Any:
        return [item async for item in value] if isinstance(value, AsyncIterator) else await value

    def wait(value: Any) -> Any:
        if inspect.isawaitable(value) or isinstance(value, AsyncIterator):
            return runner.run(settle(value))
        return list(value) if isinstance(value, Iterator) else value

    with asyncio.Runner() as runner:
        yield wait


@pytest.fixture(params=[Toolcrib, AsyncToolcrib])
def crib(request: pytest.FixtureRequest, wait: Wait) -> Iterator[Any]:
    client = request.param()
    wait(client.register("rooms", [rooms([])]))
    yield client
    wait(client.close())


def rooms(asked: list[date]) -> Tool:
    def reserve_room(day: date) -> dict[str, date]:
        """Book a meeting room."""
        asked.append(day)
        if day.day == 2:
            raise ToolError("no room is free")
        return {"booked": day}

    return Tool(reserve_room)


def test_a_conversation_keeps_its_tools(crib: Any, wait: Wait) -> None:
    chat = Conversation(crib)
    first = wait(chat.select(query="refund a payment", k=2))
    second = wait(chat.select(query="roll back the deploy", k=2))
    assert second["added"] and chat.offered == first["offered"] + second["added"]
    assert chat.offered[0].partition("@")[0] in wait(chat.call(tool="zzz"))["content"]


def test_feedback(crib: Any, wait: Wait) -> None:
    assert wait(crib.feedback(query="where is my parcel", tools=["get_order"])) == {"tools": 1}


def test_a_call_is_completed_and_replayed(crib: Any, wait: Wait) -> None:
    request = {"tool": "get_order", "arguments": {"order_id": "7"}, "idempotency_key": type(crib).__name__}
    call = wait(crib.call(**request))
    assert call["status"] == "requires_action"
    wait(crib.complete_call(call["id"], content="shipped"))
    assert wait(crib.get_call(call["id"]))["content"] == "shipped"
    assert wait(crib.call(**request))["replayed"]


def test_errors_carry_the_detail(crib: Any, wait: Wait) -> None:
    with pytest.raises(ToolcribError, match="nowhere"):
        wait(crib.select(query="x", toolset="nowhere"))
    with pytest.raises(ToolcribError) as caught:
        wait(crib.events("run_0"))
    assert caught.value.status == 404


def test_a_run_calls_each_function_once(crib: Any, wait: Wait) -> None:
    asked: list[date] = []
    run = wait(crib.run(input="book a room", tools=[rooms(asked)]))
    assert (run["output"], asked) == ("Booked.", [date(2030, 1, 1), date(2030, 1, 2)])
    booked, full = (step["result"] for step in run["steps"] if step["type"] == "call")
    assert "2030-01-01" in booked["content"] and "no room is free" in full["content"]


def test_a_stream_goes_on_past_a_pause_and_is_rejoined(crib: Any, wait: Wait) -> None:
    events = wait(crib.stream(input="book a room", tools=[rooms([])]))
    run = events[-1]["run"]
    assert "".join(event["text"] for event in events if event["type"] == "text") == "Booked."
    assert [event["number"] for event in events if "number" in event] == [step["number"] for step in run["steps"]]
    rejoined = wait(crib.events(run["id"], after=run["steps"][-2]["number"]))
    assert [event["type"] for event in rejoined] == ["start", "end", "run"]


def test_a_paused_run_is_resumed_or_cancelled(crib: Any, wait: Wait) -> None:
    async def reserve_room(day: date) -> str:
        return "done"

    first, second = (wait(crib.run(input="book a room"))["id"] for _ in range(2))
    assert wait(crib.get_run(first))["status"] == "requires_action"
    assert wait(crib.cancel(first))["status"] == "cancelled"
    if isinstance(crib, Toolcrib):
        with pytest.raises(TypeError, match="use AsyncToolcrib"):
            crib.resume(second, tools=[Tool(reserve_room)])
    else:
        assert wait(crib.resume(second, tools=[Tool(reserve_room)]))["status"] == "completed"


def test_a_name_that_is_taken_is_refused(crib: Any, wait: Wait) -> None:
    def look() -> None: ...
    def lend_chair() -> None: ...

    with pytest.raises(ValueError, match="another source has a tool named look"):
        wait(crib.register("rooms", [Tool(lend_chair), Tool(look)]))
    assert wait(crib.call(tool="lend_chair"))["error"]["category"] == "unknown_tool"


def test_a_held_change_is_reported(crib: Any, wait: Wait) -> None:
    def before() -> None: ...
    def after(floor: int) -> None: ...

    name = before.__name__ = after.__name__ = f"lend_desk_{type(crib).__name__}"
    wait(crib.register(name.lower(), [Tool(before)]))
    with pytest.raises(ValueError, match="held"):
        wait(crib.register(name.lower(), [Tool(after)]))
