export * from "./client.js";
export * from "./conversation.js";
export * from "./tool.js";
export type * from "./types.js";
export { type RunEvent, ToolcribError } from "./wire.js";
