/** One tool's record of a definition. Each tool has its own words for `kind`. */
export interface Definition {
  path: string;
  name: string;
  line: number;
  kind: string;
}

/** Differences that are alike, so that one look at a few of them explains all. */
export interface Difference {
  side: "only ctags" | "only amk" | "another line" | "repeated by ctags" | "repeated by amk";
  kind: string;
  definitions: Definition[];
}

export interface Comparison {
  /** Definitions that both tools have, under one name on one line. */
  agreed: number;
  /** The largest first. */
  differences: Difference[];
}

/** Pairs the definitions of each name in each file: by line where it can, and then in order. */
export function compare(amk: readonly Definition[], ctags: readonly Definition[]): Comparison {
  const [ours, theirs] = [byName(amk), byName(ctags)];
  const differences = new Map<string, Difference>();
  const note = (side: Difference["side"], definition: Definition) => {
    const key = `${side} ${definition.kind}`;
    const difference = differences.get(key) ?? { side, kind: definition.kind, definitions: [] };
    difference.definitions.push(definition);
    differences.set(key, difference);
  };

  let agreed = 0;
  for (const key of new Set([...ours.keys(), ...theirs.keys()])) {
    const [own, other] = [ours.get(key) ?? [], theirs.get(key) ?? []];
    const [ownLeft, otherLeft] = [onOtherLines(own, other), onOtherLines(other, own)];
    agreed += own.length - ownLeft.length;

    for (const [position, definition] of otherLeft.entries()) {
      if (position < ownLeft.length) note("another line", definition);
      else note(own.length > 0 ? "repeated by ctags" : "only ctags", definition);
    }
    for (const definition of ownLeft.slice(otherLeft.length))
      note(other.length > 0 ? "repeated by amk" : "only amk", definition);
  }
  const largestFirst = [...differences.values()].sort((a, b) => b.definitions.length - a.definitions.length);
  return { agreed, differences: largestFirst };
}

function byName(definitions: readonly Definition[]): Map<string, Definition[]> {
  const groups = new Map<string, Definition[]>();
  for (const definition of definitions) {
    const key = `${definition.path}\0${shortName(definition.name)}`;
    groups.set(key, [...(groups.get(key) ?? []), definition]);
  }
  return groups;
}

/** The tools differ on whether a name carries its namespace, and on the space in `operator ==`. */
function shortName(name: string): string {
  return name.replace(/^.*(?:\.|::|\\)(?=.)/, "").replaceAll(" ", "");
}

function onOtherLines(definitions: readonly Definition[], others: readonly Definition[]): Definition[] {
  const lines = new Set(others.map(({ line }) => line));
  return definitions.filter(({ line }) => !lines.has(line));
}
