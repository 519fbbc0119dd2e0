import type { StaleClaim, StaleClaimsRequest } from "@amk/core";
import { listProjectFiles } from "@amk/core/files";
import { ProjectText } from "../../../model/project-text.js";
import { NO_SYMBOLS } from "../symbols.js";
import { checkInstructions, instructionsIn } from "./check.js";

/** What is wrong in all the instruction files. It works without the index, because `amk doctor` builds nothing. */
export async function staleClaims({ root, memories }: StaleClaimsRequest): Promise<StaleClaim[]> {
  const listing = await listProjectFiles(root);
  const documents = [...instructionsIn(root, listing, ""), ...memories];
  if (documents.length === 0) return [];
  const project = { root, listing, text: new ProjectText(root, listing.files), symbols: NO_SYMBOLS };
  const findings = await checkInstructions(project, documents)();
  return findings.flatMap(({ status, file = "", line, citation, detail = "" }) =>
    // Only the index knows how far a definition reaches.
    status === "wrong" && !detail.endsWith(" is not there") ? { file, line, claim: citation, detail } : [],
  );
}
