import { accessSync, constants } from "node:fs";
import { isAmkError, messageOf, type Check } from "@amk/core";
import { counted } from "@amk/core/output";
import { isLeftOn } from "@amk/core/project";
import { openDatabase, openReadOnly, type Database } from "@amk/core/sqlite";
import { loadSettings, switchedOffBy, type LoadedSettings } from "../settings.js";
import { damaged, explainFault } from "../store/faults.js";
import { assertNotEmptied, sizeOf } from "../store/files.js";
import { projectLocations } from "../store/location.js";
import { selectNumbers } from "../store/rows.js";
import { checkedVersion } from "../store/schema.js";
import { isOff } from "../switch-mistakes.js";
import { waitingCaps } from "./waiting-caps.js";

type Finding = Omit<Check, "name">;

export async function diagnose(root: string): Promise<Check[]> {
  const offBy = await switchedOffBy();
  if (offBy) return [{ name: "store", status: "SKIP", detail: `Switched off by ${offBy}.` }];
  return [
    { name: "settings", ...(await checkSettings(root).catch(unusableSettings)) },
    { name: "store", ...(await checkStore(root).catch(failure)) },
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
  for (const store of waiting) checkFile(store.path, { isWritable: false });
  const settings = await loadSettings(root).catch(() => undefined);
  const found = checkFile(path, { isWritable, settings });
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

function checkFile(
  path: string,
  { isWritable, settings }: { isWritable: boolean; settings?: LoadedSettings },
): Finding {
  assertNotEmptied(path);
  if (sizeOf(path) === 0) return EMPTY;

  let database: Database | undefined;
  try {
    if (isWritable) accessSync(path, constants.W_OK);
    database = isWritable ? openDatabase(path) : openReadOnly(path).database;
    const found = describeStore(database, path);
    return (found.status === "PASS" && settings && waitingCaps(database, settings)) || found;
  } catch (error) {
    throw explainFault(error, path);
  } finally {
    database?.close();
  }
}

function describeStore(database: Database, path: string): Finding {
  const verdict = database.query<{ quick_check: string }>("PRAGMA quick_check(1)").get()?.quick_check;
  if (verdict !== "ok") throw damaged(path, "it fails SQLite's check");
  if (checkedVersion(database, path) === 0) return EMPTY;

  const count = (table: string) => selectNumbers(database, `SELECT count(*) FROM ${table}`)[0] ?? 0;
  if (count("pending_scrubs") > 0) {
    return {
      status: "WARN",
      detail: "Forgotten words may linger in its files.",
      fix: 'Run "amk session reindex".',
    };
  }
  const entries = counted(count("entries"), "entry", "entries");
  return { status: "PASS", detail: `${entries} in ${counted(count("sessions"), "conversation")}.` };
}

function failure(error: unknown): Finding {
  return { status: "FAIL", detail: messageOf(error), fix: isAmkError(error) ? error.hint : undefined };
}
