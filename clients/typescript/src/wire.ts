import { EventSourceParserStream } from "eventsource-parser/stream";
import type { Problem, Run, Step } from "./types.js";

export type RunEvent = { type: "start"; id: string } | { type: "text"; text: string } | Step | { type: "run"; run: Run };

/** The server refused a request. A tool that fails is not this, but a result with the status `error`. */
export class ToolcribError extends Error {
  override name = "ToolcribError";
  readonly status: number;

  constructor(readonly problem: Problem) {
    super(`${problem.status} ${problem.title}: ${problem.detail}`);
    this.status = problem.status;
  }
}

export async function check(response: Response): Promise<Response> {
  if (response.ok) return response;
  const text = await response.text();
  throw new ToolcribError(
    response.headers.get("Content-Type")?.startsWith("application/problem+json")
      ? JSON.parse(text)
      : { status: response.status, title: response.statusText, detail: text.slice(0, 500) },
  );
}

/** Yields the events of one response, and returns the run that ends them. */
export async function* readEvents(response: Response): AsyncGenerator<RunEvent, Run> {
  const messages = response.body?.pipeThrough(new TextDecoderStream()).pipeThrough(new EventSourceParserStream());
  for await (const message of messages ?? []) {
    const data = JSON.parse(message.data);
    if (message.event === "error") throw new ToolcribError(data);
    if (message.event === "run") {
      yield { type: "run", run: data };
      return data;
    }
    yield { type: message.event, ...data };
  }
  throw new Error("the stream ended before the run did");
}
