import * as v from "valibot";

const lead = v.object({
  kind: v.string(),
  title: v.string(),
  path: v.string(),
  line: v.number(),
  text: v.string(),
});

const file = v.object({
  path: v.string(),
  status: v.string(),
  was: v.optional(v.string()),
  added: v.number(),
  removed: v.number(),
  symbols: v.array(v.object({ qualifiedName: v.string(), change: v.string(), line: v.number() })),
});

const pageOf = <Item extends v.GenericSchema>(item: Item) =>
  v.object({ items: v.array(item), total: v.number() });

export const recordSchema = v.object({
  at: v.pipe(v.string(), v.isoTimestamp()),
  title: v.string(),
  summary: v.string(),
  assumptions: v.array(v.string()),
  verified: v.array(v.string()),
  base: v.object({ name: v.nullable(v.string()), commit: v.nullable(v.string()) }),
  files: pageOf(file),
  leads: pageOf(lead),
  unchecked: v.array(v.string()),
});
