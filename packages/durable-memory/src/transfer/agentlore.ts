import { digest, tidyAnchor } from "@amk/core/anchors";
import type { Context } from "../context.js";
import { dangersIn, EMAIL_ADDRESS } from "../gate/safety.js";
import { readDate } from "../note/dates.js";
import { Unreadable } from "../note/front-matter.js";
import { idFromName } from "../note/ids.js";
import { KINDS, STATUSES } from "../note/model.js";
import type { Incoming, Source, SourceFile } from "./source.js";

/** A heading, then a comment of `key: value` lines. The prose runs to the next such pair. */
const ENTRY = /^## (.*)\n+<!-- agentlore[ \t]*\n([^]*?)^-->[ \t]*$/gm;

export const agentlore: Source = {
  scope: "team",
  recognises: ({ text }) => /^<!-- agentlore\b/m.test(text),
  read(file) {
    const entries = [...file.text.matchAll(ENTRY)];
    const opened = file.text.match(/^<!-- agentlore[ \t]*$/gm)?.length ?? 0;
    if (opened !== entries.length)
      throw new Unreadable('An entry lacks its "## " heading or its closing "-->".');
    return entries.map((entry, at) => readEntry(file, entry, entries[at + 1]?.index));
  },
};

function readEntry({ text, name }: SourceFile, entry: RegExpExecArray, end: number | undefined): Incoming {
  const [whole, heading = "", comment = ""] = entry;
  const fields = new Map(
    [...comment.matchAll(/^(\w+):(.*)$/gm)].map(([, key, value]) => [key, value?.trim()]),
  );
  const get = (key: string) => fields.get(key) || undefined;
  const words = (key: string) => get(key)?.split(/[\s,]+/) ?? [];
  const date = (key: string) => readDate(get(key) ?? "") ?? get(key);

  const title = heading.replace(/ \((retracted|settled|superseded[^)]*)\)$/, "").trim();
  const status = STATUSES.find((each) => each === get("status")?.replace("proposed", "draft"));
  const anchors = (get("anchors")?.split(/\s+/) ?? []).map((anchor) =>
    tidyAnchor(anchor.replace(/(^|\/)\*$/, "$1**")),
  );
  const body = text.slice(entry.index + whole.length, end);
  const evidence = get("evidence");
  return {
    line: text.slice(0, entry.index).split("\n").length,
    isVouchedFor: async (context) => (await theirHash(context, anchors)) === get("anchor_hash"),
    draft: {
      id: idFromName(get("id") ?? title),
      kind:
        KINDS.find((kind) => kind === get("type")) ??
        KINDS.find((kind) => name.startsWith(kind)) ??
        "decision",
      title,
      status,
      created: date("created"),
      author: get("author"),
      evidence: evidence === undefined ? [] : [evidence],
      reviewBy: date("review_by"),
      key: get("key"),
      value: get("value"),
      coexistsWith: words("coexists_with"),
      coexistsWhy: get("coexists_why"),
      owner: get("owner"),
      enforcement: get("enforcement"),
      resolvedBy: get("resolved_by"),
      supersedes: words("supersedes"),
      supersededBy: get("superseded_by"),
      retractedBecause: get("retracted_reason"),
      allowInstructions: get("directive_reviewed") ?? get("allow_directive"),
      allowPersonalData: namesAPerson(`${title}\n${comment}\n${body}`)
        ? "agentlore lets a note name a person by email address"
        : undefined,
      anchors,
      body,
    },
  };
}

/** agentlore passes up to two addresses, and fails all other personal data. */
function namesAPerson(text: string): boolean {
  const personal = dangersIn(text).filter(({ rule }) => rule === "personal-data");
  return (
    personal.length === 1 &&
    personal[0]?.what === EMAIL_ADDRESS &&
    new Set(text.match(/[\w.+-]{1,64}@[\w-]+\.\w/g)).size < 3
  );
}

/** What agentlore stores as `anchor_hash`: a hash of each anchored file's path and the hash of its bytes. */
async function theirHash({ checkout }: Context, anchors: readonly string[]): Promise<string> {
  const files = (await Promise.all(anchors.map((anchor) => checkout.filesOf(anchor)))).flat();
  const lines = files.map((path) => `${path}:${digest(checkout.bytesOf(path) ?? "")}`);
  return digest(lines.sort().join("\n"));
}
