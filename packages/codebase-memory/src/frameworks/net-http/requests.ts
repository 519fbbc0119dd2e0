import type { ClientRules } from "../../tracer/requests/client-rules.js";
import { sendByName, withMembers } from "../../tracer/requests/clients.js";
import { table } from "../../tracer/route-rules.js";
import { derive, native, textOf } from "../../tracer/values.js";

export const netHttp: ClientRules = {
  values(send) {
    const using = (method: string) => native((call) => send(call, () => ({ method, url: call.arg(0) })));
    const methods = { Get: using("GET"), Head: using("HEAD"), Post: using("POST"), PostForm: using("POST") };
    const client = withMembers(methods);
    const making = (name: string, first: number) =>
      table([`net/http.${name}`, `net/http/httptest.${name}`], () =>
        native((call) => send(call, () => ({ method: call.arg(first), url: call.arg(first + 1) }))),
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
      ...table(["strings.TrimSuffix", "strings.TrimRight"], () => native(({ args }) => args[0])),
    };
  },
  // A router's `Get` takes a handler as well.
  untraced: (site, send) => (site.call.args.length === 1 ? sendByName(site, send) : undefined),
};
