import type { Call } from "../../tracer/call.js";
import type { ClientRules } from "../../tracer/requests/client-rules.js";
import { sendByName, withMembers } from "../../tracer/requests/clients.js";
import { table } from "../../tracer/route-rules.js";
import { derive, native, textOf, type Known } from "../../tracer/values.js";

/** Tests of handlers and middleware ask for `/` when the path does not matter. */
function urlIn(call: Call, position: number): Known {
  const url = call.arg(position);
  return typeof url === "string" && /^(\w+:\/\/[\w.:-]*)?\/?(\?.*)?$/.test(url) ? "" : url;
}

export const netHttp: ClientRules = {
  values(send) {
    const using = (method: string) => native((call) => send(call, () => ({ method, url: urlIn(call, 0) })));
    const methods = { Get: using("GET"), Head: using("HEAD"), Post: using("POST"), PostForm: using("POST") };
    const client = withMembers(methods);
    const making = (name: string, first: number) =>
      table([`net/http.${name}`, `net/http/httptest.${name}`], () =>
        native((call) => send(call, () => ({ method: call.arg(first), url: urlIn(call, first + 1) }))),
      );
    const server = withMembers({ URL: "http://localhost", Client: native(() => client) });
    return {
      ...Object.fromEntries(Object.entries(methods).map(([name, value]) => [`net/http.${name}`, value])),
      ...table(["net/http.Client", "net/http.DefaultClient"], () => client),
      ...making("NewRequest", 0),
      ...making("NewRequestWithContext", 1),
      ...table(["net/http/httptest.NewServer", "net/http/httptest.NewTLSServer"], () => native(() => server)),
      "net/http/httptest.Server": server,
      "net/url.JoinPath": native(({ args }) => derive(args, (parts) => parts.map(textOf).join("/"))),
      ...table(["strings.TrimSuffix", "strings.TrimRight", "net/url.Parse"], () =>
        native(({ args }) => args[0]),
      ),
    };
  },
  // A router's `Get` takes a handler as well.
  untraced: (site, send) => (site.call.args.length === 1 ? sendByName(site, send) : undefined),
};
