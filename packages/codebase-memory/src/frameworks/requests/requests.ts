// Python's requests, httpx and aiohttp, and the test clients, which have the same methods.
import type { Call } from "../../tracer/call.js";
import type { ClientRules, Send } from "../../tracer/requests/client-rules.js";
import { isUrl, sendByName, withMembers } from "../../tracer/requests/clients.js";
import { VERBS, table } from "../../tracer/route-rules.js";
import { urlOfRoute } from "../../tracer/texts.js";
import {
  derive,
  is,
  native,
  objectOf,
  optionOf,
  textOf,
  type Native,
  type Value,
} from "../../tracer/values.js";

const urlIn = (call: Call, position: number) => call.arg(position, "url", "path");

const urllibMethod = (call: Call) => (call.arg(1, "data") === false ? "GET" : "POST");

function methodsOf(send: Send, base: () => Value): Record<string, Native> {
  const using = (method: string) =>
    native((call) => send(call, () => ({ method, url: urlIn(call, 0), base: base() })));
  const request = native((call) =>
    send(call, () => ({ method: call.arg(0, "method"), url: urlIn(call, 1), base: base() })),
  );
  return {
    ...table(VERBS, using),
    ...table(["request", "stream", "generic", "build_request"], () => request),
    websocket_connect: using("WS"),
  };
}

/** A client that calls the application itself has a made-up host. */
function baseOf(call: Call, isLocal: boolean): Value {
  const base = call.option("base_url");
  const callsApp =
    isLocal || call.named.fields.has("app") || /[AW]SGI/.test(nameOf(call.option("transport")));
  if (!callsApp) return base;
  return typeof base === "string" && base.replace(/^\w+:\/\/[^/]*/, "");
}

const nameOf = (value: Value) => (typeof value === "object" && value.kind === "outside" ? value.name : "");

const TEST_CLIENTS = [
  "fastapi.testclient.TestClient",
  "starlette.testclient.TestClient",
  "django.test.Client",
  "django.test.AsyncClient",
  "django.test.client.Client",
  "rest_framework.test.APIClient",
];
const SESSIONS = [
  "requests.Session",
  "requests.session",
  "httpx.Client",
  "httpx.AsyncClient",
  "aiohttp.ClientSession",
];

export const requests: ClientRules = {
  values(send) {
    const plain = methodsOf(send, () => false);
    const session = (isLocal: boolean) =>
      withMembers(plain, (call) => withMembers(methodsOf(send, () => baseOf(call, isLocal))));
    const functions = Object.entries(plain).flatMap(([name, value]) =>
      ["requests", "httpx"].map((module) => [`${module}.${name}`, value] as const),
    );
    return {
      ...Object.fromEntries(functions),
      ...table(SESSIONS, () => session(false)),
      ...table(TEST_CLIENTS, () => session(true)),
      "urllib.request.urlopen": native((call) =>
        send(call, () => {
          const first = urlIn(call, 0);
          if (!is(first, "object")) return { url: first, method: urllibMethod(call) };
          return { url: optionOf(first, "url"), method: optionOf(first, "method") };
        }),
      ),
      "urllib.request.Request": native((call) =>
        objectOf([
          ["url", urlIn(call, 0)],
          ["method", call.named.fields.has("method") ? call.option("method") : urllibMethod(call)],
        ]),
      ),
      ...table(["urllib.parse.urljoin", "os.path.join", "posixpath.join"], () =>
        native(({ args }) =>
          derive(args, (parts) =>
            parts
              .map(textOf)
              .join("/")
              .replace(/\/\/(?<!:\/\/)/g, "/"),
          ),
        ),
      ),
      str: native(({ args }) => args[0]),
    };
  },

  untraced(site, send) {
    const { call, name, isInTest } = site;
    if (/^(reverse(_lazy)?|url_for|url_path_for)$/.test(name) && call.args.length > 0)
      return derive(call.args.slice(0, 1), ([route]) =>
        typeof route === "string" ? urlOfRoute(route) : undefined,
      );
    if (isInTest && name === "open" && /client/i.test(site.receiver) && isUrl(call.arg(0)))
      return send(call, () => ({ url: call.arg(0), method: call.option("method") }));
    if (isInTest && /^(request|generic)$/.test(name) && isUrl(urlIn(call, 1)))
      return send(call, () => ({ url: urlIn(call, 1), method: call.arg(0, "method") }));
    // A factory's request is handed straight to a view.
    return /factory|\brf$/i.test(`${site.traced} ${site.receiver}`) ? undefined : sendByName(site, send);
  },
};
