import { AmkError } from "@amk/core";
import { defineOperation, field } from "@amk/core/skill";
import { renderBackup, renderRestore, renderVerification } from "../backup/render.js";
import type { Terminal } from "../terminal.js";

const file = field.text("The archive");
const exclude = field.list("An item to leave out, such as personal-notes");
const identity = field.list("A file with the secret age key that opens the archive");

export const backup = (terminal: Terminal) =>
  defineOperation({
    name: "backup",
    description: "Write the skills' private data to one archive, or check one with --verify.",
    effect: "write",
    input: {
      file,
      include: field.list("An item that is left out unless it is named"),
      exclude,
      recipient: field.list("Encrypt to this public age key, or to those in this file"),
      passphrase: field.flag("Encrypt with a passphrase, from the terminal or AMK_BACKUP_PASSPHRASE"),
      overwrite: field.flag("Replace the file if it exists"),
      verify: field.flag("Write nothing: check that archive against its manifest"),
      identity,
    },
    positionals: ["file"],
    async run(_engine, input, { root, cwd }) {
      const { include, recipient, overwrite, verify } = input;
      if (verify && (include || input.exclude || recipient || overwrite))
        throw misplaced("--verify checks an archive that exists, so it takes no options for writing one.");
      if (!verify && input.identity)
        throw misplaced("--identity opens an archive. To encrypt one, use --recipient.");

      const { backUp, verifyBackup } = await import("../backup/commands.js");
      const setting = { root, cwd, terminal };
      return verify ? verifyBackup(input, setting) : backUp(input, setting);
    },
    ok: (report) => !("problems" in report) || report.problems.length === 0,
    render: (report) => ("problems" in report ? renderVerification(report) : renderBackup(report)),
  });

export const restore = (terminal: Terminal) =>
  defineOperation({
    name: "restore",
    description:
      "Put a backup's data back. Verifies it and shows the plan first, and keeps what it replaces.",
    effect: "needs-approval",
    input: {
      file,
      only: field.list("Restore only this item, such as session-store"),
      exclude,
      identity,
      yes: field.flag("Restore without asking"),
    },
    positionals: ["file"],
    async run(_engine, input, { root, cwd }) {
      const { restoreBackup } = await import("../backup/commands.js");
      return restoreBackup(input, { root, cwd, terminal });
    },
    awaitsApproval: (report) => report.awaitsApproval,
    render: renderRestore,
  });

function misplaced(message: string): AmkError {
  return new AmkError("invalid_input", message, { kind: "usage", hint: 'See "amk backup --help".' });
}
