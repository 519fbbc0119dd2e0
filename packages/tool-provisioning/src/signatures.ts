// What the engine's functions accept. Anything else is refused.
import { KEYS, type KeysOf, type Signatures } from "@amk/core";
import type { ToolProvisioning, ToolProvisioningOptions } from "./provisioning.js";

export const OPTIONS: KeysOf<ToolProvisioningOptions> = {
  ...KEYS.reporter,
  root: true,
  home: true,
  confirm: true,
  systemPolicy: true,
};

export const METHODS: Signatures<ToolProvisioning> = {
  search: ["value", KEYS.page],
  plan: ["value", { allowScripts: true, keep: true }],
  install: ["value", { allowScripts: true, keep: true, approve: true, signal: true }],
  run: ["value", "value", { program: true, cwd: true, inheritStdio: true, signal: true }],
  list: [KEYS.page],
  uninstall: ["value"],
  sweep: [{ all: true, dryRun: true }],
  audit: [],
  doctor: [{ offline: true }],
  syncPolicy: ["value", { sha256: true }],
};
