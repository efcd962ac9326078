import { z } from "zod";

/** Throw it in a tool to tell the model why the call failed. Other errors reach your own code. */
export class ToolError extends Error {
  override name = "ToolError";
}

interface Described {
  name: string;
  description: string;
  /** The default is `write`. */
  effect?: "read" | "write" | "destructive";
}

/** A tool that the client runs. */
export interface Tool {
  definition: Described & { parameters: unknown };
  run(input: unknown): Promise<unknown>;
}

/** Makes a tool of a function and the Zod schema of its arguments. */
export function tool<Schema extends z.ZodObject>(
  spec: Described & { parameters: Schema; run(input: z.output<Schema>): unknown },
): Tool {
  const { name, description, effect = "write", parameters } = spec;
  return {
    definition: { name, description, effect, parameters: z.toJSONSchema(parameters, { io: "input" }) },
    async run(input) {
      const parsed = await parameters.safeParseAsync(input);
      if (!parsed.success) throw new ToolError(z.prettifyError(parsed.error));
      return spec.run(parsed.data);
    },
  };
}
