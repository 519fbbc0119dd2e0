import { resolve } from "node:path";
import {
  obtain,
  type CodeGraph,
  type Conversations,
  type Embedder,
  type Provided,
  type Reporter,
} from "@amk/core";
import { amkHome, resolveRoot } from "@amk/core/project";
import type { Setup } from "./context.js";

export interface DurableMemoryOptions extends Reporter {
  /** Defaults to the repository around the working folder. */
  root?: string;
  /** Where personal notes live. Defaults to `$AMK_HOME`. */
  home?: string;
  /** Without it, anchors are stamped as whole files, and those stamped as symbols cannot be checked. */
  codeGraph?: Provided<CodeGraph>;
  /** Where `promote` finds session entries. */
  conversations?: Provided<Conversations>;
  /** Lets `search` go by meaning as well as by words. */
  embedder?: Provided<Embedder>;
  /** Hides personal notes. */
  shared?: boolean;
  /** Defaults to the system clock. */
  now?: () => number;
}

export function setupFrom(options: DurableMemoryOptions): Setup {
  const { codeGraph, conversations } = options;
  return {
    root: resolveRoot(options.root),
    home: resolve(options.home ?? amkHome()),
    shared: options.shared ?? false,
    now: options.now ?? Date.now,
    codeGraph: () => obtain(codeGraph),
    conversations: () => obtain(conversations),
    embedder: options.embedder,
    onProgress: options.onProgress,
    warn: (message) => options.onWarning?.(message),
  };
}
