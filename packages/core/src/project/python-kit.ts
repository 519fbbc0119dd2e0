// The Python agent-memory-kit keeps its files under `.agent` too. amk must not index, move or delete them as its own.
import { existsSync } from "node:fs";
import { join } from "node:path";

/** Each of its skills' folders, with a script that only that skill has. */
const SKILLS = new Map([
  [".agent/skills/codebase-memory", "query.py"],
  [".agent/skills/dev-recap", "recap_log.py"],
  [".agent/skills/mcp-bridge", "wire_mcp.py"],
  [".agent/skills/session-memory", "wire_hooks.py"],
  [".agent/skills/spec-first", "spec_first.py"],
  [".agent/skills/tool-provisioning", "toolkit.py"],
]);
const LIBRARY = ".agent/lib/retrieval.py";

/** What its users have stored. */
export const PYTHON_KIT_DATA = {
  sessions: ".agent/memory/session/entries.jsonl",
  notes: ".agent/memory/NOTES.md",
  decisions: ".agent/memory/decisions",
  recaps: ".agent/memory/learning/recap-log.jsonl",
  quizzes: ".agent/memory/learning/quiz-log.jsonl",
  familiarity: ".agent/memory/learning/profile-log.jsonl",
  registry: ".agent/skills/tool-provisioning/registry.json",
  localRegistry: ".agent/memory/tools/registry.local.json",
} as const;

const CACHES =
  /^\.agent\/memory\/(graph\/((files|symbols|edges)\.jsonl|manifest\.json)|history\/drift-log\.jsonl)$/;

/** Whether a path in one of amk's folders is the kit's. */
export function isPythonKitData(path: string): boolean {
  return CACHES.test(path) || Object.values(PYTHON_KIT_DATA).some((each) => each === path);
}

/** Whether a path is one of the kit's skills, or the library that they share. */
export function isPythonKitCode(path: string, exists: (path: string) => boolean): boolean {
  if (path === LIBRARY) return [...SKILLS.keys()].some((folder) => isPythonKitCode(folder, exists));
  const script = SKILLS.get(path);
  return script !== undefined && exists(`${path}/${script}`);
}

/** The kit's folders and files of code in a project. */
export function pythonKitCode(root: string): string[] {
  const exists = (path: string) => existsSync(join(root, path));
  return [...SKILLS.keys(), LIBRARY].filter((path) => exists(path) && isPythonKitCode(path, exists));
}
