import { resolve } from "node:path";
import { AmkError, type Reporter } from "@amk/core";
import { counted } from "@amk/core/output";
import { projectPath } from "@amk/core/project";
import { installedSkills } from "../catalog.js";
import { sessionServerUrl } from "../session-server.js";
import type { Terminal } from "../terminal.js";
import { applyRestore } from "./apply.js";
import { openArchive } from "./archive.js";
import { createBackup, type BackupReport } from "./create.js";
import { removeOldDrafts } from "./drafts.js";
import { encryptTo, encryptWithPassphrase } from "./encryption.js";
import { damagedBackup, summarise, type ItemSummary } from "./manifest.js";
import { readPassphrase } from "./passphrase.js";
import { findPlaces, projectName } from "./places.js";
import { isChange, placesOf, planRestore, type Action } from "./plan.js";
import { asideFolder } from "./set-aside.js";
import { verify, type Problem } from "./verify.js";

/** Where a command runs, and whom it may ask. */
interface Setting {
  root: string;
  cwd: string;
  terminal: Terminal;
}

interface Reading {
  file: string;
  identity?: string[];
}

interface Writing {
  file: string;
  include?: string[];
  exclude?: string[];
  recipient?: string[];
  passphrase: boolean;
  overwrite: boolean;
}

interface Restoring extends Reading {
  only?: string[];
  exclude?: string[];
  yes: boolean;
}

interface Origin {
  file: string;
  createdAt: string;
  project: string;
}

export interface VerifyReport extends Origin {
  encrypted: boolean;
  items: ItemSummary[];
  total: number;
  problems: Problem[];
}

export interface RestoreReport extends Origin {
  /** The name of this project's folder, where `project` is that of the backup's. */
  into: string;
  done: boolean;
  awaitsApproval: boolean;
  items: { item: string; path: string; action: Action }[];
  total: number;
  leftOut: BackupReport["leftOut"];
  /** The folders that hold what was replaced, or would. */
  setAside: string[];
}

export async function backUp(input: Writing, { root, cwd, terminal }: Setting): Promise<BackupReport> {
  if (sessionServerUrl())
    reporterFor(terminal).onWarning?.(
      "The session memory in PostgreSQL is not in this backup. Save it with pg_dump.",
    );
  const { include = [], exclude = [], recipient, passphrase } = input;
  if (recipient && passphrase) {
    throw new AmkError("invalid_input", "An archive is encrypted to keys or with a passphrase, not both.", {
      kind: "usage",
      hint: "Give --recipient or --passphrase.",
    });
  }
  return createBackup(await placesHere(root), {
    ...reporterFor(terminal),
    root,
    file: resolve(cwd, input.file),
    include,
    exclude,
    mayOverwrite: input.overwrite,
    async cipher() {
      if (passphrase) return encryptWithPassphrase(() => readPassphrase(terminal, { isNew: true }));
      return recipient && encryptTo(recipient);
    },
  });
}

export async function verifyBackup(input: Reading, setting: Setting): Promise<VerifyReport> {
  const { archive, manifest, problems, origin } = await openAndVerify(input, setting);
  const items = manifest.items.map(summarise);
  return { ...origin, encrypted: archive.isEncrypted, items, total: items.length, problems };
}

export async function restoreBackup(input: Restoring, setting: Setting): Promise<RestoreReport> {
  const { root, terminal } = setting;
  const { only = [], exclude = [], yes } = input;
  const { archive, manifest, problems, origin } = await openAndVerify(input, setting);
  if (problems[0]) {
    const rest =
      problems.length > 1 ? `, and --verify lists ${counted(problems.length - 1, "more problem")}` : "";
    throw damagedBackup(archive.file, `${JSON.stringify(problems[0].path)} is ${problems[0].problem}${rest}`);
  }

  const places = await placesHere(root);
  const { steps, leftOut } = await planRestore(manifest, places, { only, exclude });
  if (yes) placesOf(steps).forEach(removeOldDrafts);
  const changes = steps.filter(isChange);
  const done = yes && changes.length > 0;
  const setAside = done
    ? await applyRestore(archive, changes, reporterFor(terminal))
    : changes.filter(({ action }) => action === "replace").map(({ place }) => asideFolder(place).location);

  const shown = (path: string) => projectPath(root, path) ?? path;
  return {
    ...origin,
    into: projectName(root),
    done,
    awaitsApproval: !yes && changes.length > 0,
    items: steps.map(({ place, target, action }) => ({ item: place.name, path: shown(target), action })),
    total: steps.length,
    leftOut,
    setAside: [...new Set(setAside)].map(shown),
  };
}

async function openAndVerify({ file, identity = [] }: Reading, { cwd, terminal }: Setting) {
  const keys = { identityFiles: identity, passphrase: () => readPassphrase(terminal) };
  const archive = await openArchive(resolve(cwd, file), keys);
  const { manifest, problems } = await verify(archive);
  const origin = { file: archive.file, createdAt: manifest.createdAt, project: manifest.project };
  return { archive, manifest, problems, origin };
}

async function placesHere(root: string) {
  return findPlaces(root, (await installedSkills()).values());
}

function reporterFor(terminal: Terminal): Reporter {
  return {
    onProgress: (progress) => terminal.progress(progress),
    onWarning: (warning) => terminal.message(`amk: ${warning}`),
  };
}
