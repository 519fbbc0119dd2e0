// The requests of request specs, integration tests and Capybara.
import type { ClientRules } from "../../tracer/requests/client-rules.js";
import { isUrl } from "../../tracer/requests/clients.js";
import { VERBS, table } from "../../tracer/route-rules.js";
import { urlOfRoute } from "../../tracer/texts.js";
import { is, native, type Known } from "../../tracer/values.js";

/** A controller spec's `get :index` is no URL. */
function urlOf(value: Known): Known {
  const helper = is(value, "outside") ? /(\w+)_(?:path|url)(?:\(\))?$/.exec(value.name)?.[1] : undefined;
  return helper ? urlOfRoute(helper) : isUrl(value) ? value : undefined;
}

export const rails: ClientRules = {
  values(send) {
    const using = (method: string) =>
      native((call) => send(call, () => ({ method, url: urlOf(call.arg(0)) })));
    return { ...table(VERBS, using), visit: using("GET") };
  },
};
