import type { Confirm, Reporter } from "@amk/core";
import type { Store } from "./store/store.js";

/** What every part of the engine works with. Files are read afresh for each call. */
export interface Context extends Reporter {
  root: string;
  home: string;
  store: Store;
  systemPolicy?: string;
  confirm?: Confirm;
}
