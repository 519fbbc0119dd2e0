import { oneLine } from "@amk/core/output";
import { field } from "@amk/core/skill";
import * as v from "valibot";
import type { Finding } from "../gate/finding.js";
import { KINDS, SCOPES } from "../note/model.js";

export const idField = field.text("The note's id");

export const optionalText = (description: string) => v.optional(field.text(description));
export const scopeField = (description: string) => v.optional(field.choice(description, SCOPES));

export const filterFields = {
  kind: v.optional(field.choice("Only this kind", KINDS)),
  scope: scopeField("Only this scope"),
  tag: optionalText("Only with this tag"),
  repo: optionalText("Only about this repository"),
  asOf: optionalText("As things stood on this date"),
};

export function describeFinding({ path, line, severity, rule, message, fix }: Finding): string {
  return `${oneLine(`${path}:${line}: ${severity} ${rule}: ${message}`)}\n  fix: ${oneLine(fix)}`;
}
