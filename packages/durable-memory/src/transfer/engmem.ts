import { matcherOf, tidyAnchor } from "@amk/core/anchors";
import { changesSince } from "@amk/core/changes";
import type { Context } from "../context.js";
import { idFromName } from "../note/ids.js";
import { sectionsOf } from "../note/markdown.js";
import { STATUSES, type Outcome, type Reuse } from "../note/model.js";
import { splitDocument } from "./front-matter.js";
import type { Source } from "./source.js";

const OUTCOMES = new Map<string, Outcome>([
  ["reuse", "helped"],
  ["anti-reuse", "departed"],
  ["harmful", "misled"],
]);

/** An engmem store is one person's, across repositories, so its documents stay private unless asked. */
export const engmem: Source = {
  scope: "personal",
  recognises: ({ text }) =>
    /^\s*---\n/.test(text) && /^(entities|covers_files|task_date|backfilled):/m.test(text),
  read({ text, name }) {
    const { read, body } = splitDocument(text);
    const id = idFromName(read.text("id") ?? name.replace(/\.\w+$/, ""));
    const repos = read.list("repos");
    const files = read.list("coversFiles").map(tidyAnchor);
    const verifiedAt = read.table("verifiedAt");
    const [branch, pullRequest] = [read.text("branch"), read.text("pr")];
    const status = read.choice("status", STATUSES);

    // With several repositories, nothing says which one a file is in.
    const anchors = repos.length > 1 ? [] : files;
    const evidence = [
      pullRequest && `PR ${pullRequest}`,
      branch && `branch ${branch}`,
      ...(repos.length > 1 ? files : []),
    ];
    const draft = {
      id,
      kind: "story" as const,
      title: read.text("title") ?? sectionsOf(body)[1]?.heading ?? id,
      status: status === "active" ? undefined : status,
      created: read.date("created"),
      author: read.text("author"),
      evidence: evidence.flatMap((each) => each || []),
      tags: [...new Set([...read.list("tags"), ...read.list("entities")])],
      repos,
      related: read.list("related"),
      supersededBy: read.text("supersededBy"),
      reused: reusesIn(body),
      anchors,
      body,
    };
    return [
      {
        draft,
        line: 1,
        isVouchedFor: (context) => areUnchanged(context, anchors, verifiedAt[repos[0] ?? ""]),
      },
    ];
  },
};

/** The rows of the Reuse Log. Their versions are engmem's own, and stay as a record of what was cited. */
function reusesIn(body: string): Reuse[] {
  const log = sectionsOf(body).find(({ heading }) => /reuse log/i.test(heading));
  return (log?.lines ?? []).flatMap((line) => {
    const [, note = "", taken = "", , classification = ""] = line
      .split(/(?<!\\)\|/)
      .map((cell) => cell.trim());
    const outcome = OUTCOMES.get(classification.replaceAll("`", "").toLowerCase());
    const quote = /["“]([^"”]{4,2000})["”]/.exec(taken)?.[1]?.replaceAll("\\|", "|");
    return outcome && quote ? [{ note: note.replaceAll("`", ""), outcome, quote }] : [];
  });
}

async function areUnchanged(
  { root }: Context,
  files: readonly string[],
  commit: string | undefined,
): Promise<boolean> {
  const changes = commit === undefined ? undefined : await changesSince(root, commit);
  const isCovered = (path: string) => files.length === 0 || files.some((file) => matcherOf(file)(path));
  return changes?.every(({ path, was = path }) => !isCovered(path) && !isCovered(was)) ?? false;
}
