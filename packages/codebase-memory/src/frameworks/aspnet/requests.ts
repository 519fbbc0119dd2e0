// The requests that tests make with an `HttpClient`.
import type { ClientRules } from "../../tracer/requests/client-rules.js";

const METHOD = /^(Get|Post|Put|Patch|Delete)(String|Stream|ByteArray|FromJson|AsJson)?Async$/;

export const aspnet: ClientRules = {
  untraced({ call, name, receiver }, send) {
    const method = METHOD.exec(name)?.[1];
    return method && /client/i.test(receiver) ? send(call, () => ({ method, url: call.arg(0) })) : undefined;
  },
};
