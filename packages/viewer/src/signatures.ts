// What the engine's functions accept. Anything else is refused.
import { KEYS, type KeysOf, type Signatures } from "@amk/core";
import type { Viewer, ViewerOptions } from "./viewer.js";

export const OPTIONS: KeysOf<ViewerOptions> = { ...KEYS.reporter, root: true, read: true, shared: true };

export const METHODS: Signatures<Viewer> = {
  render: [{ base: true, shared: true }],
  write: [{ base: true, shared: true, out: true, open: true }],
};
