const brand = Symbol.for("amk.error");

/** Whose move it is: the work failed, the request was wrong, or it lacks approval. */
export type ErrorKind = "failure" | "usage" | "refusal";

export interface AmkErrorOptions extends ErrorOptions {
  /** What the user can do about it. */
  hint: string;
  /** Defaults to `"failure"`. */
  kind?: ErrorKind;
}

/** An expected failure, with a stable `code` for programs and a `hint` for people. */
export class AmkError extends Error {
  override readonly name = "AmkError";
  readonly code: string;
  readonly hint: string;
  readonly kind: ErrorKind;

  constructor(code: string, message: string, { hint, kind = "failure", ...options }: AmkErrorOptions) {
    super(message, options);
    this.code = code;
    this.hint = hint;
    this.kind = kind;
    Object.defineProperty(this, brand, { value: true });
  }
}

/** Unlike `instanceof`, also recognises errors from another installed copy of `@amk/core`. */
export function isAmkError(value: unknown): value is AmkError {
  return isError(value) && brand in value;
}

/** Under Jest, the errors that Node throws come from another realm, and fail `instanceof`. */
export function isError(value: unknown): value is Error {
  return value instanceof Error || Object.prototype.toString.call(value) === "[object Error]";
}

/** The code, such as `ENOENT`, of an error that Node threw. */
export function systemErrorCode(error: unknown): string | undefined {
  const hasCode = typeof error === "object" && error !== null && "code" in error;
  return hasCode && typeof error.code === "string" ? error.code : undefined;
}

export function messageOf(error: unknown): string {
  return isError(error) ? error.message : String(error);
}
