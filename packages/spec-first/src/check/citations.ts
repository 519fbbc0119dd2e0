import type { CodeCitation, CodeGraph } from "@amk/core";
import { flatten, type Block } from "../markdown/blocks.js";
import type { SpecFinding } from "../model.js";
import type { Document } from "../read/document.js";
import { PRD_ROLES, type Role } from "../read/headings.js";
import { quoted } from "../wording.js";

/** What was rejected, and what is only wished for, need not exist. */
const UNCHECKED_ROLES: readonly Role[] = [...PRD_ROLES, "alternatives"];
/** What these sections name is not what will change. */
const BYSTANDING_ROLES: readonly Role[] = ["tests", "rollback", "blast-radius"];

export interface Cited {
  citations: CodeCitation[];
  /** The files and symbols that the design says it will change. */
  targets: string[];
}

export async function citedBy(graph: CodeGraph, design: Document): Promise<Cited> {
  const sections = design.sections.filter(
    ({ roles }) => !roles.some((role) => UNCHECKED_ROLES.includes(role)),
  );
  const text = linesOf(sections.flatMap(({ blocks }) => blocks));
  const citations = text.trim() === "" ? [] : await graph.citations(text, design.path);

  const changes = ({ line }: CodeCitation) =>
    !sections
      .findLast((section) => section.line <= line)
      ?.roles.some((role) => BYSTANDING_ROLES.includes(role));
  const named = [...new Set(citations.filter(changes).flatMap(({ target }) => target ?? []))];
  // "`upload` in `src/upload.ts`" means the symbol, and not all of its file.
  const targets = named.filter((target) => !named.some((other) => other.startsWith(`${target}#`)));
  return { citations, targets };
}

/** The author's own words, each on the line where it stands. */
function linesOf(blocks: readonly Block[]): string {
  const lines: string[] = [];
  for (const { line, source } of flatten(blocks)) {
    const said = source.replace(/\{\{[^{}]+\}\}|~~[^~]+~~/g, (ignored) => ignored.replace(/[^\n]/g, ""));
    for (const [offset, text] of said.split("\n").entries())
      lines[line - 1 + offset] ||= text.replace(/(?:`[^`]+`|(?<!\S)\S+) \((?:removed|deleted)\)/gi, "");
  }
  return Array.from(lines, (line) => line ?? "").join("\n");
}

/** A design names code that does not exist yet, so a wrong citation never holds back building. */
export function wrongCitations({ path }: Document, { citations }: Cited): SpecFinding[] {
  return citations
    .filter(({ status }) => status === "wrong")
    .map(({ citation, line, detail, suggestions, exact }) => ({
      path,
      line,
      rule: "citation",
      blocks: exact ? "done" : undefined,
      message: `${quoted(citation)}: ${detail}.${suggestions.length > 0 ? ` Did you mean ${suggestions.join(", or ")}?` : ""}`,
      fix: 'Correct it, unless it is yet to be written. If the change removes it, write "(removed)" after it.',
    }));
}

export function laggingRadius(design: Document, { targets }: Cited, slug: string): SpecFinding[] {
  const { path, radius, sections } = design;
  const [lacking] = targets.filter((target) => radius !== undefined && !radius.includes(`\`${target}\``));
  if (lacking === undefined) return [];
  const line = sections.find(({ roles }) => roles.includes("blast-radius"))?.line ?? 1;
  const message = `The blast radius leaves out ${lacking}.`;
  return [{ path, line, rule: "blast-radius", message, fix: `amk spec radius ${slug}` }];
}
