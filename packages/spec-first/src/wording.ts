import { clip, counted, oneLine } from "@amk/core/output";
import { redact } from "@amk/core/redact";
import type { Criterion, Evidence, Spec, SpecFinding, Stage } from "./model.js";

/** Stored text as a quotation: whatever it holds, it cannot pass for amk's own words. */
export function quoted(text: string, length = 160): string {
  return JSON.stringify(clip(redact(text), length));
}

export const STAGE_NAMES: Record<Stage, string> = { draft: "draft", ready: "ready to build", done: "done" };

export function isMet({ state }: Criterion): boolean {
  return state === "verified" || state === "ticked";
}

/** `ready to build, 1 of 3 criteria met, 1 reopened` */
export function describeStage({
  stage,
  criteria,
  archived,
}: Pick<Spec, "stage" | "criteria" | "archived">): string {
  const count = (state: Criterion["state"]) => criteria.filter((each) => each.state === state).length;
  const foreign = criteria.filter(({ state, evidence }) => state === "verified" && !evidence?.local).length;
  const isStarted = criteria.some(({ state }) => state !== "open");
  return [
    archived && "archived",
    stage === "ready" && isStarted ? "in progress" : STAGE_NAMES[stage],
    `${criteria.filter(isMet).length} of ${counted(criteria.length, "criterion", "criteria")} met`,
    count("ticked") > 0 && `${count("ticked")} without evidence`,
    foreign > 0 && `${foreign} verified elsewhere`,
    count("reopened") > 0 && `${count("reopened")} REOPENED`,
  ]
    .filter(Boolean)
    .join(", ");
}

/** On one line, with the command of any evidence, so that the reader can judge it. */
export function describeCriterion({ id, state, text, reason, evidence }: Criterion): string {
  const verdict = state === "reopened" ? "REOPENED" : state === "ticked" ? "ticked, no evidence" : state;
  const passed = `${state === "verified" ? "Passed" : "Had passed"}${evidence?.local ? "" : " elsewhere"}`;
  const proof = evidence && `${passed}: ${describeCommand(evidence)}`;
  return oneLine(
    [`${id} [${verdict}] ${quoted(text)}`, reason && `${reason}.`, proof].filter(Boolean).join(" "),
  );
}

export function describeCommand({ command, folder }: Pick<Evidence, "command" | "folder">): string {
  return `${quoted(command, 400)}${folder === "" ? "" : ` in ${quoted(folder)}`}`;
}

/** A fix is not repeated for the finding below. */
export function describeFinding(finding: SpecFinding, above: SpecFinding | undefined): string {
  const { path, line, rule, blocks, message, fix } = finding;
  const weight = blocks === undefined ? "warning" : `not ${blocks}`;
  const row = oneLine(`${path}:${line}: ${weight} (${rule}): ${message}`);
  return fix === above?.fix ? row : `${row}\n  fix: ${oneLine(fix)}`;
}

/** After a first success, amk remembers the code and the tests, but never the command. */
export function verifyCommand(slug: string, { id, evidence }: Criterion): string {
  const isIntact =
    evidence && [...evidence.anchors, ...evidence.tests].every(({ state }) => state !== "gone");
  return `amk spec verify ${slug} ${id}${isIntact ? "" : " --anchor path#symbol --test PATH"} -- COMMAND`;
}
