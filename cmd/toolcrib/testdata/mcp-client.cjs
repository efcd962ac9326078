// Lists, searches and calls with the official client: over HTTP if given "http", and else through
// the program that it is given.
const { Client } = require("@modelcontextprotocol/sdk/client/index.js");
const { StdioClientTransport } = require("@modelcontextprotocol/sdk/client/stdio.js");
const { StreamableHTTPClientTransport } = require("@modelcontextprotocol/sdk/client/streamableHttp.js");

async function main(way, env) {
  const client = new Client({ name: "test", version: "1" });
  await client.connect(
    way === "http"
      ? new StreamableHTTPClientTransport(new URL(env.TOOLCRIB_URL + "/mcp"), {
          requestInit: { headers: { Authorization: "Bearer " + env.TOOLCRIB_KEY } },
        })
      : new StdioClientTransport({ command: way, args: ["mcp"], env }),
  );
  const replies = [
    await client.listTools(),
    await client.callTool({ name: "search_tools", arguments: { query: "repeat my words" } }),
    await client.callTool({ name: "call_tool", arguments: { name: "echo", arguments: { word: "hello" } } }),
    await client.callTool({ name: "test_image_content" }),
  ];
  console.log(JSON.stringify(replies));
  await client.close();
}

main(process.argv[2], process.env);
