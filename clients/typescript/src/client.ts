import { type Tool, ToolError } from "./tool.js";
import type * as api from "./types.js";
import { check, readEvents, type RunEvent } from "./wire.js";

export interface Options {
  signal?: AbortSignal;
  /** For `call`, `run` and `stream`. */
  idempotencyKey?: string;
}

export interface RunOptions extends Options {
  /** The tools whose calls this client answers. */
  tools?: Tool[];
}

const path = (kind: string, id: string, action = "") => `/v1/${kind}/${encodeURIComponent(id)}${action}`;

export class Toolcrib {
  readonly #url: string;
  readonly #key: string;

  /** The defaults are TOOLCRIB_URL and TOOLCRIB_KEY. */
  constructor({ url, key }: { url?: string; key?: string } = {}) {
    const env = globalThis.process?.env ?? {};
    this.#url = (url || env.TOOLCRIB_URL || "http://127.0.0.1:8750").replace(/\/$/, "");
    this.#key = key || env.TOOLCRIB_KEY || "";
    if (!this.#key) throw new Error("pass a key, or set TOOLCRIB_KEY");
  }

  /** Returns the tools that a query or a conversation needs. */
  select(request: api.SelectRequest, options?: Options): Promise<api.Selection> {
    return this.#json("/v1/select", request, options);
  }

  /** Says which tools served a request. */
  feedback(request: api.Feedback, options?: Options): Promise<api.Learned> {
    return this.#json("/v1/feedback", request, options);
  }

  /** Takes a model's call through the guarded path. */
  call(request: api.CallRequest, options?: Options): Promise<api.CallResult> {
    return this.#json("/v1/calls", request, options);
  }

  getCall(id: string, options?: Options): Promise<api.CallResult> {
    return this.#json(path("calls", id), undefined, options);
  }

  /** Gives the outcome of a call whose status is `requires_action`. */
  completeCall(id: string, outcome: api.Outcome, options?: Options): Promise<api.CallResult> {
    return this.#json(path("calls", id, "/result"), outcome, options);
  }

  /** Adds tools to a source of the catalog, or updates them. It needs an admin's key. */
  async register(source: string, tools: Tool[], options?: Options): Promise<void> {
    const definitions = tools.map((tool) => tool.definition);
    const path = `/v1/imports?source=${encodeURIComponent(source)}`;
    // A dry run comes first, so that a refusal leaves the catalog as it was.
    checkImport(await this.#json(`${path}&dry_run=true`, definitions, options));
    if (checkImport(await this.#json(path, definitions, options)).held > 0) {
      throw new Error("a change is held until an admin publishes it: see toolcrib tools list --status held");
    }
  }

  /** Runs a task, and answers its calls to `tools`, until it ends or waits for someone else. */
  run(request: api.RunRequest, options?: RunOptions): Promise<api.Run> {
    return request.background ? this.#json("/v1/runs", request, options) : drain(this.stream(request, options));
  }

  /** Is `run` as events. The last one has the run. */
  async *stream(request: api.RunRequest, options?: RunOptions): AsyncGenerator<RunEvent, api.Run> {
    return yield* this.#follow(await this.#send("/v1/runs", { ...request, stream: true }, options), options);
  }

  /** Rejoins a run after the step with that number. */
  async *events(id: string, options: RunOptions & { after?: number } = {}): AsyncGenerator<RunEvent, api.Run> {
    const headers = { "Last-Event-ID": String(options.after ?? -1) };
    return yield* this.#follow(await this.#send(path("runs", id, "/events"), undefined, options, headers), options);
  }

  /** Sends any results, and then follows a run as `run` does. */
  async resume(id: string, options: RunOptions & { results?: api.ClientResult[] } = {}): Promise<api.Run> {
    return drain(this.#follow(await this.#resume(id, options.results, options.signal), options));
  }

  getRun(id: string, options?: Options): Promise<api.Run> {
    return this.#json(path("runs", id), undefined, options);
  }

  cancel(id: string, options?: Options): Promise<api.Run> {
    return this.#json(path("runs", id, "/cancel"), {}, options);
  }

  async *#follow(response: Response, { tools = [], signal }: RunOptions = {}): AsyncGenerator<RunEvent, api.Run> {
    for (;;) {
      const run = yield* readEvents(response);
      const result = tools.length > 0 && (await this.#answer(run, tools, signal));
      if (!result) return run;
      response = await this.#resume(run.id, [result], signal);
    }
  }

  /** Runs the first call that waits for one of tools. One at a time, so that a tool that throws loses no other's result. */
  async #answer(run: api.Run, tools: Tool[], signal?: AbortSignal): Promise<api.ClientResult | undefined> {
    for (const { result } of run.waiting ?? []) {
      // The step is as it was when the run paused. The call may have been approved or answered since.
      const call = result && (await this.getCall(result.id, { signal }));
      const tool = tools.find(({ definition }) => definition.name === call?.tool?.split("@")[0]);
      if (!tool || call?.status !== "requires_action") continue;
      try {
        return { call_id: call.id, content: (await tool.run(call.arguments)) ?? null };
      } catch (error) {
        if (!(error instanceof ToolError)) throw error;
        return { call_id: call.id, error: error.message || "the tool failed" };
      }
    }
  }

  #resume(id: string, results?: api.ClientResult[], signal?: AbortSignal): Promise<Response> {
    return this.#send(path("runs", id, "/resume"), { results, stream: true }, { signal });
  }

  async #json<T>(path: string, body: unknown, options?: Options): Promise<T> {
    return (await (await this.#send(path, body, options)).json()) as T;
  }

  /** Posts the body, or gets if there is none. */
  #send(path: string, body: unknown, { signal, idempotencyKey }: Options = {}, headers = {}): Promise<Response> {
    return fetch(this.#url + path, {
      method: body === undefined ? "GET" : "POST",
      body: JSON.stringify(body),
      headers: {
        Authorization: `Bearer ${this.#key}`,
        "Content-Type": "application/json",
        ...(idempotencyKey && { "Idempotency-Key": idempotencyKey }),
        ...headers,
      },
      signal,
    }).then(check);
  }
}

interface ImportReport {
  held: number;
  skipped: { name: string; reason: string }[];
  tools: { name: string; original_name: string }[];
}

function checkImport(report: ImportReport): ImportReport {
  const [skipped] = report.skipped;
  if (skipped) throw new Error(`${skipped.name} cannot be registered: ${skipped.reason}`);
  const name = report.tools.find((tool) => tool.name !== tool.original_name)?.original_name;
  if (name) throw new Error(`another source has a tool named ${name}, or the name is not valid: rename yours`);
  return report;
}

// Whole runs are streamed too, since Node's fetch waits only five minutes for a reply to begin.
async function drain(events: AsyncGenerator<RunEvent, api.Run>): Promise<api.Run> {
  for (;;) {
    const next = await events.next();
    if (next.done) return next.value;
  }
}
