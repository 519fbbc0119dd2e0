// The requests that a browser or Node makes without a library, and those of test clients that have no import.
import type { Call } from "../../tracer/call.js";
import type { ClientRules, Send, UntracedCall } from "../../tracer/requests/client-rules.js";
import { isUrl, methodIn, sendByName, withMembers } from "../../tracer/requests/clients.js";
import { VERBS, table } from "../../tracer/route-rules.js";
import { UNKNOWN_PART } from "../../tracer/texts.js";
import { derive, force, is, native, objectOf, optionOf, textOf, type Value } from "../../tracer/values.js";

/** `fetch(url, options)`, whose first argument may also be a `Request` or a `URL`. */
function fetching(send: Send, call: Call): undefined {
  return send(call, () => {
    const first = call.arg(0);
    if (!is(first, "object")) return { url: first, method: methodIn(call.arg(1)) };
    const method = optionOf(call.arg(1), "method") || methodIn(first);
    return { url: optionOf(first, "url") || optionOf(first, "path"), method };
  });
}

/** A `URL` is kept as its text. A path that starts with a slash keeps only the host of its base. */
const newUrl = (call: Call) =>
  derive(call.args.slice(0, 2), ([path, base = call.args.length > 1 ? UNKNOWN_PART : ""]) => {
    if (typeof path !== "string" || /^\w+:\/\//.test(path)) return path;
    const start = textOf(base);
    return path.startsWith("/") ? start.replace(/(\/\/[^/]*)\/.*/, "$1") + path : start + path;
  });

const GLOBALS = ["", "window.", "globalThis.", "self.", "global."];
const inBrowser = (name: string) => GLOBALS.map((owner) => owner + name);

function untraced(site: UntracedCall, send: Send): Value {
  const { call, name, receiver, isInTest } = site;
  // Fastify's `inject`, Hono's `request`, and Cypress's and Playwright's.
  if ((isInTest || receiver === "cy") && /^(inject\w*|request|fetch)$/.test(name)) {
    const [first, second] = [call.arg(0), call.arg(1)];
    if (isUrl(second)) return send(call, () => ({ method: first, url: second }));
    if (isUrl(first) || is(first, "object")) return fetching(send, call);
    if (isUrl(optionOf(second, "url"))) return fetching(send, call.with(second));
  }
  // SvelteKit and others hand a function its own `fetch`.
  if (name === "fetch" && !receiver) return fetching(send, call);
  const options = call.args.find((arg) => is(arg, "object"));
  const isVerb = VERBS.includes(name);
  const url = (isVerb || /request|fetch|http|ajax|api|client/i.test(name)) && optionOf(options, "url");
  if (isUrl(url))
    return send(call, () => ({ url, method: isVerb ? name : methodIn(options), isGuessed: true }));
  return sendByName(site, send);
}

export const fetch: ClientRules = {
  untraced,
  values(send) {
    const request = native((call) => fetching(send, call));
    const using = (method: string) => native((call) => send(call, () => ({ method, url: call.arg(0) })));
    const xhr = withMembers({
      open: native((call) => send(call, () => ({ method: call.arg(0), url: call.arg(1) }))),
    });
    const first = native(({ args }) => args[0]);
    return {
      ...table([...inBrowser("fetch"), "node-fetch", "cross-fetch", "cross-fetch.fetch"], () => request),
      ...table(["isomorphic-fetch", "isomorphic-unfetch", "undici.fetch", "undici.request"], () => request),
      ...table(inBrowser("navigator.sendBeacon"), () => using("POST")),
      ...table(inBrowser("EventSource"), () => using("GET")),
      ...table(inBrowser("WebSocket"), () => using("WS")),
      ...table([...inBrowser("location.origin"), "document.location.origin"], () => "http://localhost"),
      ...table([...inBrowser("URL"), "url.URL"], () => native(newUrl)),
      ...table(["String", "encodeURI", "encodeURIComponent"], () => first),
      ...table(["react.useCallback", "preact/hooks.useCallback", "Promise.resolve"], () => first),
      ...table(["react.useMemo", "preact/hooks.useMemo"], () => native((call) => call.invoke(call.args[0]))),
      "Object.assign": native(({ args }) =>
        derive(args, (all) => {
          const objects = all.filter((each) => is(each, "object"));
          return is(all[0], "object") ? objectOf(objects.flatMap(({ fields }) => [...fields])) : all[0];
        }),
      ),
      XMLHttpRequest: native(() => xhr),
      Request: native(({ args: [url, options = false] }) =>
        is(force(url), "object")
          ? url
          : objectOf([
              ["url", url],
              ["method", methodIn(options)],
            ]),
      ),
    };
  },
};
