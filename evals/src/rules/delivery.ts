import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { estimateTokens } from "@amk/core/output";
import { openSessionMemory } from "@amk/session-memory";
import { spawnSync } from "node:child_process";
import * as v from "valibot";
import { withScratchFolder } from "../support/cache.js";
import { commandFailure, execute } from "../support/execute.js";
import { toolEnvironment } from "../tools/environment.js";
import type { Project } from "./sets.js";

const AMK = fileURLToPath(new URL("../../../dist/amk.js", import.meta.url));
const Reply = v.object({ hookSpecificOutput: v.object({ additionalContext: v.string() }) });

/** What became of one rule in one task's conversation. */
export interface Delivery {
  rule: string;
  prompt: string;
  isExpected: boolean;
  given: "at the start" | "later" | "never";
  startTokens: number;
}

/** Puts all of a project's rules in one store, and plays each task to the real hook as a new conversation. */
export function deliveriesIn({ rules, tasks }: Project): Promise<Delivery[]> {
  return withScratchFolder(async (folder) => {
    const root = join(folder, "project");
    for (const file of ["README.md", ...tasks.flatMap((task) => task.file ?? [])]) {
      mkdirSync(dirname(join(root, file)), { recursive: true });
      writeFileSync(join(root, file), "\n");
    }
    execute({ program: "git", args: ["init", "--quiet"], cwd: root });
    const memory = await openSessionMemory({ root });
    for (const rule of rules) await memory.remember(rule, { rule: true });
    await memory.close();

    const env = { ...toolEnvironment(folder), AMK_HOME: join(folder, "data"), AMK_SESSION_CAPTURE: "0" };
    const command = { program: process.execPath, args: [AMK, "hook", "claude-code"], cwd: root, env };
    return tasks.flatMap(({ prompt, file, command: shell, expects }, session) => {
      function tell(hook_event_name: string, fields: object): string {
        const input = JSON.stringify({ hook_event_name, session_id: `${session}`, cwd: root, ...fields });
        const { status, stdout, stderr } = spawnSync(command.program, command.args, {
          cwd: root,
          env,
          input,
          encoding: "utf8",
        });
        if (status !== 0) throw commandFailure(command, stderr);
        return stdout === "" ? "" : v.parse(Reply, JSON.parse(stdout)).hookSpecificOutput.additionalContext;
      }
      const start = tell("SessionStart", { source: "startup" });
      const later = [
        tell("UserPromptSubmit", { prompt }),
        file && tell("PostToolUse", { tool_name: "Read", tool_input: { file_path: join(root, file) } }),
        shell && tell("PreToolUse", { tool_name: "Bash", tool_input: { command: shell } }),
      ].join("\n");

      return rules.map((rule, index): Delivery => {
        const isIn = (text: string) => text.includes(JSON.stringify(rule));
        const given = isIn(start) ? "at the start" : isIn(later) ? "later" : "never";
        return {
          rule,
          prompt,
          isExpected: expects.includes(index),
          given,
          startTokens: estimateTokens(start),
        };
      });
    });
  });
}
