import { operandsOf, type ExpressionId, type SiteKind } from "../../facts/model.js";
import type { Family } from "../../languages/catalog.js";
import { semanticsOf } from "../../languages/semantics.js";
import { Evaluator, type Trace } from "./evaluator.js";
import { expand, type Declared, type Values, type Via } from "./values.js";
import type { SourceFile, Workspace } from "./workspace.js";

/** A use of a symbol that was traced to its definition. `source` is a slot in the resolved file. */
export interface Edge {
  kind: SiteKind;
  source: number;
  line: number;
  targetFile: number;
  targetSlot: number;
  via: Via;
}

/** A call that could not be traced. Any symbol of that name is a possible target. */
export interface LooseCall {
  source: number;
  line: number;
  name: string;
  /** It is made on an object, as a method is. */
  hasReceiver: boolean;
}

export interface Resolution {
  edges: Edge[];
  looseCalls: LooseCall[];
  /** Calls that lead to a symbol, and calls that are known to leave the project. */
  counts: { resolved: number; external: number };
  trace: Trace;
}

export function resolveFile(file: SourceFile, family: Family, workspace: Workspace): Resolution {
  const semantics = semanticsOf(family);
  const evaluator = new Evaluator(workspace, family, semantics, file);
  const resolution: Resolution = {
    edges: [],
    looseCalls: [],
    counts: { resolved: 0, external: 0 },
    trace: evaluator.trace,
  };

  for (const [kind, target, line, source] of file.facts.sites) {
    const values = throughUnnamed(evaluator, evaluator.site(target), kind);
    const named = symbolsAmong(values, kind).filter(({ isGuess }) => !isGuess);
    const symbols = semantics.includesHeaders ? evaluator.headers.definitionOf(named) : named;

    for (const { file: home, declaration, via } of symbols) {
      if (home.id === undefined || declaration.symbol === undefined) continue;
      const converts =
        kind === "call" &&
        semantics.callingTypeConverts &&
        !["function", "variable"].includes(declaration.role);
      const edge = { source, line, targetFile: home.id, targetSlot: declaration.symbol, via };
      resolution.edges.push({ kind: converts ? "reference" : kind, ...edge });
    }
    if (kind !== "call") continue;

    const name = symbols.length > 0 ? undefined : calledName(file, target);
    if (symbols.length > 0) resolution.counts.resolved++;
    else if (leavesProject(values)) resolution.counts.external++;
    else if (name) resolution.looseCalls.push({ source, line, ...name });
  }
  return resolution;
}

/** A call of a field or a module that is no symbol itself is a call of whatever it holds. */
function throughUnnamed(evaluator: Evaluator, values: Values, kind: SiteKind): Values {
  return expand(values, (value) => {
    if (value.kind === "module") return evaluator.modules.itself(value.unit);
    const isUnnamed = value.kind === "declared" && value.declaration.symbol === undefined;
    return kind === "call" && isUnnamed && value.file.id !== undefined ? evaluator.force([value]) : [value];
  });
}

/** A type and a value may share a name; a call means the value. */
function symbolsAmong(values: Values, kind: SiteKind): Declared[] {
  const symbols = values.filter(
    (value): value is Declared =>
      value.kind === "declared" && value.declaration.symbol !== undefined && value.file.id !== undefined,
  );
  if (symbols.length <= 1 || kind === "reference") return symbols;

  const preferred = kind === "call" ? ["function", "class", "variable"] : ["class", "interface", "typeAlias"];
  const fitting = symbols.filter(({ declaration }) => preferred.includes(declaration.role));
  return fitting.length > 0 ? fitting : symbols;
}

function leavesProject(values: Values): boolean {
  const isOutside = values.map(
    (value) => value.kind === "external" || (value.kind === "declared" && value.file.id === undefined),
  );
  return isOutside.length > 0 && isOutside.every(Boolean);
}

/** The name that a call uses; none for a callback, whose name says nothing about what it is. */
function calledName(
  file: SourceFile,
  id: ExpressionId | undefined,
): Pick<LooseCall, "name" | "hasReceiver"> | undefined {
  const expression = id === undefined ? undefined : file.facts.expressions[id];
  if (!expression) return undefined;
  const [op, label] = expression;

  if (op === "member" || op === "free")
    return { name: withoutKey(String(label)), hasReceiver: op === "member" };
  if (op === "first" || op === "union" || op === "overload")
    return calledName(file, operandsOf(expression)[0]);
  if (op === "shared") return { name: withoutKey(String(label).replace(/^.*[ \\]/, "")), hasReceiver: false };
  if (op !== "declared") return undefined;

  const { role, name, value } = file.declaration(Number(label));
  const [importedBy, importedName] = file.facts.expressions[value ?? 0] ?? [];
  if (role !== "alias") return undefined;
  return { name: importedBy === "member" ? String(importedName) : name, hasReceiver: false };
}

/** The name as it is written, without the marks that keep methods, extensions and types apart. */
function withoutKey(key: string): string {
  return key.replace(/^(\.|type |.*::)|(\(\)|<\d+>)$/g, "");
}
