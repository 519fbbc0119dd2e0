import { isAbsolute } from "node:path";
import { AmkError } from "../errors.js";
import { projectPath } from "../paths.js";
import type { LocatedSymbol } from "../services/code-graph.js";
import { isGlob, joinAnchor, splitAnchor, tidyAnchor, whyUnusable } from "./anchor.js";
import type { Checkout } from "./checkout.js";
import type { Sources } from "./verify.js";

const MAX_LISTED = 5;

/** A place as it was typed, spelt from the root. A relative path starts at `cwd` if it exists there. */
export function fromRoot(checkout: Checkout, written: string, cwd = checkout.root): string {
  if (written.trim() === "") throw badAnchor("An anchor is empty.", "Name a file, a glob or path#symbol.");
  const { path, symbol } = splitAnchor(written.trim().replaceAll("\\", "/"));
  const fromCwd = projectPath(checkout.root, path, cwd);
  const exists = (inner: string) => checkout.typeOf(inner.replace(/(^|\/)[^/]*[*?{].*$/, "")) !== undefined;
  const startsAtCwd = fromCwd !== undefined && (isAbsolute(path) || /^\.\.?\//.test(path) || exists(fromCwd));

  const anchor = tidyAnchor(joinAnchor({ path: (startsAtCwd ? fromCwd : path) || ".", symbol }));
  const why = whyUnusable(anchor);
  if (why)
    throw badAnchor(
      `${JSON.stringify(written)} ${why}.`,
      "Name a file, a glob or path#symbol in the project.",
    );
  return anchor;
}

/** Also understands `path:line`, for the symbol around that line, and a bare name, for its one definition. */
async function locate(sources: Sources, written: string, cwd?: string): Promise<string> {
  const { checkout } = sources;
  const [, file, line] = /^(.+):(\d+)(?:-\d+)?$/.exec(written.trim()) ?? [];
  const anchor = fromRoot(checkout, file ?? written, cwd);
  const { path, symbol } = splitAnchor(anchor);

  if (line !== undefined && symbol === undefined) return symbolAround(sources, path, Number(line));
  if (symbol === undefined && checkout.typeOf(path) === "folder") return `${path}/**`;
  const isBareName = symbol === undefined && !isGlob(path) && !path.includes("/") && !checkout.typeOf(path);
  if (symbol === undefined && !isBareName) return anchor;

  const wanted = symbol === undefined ? { symbol: path.replace(/\(\)$/, "") } : { path, symbol };
  const [found = []] = (await (await sources.codeGraph())?.resolve([wanted])) ?? [];
  const names = [...new Set(found.map(anchorOf))];
  if (names.length <= 1) return names[0] ?? anchor;
  const listed = names.slice(0, MAX_LISTED).join(", ") + (names.length > MAX_LISTED ? ", …" : "");
  throw badAnchor(`${JSON.stringify(written)} names ${names.length} symbols.`, `Choose one: ${listed}`);
}

/** Each place once, however many ways it was spelt. */
export async function locateAll(
  sources: Sources,
  written: readonly string[],
  cwd?: string,
): Promise<string[]> {
  const anchors = new Set<string>();
  for (const each of written) anchors.add(await locate(sources, each, cwd));
  return [...anchors];
}

async function symbolAround(sources: Sources, path: string, line: number): Promise<string> {
  const text = sources.checkout.textOf(path);
  const symbols = text === undefined ? [] : await (await sources.codeGraph())?.outline(path, text);
  const around = (symbols ?? []).filter((symbol) => symbol.line <= line && line <= symbol.endLine);
  // The line `self.size = 0` declares a field of the class, but it is a line of its method.
  const isInMethod = (field: LocatedSymbol) =>
    field.kind === "property" &&
    around.some(
      (each) =>
        each.kind === "method" &&
        each.line < field.line &&
        !field.qualifiedName.startsWith(`${each.qualifiedName}.`),
    );
  const [innermost] = around
    .filter((symbol) => !isInMethod(symbol))
    .sort((a, b) => a.endLine - a.line - (b.endLine - b.line));
  return innermost ? anchorOf(innermost) : path;
}

function anchorOf({ path, qualifiedName }: LocatedSymbol): string {
  return joinAnchor({ path, symbol: qualifiedName });
}

export function badAnchor(message: string, hint: string): AmkError {
  return new AmkError("invalid_anchor", message, { kind: "usage", hint });
}
