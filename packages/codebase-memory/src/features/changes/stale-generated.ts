// The generated files that have stayed as they were, though their source changed in a way that they would show.
import type { StaleGenerated } from "@amk/core";
import type { FileDiff } from "@amk/core/changes";
import { isOutlined, languageOf, SCHEMA_FILE } from "../../languages/catalog.js";
import { fileNameOf } from "../../languages/paths.js";
import { memoize } from "../../model/memoize.js";
import type { Model } from "../../model/model.js";
import { COMMENT_LINE, PROSE_FILE } from "../../model/project-text.js";
import { ownerNameOf, symbolsIn } from "../../model/symbols.js";
import { partsOf } from "../../model/text/search.js";
import { textFile } from "../../model/text/text-file.js";
import type { LoggedCommit } from "../history/log.js";
import type { Edit } from "./edits.js";
import { isNamedAfter, OUTPUT_PATH, outputAt } from "./generated-files.js";
import { habitsOf } from "./habits.js";

/** The share of a source's commits that ties an output to it, and the share that speaks without other evidence. */
const OFTEN = 0.4;
const USUALLY = 0.8;
/** An output mirrors a type if it has this share of its other members. Without another tie, they must be several. */
const MIRRORED = 0.8;
const TELLING_MEMBERS = 3;
/** A change of more files is a sweep, and each source costs a search. */
const MAX_SOURCES = 100;

/** A protobuf plugin for services writes the same file whatever the messages hold. */
const SERVICE_OUTPUT = /grpc|connect|twirp|\.gw\./i;
const SERVICE_LINE = /^\s*(rpc|service)\s/;

/** A member that a type gained or lost, or a method of an interface that has another signature. */
interface MemberEdit {
  change: "added" | "removed" | "modified";
  name: string;
  owner: string;
  line: number;
  /** The type's other members of that kind. */
  others: string[];
}

export function staleGenerated(
  model: Model,
  files: readonly FileDiff[],
  edits: readonly Edit[],
  commits: readonly LoggedCommit[],
): StaleGenerated[] {
  const changed = new Set(files.map(({ path }) => path));
  const sources = files.filter(
    ({ path, status, before }) => status === "modified" && before !== undefined && !PROSE_FILE.test(path),
  );
  return sources.slice(0, MAX_SOURCES).flatMap(({ path: source, before = "" }) => {
    const language = languageOf(source);
    const isProgram = language !== undefined && !isOutlined(language.family) && !SCHEMA_FILE.test(source);
    if (isProgram && likelyOutputs(model).size === 0) return [];
    const members = memberEdits(model, source, edits);
    if ((isProgram && members.length === 0) || model.files.at(source)?.isGenerated) return [];
    const lines = differingLines(before, textFile(model, source).text);
    if (lines.length === 0) return [];

    const habits = habitsOf(source, commits);
    const outputs = candidatesFor(model, source, isProgram ? [] : members, habits, isProgram).flatMap(
      (path) => {
        const output = outputAt(model, path);
        if (!output) return [];
        const isOwn = output.sources.includes(source);
        // A header may also name the generator's own script.
        const isOthers = !isOwn && output.sources.some((each) => SCHEMA_FILE.test(each));
        return isOthers ? [] : { path, isOwn: isOwn || isNamedAfter(path, source), share: habits?.get(path) };
      },
    );
    const isAffected = (path: string) =>
      !source.endsWith(".proto") ||
      !SERVICE_OUTPUT.test(fileNameOf(path).replace(fileNameOf(source).slice(0, -".proto".length), "")) ||
      lines.some(({ text }) => SERVICE_LINE.test(text));
    const wasRun = outputs.some(
      ({ path, isOwn, share = 0 }) => changed.has(path) && (isOwn || share >= USUALLY),
    );

    const stale = outputs.filter(({ path, isOwn, share = 0 }) => {
      if (changed.has(path) || !isAffected(path)) return false;
      const isTied = isOwn || share >= OFTEN;
      const least = isTied ? 1 : SCHEMA_FILE.test(source) && !habits ? TELLING_MEMBERS : Infinity;
      if (members.some((each) => each.others.length >= least && lags(model, path, each, isOwn))) return true;
      if (isProgram || wasRun) return false;
      // Two schemas may change together though only one of them makes this file.
      const hasOwners = members.every(({ owner }) => foldedText(model, path).includes(folded(owner)));
      return isOwn || (SCHEMA_FILE.test(source) && share >= USUALLY && hasOwners);
    });
    const line = members[0]?.line ?? lines[0]?.line ?? 1;
    return stale.length > 0 ? { path: source, line, outputs: stale.map(({ path }) => path).sort() } : [];
  });
}

const likelyOutputs = memoize(
  (model) =>
    new Set([
      ...model.files.all().flatMap(({ path, isGenerated }) => (isGenerated ? path : [])),
      ...model.listing.files.map(({ path }) => path).filter((path) => OUTPUT_PATH.test(path)),
    ]),
);

/** The files that are worth opening. */
function candidatesFor(
  model: Model,
  source: string,
  members: readonly MemberEdit[],
  habits: ReadonlyMap<string, number> | undefined,
  isProgram: boolean,
): string[] {
  const likely = likelyOutputs(model);
  const listed = model.listing.files.map(({ path }) => path);
  const usual = listed.filter((path) => (habits?.get(path) ?? 0) >= OFTEN);
  const isSchema = SCHEMA_FILE.test(source);
  const names = members.flatMap(({ others }) => others.slice(0, 1).map((name) => partsOf(name).join("")));
  const found = [
    ...(isSchema ? listed : [...likely]).filter((path) => isNamedAfter(path, source)),
    ...(isProgram ? usual.filter((path) => likely.has(path)) : usual),
    ...model.filesThatMayHave([fileNameOf(source)]).filter((path) => isSchema || likely.has(path)),
    ...(names.length > 0 && !habits ? model.filesThatMayHave(names).filter((path) => likely.has(path)) : []),
  ];
  return [...new Set(found)].filter((path) => path !== source);
}

/** The lines that only one version has, comments and layout aside. A line that is gone has the number that it had. */
function differingLines(before: string, after: string): { line: number; text: string }[] {
  const codeOf = (whole: string) =>
    whole.split("\n").flatMap((text, at) => {
      const code = text.replace(/\s(\/\/|--|#) .*/, "").replace(/\s+/g, "");
      return code === "" || COMMENT_LINE.test(text) || /^\s*-- (?!name:)/.test(text)
        ? []
        : { line: at + 1, text, code };
    });
  const [old, now] = [codeOf(before), codeOf(after)];
  if (old.map(({ code }) => code).join("") === now.map(({ code }) => code).join("")) return [];
  const onlyIn = (some: typeof old, others: typeof old) => {
    const left = new Map<string, number>();
    for (const { code } of others) left.set(code, (left.get(code) ?? 0) + 1);
    return some.filter(({ code }) => (left.set(code, (left.get(code) ?? 0) - 1).get(code) ?? 0) < 0);
  };
  return [...onlyIn(now, old), ...onlyIn(old, now)];
}

function memberEdits(model: Model, path: string, edits: readonly Edit[]): MemberEdit[] {
  const file = model.files.at(path);
  const own = edits.filter(({ before, now }) => (now ?? before)?.path === path);
  const symbols = file && own.length > 0 ? symbolsIn(model, file.id) : [];
  const fresh = new Set(own.flatMap(({ before, now }) => (now && before?.name !== now.name ? now.id : [])));
  return own.flatMap(({ before, now }): MemberEdit | never[] => {
    const symbol = now ?? before;
    const owner = symbol && symbols.find(({ qualifiedName }) => qualifiedName === ownerNameOf(symbol));
    if (!symbol || !owner || symbol.name.startsWith("_") || /^(function|method)$/.test(owner.kind)) return [];
    const isDeclared = owner.kind === "interface" || isOutlined(owner.family);
    // Generators read what a type declares, and not what its methods compute.
    if (!isDeclared && (symbol.kind === "method" || /\b(get|static)\s/.test(symbol.signature))) return [];
    const change = !now ? "removed" : fresh.has(now.id) ? "added" : "modified";
    if (change === "modified" && (!isDeclared || before?.signature === now?.signature)) return [];
    const others = symbols
      .filter(
        (each) =>
          each.kind === symbol.kind && ownerNameOf(each) === owner.qualifiedName && !fresh.has(each.id),
      )
      .map(({ name }) => name);
    return { change, name: symbol.name, owner: owner.name, line: symbol.line, others };
  });
}

const folded = (text: string) => text.replace(/[_-]/g, "").toLowerCase();
const foldedText = memoize((model, path: string) => folded(textFile(model, path).text));

/** Whether an output has a type with its other members, and does not show this edit. */
function lags(
  model: Model,
  path: string,
  { change, name, owner, others }: MemberEdit,
  isOwn: boolean,
): boolean {
  const has = (word: string) => foldedText(model, path).includes(folded(word));
  if (!has(owner) || others.filter(has).length < MIRRORED * others.length) return false;
  if (change === "added") return !has(name);
  // In a file that many sources share, a plain word may be another type's member.
  return has(name) && (isOwn || (change === "removed" && partsOf(name).length > 1));
}
