import { AmkError, messageOf } from "@amk/core";
import * as v from "valibot";
import { hideCredentials } from "../../system/credentials.js";
import { request, type RequestOptions } from "../../system/http.js";
import { dateFrom } from "../job.js";
import { withNetrcLogin } from "./logins.js";
import type { PipSettings } from "./settings.js";

/** One archive of a project. */
export interface Upload {
  file: string;
  at: Date | undefined;
}

const time = v.nullish(v.string());
const simpleSchema = v.object({ files: v.array(v.object({ filename: v.string(), "upload-time": time })) });
const legacySchema = v.object({
  releases: v.record(v.string(), v.array(v.object({ filename: v.string(), upload_time_iso_8601: time }))),
});
const MAX_BYTES = 50_000_000;

/** When each of a project's archives was uploaded, from its indexes. pip reports no dates. */
export async function uploadsOf(name: string, settings: PipSettings, signal: AbortSignal): Promise<Upload[]> {
  const indexes = settings.indexes.filter((each) => /^https?:/.test(each));
  const options = { ...settings.connection, signal };
  const answers = await Promise.allSettled(indexes.map((index) => uploadsAt(index, name, options)));
  const uploads = answers.flatMap((answer) => (answer.status === "fulfilled" ? answer.value : []));

  // An extra index may turn away questions about what it does not hold.
  const failure = answers.find((answer) => answer.status === "rejected");
  if (uploads.length > 0 || !failure) return uploads;
  const reason = hideCredentials(messageOf(failure.reason));
  throw new AmkError("command_failed", `The release dates of ${name} could not be read: ${reason}`, {
    hint: 'amk takes a login from the index\'s URL or from .netrc, not from a keyring. Run "amk tools doctor".',
  });
}

async function uploadsAt(index: string, name: string, options: RequestOptions): Promise<Upload[]> {
  const base = withNetrcLogin(index.replace(/\/?$/, "/"));
  const read = (path: string, accept: string) => readJson(new URL(path, base), { ...options, accept });

  const simple = await read(`${name}/`, "application/vnd.pypi.simple.v1+json");
  if (v.is(simpleSchema, simple) && simple.files.some((file) => file["upload-time"])) {
    return simple.files.map((file) => ({ file: file.filename, at: dateFrom(file["upload-time"]) }));
  }
  // Many mirrors give dates only through PyPI's older API.
  const legacy = await read(`../pypi/${name}/json`, "application/json");
  const files = v.is(legacySchema, legacy) ? Object.values(legacy.releases).flat() : [];
  return files.map((file) => ({ file: file.filename, at: dateFrom(file.upload_time_iso_8601) }));
}

/** The versions that have no archive from before `cutoff`. */
export function versionsAfter(cutoff: Date, uploads: readonly Upload[]): string[] {
  const wheels = uploads.filter(({ file }) => file.endsWith(".whl"));
  const versionOf = ({ file }: Upload) => file.split("-")[1] ?? "";
  const old = new Set(wheels.filter(({ at }) => at && at <= cutoff).map(versionOf));
  return [...new Set(wheels.map(versionOf))].filter(
    (version) => /^\d[\w.!+]*$/.test(version) && !old.has(version),
  );
}

async function readJson(url: URL, options: RequestOptions): Promise<unknown> {
  const { status, body } = await request(url, { ...options, maxBytes: MAX_BYTES });
  if (status === 401 || status === 403) throw new Error(`${url.host} wants a login (${status}).`);
  try {
    return status === 200 ? JSON.parse(body.toString()) : undefined;
  } catch {
    // An index that speaks only HTML has no dates.
    return undefined;
  }
}
