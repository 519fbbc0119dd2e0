import { readFileSync } from "node:fs";
import http, { type IncomingMessage } from "node:http";
import https from "node:https";
import { rootCertificates } from "node:tls";
import { HttpsProxyAgent } from "https-proxy-agent";

/** A package manager's own settings for the network, which come before the environment's. */
export interface Connection {
  proxy?: string;
  noProxy?: string;
  /** A file of certificates to trust. */
  caFile?: string;
}

export interface RequestOptions extends Connection {
  accept?: string;
  /** Without this, the request is a `HEAD`. */
  maxBytes?: number;
  signal?: AbortSignal;
}

const TIMEOUT_MS = 20_000;
const MAX_REDIRECTS = 4;

/** One bounded request. It follows redirects, but never away from HTTPS, and takes a login to no other host. */
export async function request(
  url: URL,
  options: RequestOptions = {},
): Promise<{ status: number; body: Buffer }> {
  const timeout = AbortSignal.timeout(TIMEOUT_MS);
  const signal = AbortSignal.any([timeout, ...(options.signal ? [options.signal] : [])]);
  try {
    const response = await follow(url, { ...options, signal }, MAX_REDIRECTS);
    return { status: response.statusCode ?? 0, body: await readBody(response, options.maxBytes ?? 0) };
  } catch (error) {
    throw timeout.aborted ? new Error(`There was no full answer in ${TIMEOUT_MS / 1000} seconds`) : error;
  }
}

async function follow(url: URL, options: RequestOptions, redirectsLeft: number): Promise<IncomingMessage> {
  const response = await send(url, options);
  const { statusCode = 0, headers } = response;
  if (statusCode < 300 || statusCode >= 400 || !headers.location) return response;

  response.destroy();
  const next = new URL(headers.location, url);
  if (redirectsLeft === 0) throw new Error("It redirects too many times");
  if (next.protocol !== "https:" && next.protocol !== url.protocol)
    throw new Error("It redirects away from HTTPS");
  if (next.origin === url.origin && next.username === "") {
    Object.assign(next, { username: url.username, password: url.password });
  }
  return follow(next, options, redirectsLeft - 1);
}

function send(url: URL, options: RequestOptions): Promise<IncomingMessage> {
  const { accept = "*/*", maxBytes, caFile, signal } = options;
  const proxy = proxyFor(url, options);
  const settings = {
    method: maxBytes === undefined ? "HEAD" : "GET",
    headers: { accept, "user-agent": "amk" },
    agent: proxy === undefined ? undefined : new HttpsProxyAgent(proxy, { signal }),
    ...(caFile && { ca: [...rootCertificates, readFileSync(caFile, "utf8")] }),
    signal,
  };
  return new Promise((resolve, reject) => {
    (url.protocol === "https:" ? https : http).request(url, settings, resolve).on("error", reject).end();
  });
}

async function readBody(response: IncomingMessage, maxBytes: number): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of response) {
    size += chunk.length;
    if (size > maxBytes) throw new Error(`The answer is larger than ${maxBytes} bytes`);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

/** The proxy through which `url` is reached, if any. */
export function proxyFor(url: URL, connection: Connection): string | undefined {
  const variable = (name: string) => process.env[name] || process.env[name.toUpperCase()];
  const exempt = (connection.noProxy || variable("no_proxy") || "").toLowerCase().split(/[\s,]+/);
  const isExempt = (entry: string) => {
    const domain = entry.replace(/^\*?\./, "");
    return entry === "*" || [url.hostname, url.host].some((host) => `.${host}`.endsWith(`.${domain}`));
  };
  if (exempt.filter(Boolean).some(isExempt)) return undefined;

  const proxy = connection.proxy || variable(url.protocol.replace(":", "_proxy"));
  if (!proxy) return undefined;
  return proxy.includes("://") ? proxy : `http://${proxy}`;
}
