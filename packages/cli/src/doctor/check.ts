import { isAmkError, messageOf, type Check } from "@amk/core";

export type Finding = Omit<Check, "name">;

export const pass = (detail: string): Finding => ({ status: "PASS", detail });
export const skip = (detail: string): Finding => ({ status: "SKIP", detail });
export const warn = (detail: string, fix: string): Finding => ({ status: "WARN", detail, fix });
export const fail = (detail: string, fix: string): Finding => ({ status: "FAIL", detail, fix });

export const RUN_INIT = 'Run "amk init".';

export function failureOf(error: unknown): Finding {
  return fail(messageOf(error), isAmkError(error) ? error.hint : "Mend that, and run this again.");
}

/** A check that throws has failed, and the others still run. */
export async function check(
  name: string,
  look: () => Finding | Finding[] | Promise<Finding | Finding[]>,
): Promise<Check[]> {
  try {
    return [await look()].flat().map((finding) => ({ name, ...finding }));
  } catch (error) {
    return [{ name, ...failureOf(error) }];
  }
}
