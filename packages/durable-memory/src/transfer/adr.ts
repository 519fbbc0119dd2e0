import { readDate } from "../note/dates.js";
import { idFromName } from "../note/ids.js";
import { sectionsOf } from "../note/markdown.js";
import type { Draft } from "../note/write.js";
import { splitDocument } from "./front-matter.js";
import type { Source, SourceFile } from "./source.js";

/** Architecture decision records, as adr-tools, MADR and log4brains lay them out. */
export const adr: Source = {
  scope: "team",
  recognises: ({ name, text }) =>
    !/^(index|(.*[-_])?template)\./i.test(name) &&
    (numberOf(name) !== undefined || /^[^\w\n]*status\b/im.test(text)),
  read(file, all) {
    const { read, body } = splitDocument(file.text);
    const sections = sectionsOf(body);
    const heading = sections.find(({ level }) => level === 1);
    const stated = (label: string) =>
      new RegExp(`^[-* \\t]*${label}[*\\s]*:[*\\s]*(.+)$`, "im").exec(body)?.[1] ??
      sections
        .find((section) => section.heading.toLowerCase() === label)
        ?.lines.join("\n")
        .trim();

    const title = read.text("title") ?? heading?.heading ?? file.name.replace(/\.\w+$/, "");
    const draft: Draft = {
      id: idOf(file),
      kind: "decision",
      title: title.replace(/^(ADR[- ]?\d+\s*[.:–—-]?|\d+\s*[.:–—-])\s+/i, ""),
      created: read.date("created") ?? readDate(stated("date") ?? ""),
      tags: ["adr", ...read.list("tags", /,\s*/)],
      evidence: [file.path],
      ...statusFields(
        read.text("status") ?? stated("status") ?? "",
        all.filter((other) => other !== file),
      ),
      body:
        heading && !sections[0]?.lines.join("").trim()
          ? body.split("\n").slice(heading.offset).join("\n")
          : body,
    };
    return [{ draft, line: 1 }];
  },
};

function statusFields(status: string, others: readonly SourceFile[]): Partial<Draft> {
  // adr-tools has also spelt it "Superceded".
  const replacement = /super[sc]eded(?: by)?(.*)/i.exec(status)?.[1];
  if (replacement !== undefined) {
    const number = /\d+/.exec(replacement)?.[0];
    const successor =
      others.find(({ name }) => replacement.includes(name)) ??
      others.find(({ name }) => numberOf(name) === Number(number));
    return { status: "superseded", supersededBy: successor && idOf(successor) };
  }
  const word = /[a-z]+/i.exec(status)?.[0].toLowerCase() ?? "";
  if (["proposed", "draft", "pending"].includes(word)) return { status: "draft" };
  const isDropped = ["rejected", "deprecated", "withdrawn", "obsolete"].includes(word);
  return isDropped ? { status: "retracted", retractedBecause: `The record's status is ${word}.` } : {};
}

function idOf({ name }: SourceFile): string {
  return idFromName(`adr-${name.replace(/^adr[-_ ]?|\.\w+$/gi, "")}`);
}

function numberOf(name: string): number | undefined {
  const digits = /^(?:adr[-_ ]?)?(\d+)/i.exec(name)?.[1];
  return digits === undefined ? undefined : Number(digits);
}
