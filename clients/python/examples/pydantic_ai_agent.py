"""A pydantic-ai agent whose tools Toolcrib picks and calls.

Set TOOLCRIB_KEY and OPENAI_API_KEY, and run: python pydantic_ai_agent.py MODEL TASK
"""

import asyncio
import sys
from typing import Any

from pydantic_ai import Agent, Tool
from pydantic_ai.models.openai import OpenAIChatModel

from toolcrib import AsyncToolcrib, Conversation


async def main(model: str, task: str) -> None:
    async with AsyncToolcrib() as crib:
        chat = Conversation(crib)

        def adapt(tool: dict[str, Any]) -> Tool:
            async def call(**arguments: Any) -> str:
                result = await chat.call(tool=tool["name"], arguments=arguments)
                return "\n".join([result["content"] or result["status"], *(result.get("notes") or [])])

            return Tool.from_schema(call, tool["name"], tool.get("description"), tool["inputSchema"])

        selection = await chat.select(query=task, k=5, format="mcp")
        agent = Agent(OpenAIChatModel(model), tools=[adapt(tool) for tool in selection["tools"]])
        print((await agent.run(task)).output)


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
