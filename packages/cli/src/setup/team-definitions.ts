import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { AmkError, isAmkError, messageOf } from "@amk/core";
import { splitFrontMatter } from "@amk/core/guidance";
import { assertNoLinks } from "@amk/core/project";
import { readProjectText } from "@amk/core/text";
import * as v from "valibot";
import { DEFINITION_FORMAT, HOST_IDS } from "../hosts/ids.js";
import { isPayload } from "../hosts/payload.js";
import type { Subagent } from "../hosts/subagent.js";
import type { Problem } from "./reconcile.js";

const MAX_BYTES = 200_000;
/** YAML's aliases can make a few lines stand for far more. */
const MAX_VALUES = 10_000;
const NAME = /^(?=.{1,64}$)[a-z0-9]+(-[a-z0-9]+)*$/;

/** A Markdown file in Claude Code's format, whose front matter may also have a section for each host. */
export interface Definition extends Pick<Subagent, "name" | "body" | "settings"> {
  description?: string;
  /** The rest of the front matter, which is also among Claude Code's settings. */
  fields: Record<string, unknown>;
}

const FrontMatter = v.pipe(
  v.custom<Record<string, unknown>>(isPayload, "Its front matter must be keys with values."),
  v.looseObject({
    name: v.nullish(v.string("Its name must be text.")),
    description: v.nullish(v.pipe(v.string("Its description must be text."), v.trim())),
  }),
);

/** Converts each `NAME.md` in `folder`. A file that cannot be converted is left out, with a problem. */
export function readDefinitions<Item>(
  root: string,
  folder: string,
  convert: (definition: Definition) => Item,
) {
  const items: Item[] = [];
  const problems: Problem[] = [];
  const attempt = (path: string, read: () => void) => {
    try {
      read();
    } catch (error) {
      const fix = isAmkError(error) ? error.hint : "Check that it can be read.";
      problems.push({ path, problem: messageOf(error), fix });
    }
  };

  attempt(folder, () => {
    if (!existsSync(join(root, folder))) return;
    assertNoLinks(root, folder);
    const files = readdirSync(join(root, folder), { withFileTypes: true })
      .filter((entry) => entry.isDirectory() || /\.md$/i.test(entry.name))
      .filter(({ name }) => !/^(\.|readme\.md$)/i.test(name))
      .sort((a, b) => (a.name < b.name ? -1 : 1));
    for (const file of files) {
      const path = `${folder}/${file.name}`;
      attempt(path, () => {
        if (file.isDirectory())
          throw invalid("It is a folder, which not every host can take.", `Move its files to ${folder}.`);
        const text = readProjectText(root, path, { maxBytes: MAX_BYTES });
        items.push(convert(parse(file.name.slice(0, -".md".length), text)));
      });
    }
  });
  return { items, problems };
}

function parse(name: string, text: string): Definition {
  if (!NAME.test(name))
    throw invalid(
      "Not every host accepts its name.",
      "Use up to 64 lower-case letters, digits and single hyphens.",
    );
  const split = splitLeniently(text.trimStart());
  if (split.fields === undefined && split.body.startsWith("---"))
    throw invalid("Its front matter has no end.", "Close it with a line of ---.");
  if (split.body === "") throw invalid("It has no instructions.", "Write them below the front matter.");
  const result = v.safeParse(FrontMatter, split.fields ?? {});
  if (!result.success) throw invalid(result.issues[0].message, "Mend the front matter.");

  const { name: stated, description, ...rest } = result.output;
  if (stated && stated !== name)
    throw invalid(`It is named "${stated}", and its file "${name}".`, "Give both the same name.");
  const fields = withoutBlanks(rest);
  const settings: Definition["settings"] = {};
  for (const id of HOST_IDS) {
    const section = fields[id] ?? {};
    if (!isPayload(section))
      throw invalid(`"${id}" must hold that host's settings.`, `Write them as indented keys below "${id}:".`);
    settings[id] = section;
    delete fields[id];
  }
  settings[DEFINITION_FORMAT] = { ...fields, ...settings[DEFINITION_FORMAT] };
  return { name, description: description || undefined, body: split.body, fields, settings };
}

const FREE_TEXT = /^(description|argument-hint):[ \t]+(\S.*?)[ \t]*$/gm;

/** Claude Code writes and accepts `description: Examples: …` and `argument-hint: [a] [b]`, which are not YAML. */
function splitLeniently(text: string): ReturnType<typeof splitFrontMatter> {
  try {
    return splitFrontMatter(text);
  } catch {
    const end = text.indexOf("\n---");
    const quoted = text
      .slice(0, end)
      .replace(FREE_TEXT, (line, key: string, value: string) =>
        isYaml(line) ? line : `${key}: ${JSON.stringify(value)}`,
      );
    return splitFrontMatter(quoted + text.slice(end));
  }
}

function isYaml(line: string): boolean {
  try {
    return splitFrontMatter(`---\n${line}\n---\n`).fields !== undefined;
  } catch {
    return false;
  }
}

/** A key with no value is as good as absent, and TOML could not hold it. */
function withoutBlanks(fields: object): Record<string, unknown> {
  let count = 0;
  const json = JSON.stringify(fields, (_key, value: unknown) => {
    if (++count > MAX_VALUES) throw invalid("Its front matter is too large.", "Shorten it.");
    return Array.isArray(value) ? value.filter((item) => item !== null) : (value ?? undefined);
  });
  return JSON.parse(json);
}

export function invalid(problem: string, hint: string): AmkError {
  return new AmkError("invalid_skill", problem, { hint });
}
