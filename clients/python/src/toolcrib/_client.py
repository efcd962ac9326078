"""The blocking and the asyncio client."""

import asyncio
import os
from collections.abc import AsyncIterator, Iterator, Mapping, Sequence
from functools import partial
from typing import Any, Self, Unpack, cast
from urllib.parse import quote

import httpx
from httpx_sse import EventSource
from pydantic_core import to_jsonable_python

from ._flow import Flow, drive, drive_async, operation
from ._tool import Tool, ToolError
from ._wire import Event, check, final_run, read_event
from .types import (
    CallRequest,
    CallResult,
    ClientResult,
    Feedback,
    Learned,
    Outcome,
    Run,
    RunRequest,
    Selection,
    SelectRequest,
)


def _path(kind: str, id: str, action: str = "") -> str:
    return f"/v1/{kind}/{quote(id, safe='')}{action}"


class _Client[Http: (httpx.Client, httpx.AsyncClient)]:
    _http_type: type[Http]

    def __init__(self, url: str | None = None, key: str | None = None, *, timeout: float | None = 3660) -> None:
        """The defaults are TOOLCRIB_URL and TOOLCRIB_KEY. The timeout, in seconds, cancels a run that outlasts it."""
        key = (key or os.environ.get("TOOLCRIB_KEY", "")).strip()
        if not key:
            raise ValueError("pass a key, or set TOOLCRIB_KEY")
        self._http: Http = self._http_type(
            base_url=url or os.environ.get("TOOLCRIB_URL") or "http://127.0.0.1:8750",
            headers={"Authorization": f"Bearer {key}"},
            timeout=httpx.Timeout(timeout, connect=10),
        )

    @operation
    def select(self, **request: Unpack[SelectRequest]) -> Flow[Selection]:
        """Returns the tools that a query or a conversation needs."""
        return self._send(self._post("/v1/select", request))

    @operation
    def feedback(self, **request: Unpack[Feedback]) -> Flow[Learned]:
        """Says which tools served a request."""
        return self._send(self._post("/v1/feedback", request))

    @operation
    def call(self, *, idempotency_key: str | None = None, **request: Unpack[CallRequest]) -> Flow[CallResult]:
        """Takes a model's call through the guarded path."""
        return self._send(self._post("/v1/calls", request, idempotency_key))

    @operation
    def get_call(self, id: str) -> Flow[CallResult]:
        return self._get(_path("calls", id))

    @operation
    def complete_call(self, id: str, **outcome: Unpack[Outcome]) -> Flow[CallResult]:
        """Gives the outcome of a call whose status is `requires_action`."""
        return self._send(self._post(_path("calls", id, "/result"), outcome))

    @operation
    def register(self, source: str, tools: Sequence[Tool]) -> Flow[None]:
        """Adds tools to a source of the catalog, or updates them. It needs an admin's key."""
        definitions = [tool.definition for tool in tools]
        for dry_run in ("true", "false"):  # so that a refusal leaves the catalog as it was
            path = f"/v1/imports?source={quote(source, safe='')}&dry_run={dry_run}"
            report = yield from self._send(self._post(path, definitions))
            for skipped in report["skipped"]:
                raise ValueError(f"{skipped['name']} cannot be registered: {skipped['reason']}")
            for line in report["tools"]:
                if (name := line["original_name"]) != line["name"]:
                    raise ValueError(f"another source has a tool named {name}, or the name is not valid: rename yours")
        if report["held"]:
            raise ValueError("a change is held until an admin publishes it: see toolcrib tools list --status held")

    @operation
    def run(
        self, *, tools: Sequence[Tool] = (), idempotency_key: str | None = None, **request: Unpack[RunRequest]
    ) -> Flow[Run]:
        """Runs a task, and answers its calls to tools, until it ends or waits for someone else."""
        run = yield from self._send(self._post("/v1/runs", request, idempotency_key))
        return (yield from self._finish(run, tools))

    @operation
    def resume(self, id: str, *, results: Sequence[ClientResult] = (), tools: Sequence[Tool] = ()) -> Flow[Run]:
        """Sends any results, and then follows a run as `run` does."""
        run = yield from self._send(self._post(_path("runs", id, "/resume"), {"results": results}))
        return (yield from self._finish(run, tools))

    @operation
    def get_run(self, id: str) -> Flow[Run]:
        return self._get(_path("runs", id))

    @operation
    def cancel(self, id: str) -> Flow[Run]:
        return self._send(self._post(_path("runs", id, "/cancel"), None))

    def _finish(self, run: Run, tools: Sequence[Tool]) -> Flow[Run]:
        while resumption := (yield from self._answer(run, tools, stream=False)):
            run = yield from self._send(resumption)
        return run

    def _answer(self, run: Run, tools: Sequence[Tool], *, stream: bool) -> Flow[httpx.Request | None]:
        """Runs the first call that waits for one of tools, and returns the request that sends its result.

        One at a time, so that a tool that raises loses no other's result.
        """
        by_name = {tool.name: tool for tool in tools}
        for step in (run.get("waiting") or []) if tools else []:
            # The step is as it was when the run paused. The call may have been approved or answered since.
            call: CallResult = yield from self._get(_path("calls", step["result"]["id"]))
            tool = by_name.get(call.get("tool", "").partition("@")[0])
            if tool is None or call["status"] != "requires_action":
                continue
            result = ClientResult(call_id=call["id"])
            try:
                result["content"] = yield partial(self._run_tool, tool, call["arguments"])
            except ToolError as error:
                result["error"] = str(error) or "the tool failed"
            return self._post(_path("runs", run["id"], "/resume"), {"results": [result], "stream": stream})
        return None

    def _run_tool(self, tool: Tool, arguments: dict[str, Any]) -> Any:
        raise NotImplementedError

    def _post(self, path: str, body: object, idempotency_key: str | None = None) -> httpx.Request:
        headers = {"Idempotency-Key": idempotency_key} if idempotency_key else {}
        return self._http.build_request("POST", path, json=to_jsonable_python(body), headers=headers)

    def _start(self, request: Mapping[str, object], idempotency_key: str | None) -> httpx.Request:
        return self._post("/v1/runs", {**request, "stream": True}, idempotency_key)

    def _rejoin(self, id: str, after: int) -> httpx.Request:
        return self._http.build_request("GET", _path("runs", id, "/events"), headers={"Last-Event-ID": str(after)})

    def _get(self, path: str) -> Flow[Any]:
        return self._send(self._http.build_request("GET", path))

    def _send(self, request: httpx.Request) -> Flow[Any]:
        response = yield partial(self._http.send, request)
        check(response)
        return response.json()


class Toolcrib(_Client[httpx.Client]):
    """The blocking client."""

    _http_type = httpx.Client
    _drive = staticmethod(drive)

    def stream(
        self, *, tools: Sequence[Tool] = (), idempotency_key: str | None = None, **request: Unpack[RunRequest]
    ) -> Iterator[Event]:
        """Is `run` as events. The last one has the run."""
        return self._follow(self._start(request, idempotency_key), tools)

    def events(self, id: str, *, after: int = -1, tools: Sequence[Tool] = ()) -> Iterator[Event]:
        """Rejoins a run after the step with that number."""
        return self._follow(self._rejoin(id, after), tools)

    def _follow(self, request: httpx.Request | None, tools: Sequence[Tool]) -> Iterator[Event]:
        while request:
            response, event = self._http.send(request, stream=True), None
            try:
                if not response.is_success:
                    response.read()
                check(response)
                for sse in EventSource(response).iter_sse():
                    if sse.data:
                        yield (event := read_event(sse))
            finally:
                response.close()
            request = drive(self._answer(final_run(event), tools, stream=True))

    def _run_tool(self, tool: Tool, arguments: dict[str, Any]) -> Any:
        if tool.is_async:
            raise TypeError(f"{tool.name} is async: use AsyncToolcrib")
        return tool.run(arguments)

    def close(self) -> None:
        self._http.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


class AsyncToolcrib(_Client[httpx.AsyncClient]):
    """The asyncio client. Tools that are not async run in a thread."""

    _http_type = httpx.AsyncClient
    _drive = staticmethod(drive_async)

    def stream(
        self, *, tools: Sequence[Tool] = (), idempotency_key: str | None = None, **request: Unpack[RunRequest]
    ) -> AsyncIterator[Event]:
        """Is `run` as events. The last one has the run."""
        return self._follow(self._start(request, idempotency_key), tools)

    def events(self, id: str, *, after: int = -1, tools: Sequence[Tool] = ()) -> AsyncIterator[Event]:
        """Rejoins a run after the step with that number."""
        return self._follow(self._rejoin(id, after), tools)

    async def _follow(self, request: httpx.Request | None, tools: Sequence[Tool]) -> AsyncIterator[Event]:
        while request:
            response, event = await self._http.send(request, stream=True), None
            try:
                if not response.is_success:
                    await response.aread()
                check(response)
                async for sse in EventSource(response).aiter_sse():
                    if sse.data:
                        yield (event := read_event(sse))
            finally:
                await response.aclose()
            request = await drive_async(self._answer(final_run(event), tools, stream=True))

    def _run_tool(self, tool: Tool, arguments: dict[str, Any]) -> Any:
        return tool.run(arguments) if tool.is_async else asyncio.to_thread(tool.run, arguments)

    async def close(self) -> None:
        await self._http.aclose()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()


class Conversation[Client: (Toolcrib, AsyncToolcrib)]:
    """Keeps `offered` from turn to turn, so that the tools stay still and calls reach the versions shown."""

    def __init__(self, client: Client, offered: Sequence[str] = ()) -> None:
        self._client: Client = client
        self._drive: object = client._drive
        self.offered = list(offered)

    @operation
    def select(self, **request: Unpack[SelectRequest]) -> Flow[Selection]:
        request.setdefault("offered", self.offered)
        selection: Selection = yield partial(self._client.select, **request)
        self.offered = selection["offered"] or []
        return selection

    @operation
    def call(self, *, idempotency_key: str | None = None, **request: Unpack[CallRequest]) -> Flow[CallResult]:
        request.setdefault("offered", self.offered)
        return cast(CallResult, (yield partial(self._client.call, idempotency_key=idempotency_key, **request)))
