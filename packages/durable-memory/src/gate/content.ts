import type { Context } from "../context.js";
import type { NoteFile } from "../note/parse.js";
import { checkQuote } from "../reuse/quotes.js";
import type { Notebook } from "../store/notebook.js";
import { error, warning, type Finding } from "./finding.js";
import { dangersIn, isExcused } from "./safety.js";
import { unknownField } from "./unknown-fields.js";

// The rules that hold for every note, live or not.

export function checkFields(file: NoteFile): Finding[] {
  const { note, faults, unknownFields } = file;
  const edit = `edit ${note.path}`;
  const findings = faults.map(({ field, line, message }) =>
    error(file, line ?? field, "malformed", message, edit),
  );

  if (note.validFrom && note.validUntil && note.validUntil < note.validFrom)
    findings.push(error(file, "validUntil", "malformed", '"valid_until" is before "valid_from".', edit));
  if ((note.key === undefined) !== (note.value === undefined)) {
    const field = note.key === undefined ? "value" : "key";
    findings.push(error(file, field, "malformed", '"key" and "value" go together.', edit));
  }
  if (note.missing.length > 0)
    findings.push(warning(file, 1, "incomplete", `Its front matter lacks ${note.missing.join(", ")}.`, edit));
  return [...findings, ...[...unknownFields].map(([field, value]) => unknownField(file, field, value))];
}

export function checkSafety(file: NoteFile): Finding[] {
  const { note } = file;
  return dangersIn(file.text).flatMap((danger) => {
    const { rule, line, what } = danger;
    if (rule === "secret") {
      const fix = `revoke the secret, then take it out or run: amk notes remove ${note.id}`;
      return error(file, line, rule, `It holds ${what}.`, fix);
    }
    if (rule === "personal-data" && note.scope === "personal") return [];
    const excuse = rule === "personal-data" ? "allow_personal_data" : "allow_instructions";
    if (isExcused(danger, note))
      return warning(
        file,
        line,
        rule,
        `It holds ${what}, which "${excuse}" lets pass.`,
        "review the reason given",
      );
    return error(
      file,
      line,
      rule,
      `It holds ${what}.`,
      `take it out, or add "${excuse}: REASON" to ${note.path}`,
    );
  });
}

/** Only the machine that showed an old version has a copy of it, so a quote fails only when it is surely wrong. */
export function checkQuotes(context: Context, notebook: Notebook, file: NoteFile): Finding[] {
  return file.note.reused
    .filter((reuse) => checkQuote(context, notebook, reuse) === "wrong")
    .map(({ note }) => {
      const fix = `copy the words from: amk notes show ${note}`;
      return error(file, ["reused", note], "reuse-quote", `Its quote is not in ${note}.`, fix);
    });
}
