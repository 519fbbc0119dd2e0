import { checkNotes } from "../anchors/freshness.js";
import { isForThisRepository, isUnclaimed } from "../anchors/repository.js";
import type { Context } from "../context.js";
import type { NoteFile } from "../note/parse.js";
import type { Notebook } from "../store/notebook.js";
import { checkFields, checkQuotes, checkSafety } from "./content.js";
import { checkEvidence } from "./dead-ends.js";
import { error } from "./finding.js";
import { checkAnchors, checkReach, checkReview, checkStamps } from "./freshness.js";
import { checkHazards } from "./hazards.js";
import { checkClaims, checkId, checkSupersession } from "./lineage.js";

/** Runs the gate's checks on `files`, which must be in the notebook. */
export async function inspect(context: Context, notebook: Notebook, files: readonly NoteFile[]) {
  const isLive = ({ note }: NoteFile) => notebook.lifeOf(note, context.today) === "live";
  const live = files.filter(isLive);
  const freshnessOf = await checkNotes(
    context,
    live.map(({ note }) => note),
  );

  const findings = files.flatMap((file) => [
    ...checkFields(file),
    ...checkSafety(file),
    ...checkId(notebook, file),
    ...checkSupersession(notebook, file),
    ...checkQuotes(context, notebook, file),
  ]);
  const local = (file: NoteFile) => isForThisRepository(context, file.note);
  for (const file of live) {
    findings.push(...checkEvidence(file), ...checkReview(context, file), ...checkStamps(file));
    if (isUnclaimed(context, file.note)) {
      const message =
        "It is unclaimed, as other projects may have this folder's name, so its code was not checked.";
      const fix = `if it holds for this project: amk notes confirm ${file.note.id}`;
      findings.push(error(file, "repos", "not-checked", message, fix));
    }
    if (local(file))
      findings.push(
        ...checkAnchors(context, file, freshnessOf(file.note)),
        ...(await checkReach(context, file)),
      );
  }

  // The others go first, since a conflict is reported on the later of the two notes.
  const inspected = new Set(files);
  const paths = new Set(files.map(({ note }) => note.path));
  const others = notebook.files.filter((file) => !inspected.has(file) && isLive(file));
  const conflicts = checkClaims([...others, ...live].filter(local)).filter(({ path }) => paths.has(path));
  return { findings: [...findings, ...conflicts, ...(await checkHazards(context, live))], live, freshnessOf };
}
