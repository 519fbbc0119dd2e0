// axios, and the libraries of its shape: a function with one method for each verb, and instances with a base URL.
import type { Call } from "../../tracer/call.js";
import type { ClientRules, Send } from "../../tracer/requests/client-rules.js";
import { methodIn, optionAmong, withMembers } from "../../tracer/requests/clients.js";
import { VERBS, table } from "../../tracer/route-rules.js";
import { UNKNOWN_PART } from "../../tracer/texts.js";
import { derive, force, is, itemsOf, native, objectOf, optionOf } from "../../tracer/values.js";
import type { Known, Native, Value } from "../../tracer/values.js";

const BASES = ["baseURL", "baseUrl", "prefixUrl"];

/** A URL may be given as a function that returns it, as a Vue ref, or as the first part of a key. */
function urlOf(call: Call, value: Known): Value {
  if (is(value, "object")) return optionOf(value, "value");
  return is(value, "function") ? call.invoke(value) : is(value, "list") ? itemsOf(value)[0] : value;
}

/** What follows the URL of a POST is its body, which may have a `baseUrl` of its own. Only ky and got put options there. */
function optionsOf(method: string, { args }: Call): Value[] {
  const hasBody = /^(post|put|patch)$/.test(method) && !optionOf(args[1], "prefixUrl");
  return args.slice(hasBody ? 2 : 1);
}

/** Settings that cannot be read may hold any base URL. */
function settingsOf(given: Value): Value {
  return derive([given], ([known]) => {
    const isOpen = BASES.every((name) => optionOf(known, name) === undefined);
    return isOpen ? objectOf([["baseURL", UNKNOWN_PART]]) : known;
  });
}

/** `inherited` are the options of the instances that it was made from, the nearest first. */
function client(send: Send, inherited: readonly Value[] = []): Native {
  const defaults = objectOf();
  const all = [defaults, ...inherited];
  const request = (call: Call) =>
    send(call, () => {
      const [given, second] = [call.arg(0), call.arg(1)];
      const first = is(given, "function") ? force(call.invoke(given)) : given;
      // Angular takes the method first.
      if (typeof second === "string") return { method: first, url: second, base: optionAmong(all, BASES) };
      const hasUrl = is(first, "object") && !first.fields.has("value");
      const options = hasUrl ? first : second;
      return {
        url: hasUrl ? optionOf(first, "url") : urlOf(call, first),
        method: optionAmong([options, ...all], ["method", "type"]) || methodIn(options),
        base: optionAmong([options, ...all], BASES),
      };
    });
  const verb = (method: string) =>
    native((call) =>
      send(call, () => ({
        method,
        url: call.arg(0),
        base: optionAmong([...optionsOf(method, call), ...all], BASES),
      })),
    );
  const derived = native(({ args }) => client(send, [...args.slice(0, 1).map(settingsOf), ...all]));
  return withMembers(
    {
      ...table(VERBS, verb),
      ...Object.fromEntries(VERBS.map((name) => [name.toUpperCase(), verb(name)])),
      ...Object.fromEntries(VERBS.map((name) => [`$${name}`, verb(name)])),
      ...table(["request", "raw", "ajax"], () => native(request)),
      ...table(["create", "extend"], () => derived),
      del: verb("delete"),
      getJSON: verb("get"),
      postForm: verb("post"),
      putForm: verb("put"),
      defaults,
    },
    request,
  );
}

/** Redux Toolkit's API, whose endpoints each return the arguments of a request. */
function reduxApi(send: Send, query: Value): Value {
  const endpoint = native((call) => {
    const build = optionOf(call.arg(0), "query");
    const request = call.invoke(build, undefined, undefined);
    const { tracer } = call;
    const sender = is(force(query), "native") || is(force(query), "function") ? query : client(send);
    // The request starts at its endpoint, and not at the call that lists them all.
    tracer.under({ isConditional: false }, () =>
      (is(build, "function") ? tracer.at(build.scope.path, build.code.line) : call).invoke(sender, request),
    );
    return undefined;
  });
  const builder = withMembers({ query: endpoint, mutation: endpoint, infiniteQuery: endpoint });
  const inject = native((call) => {
    call.invoke(optionOf(call.arg(0), "endpoints"), builder);
    return api;
  });
  const api: Native = withMembers(
    { injectEndpoints: inject, enhanceEndpoints: native(() => api) },
    inject.call,
  );
  return api;
}

export const axios: ClientRules = {
  values(send) {
    const plain = client(send);
    const configured = native(({ args }) => client(send, args.slice(0, 1)));
    const supertest = native(({ args: [target] }) =>
      derive([target], ([base]) =>
        client(send, typeof base === "string" ? [objectOf([["baseURL", base]])] : []),
      ),
    );
    const swr = native((call) => {
      const [key, fetcher] = [urlOf(call, call.arg(0)), call.arg(1)];
      if (is(fetcher, "function"))
        return void call.invoke(fetcher, is(call.arg(0), "list") ? call.arg(0) : key, undefined);
      return send(call, () => ({ method: "GET", url: key }));
    });
    const redux = ["@reduxjs/toolkit/query", "@reduxjs/toolkit/query/react"];
    const { member, call } = client(send);
    return {
      // The module is also where its types come from.
      axios: {
        kind: "native",
        call,
        member: (name) => (/^Axios(Instance|Static)?$/.test(name) ? plain : member?.(name)),
      },
      ...table(["redaxios", "ky", "got", "superagent", "jquery", "jQuery", "$"], () => client(send)),
      ...table(["ofetch.ofetch", "ofetch.$fetch", "$fetch", "useFetch", "useLazyFetch"], () => plain),
      ...table(["computed", "vue.computed"], () =>
        native((made) => objectOf([["value", made.invoke(made.args[0])]])),
      ),
      ...table(["#app.useFetch", "#imports.useFetch", "@vueuse/core.useFetch"], () => plain),
      ...table(["@angular/common/http.HttpClient", "@nestjs/axios.HttpService"], () => plain),
      ...table(["*.$axios", "@nuxtjs/axios.NuxtAxiosInstance"], () => plain),
      "@angular/common/http.httpResource": plain,
      "@angular/core.inject": native(({ args, tracer }) =>
        derive(args.slice(0, 1), ([type]) =>
          is(type, "class") ? tracer.instanceOf(type) : is(type, "native") ? type : undefined,
        ),
      ),
      "openapi-fetch": configured,
      supertest: withMembers({ agent: supertest }, supertest.call),
      ...table(["swr", "swr/immutable", "swr/mutation", "swr/infinite"], () => swr),
      ...table(
        redux.map((name) => `${name}.fetchBaseQuery`),
        () => configured,
      ),
      ...table(
        redux.map((name) => `${name}.createApi`),
        () => native((made) => made.invoke(reduxApi(send, optionOf(made.arg(0), "baseQuery")), made.arg(0))),
      ),
    };
  },
};
