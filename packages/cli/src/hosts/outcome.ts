import { objectAt, textAt, type Payload } from "./payload.js";

/** How a shell command ended. */
export interface Outcome {
  status: number;
  output: string;
  /** Where it ran, if the host says so apart from the call. */
  folder?: string;
}

/** Reads a host's outcome. `undefined` for a command that is still running, or was stopped or refused. */
export type OutcomeReader = (payload: Payload) => Outcome | undefined | Promise<Outcome | undefined>;

/** A result that has the exit code as a field. */
export function outcomeInFields(result: Payload): Outcome | undefined {
  const status = result.exitCode ?? result.exit_code ?? result.exit;
  if (typeof status !== "number" || !Number.isSafeInteger(status)) return undefined;
  return { status, output: outputIn(result) };
}

export function outputIn(result: Payload): string {
  const streams = ["stdout", "stderr"].flatMap((stream) => textAt(result, stream) ?? []);
  return textAt(result, "output", "aggregated_output") ?? streams.join("\n");
}

/** A result that states the exit code in words. The first group of `statement` is the code. */
export function outcomeInText(text: string | undefined, statement: RegExp): Outcome | undefined {
  const status = text?.match(statement)?.[1];
  if (text === undefined || status === undefined) return undefined;
  return { status: Number(status), output: text.replace(statement, "") };
}

/** Such a call returns when the command starts, and not when it ends. */
export function runsInBackground(payload: Payload): boolean {
  const input = objectAt(payload, "tool_input", "toolArgs");
  return ["run_in_background", "is_background", "isBackground", "background"].some(
    (key) => input[key] === true,
  );
}
