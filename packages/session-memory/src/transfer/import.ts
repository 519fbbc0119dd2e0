import { realpathSync, statSync } from "node:fs";
import { basename, resolve } from "node:path";
import { AmkError, isAmkError, messageOf } from "@amk/core";
import { openReadOnly } from "@amk/core/sqlite";
import { cleanLabel } from "../capture/clean.js";
import { isEmptyOfMeaning, substanceOf } from "../capture/noise.js";
import { projectFiles } from "../code/anchors.js";
import type { Context } from "../context.js";
import { plainDraft } from "../draft.js";
import { HOSTS } from "../hosts/all.js";
import { transcriptsIn } from "../hosts/folders.js";
import type { Host, Transcript, TranscriptReader } from "../hosts/transcript.js";
import type { Draft } from "../store/insert.js";
import { IN_MEMORY } from "../store/location.js";
import { selectPrunable } from "../store/prune.js";
import { parseIsoTime } from "../time.js";
import { Intake } from "./intake.js";
import { learnFromTranscript } from "./learn.js";
import { Project } from "./project.js";
import { isPythonKitRecord, PYTHON_KIT, PythonKitReader } from "./python-kit.js";
import { BROKEN, readRecords } from "./records.js";
import { ExportReader, isExportRecord } from "./restore.js";
import { isDatabase, salvageRecords } from "./salvage.js";

export interface ImportReport {
  /** How many files were read, by format. Each conversation in a host's database counts as one. */
  files: Record<string, number>;
  added: number;
  /** Standing rules that were found in the transcripts' prompts. `added` leaves them out. Absent if there were none. */
  rules?: number;
  /** Entries that the store had already. */
  present: number;
  /** Entries that were left out because they had been forgotten. */
  forgotten: number;
  /** Lines, or rows of a damaged store, that could not be read, and were skipped. */
  brokenLines: number;
  /** Files that could not be read, or only in part. */
  problems: { file: string; problem: string }[];
  /** Turns now beyond the caps on count and age, which `prune` would remove. */
  beyondCaps: number;
}

interface Source {
  file: string;
  /** A file that the user named is imported whichever project it came from. */
  isNamed: boolean;
}

type Reader = TranscriptReader | ExportReader | PythonKitReader;

const MAX_FOLDER_DEPTH = 5;

export async function importFiles(context: Context, paths: readonly string[]): Promise<ImportReport> {
  const { root, store, namespace, settings } = context;
  const project = root === undefined ? undefined : await Project.at(root);
  const sources = paths.length > 0 ? paths.flatMap(sourcesAt) : discover(project);

  const importer = new Importer(context, project);
  for (const [done, source] of sources.entries()) {
    context.onProgress?.({ step: "Importing", done, total: sources.length });
    await importer.read(source);
  }
  const beyondCaps = (await store.read((database) => selectPrunable(database, namespace, settings))).length;
  return { ...importer.report, beyondCaps };
}

function discover(project: Project | undefined): Source[] {
  if (project) return project.candidateTranscripts().map((file) => ({ file, isNamed: false }));
  throw new AmkError("invalid_input", "Without a project there are no transcripts to look for.", {
    kind: "usage",
    hint: "Name the files to import, or open the memory with a root.",
  });
}

function sourcesAt(path: string): Source[] {
  const file = resolve(path);
  const stats = statSync(file, { throwIfNoEntry: false });
  if (stats?.isFile()) return [{ file, isNamed: true }];
  if (stats?.isDirectory())
    return transcriptsIn(file, MAX_FOLDER_DEPTH).map((found) => ({ file: found, isNamed: false }));
  throw new AmkError("file_unreadable", `${file} is not a file or a folder.`, {
    hint: "Check the path. Nothing was imported.",
  });
}

class Importer {
  readonly #context: Context;
  readonly #project: Project | undefined;
  readonly #intake: Intake;
  readonly #files: ImportReport["files"] = {};
  readonly #problems: ImportReport["problems"] = [];
  #brokenLines = 0;
  #rules = 0;

  constructor(context: Context, project: Project | undefined) {
    this.#context = context;
    this.#project = project;
    this.#intake = new Intake(context);
  }

  get report(): Omit<ImportReport, "beyondCaps"> {
    return {
      files: this.#files,
      ...this.#intake.counts,
      ...(this.#rules > 0 && { rules: this.#rules }),
      brokenLines: this.#brokenLines,
      problems: this.#problems,
    };
  }

  async read({ file, isNamed }: Source): Promise<void> {
    const hostDatabase = HOSTS.find(({ database }) => database?.name.test(basename(file)))?.database;
    if (hostDatabase) return this.#readDatabase(file, hostDatabase);

    let reader: Reader | undefined;
    let isOurs = isNamed || !this.#project;
    let broken = 0;

    try {
      for await (const record of this.#recordsOf(file)) {
        if (record === BROKEN) broken++;
        else reader ??= this.#readerFor(record, file);
        if (record === BROKEN || !reader) continue;

        if (reader instanceof ExportReader || reader instanceof PythonKitReader) {
          isOurs = true;
          broken += await reader.add(record);
          continue;
        }
        reader.add(record);
        if (isOurs || reader.place === undefined) continue;
        // Another project's transcript is read no further than it takes to tell.
        if (!this.#project?.includes(reader.place, reader)) return;
        isOurs = true;
      }
    } catch (error) {
      if (isAmkError(error) && error.code !== "newer_format") throw error;
      this.#problems.push({ file, problem: messageOf(error) });
      if (!reader || isAmkError(error)) return;
    }

    if (!reader && isNamed) {
      const titles = HOSTS.map(({ title }) => title);
      const hosts = `${titles.slice(0, -1).join(", ")} or ${titles.at(-1)}`;
      this.#problems.push({ file, problem: `It is not an amk export or store, or a ${hosts} transcript.` });
    }
    if (!reader || !isOurs) return;
    const ownFormat = isDatabase(file) ? "store" : "export";
    const format =
      reader instanceof ExportReader
        ? ownFormat
        : reader instanceof PythonKitReader
          ? PYTHON_KIT
          : reader.host;
    this.#files[format] = (this.#files[format] ?? 0) + 1;
    this.#brokenLines += broken;
    if (reader instanceof ExportReader) await reader.finish();
    else if (reader instanceof PythonKitReader) await this.#storeLog(reader, file);
    else await this.#storeTranscript(reader.finish(), reader.host, file);
  }

  /** Even if it was named, only this project's conversations are taken, since it holds those of every project. */
  async #readDatabase(file: string, format: NonNullable<Host["database"]>): Promise<void> {
    try {
      const { database } = openReadOnly(realpathSync(file));
      try {
        for (const conversation of format.conversationsIn(database, this.#context.root)) {
          if (this.#project && !this.#project.includes(conversation.place ?? "", conversation)) continue;
          this.#files[conversation.host] = (this.#files[conversation.host] ?? 0) + 1;
          await this.#storeTranscript(conversation.finish(), conversation.host, file);
        }
      } finally {
        database.close();
      }
    } catch (error) {
      if (isAmkError(error)) throw error;
      this.#problems.push({ file, problem: messageOf(error) });
    }
  }

  async #storeLog({ conversations, facts }: PythonKitReader, file: string): Promise<void> {
    for (const conversation of conversations) await this.#storeTranscript(conversation, PYTHON_KIT, file);
    const reader = new ExportReader(this.#context, this.#intake);
    for (const fact of facts) this.#brokenLines += await reader.add(fact);
    await reader.finish();
  }

  #recordsOf(file: string): AsyncIterable<unknown> | Iterable<unknown> {
    const { path, exists, isServer } = this.#context.store;
    // Before any reading: closing a descriptor of the open store would drop this process's locks on it.
    if (exists && !isServer && path !== IN_MEMORY && realpathSync(file) === realpathSync(path)) {
      throw new AmkError("invalid_input", `${file} is the store itself.`, {
        kind: "usage",
        hint: "To recover it, move it aside first.",
      });
    }
    return isDatabase(file) ? salvageRecords(this.#context, file) : readRecords(file);
  }

  #readerFor(record: unknown, file: string): Reader | undefined {
    if (isPythonKitRecord(record)) return new PythonKitReader();
    const reader = HOSTS.map((host) => host.readerFor?.(record, file)).find(Boolean);
    if (reader) return reader;
    return isExportRecord(record) ? new ExportReader(this.#context, this.#intake) : undefined;
  }

  async #storeTranscript({ session, turns }: Transcript, host: string, file: string): Promise<void> {
    let at =
      turns.map((turn) => parseIsoTime(turn.at ?? "")).find(Boolean) ?? Math.floor(statSync(file).mtimeMs);

    const drafts: Draft[] = [];
    const answered: Draft[] = [];
    for (const [index, turn] of turns.entries()) {
      at = parseIsoTime(turn.at ?? "") ?? at;
      const text = substanceOf(turn.kind, turn.text);
      if (text === undefined) continue;
      const paths = turn.files.flatMap((path) => this.#project?.relativePath(path) ?? []);
      const draft = plainDraft(this.#context, turn.kind, {
        session: cleanLabel(session ?? "") || cleanLabel(basename(file).replace(/\.jsonl?(?:\.zst)?$/, "")),
        speaker: turn.kind === "prompt" ? "user" : "assistant",
        host,
        branch: cleanLabel(turn.branch ?? ""),
        text,
        at,
        files: projectFiles(this.#context.root, paths),
        tags: [],
        sources: [],
      });
      if (isEmptyOfMeaning(draft.text)) continue;
      drafts.push(draft);
      const next = turns[index + 1];
      if (next?.kind === "reply" && substanceOf("reply", next.text) === undefined) answered.push(draft);
    }
    await this.#intake.addTranscript(drafts);
    this.#rules += await learnFromTranscript(this.#context, drafts, answered);
  }
}
