import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import * as v from "valibot";
import { shuffled } from "../support/shuffle.js";

const BODY_WORDS = 100;
const KINDS = ["decision", "decision", "convention", "dead-end", "story", "guide"];

const SymbolSchema = v.object({ path: v.string(), qualifiedName: v.string(), fingerprint: v.string() });
export type Anchored = { path: string; anchor: string; stamp: string };

/** The symbols that are the only ones of their name in their file, in a seeded order. */
export function anchorsIn(graph: string): Anchored[] {
  const { symbols } = v.parse(v.object({ symbols: v.array(SymbolSchema) }), JSON.parse(graph));
  const all = symbols.map(({ path, qualifiedName, fingerprint }) => ({
    path,
    anchor: `${path}#${qualifiedName}`,
    stamp: fingerprint,
  }));
  const counts = new Map<string, number>();
  for (const { anchor } of all) counts.set(anchor, (counts.get(anchor) ?? 0) + 1);
  return shuffled(
    all.filter(({ anchor }) => counts.get(anchor) === 1),
    ({ anchor }) => anchor,
  );
}

/** Each body is words from the anchored file, so that the notes have a real vocabulary. */
export function writeNotes(root: string, anchors: readonly Anchored[]): void {
  const folder = join(root, ".agent", "notes");
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  for (const [at, { path, anchor, stamp }] of anchors.entries()) {
    const words = readFileSync(join(root, path), "utf8").match(/\b[a-z]{3,}\b/g) ?? [];
    const start = (at * 37) % Math.max(1, words.length - BODY_WORDS);
    const prose = words
      .slice(start, start + BODY_WORDS)
      .join(" ")
      .replace(/(\S+ ){11}\S+/g, "$&.");
    const fields = [
      `format: 1\nid: note-${at}\nkind: ${KINDS[at % KINDS.length]}\ntitle: About ${words.slice(start, start + 5).join(" ")}`,
      `provenance: stated\ncreated: "2026-01-05"\nevidence:\n  - a failing test\ntags:\n  - area-${at % 20}`,
      `anchors:\n  - ${JSON.stringify(anchor)}\nstamps:\n  ${JSON.stringify(anchor)}: ${stamp}`,
    ];
    writeFileSync(join(folder, `note-${at}.md`), `---\n${fields.join("\n")}\n---\n\n${prose}\n`);
  }
}

/** Private specs in flight, each about one of `anchors`. */
export function writeSpecs(root: string, anchors: readonly Anchored[]): void {
  for (const [at, { anchor }] of anchors.entries()) {
    const folder = join(root, ".agent", "work", `change-${at}`);
    const criteria = ["It starts", "It reads its settings", "It stops"].map(
      (text, index) => `- [ ] AC${index + 1}: ${text}`,
    );
    mkdirSync(folder, { recursive: true });
    writeFileSync(join(folder, ".gitignore"), "*\n");
    writeFileSync(
      join(folder, "SPEC.md"),
      `It is too slow.\n\n${criteria.join("\n")}\n\nApproach: change \`${anchor}\`.\nTests: runtests.py covers AC1–3.\n`,
    );
  }
}
