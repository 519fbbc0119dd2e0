import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import http from "node:http";
import https from "node:https";
import { connect } from "node:net";
import { afterAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { IS_THOROUGH } from "../../../test/support/fuzz.js";
import { hasPython, machine, useRegistry } from "./machine.js";
import { listen } from "./registry-server.js";

const registry = await useRegistry();

/** A proxy that reaches the test's registry and nothing else. npm asks it outright, and amk for a tunnel. */
async function startProxy() {
  const targets: string[] = [];
  const server = http.createServer(({ url = "" }, response) => {
    targets.push(new URL(url).host);
    response.end("{}");
  });
  server.on("connect", ({ url = "" }, socket) => {
    targets.push(url);
    const upstream = connect(Number(new URL(registry.url).port), "127.0.0.1");
    socket.write("HTTP/1.1 200 OK\r\n\r\n");
    socket.pipe(upstream).pipe(socket);
    for (const end of [socket, upstream]) end.on("error", () => {});
  });
  const { host, close } = await listen(server);
  onTestFinished(close);
  return { host, targets };
}

describe("doctor", () => {
  test("shows the managers and their routes without credentials, and downloads nothing", async () => {
    const proxy = await startProxy();
    vi.stubEnv("npm_config_proxy", `http://me:hunter2@${proxy.host}`);
    vi.stubEnv("PIP_PROXY", proxy.host);
    vi.stubEnv("PIP_INDEX_URL", `http://s3cr3t@${registry.host}/simple/`);
    const checks = await (await machine()).tools.doctor();

    const detail = `${registry.npm} (through http://***@${proxy.host} as proxy) answers`;
    expect(checks).toContainEqual({ name: "npm registry", status: "PASS", detail });
    const answering = checks.filter((check) => check.detail.endsWith("answers")).map(({ name }) => name);
    expect(answering).toEqual(hasPython() ? ["npm registry", "pip index"] : ["npm registry"]);
    expect(proxy.targets).toEqual(answering.map(() => registry.host));
    expect(JSON.stringify(checks)).not.toMatch(/hunter2|s3cr3t/);
    expect(registry.requests.filter((request) => !/^HEAD|\/-\/ping/.test(request))).toEqual([]);
  });

  test("fails on a mirror that does not answer, and on an index that is no URL", async () => {
    const { host, close } = await listen(http.createServer());
    close();
    vi.stubEnv("PIP_INDEX_URL", `http://me:hunter/2@${registry.host}/simple/`);
    const checks = await (await machine({ policy: { mirrors: { npm: `http://${host}/` } } })).tools.doctor();
    expect(checks.filter(({ status }) => status === "FAIL")).toMatchObject([
      { name: "npm mirror", detail: expect.stringContaining("ECONNREFUSED") },
      ...(hasPython() ? [{ name: "pip", detail: "An index in pip's settings is not a valid URL." }] : []),
    ]);
  });
});

const [keyFile, certFile] = ["key", "cert"].map((name) => `${process.env.HOME}/${name}.pem`);
const SELF_SIGNED =
  "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -subj /CN=test -addext subjectAltName=IP:127.0.0.1";
spawnSync("openssl", [...SELF_SIGNED.split(" "), "-keyout", keyFile, "-out", certFile]);

describe.skipIf(!existsSync(certFile))("sync-policy (needs openssl, for a certificate)", async () => {
  const POLICY = '{ "version": 1, "deny": ["pkg:pypi/ruff"] } // from security';
  const digest = createHash("sha256").update(POLICY).digest("hex");
  const answers: Record<string, [number, string, object?]> = {
    "/policy": [200, POLICY],
    "/moved": [302, "", { location: "/policy" }],
    "/downgrade": [302, "", { location: registry.url }],
    "/loop": [302, "", { location: "/loop" }],
    "/login": [200, "<html>Sign in</html>"],
    "/misspelt": [200, '{ "version": 1, "denny": [] }'],
    "/huge": [200, " ".repeat(1_000_001)],
  };
  const [key, cert] = [keyFile, certFile].map((file) => (existsSync(file) ? readFileSync(file) : undefined));
  const server = https.createServer({ key, cert }, (request, response) => {
    if (request.url === "/stalled") return void response.writeHead(200).write("{");
    const [status, body, headers] = answers[String(request.url).replace(/\?.*/, "")] ?? [404, ""];
    response.writeHead(status, { ...headers }).end(body);
  });
  const { host, close } = await listen(server);
  afterAll(close);

  test("does not trust an unknown certificate, or plain HTTP", async () => {
    const { tools, home } = await machine();
    await expect(tools.syncPolicy(`https://${host}/policy`)).rejects.toThrow(/self.signed/);
    await expect(tools.syncPolicy(registry.url)).rejects.toMatchObject({ kind: "usage" });
    expect(existsSync(home)).toBe(false);
  });

  function trustCertificate() {
    https.globalAgent.options.ca = cert;
    onTestFinished(() => {
      delete https.globalAgent.options.ca;
    });
  }

  test.runIf(IS_THOROUGH)("gives up on an answer that never ends", async () => {
    trustCertificate();
    const { tools, home } = await machine();
    await expect(tools.syncPolicy(`https://${host}/stalled`)).rejects.toThrow("20 seconds");
    expect(existsSync(`${home}/policy.json`)).toBe(false);
  });

  test("takes a valid policy, and keeps it through every bad download", async () => {
    trustCertificate();
    const { tools, home } = await machine();
    const { path } = await tools.syncPolicy(`https://${host}/moved?key=hunter2`, { sha256: digest });
    expect((await tools.plan("ruff")).policy.allowed).toBe(false);
    expect(JSON.stringify(await tools.audit())).not.toContain("hunter2");

    const bad = {
      downgrade: "away from HTTPS",
      loop: "too many",
      login: "not valid JSON",
      misspelt: "denny",
      huge: "larger than",
      gone: "404",
    };
    for (const [route, words] of Object.entries(bad)) {
      await expect(tools.syncPolicy(`https://${host}/${route}`)).rejects.toThrow(words);
    }
    await expect(tools.syncPolicy(`https://${host}/policy`, { sha256: "0".repeat(64) })).rejects.toThrow(
      digest,
    );
    expect([readFileSync(path, "utf8"), readdirSync(home)]).toEqual([POLICY, ["policy.json", "tools"]]);
  });
});
