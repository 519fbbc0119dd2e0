import { AmkError, isAmkError, type Radius } from "@amk/core";
import { digest } from "@amk/core/anchors";
import { appendParagraph, EditPlan, lineEndingOf, readBlock, writeBlock } from "@amk/core/edits";
import { codeSpan, counted, markdownLine } from "@amk/core/output";
import { citedBy } from "../check/citations.js";
import type { Context } from "../context.js";
import { RADIUS_BLOCK, sectionsFor, type Document } from "../read/document.js";
import { headingOf } from "../read/headings.js";
import { readSpec } from "../read/spec.js";
import { findFolder } from "../store/folder.js";

export interface BlastRadius {
  /** The file that has the design. */
  path: string;
  /** One for each file or symbol that the design names. */
  items: (Radius & { target: string })[];
  total: number;
  markdown: string;
  /** Whether the file had something else. */
  changed: boolean;
}

const MAX_LISTED = 5;
const CAVEAT =
  "From the code graph. It cannot see stored data, other services or calls made by name at run time.";

const CHECKSUM = /<!-- checksum (\w+) -->/;

/** Of letters and digits only, so that a formatter's work is no edit. */
const checksumOf = (markdown: string) => digest(markdown.replace(/[^\p{L}\p{N}]/gu, ""), 8);

/** Writes what depends on the code that a design names into a block of it. Every other byte stays. */
export async function fillRadius(context: Context, name: string, dryRun: boolean): Promise<BlastRadius> {
  const { design, folder } = readSpec(context.root, findFolder(context, name));
  if (!design) {
    throw new AmkError("no_design", `${folder.slug} has no TRD that can be read.`, {
      hint: `See "amk spec check ${folder.slug}".`,
    });
  }
  const graph = await context.codeGraph();
  if (!graph) {
    throw new AmkError("no_code_graph", "Finding the blast radius needs the code graph.", {
      hint: "Install @amk/codebase-memory, or write that section yourself.",
    });
  }
  const plan = new EditPlan(context.root);
  const before = plan.readText(design.path) ?? "";

  const items: BlastRadius["items"] = [];
  for (const target of (await citedBy(graph, design)).targets) {
    const radius = await graph.radius(target).catch(outsideGraph);
    items.push({ target, ...radius });
  }
  if (items.length === 0) {
    throw new AmkError("nothing_named", `${design.path} names no code that exists.`, {
      hint: "Name what will change, as `path#symbol`. If all of it is new, say so under the heading yourself.",
    });
  }

  const markdown = `${items.map(describe).join("\n")}\n\n${CAVEAT}`;
  const block = `${markdown}\n\n<!-- checksum ${checksumOf(markdown)} -->`;
  if (!dryRun) assertUnedited(design.path, readBlock(before, RADIUS_BLOCK) ?? "");
  plan.write(design.path, writeBlock(withBlock(before, design), RADIUS_BLOCK, block));
  const changed = plan.changes.length > 0;
  if (!dryRun) plan.apply();
  return { path: design.path, items, total: items.length, markdown, changed };
}

function assertUnedited(path: string, block: string): void {
  if (block === "" || CHECKSUM.exec(block)?.[1] === checksumOf(block.replace(CHECKSUM, ""))) return;
  throw new AmkError("file_edited", `The blast radius that amk wrote in ${path} has been edited.`, {
    hint: "Move your own words below its end marker, delete the rest of the block, and run this again.",
  });
}

/** A design may name a settings file or a page, which the graph knows nothing of. */
function outsideGraph(error: unknown): Radius {
  if (!isAmkError(error) || !["file_not_indexed", "file_not_found"].includes(error.code)) throw error;
  return { dependents: [], tests: [], routes: [], limits: ["it is not in the code graph"] };
}

/** The text with the block's markers in it: at the end of the section, which is added if need be. */
function withBlock(text: string, design: Document): string {
  if (readBlock(text, RADIUS_BLOCK) !== undefined) return text;
  const [section] = sectionsFor(design, "blast-radius");
  if (!section) return appendParagraph(text, `## ${headingOf("blast-radius")}\n`);
  const following = design.sections[design.sections.indexOf(section) + 1];
  if (!following) return text;

  const lines = text.split(/(?<=\n)/);
  const above =
    lines
      .splice(0, following.line - 1)
      .join("")
      .trimEnd() + lineEndingOf(text);
  return writeBlock(above, RADIUS_BLOCK, "") + lineEndingOf(text) + lines.join("");
}

function describe({ target, dependents, tests, routes, limits }: BlastRadius["items"][number]): string {
  const users = dependents
    .filter(({ distance }) => distance === 1)
    .map(
      ({ path, from, certain }) =>
        `${codeSpan(from === null ? path : `${path}#${from}`)}${certain ? "" : " (possibly)"}`,
    );
  return [
    `- ${codeSpan(target)}: ${describeReach(dependents)}`,
    ...listed("Used by", users),
    ...listed("Routes", routes.map(codeSpan)),
    ...listed("Tests", tests.length > 0 ? tests.map(codeSpan) : ["none is known to reach it"]),
    ...listed("There may be more", limits.map(markdownLine)),
  ].join("\n");
}

function describeReach(dependents: Radius["dependents"]): string {
  const sure = dependents.filter(({ certain }) => certain);
  const files = counted(new Set(sure.map(({ path }) => path)).size, "file");
  const known =
    sure.length > 0
      ? `reaches ${counted(sure.length, "place")} in ${files}`
      : "no other code is known to depend on it";
  const possible = dependents.length - sure.length;
  return possible > 0 ? `${known}; it may reach ${counted(possible, "more place")}` : known;
}

function listed(label: string, all: readonly string[]): string[] {
  const rest = all.length > MAX_LISTED ? `, and ${all.length - MAX_LISTED} more` : "";
  return all.length === 0 ? [] : [`  - ${label}: ${all.slice(0, MAX_LISTED).join(", ")}${rest}`];
}
