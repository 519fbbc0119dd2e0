import { isAmkError, messageOf, type Check, type PostgresStore } from "@amk/core";
import { counted } from "@amk/core/output";
import { isLeftOn } from "@amk/core/project";
import { loadSettings, switchedOffBy, type LoadedSettings } from "../settings.js";
import { countAll } from "../store/browse.js";
import type { Database } from "../store/database.js";
import { projectLocations } from "../store/location.js";
import { ServerStore } from "../store/postgres/store.js";
import { sizeOf } from "../store/sqlite/files.js";
import { awaitsScrub, inspectFile } from "../store/sqlite/inspect.js";
import { isOff } from "../switch-mistakes.js";
import { waitingCaps } from "./waiting-caps.js";

type Finding = Omit<Check, "name">;

export async function diagnose(root: string, server?: () => Promise<PostgresStore>): Promise<Check[]> {
  const offBy = await switchedOffBy();
  if (offBy) return [{ name: "store", status: "SKIP", detail: `Switched off by ${offBy}.` }];
  return [
    { name: "settings", ...(await checkSettings(root).catch(unusableSettings)) },
    { name: "store", ...(await (server ? checkServer(root, server) : checkStore(root)).catch(failure)) },
  ];
}

const STOPPED = "Capture is off until that is mended.";

function unusableSettings(error: unknown): Finding {
  const finding = failure(error);
  return { ...finding, detail: `${finding.detail} ${STOPPED}` };
}

async function checkSettings(root: string): Promise<Finding> {
  const { capture, inject, mistake } = await loadSettings(root);
  if (mistake)
    return {
      status: "FAIL",
      detail: `${mistake} ${STOPPED}`,
      fix: 'To turn capture off, write {"session": {"capture": false}} in .agent/amk.json, or set AMK_SESSION_CAPTURE=0.',
    };
  const unclear = ["AMK_SESSION_CAPTURE", "AMK_SESSION_INJECT"].find(
    (name) => !isLeftOn(process.env[name]) && !isOff(process.env[name]),
  );
  const state = (isOn: boolean) => (isOn ? "on" : "off");
  const detail = `Capture is ${state(capture)}, and injection is ${state(inject)}.`;
  if (!unclear) return { status: "PASS", detail };
  return {
    status: "WARN",
    detail: `${detail} ${unclear} is neither 0 nor 1, which counts as off.`,
    fix: "Set it to 0 or 1.",
  };
}

/** Opens the files themselves, since the engine would migrate or move them. */
async function checkStore(root: string): Promise<Finding> {
  const locations = projectLocations(root);
  const { path } = locations.main;
  const isWritable = locations.writable() === locations.main;
  const waiting = locations.waiting().filter((store) => store.folder.isTrusted() && sizeOf(store.path) > 0);
  for (const store of waiting) await checkFile(store.path, { isWritable: false });
  const settings = await loadSettings(root).catch(() => undefined);
  const found = await checkFile(path, { isWritable, settings });
  if (found.status !== "PASS") return found;
  if (!isWritable) {
    return {
      status: "WARN",
      detail: `${path} cannot be written from here, so only reading and adding entries work.`,
      fix: "Check the permissions of its folder. In a sandbox this is expected.",
    };
  }
  if (waiting.length === 0) return found;
  return {
    status: "WARN",
    detail: `${found.detail} Another process is using ${waiting[0]?.path}, so amk cannot remove that.`,
    fix: "Update any older amk in this project, and restart the agents that run it.",
  };
}

const EMPTY: Finding = { status: "PASS", detail: "Nothing has been stored yet." };

async function checkFile(
  path: string,
  { isWritable, settings }: { isWritable: boolean; settings?: LoadedSettings },
): Promise<Finding> {
  const check = async (database: Database) =>
    (await awaitsScrub(database)) ? UNSCRUBBED : describeStore(database, settings);
  return (await inspectFile(path, { isWritable }, check)) ?? EMPTY;
}

const UNSCRUBBED: Finding = {
  status: "WARN",
  detail: "Forgotten words may linger in its files.",
  fix: 'Run "amk session reindex".',
};

async function checkServer(root: string, server: () => Promise<PostgresStore>): Promise<Finding> {
  const settings = await loadSettings(root).catch(() => undefined);
  const store = new ServerStore(await server());
  const found = await store
    .read((database) => describeStore(database, settings))
    .finally(() => store.close());
  const detail = `${found.detail} The store is ${store.path}.`;
  const { path } = projectLocations(root).main;
  if (found.status !== "PASS" || sizeOf(path) === 0) return { ...found, detail };
  return {
    status: "WARN",
    detail: `${detail} The one in ${path} is not searched, and "amk forget" does not reach it.`,
    fix: 'To move it, run "amk session import" on that file for each namespace, and then delete the file.',
  };
}

async function describeStore(database: Database, settings: LoadedSettings | undefined): Promise<Finding> {
  const waiting = settings && (await waitingCaps(database, settings));
  if (waiting) return waiting;
  const { entries, sessions } = await countAll(database);
  return {
    status: "PASS",
    detail: `${counted(entries, "entry", "entries")} in ${counted(sessions, "conversation")}.`,
  };
}

function failure(error: unknown): Finding {
  return { status: "FAIL", detail: messageOf(error), fix: isAmkError(error) ? error.hint : undefined };
}
