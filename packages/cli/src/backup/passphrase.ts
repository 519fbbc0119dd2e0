import { createInterface } from "node:readline";
import { AmkError } from "@amk/core";
import type { Terminal } from "../terminal.js";

const VARIABLE = "AMK_BACKUP_PASSPHRASE";

/** A restore reads its archive for the plan and again to carry it out, and should ask only once. */
const typed = new WeakMap<Terminal, string>();

/** From the environment or the terminal. On a command line, other users and the shell's history would see it. */
export async function readPassphrase(terminal: Terminal, { isNew = false } = {}): Promise<string> {
  const known = process.env[VARIABLE] || typed.get(terminal);
  if (known) return known;

  const prompts = isNew ? ["Passphrase: ", "Again: "] : ["Passphrase: "];
  const answers = terminal.isInteractive ? await askUnseen(prompts) : [];
  const [passphrase] = answers;
  if (!passphrase) throw required("This needs a passphrase, and none was given.");
  if (isNew && answers[1] !== passphrase) throw required("The two passphrases differ.");
  typed.set(terminal, passphrase);
  return passphrase;
}

async function askUnseen(prompts: readonly string[]): Promise<string[]> {
  // It turns the terminal's echo off, and has no output of its own to echo to.
  const reader = createInterface({ input: process.stdin, terminal: true, historySize: 0 });
  const lines = reader[Symbol.asyncIterator]();
  const answers: string[] = [];
  for (const prompt of prompts) {
    process.stderr.write(prompt);
    const line = await lines.next();
    process.stderr.write("\n");
    if (line.done) break;
    answers.push(line.value);
  }
  reader.close();
  return answers;
}

function required(message: string): AmkError {
  return new AmkError("key_required", message, {
    kind: "usage",
    hint: `Type it at a terminal, or set ${VARIABLE}.`,
  });
}
