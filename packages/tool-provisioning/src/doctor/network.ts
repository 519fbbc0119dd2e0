import { isAmkError, messageOf, type Check } from "@amk/core";
import { oneLine } from "@amk/core/output";
import { askNpm, findNpm } from "../install/npm/settings.js";
import { withNetrcLogin } from "../install/pypi/logins.js";
import { findPython, readPipSettings } from "../install/pypi/settings.js";
import type { Policy } from "../policy/policy.js";
import { hideCredentials } from "../system/credentials.js";
import { proxyFor, request, type Connection } from "../system/http.js";

interface Probe {
  name: string;
  address: string;
  connection: Connection;
  /** Resolves to the HTTP status of an answer. */
  ask(): Promise<number>;
}

/** Which package managers exist, where each would fetch from, and whether those places answer. */
export async function checkManagers({ mirrors }: Policy): Promise<Check[]> {
  const checks = await Promise.all([
    checkNpm(mirrors.npm).catch((error) => [unusable("npm", error)]),
    checkPip(mirrors.pypi).catch((error) => [unusable("pip", error)]),
  ]);
  return checks.flat().map((check) => ({ ...check, detail: hideCredentials(oneLine(check.detail)) }));
}

async function checkNpm(mirror: string | undefined): Promise<Check[]> {
  const { path, version, settings, scopes } = await findNpm();
  const connection = {
    proxy: settings.get("https-proxy") ?? settings.get("proxy"),
    noProxy: settings.get("noproxy")?.replace(/["[\]]/g, ""),
    caFile: settings.get("cafile"),
  };
  const check = (name: string, address: string, args = [`--registry=${address}`]) =>
    probe({ name: `npm ${name}`, address, connection, ask: () => ping(path, args) });
  const checkScope = async (name: string, address = settings.get(name) ?? ""): Promise<Check> =>
    address.includes("***")
      ? {
          name: `npm ${name}`,
          status: "SKIP",
          detail: `${address} cannot be asked, as npm hides part of it.`,
        }
      : check(name, address);

  const probes = mirror
    ? [check("mirror", mirror)]
    : [
        check("registry", settings.get("registry") ?? "https://registry.npmjs.org/", []),
        ...scopes.map((name) => checkScope(name)),
      ];
  return [
    { name: "npm", status: "PASS", detail: `${version ?? "found"} at ${path}` },
    ...(await Promise.all(probes)),
  ];
}

/** npm asks, since only it knows its logins. */
async function ping(npm: string, args: readonly string[]): Promise<number> {
  try {
    await askNpm(npm, ["ping", "--fetch-retries=0", "--fetch-timeout=20000", ...args]);
    return 200;
  } catch (error) {
    const [, status, fault] = /code (?:E(\d{3})|(\S+))/.exec(messageOf(error)) ?? [];
    if (status) return Number(status);
    throw fault ? new Error(fault) : error;
  }
}

async function checkPip(mirror: string | undefined): Promise<Check[]> {
  const python = await findPython();
  const found = `Python ${python.version} at ${python.path}`;
  if (!python.pipVersion) {
    const detail = `${found} has no pip of version 22.3 or later, so an install will try the copy in its venv module.`;
    return [
      { name: "pip", status: "WARN", detail, fix: "Install or update pip. Its index was not checked." },
    ];
  }
  const { indexes, connection } = await readPipSettings(python, mirror);
  const name = mirror ? "pip mirror" : "pip index";
  const probes = indexes.map((address) =>
    probe({
      name,
      address,
      connection,
      ask: async () => (await request(withNetrcLogin(address), connection)).status,
    }),
  );
  return [
    { name: "pip", status: "PASS", detail: `${python.pipVersion}, with ${found}` },
    ...(await Promise.all(probes)),
  ];
}

async function probe(target: Probe): Promise<Check> {
  const { name, address, connection } = target;
  if (!/^https?:/.test(address) || !URL.canParse(address)) {
    return { name, status: "SKIP", detail: `${address} is not on a web server.` };
  }
  const proxy = proxyFor(new URL(address), connection);
  const trust = connection.caFile ? `, trusting ${connection.caFile}` : "";
  const route = `${address} (${proxy ? `through ${proxy} as proxy` : "no proxy"}${trust})`;
  const fix = "Check the address, the proxy and the certificates.";
  try {
    const status = await target.ask();
    if (status === 407 || status >= 500)
      return { name, status: "FAIL", detail: `${route} gives status ${status}`, fix };
    if (status !== 401 && status !== 403) return { name, status: "PASS", detail: `${route} answers` };
    const login = "If installs fail too, check the package manager's login.";
    return { name, status: "WARN", detail: `${route} answers, and wants a login (${status})`, fix: login };
  } catch (error) {
    return { name, status: "FAIL", detail: `${route} does not answer: ${messageOf(error)}`, fix };
  }
}

function unusable(name: string, error: unknown): Check {
  if (isAmkError(error) && error.code === "manager_missing") {
    return { name, status: "WARN", detail: error.message, fix: error.hint };
  }
  return { name, status: "FAIL", detail: messageOf(error), fix: `Mend ${name} or its settings.` };
}
