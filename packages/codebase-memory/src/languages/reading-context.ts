import type { FactsBuilder } from "../facts/builder.js";

/** State that a language's readers share, such as the current class. Each file has its own while it is read. */
export function readingContext<Context>(initial: (build: FactsBuilder) => Context) {
  const contexts = new WeakMap<FactsBuilder, Context>();

  const contextOf = (build: FactsBuilder): Context => {
    const context = contexts.get(build) ?? initial(build);
    contexts.set(build, context);
    return context;
  };

  /** Reads something with part of the context replaced. */
  const withContext = <Result>(
    build: FactsBuilder,
    changes: Partial<Context>,
    read: () => Result,
  ): Result => {
    const outer = contextOf(build);
    contexts.set(build, { ...outer, ...changes });
    const result = read();
    contexts.set(build, outer);
    return result;
  };

  return { contextOf, withContext };
}
