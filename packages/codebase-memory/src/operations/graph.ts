import { AmkError } from "@amk/core";
import { counted, page, renderPage } from "@amk/core/output";
import { defineOperation, field } from "@amk/core/skill";
import * as v from "valibot";
import type { CodebaseMemory } from "../engine/codebase-memory.js";
import { placeLine } from "./shared.js";

export const graph = defineOperation({
  name: "graph",
  description:
    "Every symbol and certain call with --json, or a diagram of module dependencies with --format.",
  effect: "read",
  input: {
    format: v.optional(field.choice("Draw module dependencies in this language", ["mermaid", "dot"])),
    module: v.optional(field.text("Draw the inside of this folder")),
    ...field.paging(40),
  },
  async run(memory: CodebaseMemory, { format, ...options }, { cwd }) {
    if (format !== undefined) return memory.diagram({ format, ...options, cwd });
    if (options.module === undefined) return memory.graph();
    const hint = "Add --format mermaid or --format dot.";
    throw new AmkError("invalid_input", "--module narrows a diagram.", { kind: "usage", hint });
  },
  render(found, paging) {
    if ("text" in found) return found.text;
    const { symbols, calls } = found;
    const options = { offset: paging.offset, narrow: "get the whole graph with --json" };
    const rows = renderPage(
      page(calls, paging),
      (call) => `${placeLine(call)} -> ${call.to.path}:${call.to.line}  ${call.to.qualifiedName}`,
      options,
    );
    return [`${counted(symbols.length, "symbol")}, ${counted(calls.length, "call")}`, ...rows].join("\n");
  },
});

export const graphSummary = defineOperation({
  name: "graph summary",
  description: "Every file and the most connected symbols, with --json: a graph small enough to draw.",
  effect: "read",
  input: {
    top: v.optional(field.integer("How many symbols to keep"), 1_000),
    first: field.list("Keep this symbol before the others, as path#name"),
    details: field.flag("Add each symbol's uses and latest commits, and the line of each dependency"),
  },
  run: (memory: CodebaseMemory, options) => memory.graphSummary(options),
  render({ files, symbols, calls }) {
    const kept = `${symbols.items.length} of ${counted(symbols.total, "symbol")}`;
    return `${counted(files.length, "file")}, ${kept}, ${counted(calls.length, "call")}. Get them with --json.`;
  },
});
