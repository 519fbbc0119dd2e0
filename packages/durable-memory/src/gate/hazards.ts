import { splitAnchor } from "@amk/core/anchors";
import type { Omission } from "@amk/core/project";
import { isForThisRepository } from "../anchors/repository.js";
import type { Context } from "../context.js";
import type { NoteFile } from "../note/parse.js";
import { omittedCodeOwners, readCodeOwners, type CodeOwners } from "./codeowners.js";
import { error, type Finding } from "./finding.js";

const PLACEHOLDER = /^(none|nothing|nobody|no one|n\/a|tb[acd]|todo|unknown|owner|control|[-?]+)\.?$/i;
/** A file, perhaps with the test, symbol or line in it. */
const CONTROL_FILE = /^([\w.-]+(?:\/[\w.-]+)+\.\w+)(?:[:#]\S+)?$/;

/** A note stops nobody, so a hazard must name who answers for it and what really guards it. */
export async function checkHazards(context: Context, live: readonly NoteFile[]): Promise<Finding[]> {
  const hazards = live.filter(({ note }) => note.kind === "hazard" && isForThisRepository(context, note));
  const codeOwners = hazards.length > 0 ? readCodeOwners(context.checkout) : undefined;
  const findings: Finding[] = [];

  for (const file of hazards) {
    const { id } = file.note;
    const [owner, enforcement] = [file.note.owner, file.note.enforcement].map((text) =>
      PLACEHOLDER.test(text ?? "") ? undefined : text,
    );
    const controlFile = CONTROL_FILE.exec(enforcement ?? "")?.[1];
    if (owner === undefined || enforcement === undefined) {
      const lacks = [!owner && "owner", !enforcement && "enforcing control"].filter(Boolean).join(" and no ");
      const flags = [!owner && "--owner OWNER", !enforcement && "--enforcement CONTROL"]
        .filter(Boolean)
        .join(" ");
      findings.push(
        error(
          file,
          "kind",
          "hazard-control",
          `This hazard has no ${lacks}.`,
          `amk notes confirm ${id} ${flags}`,
        ),
      );
    } else if (/\bcodeowners\b/i.test(enforcement)) {
      findings.push(...(await checkOwnership(context, file, owner, codeOwners)));
    } else if (controlFile !== undefined && !context.checkout.typeOf(controlFile)) {
      const [omission] = context.checkout.omissionsOf(controlFile);
      if (omission?.isFolder) findings.push(uncheckedControl(file, omission));
      if (omission) continue;
      const fix = `amk notes confirm ${id} --enforcement CONTROL`;
      findings.push(
        error(file, "enforcement", "hazard-control", `Its control, ${enforcement}, is gone.`, fix),
      );
    }
  }
  return findings;
}

function uncheckedControl(file: NoteFile, { reason, fix }: Omission): Finding {
  return error(file, "enforcement", "not-checked", `Its control was not checked: ${reason}.`, fix);
}

async function checkOwnership(
  { checkout }: Context,
  file: NoteFile,
  owner: string,
  codeOwners: CodeOwners | undefined,
): Promise<Finding[]> {
  const { id, anchors, appliesTo } = file.note;
  const fault = (message: string, fix: string) => [
    error(file, "enforcement", "hazard-control", message, fix),
  ];
  const places = [...anchors, ...appliesTo].map((anchor) => splitAnchor(anchor).path);
  if (places.length === 0)
    return fault("It names no code for CODEOWNERS to cover.", `amk notes confirm ${id} --applies-to GLOB`);

  const omission = omittedCodeOwners(checkout);
  if (omission) return [uncheckedControl(file, omission)];

  // An owner such as "the payments team" cannot be looked up, and then any owner will do.
  const handles: string[] = owner.toLowerCase().match(/(?<!\S)\S*@[\w./-]*\w/g) ?? [];
  const isCovered = (path: string) =>
    codeOwners?.ownersOf(path).some((name) => handles.length === 0 || handles.includes(name));
  for (const place of places) {
    const omitted = checkout.omissionsOf(place).map(({ path }) => path);
    const open = [...(await checkout.filesOf(place)), ...omitted].find((path) => !isCovered(path));
    if (open === undefined) continue;
    const rule = `/${place.replaceAll(" ", "\\ ")} ${handles[0] ?? "@OWNER"}`;
    const fix = `add "${rule}" to the end of ${codeOwners?.path ?? ".github/CODEOWNERS"}`;
    if (!codeOwners) return fault("Its control is CODEOWNERS, and there is no such file.", fix);
    return fault(`${codeOwners.path} does not give ${open} to ${handles[0] ?? "anyone"}.`, fix);
  }
  return [];
}
