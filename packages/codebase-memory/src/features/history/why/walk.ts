// Follows a subject back through history, newest first, along every branch that led to it.
import { readCommits, readEdits } from "../commits.js";
import { revertedIds } from "../message.js";
import { literalPath, type LogEntry, type LogStream } from "./log-stream.js";
import type { Reading } from "./reading.js";
import { follow, linesOf, type Sighting, type Subject } from "./subject.js";

/** What one commit did to the subject. */
export interface Step {
  id: string;
  time: number;
  before: Sighting | undefined;
  after: Sighting | undefined;
  /** The commit that `before` was sought in, unless this is a merge. */
  parent?: string;
  /** A shallow clone's oldest commit, which may or may not have changed it. */
  isBoundary?: boolean;
}

/** The history of one path. git's log leaves out most commits, so it is joined up by the files' contents. */
interface Trail {
  path: string;
  log: LogStream;
  entries: AsyncIterator<LogEntry, undefined>;
  next?: LogEntry;
  latest: Sighting;
  sightings: Map<string, Sighting>;
  /** The contents whose commit is still to come. The trail ends with the last of them. */
  awaited: Set<string>;
}

export class Walk {
  #trails: Trail[] = [];
  readonly #visited = new Set<string>();
  /** A commit without parents is where the subject began only if nothing older has it. */
  #root: Step | undefined;

  constructor(
    private readonly reading: Reading,
    private readonly subject: Subject,
  ) {}

  /** `sighting` is where the subject is in `commit`. */
  startAt(commit: string, sighting: Sighting): void {
    const { path, blob } = sighting.version;
    // Without the full history, a change that its own branch undid would be missed.
    const log = this.reading.log(["-c", "--full-history", commit, "--", literalPath(path)]);
    const [sightings, awaited] = [new Map([[blob, sighting]]), new Set([blob])];
    this.#trails.push({
      path,
      log,
      entries: log[Symbol.asyncIterator](),
      latest: sighting,
      sightings,
      awaited,
    });
  }

  /** Gives each commit that changed, renamed or moved it. */
  async *steps(): AsyncGenerator<Step> {
    while (!this.reading.isOutOfTime) {
      const trail = await this.#newestTrail();
      const entry = trail?.next;
      if (!trail || !entry) break;
      trail.next = undefined;
      if (entry.path !== trail.path || !entry.after) continue;
      const after = trail.sightings.get(entry.after);
      if (!after) {
        yield* this.#overruled(trail, entry);
        continue;
      }
      trail.latest = after;
      if (entry.parents.length > 0) trail.awaited.delete(entry.after);
      const key = `${entry.id} ${entry.path}`;
      if (this.#visited.has(key)) continue;
      this.#visited.add(key);
      yield* entry.parents.length > 1 ? this.#merge(trail, entry, after) : this.#commit(trail, entry, after);
    }
    if (this.#root) yield this.#root;
  }

  /** A change on a branch whose merge kept the other side's file. */
  async *#overruled({ path, latest }: Trail, entry: LogEntry): AsyncGenerator<Step> {
    const { id, time, parents } = entry;
    const [blob] = entry.before;
    if (parents.length !== 1 || !blob || !entry.after || this.#visited.has(`${id} ${path}`)) return;
    const find = async (known: Sighting, contents: string) => {
      const version = await this.reading.versions.read(path, contents);
      return version && this.subject.findIn(known, version, false);
    };
    const after = await find(latest, entry.after);
    const before = after && (await find(after, blob));
    if (!before || before.part.fingerprint === after.part.fingerprint) return;
    this.#visited.add(`${id} ${path}`);
    yield { id, time, before, after };
  }

  async #newestTrail(): Promise<Trail | undefined> {
    for (const trail of this.#trails) {
      if (trail.awaited.size === 0) {
        trail.log.stop();
        trail.next = undefined;
      } else if (!(trail.next ??= (await trail.entries.next()).value)) await this.reading.finish(trail.log);
    }
    this.#trails = this.#trails.filter(({ next }) => next);
    return this.#trails.toSorted((a, b) => (b.next?.time ?? 0) - (a.next?.time ?? 0))[0];
  }

  async *#commit(trail: Trail, entry: LogEntry, after: Sighting): AsyncGenerator<Step> {
    const { id, time } = entry;
    if (this.reading.repository.boundary.has(id))
      return yield { id, time, before: after, after, isBoundary: true };
    this.#root = entry.parents.length === 0 ? { id, time, before: undefined, after } : undefined;
    if (this.#root) return;
    const before = await this.#inParent(trail, entry, after, 0, true);
    if (before === "unreadable") return;
    if (before && isUntouched(before, after)) return;
    yield { id, time, before, after, parent: entry.parents[0] };
    if (!before) yield* this.#beforeRemoval(entry, after);
  }

  /** A merge is a step only if it has a line of its own, as after a conflict. */
  async *#merge(trail: Trail, entry: LogEntry, after: Sighting): AsyncGenerator<Step> {
    const found: (Sighting | "unreadable" | undefined)[] = [];
    for (const at of entry.parents.keys()) found.push(await this.#inParent(trail, entry, after, at, false));
    const isInherited = () =>
      found.some((each) => each === "unreadable" || each?.part.fingerprint === after.part.fingerprint);
    if (isInherited()) return;
    // One branch may have moved it while the other changed it.
    for (const at of entry.parents.keys()) found[at] ??= await this.#inParent(trail, entry, after, at, true);
    if (isInherited()) return;

    const sides = found.filter((each) => typeof each === "object");
    const inherited = new Set(sides.flatMap(linesOf).map((line) => line.trim()));
    if (linesOf(after).some((line) => line.trim() !== "" && !inherited.has(line.trim())))
      yield { id: entry.id, time: entry.time, before: sides[0], after };
  }

  /** Finds the subject in one parent, and arranges to go on from there. */
  async #inParent(trail: Trail, entry: LogEntry, after: Sighting, at: number, isThorough: boolean) {
    const { versions, repository } = this.reading;
    const [parent = "", blob] = [entry.parents[at], entry.before[at]];
    let before: Sighting | "unreadable" | undefined = blob ? trail.sightings.get(blob) : undefined;
    if (!before && isThorough) {
      before = await follow(this.subject, versions, after, blob, () =>
        readEdits(repository, entry.id, parent),
      );
    } else if (!before && blob) {
      const version = await versions.read(trail.path, blob);
      before = version ? await this.subject.findIn(after, version, false) : "unreadable";
    }
    if (typeof before !== "object") return before;

    if (blob && before.version.path === trail.path) {
      trail.sightings.set(blob, before);
      trail.awaited.add(blob);
    } else if (before !== after) this.startAt(parent, before);
    return before;
  }

  /** A commit that brings the subject back by reverting its removal leads on to its earlier life. */
  async *#beforeRemoval(entry: LogEntry, restored: Sighting): AsyncGenerator<Step> {
    const { versions, repository } = this.reading;
    const [commit] = (await readCommits(repository, [entry.id], { files: false })) ?? [];
    const ids = revertedIds(commit?.message ?? "").filter((id) => id.length === entry.id.length);
    const [removal] = (await readCommits(repository, ids.slice(0, 1))) ?? [];
    const blob = removal?.files.find(({ path, was = path }) => was === entry.path)?.before;
    const version = blob && (await versions.read(entry.path, blob));
    const before = version && (await this.subject.findIn(restored, version, false));
    if (!removal || !before) return;
    yield { id: removal.id, time: Date.parse(removal.date) / 1000, before, after: undefined };
    this.startAt(`${removal.id}^`, before);
  }
}

export function isUntouched(before: Sighting, after: Sighting): boolean {
  return before.part.fingerprint === after.part.fingerprint && !hasMoved(before, after);
}

export function hasMoved(before: Sighting, after: Sighting): boolean {
  return before.version.path !== after.version.path || before.part.qualifiedName !== after.part.qualifiedName;
}
