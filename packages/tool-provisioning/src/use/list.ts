import { page, type Page, type PageRequest } from "@amk/core/output";
import type { Receipt } from "../store/receipt.js";
import type { Store } from "../store/store.js";

export interface InstalledTool extends Omit<Receipt, "version" | "package" | "environment" | "packages"> {
  folder: string;
  /** Its own package included. */
  packageCount: number;
}

export interface ToolList extends Page<InstalledTool> {
  /** Tools whose install is under way, or was cut short. */
  unfinished: string[];
}

export function installedTool(store: Store, receipt: Receipt): InstalledTool {
  const { version: _version, package: _package, environment: _environment, packages, ...shown } = receipt;
  return { ...shown, folder: store.environment(receipt), packageCount: packages.length };
}

export function list(store: Store, paging: PageRequest): ToolList {
  const tools = store.receipts().map((receipt) => installedTool(store, receipt));
  return { ...page(tools, paging), unfinished: store.unfinished() };
}
