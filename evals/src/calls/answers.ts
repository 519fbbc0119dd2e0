import { readFileSync } from "node:fs";
import { relative, sep } from "node:path";
import { AmkError, messageOf } from "@amk/core";
import * as v from "valibot";

const AnswerSchema = v.object({
  /** One list for each definition that these calls reach. Any file in a list is a right answer for it. */
  targets: v.array(v.tupleWithRest([v.string()], v.string())),
  /** The compiler could not follow one of these calls, so no edge for the name can be called wrong. */
  open: v.optional(v.boolean()),
});
const AnswersFileSchema = v.array(v.tuple([v.string(), v.array(v.tuple([v.string(), AnswerSchema]))]));

type Answer = v.InferOutput<typeof AnswerSchema>;

/** Where a compiler says that calls lead, by calling file and then by called name. */
export type Answers = Map<string, Map<string, Answer>>;

/** A compiler's word on one call. Paths are absolute. */
export type Verdict = { file: string; name: string } & (
  | { kind: "resolved"; files: string[] }
  /** The call leaves the repository, so an edge for it is wrong. */
  | { kind: "external" }
  /** The compiler cannot follow the call, so an edge for it is not judged. */
  | { kind: "unknown" }
);

export function collectAnswers(root: string, verdicts: Iterable<Verdict>): Answers {
  const fromRoot = (file: string) => relative(root, file).split(sep).join("/");
  const answers: Answers = new Map();

  for (const verdict of verdicts) {
    const file = fromRoot(verdict.file);
    const names = answers.get(file) ?? new Map<string, Answer>();
    const answer = names.get(verdict.name) ?? { targets: [] };
    answers.set(file, names.set(verdict.name, answer));

    if (verdict.kind === "unknown") answer.open = true;
    if (verdict.kind === "resolved") addTarget(answer, verdict.files.map(fromRoot));
  }
  return answers;
}

function addTarget({ targets }: Answer, files: string[]): void {
  const [first, ...others] = [...new Set(files)].sort();
  if (first === undefined) return;
  const key = JSON.stringify([first, ...others]);
  if (!targets.some((known) => JSON.stringify(known) === key)) targets.push([first, ...others]);
}

export function serializeAnswers(answers: Answers): string {
  return JSON.stringify([...answers].map(([file, names]) => [file, [...names]]));
}

export function readAnswers(path: string): Answers {
  try {
    const files = v.parse(AnswersFileSchema, JSON.parse(readFileSync(path, "utf8")));
    return new Map(files.map(([file, names]) => [file, new Map(names)]));
  } catch (cause) {
    throw new AmkError("bad_answers", `${path} does not hold an oracle's answers: ${messageOf(cause)}`, {
      hint: "Remove the file, and the answers will be computed again.",
      cause,
    });
  }
}
