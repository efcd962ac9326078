"""TestOpenAISDK runs this against a server whose model orders once, asks the caller if it can, and answers."""

import openai

client = openai.OpenAI()
task = [{"role": "user", "content": "order a tent"}]
ask = [{"type": "function", "function": {"name": "ask_colour", "parameters": {"type": "object", "properties": {}}}}]


def chat(messages, **options):
    return client.chat.completions.create(model="any", messages=messages, temperature=0, **options)


assert [model.id for model in client.models.list()] == ["m"]

plain = chat(task)
assert "ordered" in plain.choices[0].message.content and plain.usage.total_tokens > 0

try:
    chat(task, extra_headers={"X-Stainless-Retry-Count": "1"})
except openai.ConflictError as error:
    assert "not run again" in error.message
else:
    raise AssertionError("a retry of a request that wrote was run")

chunks = list(chat(task, stream=True, stream_options={"include_usage": True}))
assert "ordered" in "".join(c.choices[0].delta.content or "" for c in chunks if c.choices) and chunks[-1].usage

# However the caller goes on from its tool's call, the order is not made again.
paused = chat(task, tools=ask).choices[0]
assert paused.finish_reason == "tool_calls"
[call] = paused.message.tool_calls
for colour, options in [("green", {}), ("green", {}), ("red", {}), ("blue", {"tool_choice": "none"})]:
    answer = {"role": "tool", "tool_call_id": call.id, "content": colour}
    assert colour in chat([*task, paused.message, answer], tools=ask, **options).choices[0].message.content

for name, value in {"n": 2, "tool_choice": "required", "response_format": {"type": "json_object"}}.items():
    try:
        chat(task, **{name: value})
    except openai.BadRequestError as error:
        assert error.param == name
    else:
        raise AssertionError(f"{name} was ignored")
