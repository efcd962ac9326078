// Generated from /openapi.json by clients/generate.py. DO NOT EDIT.

export interface Filter {
  effects?: Array<"read" | "write" | "destructive"> | null;
  names?: Array<string> | null;
  namespaces?: Array<string> | null;
  tags?: Array<string> | null;
}

export interface SelectRequest {
  explain?: boolean;
  filter?: Filter;
  format?: "openai" | "responses" | "anthropic" | "gemini" | "mcp";
  k?: number;
  max_tokens?: number;
  messages?: Array<unknown> | null;
  min_cosine?: number;
  offered?: Array<string> | null;
  pinned?: Array<string> | null;
  query?: string;
  ranking?: "hybrid" | "cosine";
  toolset?: string;
  why?: Array<string> | null;
}

export interface Parts {
  clauses: number;
  feedback: number;
  history: number;
  lift: number;
  lifted_for?: string;
  meaning: number;
  words: number;
}

export interface Match {
  cosine: number;
  deprecated?: boolean;
  name: string;
  namespace: string;
  original_name: string;
  parts?: Parts;
  pinned?: boolean;
  score: number;
  version: number;
}

export interface Reference {
  tool_name: string;
  type: string;
}

export interface Tokens {
  catalog: number;
  estimated: boolean;
  selected: number;
}

export interface Why {
  beaten_by?: Array<string> | null;
  name: string;
  parts?: Parts;
  rank?: number;
  reason: string;
  score?: number;
  selected: boolean;
}

export interface Selection {
  added: Array<string> | null;
  degraded?: boolean;
  dropped: Array<string> | null;
  matches: Array<Match> | null;
  missing?: Array<string> | null;
  offered: Array<string> | null;
  references?: Array<Reference> | null;
  revision: number;
  tokens: Tokens;
  too_large?: Array<string> | null;
  tools: unknown;
  why?: Array<Why> | null;
}

export interface Feedback {
  messages?: Array<unknown> | null;
  query?: string;
  tools: Array<string>;
}

export interface Learned {
  tools: number;
}

export interface CallRequest {
  arguments?: unknown;
  context?: unknown;
  dry_run?: boolean;
  offered?: Array<string> | null;
  tool: string;
}

export interface ArgumentFault {
  field: string;
  message: string;
  rule: string;
}

export interface CallError {
  advice: string;
  category: "schema" | "auth" | "sandbox" | "transient" | "timeout" | "business_rule" | "loop_detected" | "unknown_tool" | "not_found" | "limit" | "denied" | "upstream" | "outcome_unknown" | "internal";
  faults?: Array<ArgumentFault> | null;
  message: string;
  retryable: boolean;
  upstream_status?: number;
}

export interface UpstreamRequest {
  body?: string;
  headers?: Record<string, unknown>;
  method: string;
  url?: string;
}

export interface CallResult {
  arguments?: unknown;
  blocks?: unknown;
  content: string;
  error?: CallError;
  flagged?: boolean;
  id: string;
  notes?: Array<string> | null;
  repairs?: Array<string> | null;
  replayed?: boolean;
  request?: UpstreamRequest;
  status: "ok" | "error" | "pending_approval" | "requires_action" | "running";
  tool?: string;
  truncated: boolean;
  wrote?: boolean;
}

export interface Outcome {
  content?: unknown;
  error?: string;
}

export interface Limits {
  calls?: number;
  seconds?: number;
  tokens?: number;
  turns?: number;
}

export interface RunRequest {
  background?: boolean;
  context?: unknown;
  input?: string;
  limits?: Limits;
  messages?: Array<unknown> | null;
  model?: string;
  session_id?: string;
  system?: string;
}

export interface ModelCall {
  arguments: string;
  id: string;
  name: string;
}

export interface Usage {
  cached_tokens: number;
  input_tokens: number;
  output_tokens: number;
}

export interface Step {
  arguments?: string;
  calls?: Array<ModelCall> | null;
  duration_ms: number;
  index?: number;
  number: number;
  reason?: string;
  result?: CallResult;
  start: string;
  text?: string;
  tool?: string;
  turn: number;
  type: "route" | "model" | "wait" | "call" | "limit" | "end";
  usage?: Usage;
}

export interface OfferedTool {
  name: string;
  score: number;
  searched?: boolean;
  used: boolean;
  version: number;
}

export interface RunUsage {
  cached_tokens: number;
  calls: number;
  input_tokens: number;
  output_tokens: number;
  seconds: number;
  turns: number;
}

export interface Run {
  created_at: string;
  error?: string;
  id: string;
  input: string;
  key_id: string;
  limits: Limits;
  model: string;
  output: string;
  session_id?: string;
  status: "running" | "requires_action" | "completed" | "stopped" | "failed" | "cancelled";
  steps?: Array<Step> | null;
  stop_reason?: "answered" | "turn_limit" | "call_limit" | "token_limit" | "time_limit" | "loop_detected" | "argument_errors" | "cut_off" | "refused" | "model_error" | "key_ended" | "server_error" | "cancelled";
  tools?: Array<OfferedTool> | null;
  usage: RunUsage;
  waiting?: Array<Step> | null;
}

export interface ClientResult {
  call_id: string;
  content?: unknown;
  error?: string;
}

export interface Fault {
  field: string;
  message: string;
}

export interface Problem {
  detail: string;
  errors?: Array<Fault> | null;
  status: number;
  title: string;
}
