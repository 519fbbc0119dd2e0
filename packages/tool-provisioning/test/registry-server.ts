import { createHash } from "node:crypto";
import { createServer, type Server, type ServerResponse } from "node:http";
import { sourcePackage, tarball, wheel, wheelName } from "./archives.js";
import { LONG_AGO, npmPackages, pythonPackages } from "./packages.js";

const digest = (algorithm: string, bytes: Uint8Array, encoding: "hex" | "base64") =>
  createHash(algorithm).update(bytes).digest(encoding);

export async function listen(server: Server) {
  await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));
  const close = () => server.close().closeAllConnections();
  const address = server.address();
  return { host: `127.0.0.1:${typeof address === "object" ? address?.port : address}`, close };
}

/**
 * An npm registry at `/npm/` and a Python index at `/simple/`, on loopback, with real archives. With a `login` it is
 * like many a company's mirror: it wants one for everything, and has Python's dates only in the older API.
 */
export async function startRegistry({ login = "" } = {}) {
  const routes = new Map<string, (response: ServerResponse) => void>();
  const requests: string[] = [];
  const server = createServer((request, response) => {
    const path = decodeURIComponent(request.url ?? "");
    requests.push(`${request.method} ${path}`);
    if (login && request.headers.authorization !== `Basic ${btoa(login)}`) response.writeHead(401).end();
    else (routes.get(path) ?? (() => response.writeHead(404).end("{}")))(response);
  });
  const { host, close } = await listen(server);
  const url = `http://${host}`;
  const serveJson = (path: string, body: object, type = "application/json") =>
    routes.set(path, (response) =>
      response.writeHead(200, { "content-type": type }).end(JSON.stringify(body)),
    );

  const packuments = Object.create(null);
  for (const published of npmPackages(url)) {
    const { isCorrupt, isStalled, time, files, ...manifest } = { time: LONG_AGO, ...published };
    const { name, version } = manifest;
    const bytes = tarball("package", { "package.json": JSON.stringify(manifest), "index.js": "", ...files });
    const path = `/npm/${name}/-/${name.replace(/.*\//, "")}-${version}.tgz`;
    routes.set(path, (response) =>
      isStalled ? server.emit("stalled", response) : response.end(isCorrupt ? "damaged" : bytes),
    );

    const packument = (packuments[name] ??= { name, versions: {}, time: {}, "dist-tags": {} });
    const dist = { tarball: url + path, integrity: `sha512-${digest("sha512", bytes, "base64")}` };
    packument.versions[version] = { ...manifest, dist };
    packument.time[version] = time;
    packument["dist-tags"].latest = version;
    serveJson(`/npm/${name}`, packument);
  }

  const projects = Object.create(null);
  for (const { time = LONG_AGO, isSource, ...each } of pythonPackages(url)) {
    const name = each.name.toLowerCase().replace("_", "-");
    const filename = isSource ? `${name}-${each.version}.tar.gz` : wheelName(each);
    const bytes = isSource ? sourcePackage(each) : wheel(each);
    routes.set(`/files/${filename}`, (response) => response.end(bytes));

    const { files, releases } = (projects[name] ??= { files: [], releases: {} });
    const file = {
      filename,
      url: `${url}/files/${filename}`,
      hashes: { sha256: digest("sha256", bytes, "hex") },
    };
    files.push(login ? file : { ...file, "upload-time": time });
    releases[each.version] = [{ filename, upload_time_iso_8601: time }];
    const simple = { meta: { "api-version": "1.1" }, name, files };
    serveJson(`/simple/${name}/`, simple, "application/vnd.pypi.simple.v1+json");
    if (login) serveJson(`/pypi/${name}/json`, { releases });
  }

  return { url, host, npm: `${url}/npm/`, pypi: `${url}/simple/`, requests, server, close };
}
