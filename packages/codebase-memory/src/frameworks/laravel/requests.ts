// The requests of Laravel's HTTP tests, for PHPUnit and Pest.
import type { ClientRules } from "../../tracer/requests/client-rules.js";
import { VERBS } from "../../tracer/route-rules.js";

const VERB = new RegExp(`^(${VERBS.join("|")})(Json)?$`);

export const laravel: ClientRules = {
  untraced({ call, name, receiver }, send) {
    if (!/^($|\$this($|\.(actingAs|with|from|following))|actingAs)/.test(receiver)) return undefined;
    const verb = VERB.exec(name)?.[1];
    const url = call.arg(verb ? 0 : 1);
    if (!(verb || /^(json|call)$/.test(name)) || typeof url !== "string" || !url.includes("/"))
      return undefined;
    return send(call, () => ({ method: verb ?? call.arg(0), url }));
  },
};
