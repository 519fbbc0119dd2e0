import { withoutOtherProjects } from "@amk/core/guidance";
import { looseDraft, statementsIn } from "./loose-text.js";
import type { Incoming, Source, SourceFile } from "./source.js";

export const MEMORY_FILE = "MEMORY.md";
/** A host's own means of finding a memory again. */
const BOOKKEEPING = /^(rollout_summary_files|keywords|sources|Task Group:.*)$/i;
const POINTER = /^\[[^\]]*\]\((?:\.\/)?([^)/]+\.md)\)/;

/** A folder with one of these is a project's, and its other documents are no memories. */
const isProjectDocument = ({ name }: SourceFile) => /^(AGENTS|CONTRIBUTING|CHANGELOG)\.md$/.test(name);

/** What an agent's host remembers: a MEMORY.md, and beside it a file for each topic. */
export const hostMemory: Source = {
  scope: "personal",
  isAboutProject: true,
  recognises: ({ name }, all) =>
    name === MEMORY_FILE || all.some((each) => each.name === MEMORY_FILE && !all.some(isProjectDocument)),
  read(file, all, root) {
    if (file.name === MEMORY_FILE) return readIndex(file, all, root);
    // Beside one file for all projects lie its drafts, which are about all of them too.
    const isShared = all.some(({ name, text }) => name === MEMORY_FILE && /^# Task Group:/m.test(text));
    return isShared ? [] : readTopic(file);
  },
};

function readIndex({ text }: SourceFile, all: readonly SourceFile[], root: string): Incoming[] {
  return statementsIn(withoutOtherProjects(text, root))
    .filter(
      ({ heading, text: words }) =>
        !BOOKKEEPING.test(heading) && !all.some(({ name }) => name === POINTER.exec(words)?.[1]),
    )
    .map(({ text: words, line, heading }) => {
      const draft = looseDraft(words.replace(/\s*\[Task \d+\]/g, ""), { identity: `${root} ${words}` });
      return { line, draft: /^failures\b/i.test(heading) ? { ...draft, kind: "guide" } : draft };
    });
}

function readTopic({ text, name }: SourceFile): Incoming[] {
  const { fields, body } = frontMatterOf(text);
  if (body.trim() === "") return [];
  const field = (key: string) => new RegExp(`^\\s*${key}: *["']?(.*?)["']?$`, "m").exec(fields)?.[1];
  const title = field("description") ?? field("name");
  const kind = field("type") === "feedback" ? "convention" : "guide";
  return [{ line: 1, draft: looseDraft(body, { title, kind, identity: `${name} ${body}` }) }];
}

/** A model writes these, often as text that is not valid YAML. */
function frontMatterOf(text: string): { fields: string; body: string } {
  const [whole = "", fields = ""] = /^---\n([^]*?)\n---\n/.exec(text) ?? [];
  return { fields, body: text.slice(whole.length) };
}
