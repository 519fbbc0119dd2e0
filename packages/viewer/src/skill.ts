import { SKILL_API_VERSION, type Skill } from "@amk/core";
import { view } from "./operation.js";
import type { Viewer } from "./viewer.js";

export const skill: Skill<Viewer> = {
  apiVersion: SKILL_API_VERSION,
  name: "viewer",
  description: "A page of the code and the memory, for people",
  operations: [view],
  // It writes wherever it is told to, and starts a browser.
  serving: { withheld: ["view"] },
  guidance: async () => (await import("./guidance.js")).guidance,
  async open({ root, services, shared, onProgress, onWarning }) {
    const { openViewer } = await import("./viewer.js");
    return openViewer({
      root,
      shared,
      onProgress,
      onWarning,
      read: (...request) => services.read(...request),
    });
  },
};
