import { dump } from "js-yaml";
import * as v from "valibot";
import { AmkError } from "../errors.js";
import type { SkillDocument } from "../skill/guidance.js";
import { describeIssue } from "../skill/validate.js";
import { splitFrontMatter } from "./front-matter.js";

const textOfAtMost = (length: number) =>
  v.pipe(
    v.string("It must be text"),
    v.trim(),
    v.nonEmpty("It must not be empty"),
    v.maxLength(length, `It must have at most ${length} characters`),
  );

// The rules of the Agent Skills specification. Hosts add keys of their own, so others are let through.
const frontMatter = v.looseObject(
  {
    name: v.pipe(
      textOfAtMost(64),
      v.regex(
        /^[a-z0-9]+(-[a-z0-9]+)*$/,
        "It must be lower-case letters and digits, joined by single hyphens",
      ),
    ),
    description: textOfAtMost(1024),
    compatibility: v.optional(textOfAtMost(500)),
  },
  "The front matter must hold a name and a description",
);

/** The text of a SKILL.md. */
export function renderSkillDocument({ name, description, body }: SkillDocument): string {
  return `---\n${dump({ name, description }, { lineWidth: -1, quotingType: '"' })}---\n\n${body.trim()}\n`;
}

/** Reads a SKILL.md whose lines end in `\n`. */
export function parseSkillDocument(text: string): SkillDocument {
  const { fields, body } = splitFrontMatter(text);
  if (fields === undefined) throw invalid("It does not start with front matter between two lines of ---.");

  const result = v.safeParse(frontMatter, fields, { abortEarly: true });
  if (!result.success) throw invalid(describeIssue(result.issues[0]));

  if (body === "") throw invalid("It has no instructions.", "Write them below the front matter.");
  return { name: result.output.name, description: result.output.description, body };
}

function invalid(problem: string, hint = "Mend its front matter, which needs a name and a description.") {
  return new AmkError("invalid_skill", problem, { hint });
}
