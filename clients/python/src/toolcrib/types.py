# Generated from /openapi.json by clients/generate.py. DO NOT EDIT.

from typing import Any, Literal, NotRequired, TypedDict


class Filter(TypedDict):
    effects: NotRequired[list[Literal["read", "write", "destructive"]] | None]
    names: NotRequired[list[str] | None]
    namespaces: NotRequired[list[str] | None]
    tags: NotRequired[list[str] | None]


class SelectRequest(TypedDict):
    explain: NotRequired[bool]
    filter: NotRequired[Filter]
    format: NotRequired[Literal["openai", "responses", "anthropic", "gemini", "mcp"]]
    k: NotRequired[int]
    max_tokens: NotRequired[int]
    messages: NotRequired[list[Any] | None]
    min_cosine: NotRequired[float]
    offered: NotRequired[list[str] | None]
    pinned: NotRequired[list[str] | None]
    query: NotRequired[str]
    ranking: NotRequired[Literal["hybrid", "cosine"]]
    toolset: NotRequired[str]
    why: NotRequired[list[str] | None]


class Parts(TypedDict):
    clauses: float
    feedback: float
    history: float
    lift: float
    lifted_for: NotRequired[str]
    meaning: float
    words: float


class Match(TypedDict):
    cosine: float
    deprecated: NotRequired[bool]
    name: str
    namespace: str
    original_name: str
    parts: NotRequired[Parts]
    pinned: NotRequired[bool]
    score: float
    version: int


class Reference(TypedDict):
    tool_name: str
    type: str


class Tokens(TypedDict):
    catalog: int
    estimated: bool
    selected: int


class Why(TypedDict):
    beaten_by: NotRequired[list[str] | None]
    name: str
    parts: NotRequired[Parts]
    rank: NotRequired[int]
    reason: str
    score: NotRequired[float]
    selected: bool


class Selection(TypedDict):
    added: list[str] | None
    degraded: NotRequired[bool]
    dropped: list[str] | None
    matches: list[Match] | None
    missing: NotRequired[list[str] | None]
    offered: list[str] | None
    references: NotRequired[list[Reference] | None]
    revision: int
    tokens: Tokens
    too_large: NotRequired[list[str] | None]
    tools: Any
    why: NotRequired[list[Why] | None]


class Feedback(TypedDict):
    messages: NotRequired[list[Any] | None]
    query: NotRequired[str]
    tools: list[str]


class Learned(TypedDict):
    tools: int


class CallRequest(TypedDict):
    arguments: NotRequired[Any]
    context: NotRequired[Any]
    dry_run: NotRequired[bool]
    offered: NotRequired[list[str] | None]
    tool: str


class ArgumentFault(TypedDict):
    field: str
    message: str
    rule: str


class CallError(TypedDict):
    advice: str
    category: Literal["schema", "auth", "sandbox", "transient", "timeout", "business_rule", "loop_detected", "unknown_tool", "not_found", "limit", "denied", "upstream", "outcome_unknown", "internal"]
    faults: NotRequired[list[ArgumentFault] | None]
    message: str
    retryable: bool
    upstream_status: NotRequired[int]


class UpstreamRequest(TypedDict):
    body: NotRequired[str]
    headers: NotRequired[dict[str, Any]]
    method: str
    url: NotRequired[str]


class CallResult(TypedDict):
    arguments: NotRequired[Any]
    blocks: NotRequired[Any]
    content: str
    error: NotRequired[CallError]
    flagged: NotRequired[bool]
    id: str
    notes: NotRequired[list[str] | None]
    repairs: NotRequired[list[str] | None]
    replayed: NotRequired[bool]
    request: NotRequired[UpstreamRequest]
    status: Literal["ok", "error", "pending_approval", "requires_action", "running"]
    tool: NotRequired[str]
    truncated: bool
    wrote: NotRequired[bool]


class Outcome(TypedDict):
    content: NotRequired[Any]
    error: NotRequired[str]


class Limits(TypedDict):
    calls: NotRequired[int]
    seconds: NotRequired[float]
    tokens: NotRequired[int]
    turns: NotRequired[int]


class RunRequest(TypedDict):
    background: NotRequired[bool]
    context: NotRequired[Any]
    input: NotRequired[str]
    limits: NotRequired[Limits]
    messages: NotRequired[list[Any] | None]
    model: NotRequired[str]
    session_id: NotRequired[str]
    system: NotRequired[str]


class ModelCall(TypedDict):
    arguments: str
    id: str
    name: str


class Usage(TypedDict):
    cached_tokens: int
    input_tokens: int
    output_tokens: int


class Step(TypedDict):
    arguments: NotRequired[str]
    calls: NotRequired[list[ModelCall] | None]
    duration_ms: float
    index: NotRequired[int]
    number: int
    reason: NotRequired[str]
    result: NotRequired[CallResult]
    start: str
    text: NotRequired[str]
    tool: NotRequired[str]
    turn: int
    type: Literal["route", "model", "wait", "call", "limit", "end"]
    usage: NotRequired[Usage]


class OfferedTool(TypedDict):
    name: str
    score: float
    searched: NotRequired[bool]
    used: bool
    version: int


class RunUsage(TypedDict):
    cached_tokens: int
    calls: int
    input_tokens: int
    output_tokens: int
    seconds: float
    turns: int


class Run(TypedDict):
    created_at: str
    error: NotRequired[str]
    id: str
    input: str
    key_id: str
    limits: Limits
    model: str
    output: str
    session_id: NotRequired[str]
    status: Literal["running", "requires_action", "completed", "stopped", "failed", "cancelled"]
    steps: NotRequired[list[Step] | None]
    stop_reason: NotRequired[Literal["answered", "turn_limit", "call_limit", "token_limit", "time_limit", "loop_detected", "argument_errors", "cut_off", "refused", "model_error", "key_ended", "server_error", "cancelled"]]
    tools: NotRequired[list[OfferedTool] | None]
    usage: RunUsage
    waiting: NotRequired[list[Step] | None]


class ClientResult(TypedDict):
    call_id: str
    content: NotRequired[Any]
    error: NotRequired[str]


class Fault(TypedDict):
    field: str
    message: str


class Problem(TypedDict):
    detail: str
    errors: NotRequired[list[Fault] | None]
    status: int
    title: str
