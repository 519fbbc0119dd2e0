import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createServer, type Server, type ServerResponse } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { strToU8, zipSync } from "fflate";

interface Published {
  name: string;
  version: string;
  code?: string;
  time?: string;
  [field: string]: unknown;
}

interface Wheel extends Published {
  code: string;
  metadata: string;
  script?: string;
}

const LONG_AGO = "2020-01-01T00:00:00.000Z";
const TODAY = new Date().toISOString();

const GREETER = `#!/usr/bin/env node
const args = process.argv.slice(2);
console.log(require("@acme/words"), JSON.stringify(args));
process.exitCode = args.includes("--fail") ? 7 : 0;`;
const WORDS = { name: "@acme/words", license: "Free | <b>to use</b>", code: 'module.exports = "hello";' };
const command = (name: string, more = {}) => ({
  name,
  version: "1.0.0",
  bin: { [name]: "index.js" },
  ...more,
});

const NPM_PACKAGES: Published[] = [
  { ...WORDS, version: "1.0.0" },
  { ...WORDS, version: "1.1.0", time: TODAY },
  command("greeter", {
    license: "MIT",
    dependencies: { "@acme/words": "^1.0.0" },
    scripts: { postinstall: "node -e \"require('fs').writeFileSync('script-ran', '')\"" },
    code: GREETER,
  }),
  command("greeter", { version: "2.0.0", isCorrupt: true }),
  command("aliaser", { dependencies: { harmless: "npm:@acme/words@1.0.0" } }),
  command("undated", { time: undefined }),
  command("stalled", { isStalled: true }),
];

const SHOUT = "import sys, loud\ndef main(): print(loud.shout(sys.argv[1]))";
const LOUD = {
  name: "loud",
  code: "def shout(text): return text.upper()",
  metadata: "License-Expression: 0BSD",
};
const WHEELS: Wheel[] = [
  { ...LOUD, version: "1.0" },
  { ...LOUD, version: "1.1", time: TODAY },
  {
    name: "Py_Shout",
    version: "1.0",
    code: SHOUT,
    metadata: "License: MIT\nRequires-Dist: loud",
    script: "shout",
  },
];

const digest = (algorithm: string, bytes: Uint8Array, encoding: "hex" | "base64") =>
  createHash(algorithm).update(bytes).digest(encoding);

function tarball({ code = "#!/usr/bin/env node", ...manifest }: Published) {
  const folder = mkdtempSync(join(tmpdir(), "amk-pack-"));
  mkdirSync(join(folder, "package"));
  writeFileSync(join(folder, "package/package.json"), JSON.stringify(manifest));
  writeFileSync(join(folder, "package/index.js"), code);
  const bytes = execFileSync("tar", ["-czf", "-", "package"], { cwd: folder });
  rmSync(folder, { recursive: true });
  return bytes;
}

function wheel({ name, version, code, metadata, script }: Wheel) {
  const info = `${name}-${version}.dist-info`;
  const files = {
    [`${name.toLowerCase()}.py`]: code,
    [`${info}/METADATA`]: `Metadata-Version: 2.1\nName: ${name}\nVersion: ${version}\n${metadata}\n`,
    [`${info}/WHEEL`]: "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
    [`${info}/entry_points.txt`]: script ? `[console_scripts]\n${script} = ${name.toLowerCase()}:main\n` : "",
    [`${info}/RECORD`]: "",
  };
  return zipSync(Object.fromEntries(Object.entries(files).map(([path, text]) => [path, strToU8(text)])));
}

export async function listen(server: Server) {
  await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));
  const close = () => void server.close().closeAllConnections();
  const address = server.address();
  return { host: `127.0.0.1:${typeof address === "object" ? address?.port : address}`, close };
}

/** An npm registry at `/npm/` and a Python index at `/simple/`, on loopback, with real archives. */
export async function startRegistry() {
  const routes = new Map<string, (response: ServerResponse) => void>();
  const requests: string[] = [];
  const server = createServer((request, response) => {
    const path = decodeURIComponent(request.url ?? "");
    requests.push(`${request.method} ${path}`);
    (routes.get(path) ?? (() => response.writeHead(404).end("{}")))(response);
  });
  const { host, close } = await listen(server);
  const url = `http://${host}`;
  const serveJson = (path: string, type: string, body: object) =>
    routes.set(path, (response) =>
      response.writeHead(200, { "content-type": type }).end(JSON.stringify(body)),
    );

  const packuments = Object.create(null);
  for (const published of NPM_PACKAGES) {
    const { isCorrupt, isStalled, time, code, ...manifest } = { time: LONG_AGO, ...published };
    const { name, version } = manifest;
    const bytes = tarball({ ...manifest, code });
    const path = `/npm/${name}/-/${version}.tgz`;
    routes.set(path, (response) =>
      isStalled ? server.emit("stalled", response) : response.end(isCorrupt ? "damaged" : bytes),
    );

    const packument = (packuments[name] ??= { name, versions: {}, time: {}, "dist-tags": {} });
    const dist = { tarball: url + path, integrity: `sha512-${digest("sha512", bytes, "base64")}` };
    packument.versions[version] = { ...manifest, dist };
    packument.time[version] = time;
    packument["dist-tags"].latest = version;
    serveJson(`/npm/${name}`, "application/json", packument);
  }
  const { aliaser } = packuments;
  const linked = { ...aliaser.versions["1.0.0"], version: "2.0.0" };
  aliaser.versions["2.0.0"] = { ...linked, dependencies: { harmless: `${url}/npm/@acme/words/-/1.0.0.tgz` } };

  const projects = Object.create(null);
  for (const each of WHEELS) {
    const name = each.name.toLowerCase().replace("_", "-");
    const [filename, bytes] = [`${each.name}-${each.version}-py3-none-any.whl`, wheel(each)];
    routes.set(`/files/${filename}`, (response) => response.end(bytes));

    const project = (projects[name] ??= { meta: { "api-version": "1.1" }, name, files: [] });
    const hashes = { sha256: digest("sha256", bytes, "hex") };
    project.files.push({
      filename,
      url: `${url}/files/${filename}`,
      hashes,
      "upload-time": each.time ?? LONG_AGO,
    });
    serveJson(`/simple/${name}/`, "application/vnd.pypi.simple.v1+json", project);
  }

  return { url, host, npm: `${url}/npm/`, pypi: `${url}/simple/`, requests, server, close };
}
