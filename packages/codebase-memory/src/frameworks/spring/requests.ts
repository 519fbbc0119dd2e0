// The requests of MockMvc, WebTestClient, TestRestTemplate and REST Assured.
import type { ClientRules } from "../../tracer/requests/client-rules.js";
import { isUrl } from "../../tracer/requests/clients.js";
import { VERBS, table } from "../../tracer/route-rules.js";
import { native } from "../../tracer/values.js";

const VERB = new RegExp(`^(${VERBS.join("|")})(For(Object|Entity|Location))?$`);
const CLIENT = /mvc|template|client|^(RestAssured|given|when)\b|RequestBuilders$|RequestEntity$/i;

export const spring: ClientRules = {
  // These are imported statically.
  values(send) {
    const using = (method: string) =>
      native((call) => {
        const url = call.arg(0);
        return isUrl(url) ? send(call, () => ({ method, url })) : undefined;
      });
    return { ...table(VERBS, using), multipart: using("POST") };
  },

  untraced({ call, name, receiver }, send) {
    const chained = name === "uri" ? VERB.exec(receiver.split(".").at(-1) ?? "")?.[1] : undefined;
    const verb = chained ?? (name === "multipart" ? "POST" : VERB.exec(name)?.[1]);
    if (!(verb || /^(exchange|request)$/.test(name)) || !(chained || CLIENT.test(receiver))) return undefined;
    const [first, second] = [call.arg(0), call.arg(1)];
    if (isUrl(first)) return send(call, () => ({ method: verb ?? second, url: first }));
    return !verb && isUrl(second) ? send(call, () => ({ method: first, url: second })) : undefined;
  },
};
