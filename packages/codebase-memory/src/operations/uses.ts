import { counted, listed, type Page } from "@amk/core/output";
import { defineOperation, field } from "@amk/core/skill";
import * as v from "valibot";
import type { CodebaseMemory } from "../engine/codebase-memory.js";
import { SHOWN_ROLES } from "../facts/occurrences.js";
import type { Uses } from "../features/uses.js";
import { groupBy } from "../model/lists.js";
import { heading, indent, lowerBoundLine, NARROW_SYMBOL } from "./shared.js";
import { excerptRows, mentionRows, placeRows, type Row } from "./use-rows.js";

const DEFAULT_LIMIT = 80;
const PARTIAL_LIMIT = 10;

export const uses = defineOperation({
  name: "uses",
  description:
    "Every use of a symbol, field, name or string, in code and in any text file: certain, possible and mentions. Use it in place of grep.",
  effect: "read",
  input: {
    target: field.text("A name, Class.member, path#name or any text"),
    role: v.optional(field.choice("Only uses in this role", [...SHOWN_ROLES, "mention"])),
    text: field.flag("Search for it as text, even if it names a symbol"),
    ...field.paging(DEFAULT_LIMIT),
    limit: v.optional(field.integer("Most places of each list; by default, 80 certain and 40 others")),
  },
  positionals: ["target"],
  run: (memory: CodebaseMemory, { target, limit = DEFAULT_LIMIT, ...options }, { cwd }) =>
    memory.uses(target, { ...options, limit, cwd }),
  render(found, { target, role, offset, limit }) {
    const isSymbol = found.definitions.total > 0;
    if (!isSymbol && found.total + found.possible.total + found.mentions.total === 0)
      return [...targetLines(found), nothingFound(found, target, role), ...lowerBoundLine(found.limits)].join(
        "\n",
      );

    // Excerpts are longer than places, so by default their lists get fewer rows.
    // The places that have only a part of the target are seldom what was asked for.
    const most = found.soughtAs === undefined ? DEFAULT_LIMIT : PARTIAL_LIMIT;
    const room = limit ?? most / 2;
    const section = <Item extends Row>(title: string, list: Page<Item>, most: number, rows: Rows<Item>) =>
      list.total === 0 ? [] : sectionOf(title, { ...list, items: list.items.slice(0, most) }, offset, rows);
    return [
      ...targetLines(found),
      ...(found.soughtAs === undefined
        ? []
        : [
            `No symbol or text is "${target}". These places have "${found.soughtAs}" alone, whatever it means there:`,
          ]),
      ...subjectLines(found, target),
      ...section(
        isSymbol ? "Certain" : "Certain, of a name from outside the project",
        found,
        limit ?? most,
        placeRows,
      ),
      ...section("Possible", found.possible, room, isSymbol ? placeRows : excerptRows),
      ...section(
        "Mentions",
        found.mentions,
        room,
        isSymbol ? mentionRows(found.definitions.items) : excerptRows,
      ),
      ...(found.namesakes > 0 ? [`Left out: ${counted(found.namesakes, "line")} of namesakes`] : []),
      ...(found.plainWords > 0
        ? [
            `Left out: ${counted(found.plainWords, "line")} where it is a plain word (--text with the bare name lists them)`,
          ]
        : []),
      ...(found.machineWritten
        ? [
            `Left out: ${counted(found.machineWritten, "mention")} in minified or amk's own files (--role mention lists them)`,
          ]
        : []),
      // The sections above already show the possible uses and the mentions.
      ...lowerBoundLine(
        found.limits.filter((each) => !/^\d.* (traced|uses?)$/.test(each) || role !== undefined),
      ),
    ].join("\n");
  },
});

type Rows<Item> = (items: readonly Item[], usualRole: string) => string[];

const MAX_DEFINITIONS = 5;

function subjectLines({ definitions, total, lowerBound }: Uses, target: string): string[] {
  const [only] = definitions.items;
  if (!only) return [];
  const count =
    lowerBound && total === 0 ? "no certain use" : `${lowerBound ? "at least " : ""}${counted(total, "use")}`;
  if (definitions.total === 1) return [`${heading(only)}: ${count}`];
  const shown = definitions.items.slice(0, MAX_DEFINITIONS).map(heading);
  const more = definitions.total > shown.length ? [`… "amk def" lists them all`] : [];
  return [
    `${counted(definitions.total, "definition")} of ${target} (${NARROW_SYMBOL}): ${count}`,
    ...[...shown, ...more].map(indent),
  ];
}

function targetLines({ missingMember, files = [] }: Uses): string[] {
  return [
    ...(missingMember ? [`${missingMember}.`] : []),
    ...(files.length > 0
      ? [`${files.length === 1 ? "A file has" : "Files have"} that name: ${listed(files, MAX_DEFINITIONS)}`]
      : []),
  ];
}

function nothingFound(
  { suggestions, otherCases = [] }: Uses,
  target: string,
  role: string | undefined,
): string {
  if (role !== undefined) return `Nothing has "${target}" in the role ${role}.`;
  const cases = otherCases.map(({ text, places }) => `"${text}" (${counted(places, "place")})`);
  if (cases.length > 0)
    return `No symbol or file has "${target}" in that case. In another case: ${listed(cases, MAX_DEFINITIONS)}`;
  const near = suggestions.length > 0 ? ` Near matches: ${suggestions.join(", ")}` : "";
  const part = /\s/.test(target) ? " If it is a message with values in it, try a shorter part." : "";
  return `No symbol has the name "${target}", and no file has that text${part ? "" : " as a whole word"}.${near}${part}`;
}

/** The commonest role is named once, in the title. */
function sectionOf<Item extends Row>(
  title: string,
  { items, total }: Page<Item>,
  offset: number,
  rows: Rows<Item>,
): string[] {
  const byRole = [...groupBy(items, ({ role }) => role)].sort(([, a], [, b]) => b.length - a.length);
  const usual = byRole.find(([role]) => role !== "import")?.[0] ?? "";
  const roles =
    usual === "" || usual === "mention" ? "" : ` (${usual}${byRole.length > 1 ? ", unless marked" : ""})`;
  const tests = items.filter(({ test }) => test);
  const next = offset + items.length;
  return [
    `${title}: ${total}${roles}`,
    ...rows(
      items.filter(({ test }) => !test),
      usual,
    ).map(indent),
    ...(tests.length > 0 ? [" in tests:", ...rows(tests, usual).map(indent)] : []),
    ...(next < total
      ? [indent(`… ${total - next} more: continue with --offset ${next}, or narrow with --role`)]
      : []),
  ];
}
