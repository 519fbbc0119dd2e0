import { posix } from "node:path";
import type { KitImport, StaleClaim } from "@amk/core";
import type { PlannedChange } from "@amk/core/edits";
import { clip, counted, listed, oneLine } from "@amk/core/output";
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

export interface KitPlan {
  imports: KitImport[];
  /** The files that it removes, or takes the kit's parts out of. */
  retired: string[];
}

export function describeKitPlan({ imports, retired }: KitPlan): string[] {
  const isCode = (path: string) => path.startsWith(".agent/");
  const [code, others] = [retired.filter(isCode), retired.filter((path) => !isCode(path))];
  const folders = [...new Set(code.map((path) => posix.dirname(path).split("/", 2).join("/")))];
  return [
    ...imports.flatMap(({ file, added }) => (added ? `  import  ${added} from ${file}` : [])),
    ...(code.length > 0
      ? [`  retire  ${counted(code.length, "file")} of its code and maps, in ${listed(folders, 3)}`]
      : []),
    ...(others.length > 0 ? [`  retire  its parts of ${others.join(", ")}`] : []),
    ...imports.flatMap(({ file, skipped }) =>
      skipped.map((why) => `  skip    ${why.startsWith(file) ? "" : `${file}: `}${why}`),
    ),
  ];
}

const MAX_SHOWN = 3;

/** For each file, its first few stale claims, and the command that lists them all. */
export function describeStaleClaims(claims: readonly StaleClaim[]): Problem[] {
  return [...new Set(claims.map(({ file }) => file))].map((path) => {
    const own = claims.filter(({ file }) => file === path);
    const shown = own
      .slice(0, MAX_SHOWN)
      .map(({ line, claim, detail }) => `line ${line}, ${clip(oneLine(claim), 60)}: ${detail}`);
    const more = own.length > MAX_SHOWN ? `; and ${own.length - MAX_SHOWN} more` : "";
    return {
      path,
      problem: `${counted(own.length, "stale claim")} (${shown.join("; ")}${more}).`,
      fix: `Edit the file; "amk cite ${path}" lists them all.`,
    };
  });
}
