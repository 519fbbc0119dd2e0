import { realpathSync, statSync } from "node:fs";
import { AmkError, type Operation } from "@amk/core";
import { decodeText, readText } from "@amk/core/text";

const MAX_BYTES = 8_000_000;

/** Fills in an operation's document: from the file that the user named, wherever it is, or else from a pipe. */
export async function withDocument({ name, document }: Operation, input: Record<string, unknown>) {
  if (!document || document.text in input) return input;
  const { [document.path]: path = "-", ...rest } = input;
  if (typeof path !== "string") return input;
  if (path === "-") return { ...rest, [document.text]: await readStandardInput(name) };
  if (statSync(path, { throwIfNoEntry: false })?.isDirectory()) return input;
  return { ...input, [document.text]: readText(followed(path), { maxBytes: MAX_BYTES }) };
}

/** The user chose this path, so it may be a link. */
function followed(path: string): string {
  try {
    return realpathSync.native(path);
  } catch {
    return path;
  }
}

async function readStandardInput(command: string): Promise<string> {
  const refusal = (message: string) =>
    new AmkError("invalid_input", message, {
      kind: "usage",
      hint: `Name a file, or pipe a text to "amk ${command}".`,
    });
  if (process.stdin.isTTY) throw refusal("There is no document to read.");

  const chunks: Buffer[] = [];
  let bytes = 0;
  for await (const chunk of process.stdin) {
    chunks.push(chunk);
    bytes += chunk.length;
    if (bytes > MAX_BYTES) throw refusal(`Standard input has over ${MAX_BYTES} bytes.`);
  }
  const text = decodeText(Buffer.concat(chunks));
  if (text === undefined) throw refusal("Standard input is binary, not text.");
  // A command before this one that failed leaves an empty pipe, and that must not pass as a check.
  if (text.trim() === "") throw refusal("Standard input is empty.");
  return text;
}
