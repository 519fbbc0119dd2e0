// The command lines of the Python agent-memory-kit, whose program is called `amk` too.
import { parseArgs } from "node:util";
import type { Kit } from "@amk/core";
import * as v from "valibot";

const OPTIONS = { root: { type: "string" }, limit: { type: "string" } } as const;
const UNPAGED = ["map", "stats"];

/** Turns `amk version` and `amk query VERB …` into amk's own command lines. Any other comes back as it is. */
export function translate(args: string[]): { args: string[]; isFuzzy?: boolean } {
  const { tokens, values } = parseArgs({ args, options: OPTIONS, strict: false, tokens: true });
  const [first, verb] = tokens.filter((token) => token.kind === "positional");
  if (first?.value === "version") return { args: args.with(first.index, "--version") };
  if (first?.value !== "query") return { args };
  if (!verb) return { args: ["--help"] };

  const isFuzzy = values.fuzzy === true;
  const name = verb.value === "arch" ? "map" : isFuzzy && verb.value === "def" ? "search" : verb.value;
  const dropped = new Set([first.index, verb.index]);
  const rest = [...args];
  const operand = tokens.find(
    (token) =>
      token.kind === "positional" &&
      token.index > verb.index &&
      !/^--(kind|module)$/.test(args[token.index - 1] ?? ""),
  );
  for (const token of tokens) {
    if (
      token.kind !== "option" ||
      !(token.name === "fuzzy" || (token.name === "limit" && UNPAGED.includes(name)))
    )
      continue;
    dropped.add(token.index);
    if (token.inlineValue === false) dropped.add(token.index + 1);
  }
  if (operand?.kind === "positional" && name === "search")
    rest[operand.index] = ignoringCase(isFuzzy ? literal(operand.value) : operand.value);
  return {
    args: [name, ...rest.filter((_, index) => !dropped.has(index))],
    isFuzzy: isFuzzy && name === "callers",
  };
}

const literal = (text: string) => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");

/** `search` ignores case only in a pattern without capitals. An escape such as `\W` keeps its own. */
const ignoringCase = (pattern: string) =>
  pattern.replace(/\\.|[A-Z]/g, (match) => (match.length > 1 ? match : match.toLowerCase()));

const MAX_MATCHES = 10;
const matchesSchema = v.object({
  total: v.number(),
  items: v.array(v.object({ path: v.string(), qualifiedName: v.string() })),
});

/** The callers of each symbol whose name holds the given text. */
export async function fuzzyCallers(
  kit: Kit,
  input: Record<string, unknown>,
): Promise<{ data: unknown; text: string }> {
  const pattern = typeof input.symbol === "string" ? ignoringCase(literal(input.symbol)) : undefined;
  const { items, total } =
    pattern === undefined
      ? { items: [], total: 0 }
      : v.parse(matchesSchema, (await kit.run("search", { pattern, limit: MAX_MATCHES })).data);
  if (items.length === 0) return kit.run("callers", input);

  const answers = [];
  for (const { path, qualifiedName } of items)
    answers.push(await kit.run("callers", { ...input, symbol: `${path}#${qualifiedName}` }));
  const more =
    total > items.length ? [`${total - items.length} more symbols match. Give more of the name.`] : [];
  return {
    data: { items: answers.map(({ data }) => data), total },
    text: [...answers.map(({ text }) => text), ...more].join("\n\n"),
  };
}
