import type { Call } from "../call.js";
import type { Place } from "../table.js";
import type { Value } from "../values.js";

/** What one HTTP client's functions and objects mean for requests. */
export interface ClientRules {
  /** The values that it provides, by names such as `axios` or `httpx.Client`. A class also stands for its objects, and `*.name` for a member of anything. */
  values?(send: Send): Record<string, Value>;
  /** Looks at a call of something that is neither the project's nor among `values`, and gives its result if it knows it. */
  untraced?(call: UntracedCall, send: Send): Value;
}

export interface UntracedCall {
  call: Call;
  /** The name of the function or method. */
  name: string;
  /** How the source spells the receiver, without arguments. It is empty if there is none. */
  receiver: string;
  /** The dependency's own name for what is called, such as `flask.Flask().test_client().get`, if that is known. */
  traced: string;
  isInTest: boolean;
}

export interface RequestParts {
  /** Absent, as `false`, it is `GET`. */
  method: Value;
  url: Value;
  /** What the client puts before a URL that has no host. */
  base?: Value;
  /** Only names suggest that the call makes a request. */
  isGuessed?: boolean;
}

/** Records that a call makes a request. The parts are read at the end, when the program has configured its clients. */
export type Send = (call: Call, parts: () => RequestParts) => undefined;

export interface TracedRequest {
  /** The calls that lead to it, the outermost first and the client's own last. */
  via: readonly Place[];
  /** Any of these, where a branch decides. */
  methods: string[];
  urls: string[];
  isGuessed: boolean;
}
