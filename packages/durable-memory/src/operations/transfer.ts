import { counted } from "@amk/core/output";
import { defineOperation, field } from "@amk/core/skill";
import * as v from "valibot";
import type { DurableMemory } from "../memory.js";
import { SOURCES } from "../transfer/source.js";
import { optionalText, scopeField } from "./shared.js";

const MAX_NAMED = 20;

export const importNotes = defineOperation({
  name: "notes import",
  description:
    "Copy notes from a host's MEMORY.md, another memory tool, a folder of ADRs or an export. Safe to repeat.",
  effect: "write",
  input: {
    path: field.text("A folder or a file"),
    from: v.optional(field.choice("What wrote it (default: what it looks like)", SOURCES)),
    scope: scopeField("Where the notes go (default: team for what lies in a repository, else personal)"),
    dryRun: field.flag("Say what would be imported, and write nothing"),
  },
  positionals: ["path"],
  run: (memory: DurableMemory, { path, ...options }, { cwd }) => memory.import(path, { ...options, cwd }),
  render({ from, scope, items, existing, skipped }, { dryRun }) {
    const unstamped = items.filter((item) => item.unstamped).map(({ id }) => id);
    const named = unstamped.slice(0, MAX_NAMED).join(" ") + (unstamped.length > MAX_NAMED ? " …" : "");
    const lines = [
      `${dryRun ? "Would import" : "Imported"} ${counted(items.length, `${scope} note`)} from ${from}.`,
      existing > 0 && `Left ${counted(existing, "note")} that had been imported before.`,
      ...skipped.map(({ path, line, reason }) => `Skipped ${path}:${line}: ${reason}`),
      unstamped.length > 0 &&
        `The code may have changed under ${counted(unstamped.length, "note")}. Read each, then run: amk notes confirm ${named}`,
    ];
    return lines.filter(Boolean).join("\n");
  },
});

export const exportNotes = defineOperation({
  name: "notes export",
  description: "Preview copies of notes with links to private notes cut, and write them on confirmation.",
  effect: "needs-approval",
  input: {
    id: field.list("The notes (default: all of the team's)"),
    out: optionalText("A folder; or, for one note, a file ending in .md"),
    yes: field.flag("Write the copies without asking"),
  },
  positionals: ["id"],
  run: (memory: DurableMemory, { id, out, yes }, { cwd }) => memory.export({ ids: id, out, write: yes, cwd }),
  render({ items, written }, { out }) {
    if (written) return `Wrote ${counted(items.length, "note")} to ${out}.`;
    const copies = items.map(({ id, path, text, cuts }) => {
      const cut = cuts.length > 0 ? ` (cut: ${cuts.join(", ")})` : "";
      return `==> ${path ?? id}${cut}\n${text}`;
    });
    const next = out === undefined ? "Add --out PATH to write" : "Add --yes to write";
    return [...copies, `Nothing was written. ${next} ${counted(items.length, "note")}.`].join("\n");
  },
  awaitsApproval: ({ written, items }) => !written && items.some(({ path }) => path !== undefined),
});
