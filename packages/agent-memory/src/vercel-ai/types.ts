import type { LanguageModelMiddleware } from "ai";

// These are in @ai-sdk/provider, which a user of `ai` need not have as a dependency.
type Wrapped = Parameters<NonNullable<LanguageModelMiddleware["wrapGenerate"]>>[0];

export type Message = Wrapped["params"]["prompt"][number];
export type Content = Awaited<ReturnType<Wrapped["doGenerate"]>>["content"][number];
export type StreamPart =
  Awaited<ReturnType<Wrapped["doStream"]>>["stream"] extends ReadableStream<infer Part> ? Part : never;
