// The code graph's part in a recap.
import type { CodeChanges, CodeUse, IndexedFile, SymbolChange } from "@amk/core";
import type { FileDiff } from "@amk/core/changes";
import { listed } from "@amk/core/output";
import { languageOf, SCHEMA_FILE } from "../../languages/catalog.js";
import { familiesWithCalls, limitsOfReach } from "../../model/gaps.js";
import type { Model, ModelSource, SymbolRow } from "../../model/model.js";
import { ownerOf } from "../../model/relatives.js";
import { isInlineTest, isTestAt } from "../../model/tests.js";
import { localeFileAt } from "../../model/text/locales.js";
import { commitLog, type LoggedCommit } from "../history/log.js";
import { dependentsAmong } from "../impact/reach.js";
import { ReverseGraph } from "../impact/reverse-graph.js";
import { TestSearch } from "../impact/test-search.js";
import { walk, type Origin } from "../impact/walk.js";
import { brokenImportFinder, type BrokenImport } from "./broken-imports.js";
import { changeOf, unreadLimit } from "./changed.js";
import { danglingImports, danglingUses } from "./dangling.js";
import { accessorFinder, editsIn, withOldVersions, type Edit, type OldFile } from "./edits.js";
import { Leftovers } from "./leftovers.js";
import { missingKeys } from "./missing-keys.js";
import { originsOfEdit } from "./origins.js";
import { similarFinder } from "./similar.js";
import { staleGenerated } from "./stale-generated.js";
import { unaccountedForChanges } from "./unaccounted.js";

export async function codeChanges(
  index: ModelSource,
  diffs: readonly FileDiff[],
  { withSimilar = false },
): Promise<CodeChanges> {
  const files = await withOldVersions(index, diffs);
  const findBroken = await brokenImportFinder(files);
  // The first reading of the log is slow, and only generated files and translations need it.
  const needsLog =
    diffs.some(({ path }) => SCHEMA_FILE.test(path) || localeFileAt(path)) ||
    (await index.query((model) => model.files.all().some(({ isGenerated }) => isGenerated)));
  const commits = needsLog ? (await commitLog(index.root)).commits : [];
  return index.query((model) => describe(model, files, findBroken(model), commits, withSimilar), {
    routes: true,
    text: true,
  });
}

function describe(
  model: Model,
  files: readonly OldFile[],
  brokenImports: readonly BrokenImport[],
  commits: readonly LoggedCommit[],
  withSimilar: boolean,
): CodeChanges {
  const { edits, unread } = editsIn(model, files);
  const graph = new ReverseGraph(model);
  const leftovers = new Leftovers(model, files, edits, brokenImports, { countsWeak: false });
  const search = new TestSearch(graph);
  const traced = model.callsAreOn ? familiesWithCalls(model) : undefined;
  const added = edits.flatMap(({ before, now }) => (now && !before ? now : []));
  const similarTo = withSimilar ? similarFinder(graph, added) : () => [];

  const accessorsOf = accessorFinder(edits);
  const generated = new Set(edits.flatMap(accessorsOf));
  const withoutCallers: SymbolRow[] = [];

  function testsOf(symbol: SymbolRow, origins: readonly Origin[]): CodeUse[] | null {
    // An interface's method has nothing to run.
    const isDeclared = symbol.kind === "method" && ownerOf(model, symbol)?.kind === "interface";
    const tests = traced?.has(symbol.family) ? search.nearest(origins).map(asUse) : null;
    return isDeclared && tests?.length === 0 ? null : tests;
  }

  function describeEdit(edit: Edit): SymbolChange[] {
    const { before, now } = edit;
    const symbol = now ?? before;
    if (!symbol || generated.has(edit)) return [];
    const { name, qualifiedName, kind, path, line, endLine, signature } = symbol;
    const place = { name, qualifiedName, kind, path, line, endLine, signature, ...changeOf(edit) };
    if (isTestAt(model, path) || isInlineTest(path, qualifiedName))
      return [{ ...place, isTest: true, callers: [], tests: [], similar: [] }];

    const own = [edit, ...accessorsOf(edit)].flatMap((each) => originsOfEdit(graph, each, leftovers));
    const direct = dependentsAmong(walk(graph, own, 1));
    const tests = now ? testsOf(now, own) : search.all(own, 1).map(asUse);
    if (before && now && direct.length === 0 && traced?.has(now.family)) withoutCallers.push(now);
    const similar = now && !before ? similarTo(now) : [];
    return [{ ...place, isTest: false, callers: direct.map(asUse), tests, similar }];
  }

  const languages = files.flatMap(({ path }) => languageOf(path) ?? []);
  const homes = languages.map(({ family, name }) => ({ family, language: name }));
  const symbols = edits.flatMap(describeEdit);
  return {
    symbols,
    files: files.map((file) => describeFile(model, file)),
    danglingUses: danglingUses(model, leftovers),
    danglingImports: danglingImports(files, leftovers),
    staleGenerated: staleGenerated(model, files, edits, commits),
    missingKeys: missingKeys(model, files, commits),
    limits: [
      ...unreadLimit(unread),
      ...leftovers.limits,
      ...falseZeroLimits(model, withoutCallers),
      ...(homes.length > 0 ? limitsOfReach(model, homes) : []),
    ],
  };
}

/** A changed symbol that has no known caller must not look unused while its name stands elsewhere. */
function falseZeroLimits(model: Model, symbols: readonly SymbolRow[]): string[] {
  const { mentions, limits } = unaccountedForChanges(model, symbols);
  const places = mentions.map(({ path, line, spelling }) => `${path}:${line} (${spelling})`);
  const reasons = places.length > 0 ? [`they are named at ${listed(places, 3)}`] : limits.slice(0, 1);
  return reasons.map((reason) => `changed symbols without a known caller may still be used: ${reason}`);
}

function describeFile(model: Model, { path, status, old, before }: OldFile): IndexedFile {
  const isTest = isTestAt(model, path, before);
  if (status === "removed") return { path, isTest, indexed: old !== undefined };
  const file = model.files.at(path);
  const problem = file?.problem ? (file.detail ?? file.problem) : undefined;
  return { path, isTest, indexed: file !== undefined && file.digest !== null, problem };
}

function asUse({ path, line, from, distance, certain }: CodeUse): CodeUse {
  return { path, line, from, distance, certain };
}
