import { dirname, join } from "node:path";
import type { CodeName, Reporter, Services } from "@amk/core";
import { nestedRepositories } from "@amk/core/changes";
import { page, shellWord, type PageRequest } from "@amk/core/output";
import { findWorktree } from "@amk/core/project";
import { prepareParser } from "../../../indexer/parse/pool.js";
import { extensionOf } from "../../../languages/catalog.js";
import type { ModelSource, SymbolRow } from "../../../model/model.js";
import { readEdits, type FileEdit } from "../commits.js";
import { openRepository } from "../repository.js";
import { changeOf, changesMeaning, describeSteps, formerPlace, placeOf } from "./answer.js";
import type { PastPlace, Why, WhyTarget } from "./answer.js";
import { removalOfFile, removalOfName } from "./gone.js";
import { olderLines } from "./older-lines.js";
import { Reading, TIME_LIMIT_SECONDS } from "./reading.js";
import { follow, type Sighting, type Subject } from "./subject.js";
import { SymbolSubject } from "./symbol-subject.js";
import { findTarget, type Target } from "./target.js";
import { FileSubject, lineSighting, lineSubject } from "./text-subjects.js";
import { blobAtHead, uncommittedEdits } from "./uncommitted.js";
import { isUntouched, Walk, type Step } from "./walk.js";

export interface WhyContext extends Reporter {
  /** Asks the other skills what rests on these places. */
  memoriesOn?: Services["memoriesOn"];
}

type Existing = Exclude<Target, { type: "unknown" }>;
/** Reads the history of the repository that a folder is in. */
type Read = (folder: string, ask: (reading: Reading) => Promise<Partial<Why>>) => Promise<Partial<Why>>;

const MAX_OTHERS = 5;

export async function why(
  index: ModelSource,
  argument: string,
  request: PageRequest,
  context: WhyContext,
): Promise<Why> {
  const { root } = index;
  prepareParser();
  const target = await index.query((model) => findTarget(model, argument));
  const start = Date.now();
  const read: Read = async (folder, ask) => {
    const repository = await openRepository(folder);
    if (typeof repository === "string") return { history: repository };
    const reading = new Reading(root, repository, context, start);
    try {
      const found = await ask(reading);
      const limits = [...(found.limits ?? []), ...limitsOf(reading)];
      const history = repository.boundary.size > 0 ? "shallow" : "complete";
      return { ...found, history, limits, lowerBound: found.lowerBound === true || limits.length > 0 };
    } finally {
      reading.close();
    }
  };

  const found =
    target.type === "unknown"
      ? await whyGone(index, argument, target, request, read)
      : await read(findWorktree(dirname(join(root, target.path)))?.folder ?? root, async (reading) => ({
          ...(await whyExisting(reading, target, request)),
          ...(await whyLine(reading, target, request)),
        }));
  const answer: Why = {
    target: target.type === "unknown" ? null : describeTarget(target),
    items: [],
    total: 0,
    moves: [],
    memories: [],
    others: page(target.type === "symbol" ? target.others.map(describeSymbol) : [], { limit: MAX_OTHERS }),
    suggestions: target.type === "unknown" && !found.target ? target.suggestions : [],
    history: "no-git",
    lowerBound: false,
    limits: [],
    ...found,
  };
  return { ...answer, memories: answer.target ? ((await context.memoriesOn?.(placesIn(answer))) ?? []) : [] };
}

async function whyExisting(reading: Reading, target: Existing, request: PageRequest): Promise<Partial<Why>> {
  const { versions, repository } = reading;
  const version = versions.readDisk(versions.pathFromTop(target.path));
  let subject: Subject = lineSubject;
  let after: Sighting;
  if (target.type === "symbol")
    [subject, after] = [new SymbolSubject(versions), { version, part: target.symbol }];
  else if (target.type === "line") after = lineSighting(version, target.line);
  else after = await (subject = new FileSubject(versions)).sightingOf(version);

  const blob = await blobAtHead(repository, version.path);
  let before = await follow(subject, versions, after, blob, () => uncommittedEdits(repository));
  if (before === "unreadable") return {};
  // A version that does not parse is passed over, and a binary file is known only by its id.
  if (before === after && blob) before = { ...after, version: { ...version, blob } };
  else if (before?.version.text === "" && subject instanceof FileSubject)
    before = after = await subject.sightingOf(before.version);

  const step = { before, after };
  const uncommitted =
    before && isUntouched(before, after)
      ? undefined
      : { change: changeOf(step), ...formerPlace(reading, step) };
  if (!before && subject instanceof SymbolSubject)
    return { uncommitted, limits: await olderLinesLimit(reading, after, await uncommittedEdits(repository)) };
  if (!before) return { uncommitted };
  return { uncommitted, ...(await walkFrom(reading, subject, repository.head, before, [], request)) };
}

async function whyLine(reading: Reading, target: Existing, { limit }: PageRequest): Promise<Partial<Why>> {
  if (target.type !== "symbol" || target.line === undefined) return {};
  const { path, line } = target;
  const { items = [] } = await whyExisting(reading, { type: "line", path, line }, { limit });
  return { ofLine: { line, items } };
}

async function whyGone(
  index: ModelSource,
  argument: string,
  { standsNowhere }: Extract<Target, { type: "unknown" }>,
  request: PageRequest,
  read: Read,
): Promise<Partial<Why>> {
  const { root } = index;
  const listing = await index.query((model) => model.listing);
  const nested = nestedRepositories(
    root,
    listing.files.map(({ path }) => path),
  );
  const path = argument.replace(/:\d+$/, "");
  // `Cart.total` and `cart.ts` look alike, and each search may read the whole history, so the likelier goes first.
  const isPath = path.includes("/") && !argument.includes("#");
  const extension = extensionOf(path);
  const looksLikeFile =
    isPath || (extension !== "" && listing.files.some((file) => extensionOf(file.path) === extension));
  let closest: Partial<Why> | undefined;
  for (const folder of ["", ...nested]) {
    const found = await read(join(root, folder), async (reading) => {
      const asFile = () => (argument.includes("#") ? undefined : removalOfFile(root, reading, path));
      const asName = () => (isPath ? undefined : removalOfName(root, reading, argument, standsNowhere));
      const removal = looksLikeFile
        ? ((await asFile()) ?? (await asName()))
        : ((await asName()) ?? (await asFile()));
      if (!removal)
        return { limits: reading.repository.boundary.size > 0 ? [shallowLimit("its oldest commit")] : [] };

      const { subject, last, successor, commit, parent } = removal;
      const steps = commit ? [{ ...commit, before: last, after: undefined }] : [];
      return {
        target: { ...placeOf(reading, last), kind: last.part.kind },
        gone: successor ? { became: placeOf(reading, successor) } : {},
        ...(!commit && { uncommitted: { change: "removed" as const } }),
        ...(await walkFrom(reading, subject, parent, last, steps, request)),
      };
    });
    if (found.target) return found;
    if (!closest?.limits?.length && found.history !== "no-git") closest = found;
  }
  return closest ?? {};
}

/** Reads one change more than is asked for, to know whether there are more. */
async function walkFrom(
  reading: Reading,
  subject: Subject,
  commit: string,
  sighting: Sighting,
  steps: Step[],
  { limit = Infinity, offset = 0 }: PageRequest,
): Promise<Partial<Why>> {
  const walk = new Walk(reading, subject);
  walk.startAt(commit, sighting);
  const limits = new Set<string>();
  let changes = steps.length;
  let lowerBound = false;
  for await (const step of walk.steps()) {
    if (step.isBoundary) limits.add(shallowLimit(step.id.slice(0, 8)));
    else insert(steps, step);
    if (subject instanceof SymbolSubject && step.after && !step.before && step.parent) {
      const edits = await readEdits(reading.repository, step.id, step.parent);
      for (const each of await olderLinesLimit(reading, step.after, edits, step.id)) limits.add(each);
    }
    if (changesMeaning(step) && ++changes > offset + limit && step.before) {
      lowerBound = true;
      break;
    }
  }
  if (subject instanceof SymbolSubject && subject.hasSkippedVersions)
    limits.add(
      "a version that does not parse was passed over, so a change may be put down to an older commit",
    );
  return { ...(await describeSteps(reading, steps, { limit, offset })), lowerBound, limits: [...limits] };
}

/** Without a commit, the edits are those on disk. */
async function olderLinesLimit(
  { versions }: Reading,
  added: Sighting,
  edits: readonly FileEdit[],
  commit?: string,
): Promise<string[]> {
  const older = await olderLines(versions, added, edits);
  if (!older) return [];
  const path = versions.projectPath(older.path);
  const id = commit?.slice(0, 8);
  const range = shellWord(`${older.startLine},${older.endLine}:${path}`);
  return [
    `most of its lines are older than ${id ?? "the uncommitted change"}, which took them from ${path}; ` +
      `for their history, run: git log -s -L ${range} ${id ? `${id}~` : "HEAD"}`,
  ];
}

/** git gives a commit before its child on another branch if their clocks agree or are wrong. */
function insert(steps: Step[], step: Step): void {
  const { before, after } = step;
  const last = steps.findLast(changesMeaning);
  const isOlder =
    before &&
    last?.after?.part.fingerprint === before.part.fingerprint &&
    last.before?.part.fingerprint !== after?.part.fingerprint &&
    changesMeaning(step) &&
    last.time <= step.time;
  if (isOlder) steps.splice(steps.lastIndexOf(last), 0, step);
  else steps.push(step);
}

function shallowLimit(commit: string): string {
  return `this is a shallow clone, which has nothing before ${commit}; "git fetch --unshallow" brings the rest`;
}

function limitsOf({ isOutOfTime, hasFailed, versions }: Reading): string[] {
  if (isOutOfTime) return [`reading stopped after ${TIME_LIMIT_SECONDS} seconds, before the oldest commits`];
  if (!hasFailed && !versions.lacksSome) return [];
  return ["git could not give some older versions, as in a partial clone, and amk fetches nothing"];
}

function describeSymbol({ path, qualifiedName, kind, line }: SymbolRow): WhyTarget {
  return { path, line, kind, qualifiedName };
}

function describeTarget(target: Existing): WhyTarget {
  if (target.type === "symbol") return describeSymbol(target.symbol);
  return { path: target.path, kind: target.type, ...(target.type === "line" && { line: target.line }) };
}

/** A memory may still name a place that the target has left. */
function placesIn({ target, uncommitted, items, moves }: Why): CodeName[] {
  const places: (PastPlace | null | undefined)[] = [
    target,
    uncommitted?.was,
    ...[...items, ...moves].map(({ was }) => was),
  ];
  return places.flatMap((place) => (place ? { path: place.path, symbol: place.qualifiedName } : []));
}
