// An export of Agent-Memory-Bridge: as JSON, Markdown or text, bare or as its `export` tool returns it.
import { redact } from "@amk/core/redact";
import * as v from "valibot";
import { readDate } from "../note/dates.js";
import { Unreadable } from "../note/front-matter.js";
import { idFromName } from "../note/ids.js";
import type { Kind } from "../note/model.js";
import { looseDraft } from "./loose-text.js";
import type { Source } from "./source.js";

const text = v.nullish(v.string());
const itemSchema = v.object({
  id: v.string(),
  kind: v.string(),
  title: text,
  content: v.string(),
  tags: v.optional(v.array(v.string()), []),
  created_at: text,
  valid_from: text,
  valid_until: text,
});
type Item = v.InferOutput<typeof itemSchema>;

const exportSchema = v.pipe(
  v.string(),
  v.parseJson(),
  v.union([
    v.object({ namespace: v.string(), items: v.array(itemSchema) }),
    v.object({ namespace: v.string(), format: v.string(), content: v.string() }),
  ]),
);

/** Lines of an entry that are its fields. */
const FIELD_LINE =
  /^(record_type|supersedes|supports|contradicts|depends_on|valid_from|valid_until): *(.*)\n?/gm;
const KINDS = new Map<string | undefined, Kind>([
  ["gotcha", "guide"],
  ["procedure", "guide"],
  ["domain-note", "guide"],
  ["constraint", "convention"],
]);

const idOf = (id: string) => idFromName(`bridge-${id}`);
const dayOf = (time: string | null | undefined) => readDate(time?.slice(0, 10) ?? "");

export const bridge: Source = {
  scope: "personal",
  recognises: (file) =>
    /^# Memory Export: |^namespace: .*\ncount: \d/.test(file.text) ||
    // A formatter may have sorted the keys.
    (/^\s*\{\s*"(?:namespace|count|content|format|items)":/.test(file.text) &&
      ["namespace", "count"].every((key) => file.text.includes(`"${key}":`))),
  read(file) {
    // Signals are messages between running agents, and mean nothing later.
    const items = itemsOf(file.text).filter(({ kind }) => kind === "memory");
    const fieldOf = ({ content }: Item, ...names: string[]) =>
      [...content.matchAll(FIELD_LINE)].flatMap(([, name = "", value = ""]) =>
        names.includes(name) ? value.split(/[\s|,]+/) : [],
      );
    const known = (ids: string[]) => ids.filter((id) => items.some((item) => item.id === id)).map(idOf);
    const successors = new Map(
      items.flatMap((item) => fieldOf(item, "supersedes").map((id) => [id, idOf(item.id)] as const)),
    );

    return items.map((item) => {
      const words = item.content.replace(FIELD_LINE, "").replace(/^claim: */m, "");
      const supersededBy = successors.get(item.id);
      return {
        line: 1,
        draft: {
          ...looseDraft(words, {
            title: item.title ?? undefined,
            kind: KINDS.get(fieldOf(item, "record_type")[0]),
          }),
          id: idOf(item.id),
          status: supersededBy ? "superseded" : undefined,
          supersededBy,
          supersedes: known(fieldOf(item, "supersedes")),
          related: known(fieldOf(item, "supports", "contradicts", "depends_on")),
          tags: item.tags.filter((tag) => !/^(relation|validity):/.test(tag)).map((tag) => redact(tag)),
          created: dayOf(item.created_at),
          validFrom: dayOf(item.valid_from),
          validUntil: dayOf(item.valid_until),
        },
      };
    });
  },
};

function itemsOf(saved: string): Item[] {
  const document = saved.replace(/(?<![ \t])[ \t]+$/gm, "");
  if (document.startsWith("# Memory Export:")) {
    const entries = document.split(/^## (?=.*\n\n- ID: `)/m).slice(1);
    return entries.map((entry) => {
      const field = (label: string) =>
        new RegExp(`^- ${label}: (.*)`, "m").exec(entry)?.[1]?.replace(/`|^\(none\)$/g, "");
      const content = /^```text\n([^]*)\n```\s*$/m.exec(entry)?.[1];
      return itemFrom(field, content, entry.slice(0, entry.indexOf("\n")), [
        "ID",
        "Kind",
        "Tags",
        "Created",
        "Valid From",
        "Valid Until",
      ]);
    });
  }
  if (document.startsWith("namespace:")) {
    const entries = document.split(/^(?=id: .*\ntitle:.*\nkind: )/m).slice(1);
    return entries.map((entry) => {
      const field = (label: string) => new RegExp(`^${label}: ?(.*)`, "m").exec(entry)?.[1];
      const content = /^content:\n([^]*)/m.exec(entry)?.[1];
      return itemFrom(field, content, field("title"), [
        "id",
        "kind",
        "tags",
        "created_at",
        "valid_from",
        "valid_until",
      ]);
    });
  }
  const { success, output } = v.safeParse(exportSchema, document);
  if (!success) throw new Unreadable("It is not a whole export. Export it again, as JSON.");
  return "items" in output ? output.items : itemsOf(output.content);
}

function itemFrom(
  field: (label: string) => string | undefined,
  content: string | undefined,
  title: string | undefined,
  labels: string[],
): Item {
  const [id, kind, tags = "", created_at, valid_from, valid_until] = labels.map(field);
  if (!id || !kind || content === undefined)
    throw new Unreadable("An entry is cut short. Export it again, as JSON.");
  return {
    id,
    kind,
    title: title === id ? undefined : title,
    content,
    tags: tags.split(", ").filter(Boolean),
    created_at,
    valid_from,
    valid_until,
  };
}
