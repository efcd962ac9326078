"""Print the milliseconds that pydantic-ai takes over each of several runs of a task.

Usage: pydantic_agent.py SCRIPTED_SERVER_URL TASK RUNS
"""

import asyncio
import json
import sys
import time

import httpx2
from pydantic_ai import Agent, UsageLimits
from pydantic_ai.models.openai import OpenAIChatModel
from pydantic_ai.providers.openai import OpenAIProvider


async def measure(url: str, task: str, runs: int) -> list[float]:
    agent = Agent(OpenAIChatModel("scripted", provider=OpenAIProvider(base_url=f"{url}/v1", api_key="none")))
    async with httpx2.AsyncClient(base_url=url) as client:

        @agent.tool_plain
        async def get_order(id: int) -> str:
            """Get an order by its number."""
            return (await client.get(f"/orders/{id}")).raise_for_status().text

        times: list[float] = []
        for _ in range(runs):
            start = time.perf_counter()
            await agent.run(task, usage_limits=UsageLimits(request_limit=1000, tool_calls_limit=1000))
            times.append((time.perf_counter() - start) * 1000)
        return times


if __name__ == "__main__":
    if len(sys.argv) != 4:
        sys.exit(__doc__)
    print(json.dumps(asyncio.run(measure(sys.argv[1], sys.argv[2], int(sys.argv[3])))))
