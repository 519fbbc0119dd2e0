import { devNull } from "node:os";
import { dirname } from "node:path";
import { AmkError } from "@amk/core";
import { runCommand, withoutVariables } from "../../system/command.js";
import type { Connection } from "../../system/http.js";
import { findProgram, IS_WINDOWS } from "../../system/programs.js";
import { withLoginOf } from "./logins.js";

export interface Python {
  path: string;
  version: string;
  /** Undefined if it has no pip, or one too old to install into another environment. */
  pipVersion?: string;
}

export interface PipSettings {
  /** The main one first. */
  indexes: string[];
  connection: Connection;
  /** For pip: the settings that were carried over, and no others. */
  env: NodeJS.ProcessEnv;
}

const PROBE = `import sys; print(sys.executable); print(sys.version.split()[0])
try: import pip; print(pip.__version__)
except ImportError: pass`;

/** How to reach an index. Any other setting, such as `target` or `user`, could send files outside the tool's folder. */
const NETWORK_SETTINGS = [
  "proxy",
  "cert",
  "client-cert",
  "trusted-host",
  "timeout",
  "default-timeout",
  "retries",
  "keyring-provider",
];
const SOURCE_SETTINGS = ["index-url", "extra-index-url", "find-links", "no-index"];

export async function findPython(signal?: AbortSignal): Promise<Python> {
  // On Windows, `python3` is usually a shortcut to the Store.
  const names = IS_WINDOWS ? ["py", "python"] : ["python3", "python"];
  const program = names.map((name) => findProgram(name)).find(Boolean);
  if (program) return probePython(program, signal);
  throw new AmkError("manager_missing", "Python is not on PATH.", {
    hint: "Install Python 3, or choose a tool from npm.",
  });
}

export async function probePython(program: string, signal?: AbortSignal): Promise<Python> {
  const output = await ask(program, ["-c", PROBE], signal);
  const [path = program, version = "", pipVersion = ""] = output.trim().split(/\r?\n/);
  const [major = 0, minor = 0] = pipVersion.split(".").map(Number);
  return { path, version, pipVersion: major > 22 || (major === 22 && minor >= 3) ? pipVersion : undefined };
}

export async function readPipSettings(
  { path }: Python,
  mirror?: string,
  signal?: AbortSignal,
): Promise<PipSettings> {
  const own = parseSettings(await ask(path, ["-m", "pip", "config", "list"], signal));
  const carried = [...own].filter(
    ([name]) => NETWORK_SETTINGS.includes(name) || (!mirror && SOURCE_SETTINGS.includes(name)),
  );
  const variables = carried.map(([name, value]) => [`PIP_${name.toUpperCase().replaceAll("-", "_")}`, value]);

  const ownIndex = own.get("index-url") ?? "https://pypi.org/simple/";
  const extras = own.get("extra-index-url")?.split(/\s+/).filter(Boolean) ?? [];
  const indexes = mirror ? [withLoginOf([ownIndex, ...extras], mirror)] : [ownIndex, ...extras];
  // pip would fail with a traceback that quotes part of the password.
  if (indexes.some((index) => /^https?:/.test(index) && !URL.canParse(index))) {
    throw new AmkError("command_failed", "An index in pip's settings is not a valid URL.", {
      hint: 'See "pip config list". In a login, write / as %2F, ? as %3F and # as %23.',
    });
  }
  return {
    indexes,
    connection: { proxy: own.get("proxy"), caFile: own.get("cert") ?? process.env.REQUESTS_CA_BUNDLE },
    env: {
      ...withoutVariables(/^(PIP_|PYTHONPATH$|PYTHONHOME$)/i),
      ...Object.fromEntries(variables),
      // pip takes the credentials for the index that its command line names from its namesake here.
      ...(mirror && { PIP_EXTRA_INDEX_URL: indexes[0] }),
      PIP_CONFIG_FILE: IS_WINDOWS ? "nul" : devNull,
      PIP_DISABLE_PIP_VERSION_CHECK: "1",
      PIP_NO_INPUT: "1",
    },
  };
}

/** Python imports from the folder that it starts in, and from PYTHONPATH. Neither may be a project's. */
function ask(python: string, args: string[], signal?: AbortSignal): Promise<string> {
  return runCommand(python, args, {
    cwd: dirname(python),
    env: withoutVariables(/^(PYTHONPATH|PIP_QUIET)$/i),
    signal,
  });
}

/** Lines such as `global.index-url='…'`. A later section wins, as it does in pip. */
function parseSettings(output: string): Map<string, string> {
  const lines = [...output.matchAll(/^([^.\s]+)\.([\w-]+)=(['"])(.*)\3\r?$/gm)];
  const unescaped = (value: string) =>
    value.replace(/\\(.)/g, (_, next) => (next === "n" ? " " : next)).trim();
  return new Map(
    ["global", "install", ":env:"]
      .flatMap((section) => lines.filter((line) => line[1] === section))
      .map(([, , name = "", , value = ""]) => [name, unescaped(value)]),
  );
}
