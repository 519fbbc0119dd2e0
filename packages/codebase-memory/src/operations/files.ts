import { counted, renderPage } from "@amk/core/output";
import { defineOperation, field } from "@amk/core/skill";
import type { CodebaseMemory } from "../engine/codebase-memory.js";
import type { Importer } from "../model/imports.js";
import { fateLines, outlineLines } from "./outline-text.js";
import { lowerBoundLine, mentionLine, sideSection } from "./shared.js";

export const file = defineOperation({
  name: "file",
  description: "A file's outline: its imports, and its symbols with their lines.",
  effect: "read",
  input: {
    path: field.text("The file's path, or the end of it"),
    full: field.flag("Give every symbol and signature, however long the file"),
    ...field.paging(300),
  },
  positionals: ["path"],
  run: (memory: CodebaseMemory, { path, limit, offset }, { cwd }) =>
    memory.file(path, { limit, offset, cwd }),
  render(outline, { offset, full }) {
    const { path, language, lines, total, importers, problem } = outline;
    return [
      `${path}  ${language}, ${counted(lines, "line")}, ${counted(total, "symbol")}, imported by ${counted(importers, "file")}`,
      ...(problem ? [`Note: it ${problem}.`] : []),
      ...outlineLines(outline, { offset, full }),
      ...fateLines(outline),
    ].join("\n");
  },
});

export const importers = defineOperation({
  name: "importers",
  description: "The files that import a file, a folder or a package.",
  effect: "read",
  input: { target: field.text("A path, or a module as imports name it"), ...field.paging(40) },
  positionals: ["target"],
  run: (memory: CodebaseMemory, { target, ...paging }, { cwd }) =>
    memory.importers(target, { ...paging, cwd }),
  render(found, { target, offset, limit }) {
    const row = ({ path, line, specifier }: Importer) => `${path}:${line}  ${specifier}`;
    const none =
      found.target === "specifier"
        ? `No indexed file or folder is at "${target}", and no import names it.`
        : `No ${found.lowerBound ? "known " : ""}import leads to ${target}.`;
    return [
      ...(found.total > 0 ? renderPage(found, row, { offset }) : [none]),
      ...sideSection("Possible importers", found.possible, row, offset, Math.ceil(limit / 4)),
      ...sideSection("Mentions", found.mentions, mentionLine, offset, Math.ceil(limit / 4)),
      ...lowerBoundLine(found.limits),
    ].join("\n");
  },
});
