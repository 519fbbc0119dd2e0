// JavaScript drops an argument or an option that a function does not know. A misspelt `namespace`, `shared` or
// `dryRun` would then leak or change data, so every public function refuses what it cannot honour.
import { AmkError } from "../errors.js";
import { clip } from "../output/clip.js";

/** Every key of an options object. The compiler keeps such a table equal to the type. */
export type KeysOf<Options> = Record<Options extends unknown ? keyof Options : never, true>;

/** `"value"` and `"options"` are validated by the function itself. `"options"` must at least be an object. */
type Parameter<Keys = Record<string, true>> = "value" | "options" | Keys;

type Signature<Arguments extends unknown[]> = {
  [Index in keyof Arguments]-?: Parameter<KeysOf<NonNullable<Arguments[Index]>>>;
};

/** The parameters of each method. `close` is left out, because programs pass it to event emitters as a listener. */
export type Signatures<Target> = {
  [
    Name in Exclude<keyof Target, "close"> as Target[Name] extends (...args: never[]) => unknown
      ? Name
      : never
  ]: Target[Name] extends (...args: infer Arguments) => unknown ? Signature<Arguments> : never;
};

/** The keys that the options of many functions have in common. */
export const KEYS = {
  reporter: { onProgress: true, onWarning: true },
  page: { limit: true, offset: true },
  hookEvent: {
    type: true,
    session: true,
    host: true,
    text: true,
    files: true,
    action: true,
    command: true,
    status: true,
    output: true,
    folder: true,
    isDelegated: true,
    calls: true,
    objectionsOnly: true,
    name: true,
  },
} as const;

/** Throws a usage error if a call has more arguments than `parameters`, or an option that they do not list. */
export function checkArguments(
  name: string,
  given: ArrayLike<unknown>,
  parameters: readonly Parameter[],
): void {
  for (const [index, value] of Array.from(given).entries()) {
    const parameter = parameters[index];
    if (value === undefined || value === null || parameter === "value") continue;
    if (parameter === undefined) {
      const most = `${parameters.length || "no"} argument${parameters.length === 1 ? "" : "s"}`;
      const advice =
        parameters.length > 0 && parameters.at(-1) !== "value"
          ? "Put all options in one object."
          : "Leave the rest out.";
      throw refusal(`${name} takes ${most}, and was given ${given.length}.`, advice);
    }
    if (typeof value !== "object" || Array.isArray(value)) {
      throw refusal(`Argument ${index + 1} of ${name} must be an object.`, "Give each option by its name.");
    }
    if (parameter === "options") continue;
    const unknown = Object.keys(value).find((key) => !Object.hasOwn(parameter, key));
    if (unknown !== undefined) {
      const message = `${JSON.stringify(clip(unknown, 100))} is not known to ${name}.`;
      throw refusal(message, `It takes: ${Object.keys(parameter).join(", ")}.`);
    }
  }
}

/** Makes each asynchronous method of `target` check its arguments first, and returns `target`. */
export function checkCalls<Target extends object>(signatures: Signatures<Target>, target: Target): Target {
  for (const [name, parameters] of Object.entries<readonly Parameter[]>(signatures)) {
    const method: unknown = Reflect.get(target, name);
    if (typeof method !== "function") continue;
    const call = (...args: unknown[]): unknown => {
      checkArguments(name, args, parameters);
      return Reflect.apply(method, target, args);
    };
    // The caller of a generator expects an iterator. Every other caller expects a rejected promise.
    const isGenerator = Reflect.get(method, Symbol.toStringTag) === "AsyncGeneratorFunction";
    const value = isGenerator ? call : async (...args: unknown[]) => call(...args);
    Object.defineProperty(target, name, { value, writable: true, configurable: true });
  }
  return target;
}

function refusal(message: string, advice: string): AmkError {
  return new AmkError("invalid_input", message, { kind: "usage", hint: `${advice} Nothing was done.` });
}
