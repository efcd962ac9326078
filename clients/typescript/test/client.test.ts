// TestClients in cmd/toolcrib runs these against a server, whose model calls reserve_room twice and then answers.
import assert from "node:assert/strict";
import { before, test } from "node:test";
import { z } from "zod";
import { Conversation, type RunEvent, tool, Toolcrib, ToolError } from "../src/index.js";

const crib = new Toolcrib();
const task = { input: "book a room" };
const spec = { name: "reserve_room", description: "Book a meeting room.", parameters: z.object({ day: z.iso.date() }) };

const rooms = (asked: string[] = []) =>
  tool({
    ...spec,
    run({ day }) {
      asked.push(day);
      if (day.endsWith("02")) throw new ToolError("no room is free");
      return { booked: day };
    },
  });

async function collect(stream: AsyncIterable<RunEvent>): Promise<RunEvent[]> {
  const events = [];
  for await (const event of stream) events.push(event);
  return events;
}

before(() => crib.register("rooms", [rooms()]));

test("a conversation keeps its tools", async () => {
  const chat = new Conversation(crib);
  const first = await chat.select({ query: "refund a payment", k: 2 });
  const second = await chat.select({ query: "roll back the deploy", k: 2 });
  assert.ok(second.added?.length);
  assert.deepEqual(chat.offered, first.offered?.concat(second.added));
  assert.ok((await chat.call({ tool: "zzz" })).content.includes(first.matches![0]!.name));
});

test("feedback", async () => {
  assert.deepEqual(await crib.feedback({ query: "where is my parcel", tools: ["get_order"] }), { tools: 1 });
});

test("a call is completed and replayed", async () => {
  const send = () => crib.call({ tool: "get_order", arguments: { order_id: "7" } }, { idempotencyKey: "node" });
  const { id } = await send();
  await crib.completeCall(id, { content: "shipped" });
  assert.equal((await crib.getCall(id)).content, "shipped");
  assert.ok((await send()).replayed);
});

test("errors carry the detail", async () => {
  await assert.rejects(crib.select({ query: "x", toolset: "nowhere" }), { name: "ToolcribError", message: /nowhere/ });
  await assert.rejects(collect(crib.events("run_0")), { status: 404 });
});

test("a name that is taken registers nothing, and a held change is reported", async () => {
  const named = (name: string, parameters: z.ZodObject = z.object({})) => tool({ ...spec, name, parameters, run() {} });
  await assert.rejects(crib.register("desks", [named("lend_desk"), named("look")]), /another source/);
  assert.equal((await crib.call({ tool: "lend_desk" })).error?.category, "unknown_tool");
  await crib.register("desks", [named("lend_desk")]);
  await assert.rejects(crib.register("desks", [named("lend_desk", spec.parameters)]), /held/);
});

test("a run calls each function once", async () => {
  const asked: string[] = [];
  const run = await crib.run(task, { tools: [rooms(asked)] });
  assert.deepEqual([run.output, asked], ["Booked.", ["2030-01-01", "2030-01-02"]]);
  const [booked, full] = run.steps!.filter((step) => step.type === "call");
  assert.match(booked!.result!.content, /2030-01-01/);
  assert.match(full!.result!.content, /no room is free/);
});

test("a stream goes on past a pause and is rejoined", async () => {
  const events = await collect(crib.stream(task, { tools: [rooms()] }));
  assert.equal(events.map((event) => (event.type === "text" ? event.text : "")).join(""), "Booked.");
  const last = events.at(-1);
  assert.ok(last?.type === "run");
  const rejoined = await collect(crib.events(last.run.id, { after: last.run.steps!.at(-2)!.number }));
  assert.deepEqual(rejoined.map((event) => event.type), ["start", "end", "run"]);
});

test("a paused run is resumed or cancelled", async () => {
  const [first, second] = [await crib.run(task), await crib.run(task)];
  assert.equal((await crib.cancel(first.id)).status, "cancelled");
  const broken = tool({ ...spec, run: () => Promise.reject(new Error("a bug")) });
  await assert.rejects(crib.resume(second.id, { tools: [broken] }), /a bug/);
  assert.equal((await crib.getRun(second.id)).status, "requires_action");
  assert.equal((await crib.resume(second.id, { tools: [tool({ ...spec, run() {} })] })).status, "completed");
});

test("a tool may return nothing", async () => {
  assert.equal((await crib.run(task, { tools: [tool({ ...spec, run() {} })] })).status, "completed");
});
