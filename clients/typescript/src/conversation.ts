import type { Options, Toolcrib } from "./client.js";
import type { CallRequest, CallResult, Selection, SelectRequest } from "./types.js";

/** Keeps `offered` from turn to turn, so that the tools stay still and calls reach the versions shown. */
export class Conversation {
  constructor(
    private readonly client: Toolcrib,
    public offered: string[] = [],
  ) {}

  async select(request: SelectRequest, options?: Options): Promise<Selection> {
    const selection = await this.client.select({ offered: this.offered, ...request }, options);
    this.offered = selection.offered ?? [];
    return selection;
  }

  call(request: CallRequest, options?: Options): Promise<CallResult> {
    return this.client.call({ offered: this.offered, ...request }, options);
  }
}
