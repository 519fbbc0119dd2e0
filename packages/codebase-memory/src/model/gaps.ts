import { counted } from "@amk/core/output";
import { LANGUAGES, isOutlined, type Family } from "../languages/catalog.js";
import type { FileRow, Model } from "./model.js";

export const CALLS_ARE_OFF = 'calls are not indexed: run "amk index --calls on"';

/** The limit to report if amk reads only the definitions of some of these families. */
export function untracedLanguages(families: ReadonlySet<Family>): string[] {
  const names = LANGUAGES.filter(({ family }) => families.has(family) && isOutlined(family)).map(
    ({ name }) => name,
  );
  return names.length === 0 ? [] : [`calls and imports are not traced in ${names.join(", ")}`];
}

/** Why the index may lack calls in some language families, whatever the symbol. */
export function indexGaps(model: Model, families: ReadonlySet<Family>): string[] {
  if (!model.callsAreOn) return [CALLS_ARE_OFF];
  const files = model.files.familiesOfProblems().filter((family) => families.has(family)).length;
  const unread = `${counted(files, "source file")} could not be read in full (see "amk coverage")`;
  return [...untracedLanguages(families), ...(files === 0 ? [] : [unread])];
}

/** The families in which any call was seen. The others have definitions only, so nothing in them has a known user. */
export function familiesWithCalls(model: Model): Set<Family> {
  return new Set(model.familiesThatCall().filter((family) => !isOutlined(family)));
}

/** Why more code may depend on these files than their occurrences show. */
export function limitsOfReach(
  model: Model,
  files: readonly Pick<FileRow, "family" | "language">[],
): string[] {
  const withCalls = familiesWithCalls(model);
  // `indexGaps` already names the outlined languages.
  const untraced = new Set(
    files
      .filter(({ family }) => !withCalls.has(family) && !isOutlined(family))
      .map(({ language }) => language),
  );
  return [
    ...indexGaps(model, new Set(files.map(({ family }) => family))),
    ...(model.callsAreOn && untraced.size > 0 ? [`no calls are known in ${[...untraced].join(", ")}`] : []),
  ];
}
