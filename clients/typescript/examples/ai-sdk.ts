// A Vercel AI SDK agent whose tools Toolcrib picks and calls.
// Set TOOLCRIB_KEY and OPENAI_API_KEY, and run: node dist/ai-sdk.js MODEL TASK
import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import { dynamicTool, generateText, jsonSchema, stepCountIs, type ToolSet } from "ai";
import { Conversation, Toolcrib } from "toolcrib";

const [model = "", task = ""] = process.argv.slice(2);
const provider = createOpenAICompatible({
  name: "openai",
  baseURL: process.env.OPENAI_BASE_URL ?? "https://api.openai.com/v1",
  apiKey: process.env.OPENAI_API_KEY,
});

const chat = new Conversation(new Toolcrib());
const selection = await chat.select({ query: task, k: 5, format: "mcp" });
const tools: ToolSet = {};
for (const tool of selection.tools as { name: string; description?: string; inputSchema: object }[]) {
  tools[tool.name] = dynamicTool({
    description: tool.description,
    inputSchema: jsonSchema(tool.inputSchema),
    async execute(input) {
      const result = await chat.call({ tool: tool.name, arguments: input });
      return [result.content || result.status, ...(result.notes ?? [])].join("\n");
    },
  });
}

const { text } = await generateText({ model: provider(model), prompt: task, tools, stopWhen: stepCountIs(8) });
console.log(text);
