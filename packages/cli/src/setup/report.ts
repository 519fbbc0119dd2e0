import type { PlannedChange } from "@amk/core/edits";
import type { Problem } from "./reconcile.js";

export interface Step {
  path: string;
  action: "create" | "edit" | "remove";
  purpose?: string;
}

export function stepOf({ path, before, after }: PlannedChange, purpose?: string): Step {
  return { path, action: !before ? "create" : after ? "edit" : "remove", purpose };
}

export function stepLines(steps: readonly Step[]): string[] {
  const width = Math.min(44, Math.max(0, ...steps.map(({ path }) => path.length)));
  return steps.map(({ action, path, purpose = "" }) =>
    `  ${action.padEnd("remove".length)}  ${path.padEnd(width)}  ${purpose}`.trimEnd(),
  );
}

export function problemLines(heading: string, problems: readonly Problem[]): string[] {
  const lines = problems.map(({ path, problem, fix }) => `  ${path}: ${problem} ${fix}`);
  return lines.length > 0 ? [heading, ...lines] : [];
}

export function paragraphs(...groups: (readonly string[])[]): string {
  return groups
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.join("\n"))
    .join("\n\n");
}
