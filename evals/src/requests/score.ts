/** One line of client code and one route that serves it, as `path:line METHOD /route`. */
export interface Link {
  key: string;
  certain: boolean;
}

export interface Score {
  found: Link[];
  missed: string[];
  wrong: Link[];
}

/** Parameters are compared by position, since a label may come from a description that names them differently. */
export function keyOf(path: string, line: number | string, route: string): string {
  return `${path}:${line} ${route.replace(/\{[^}]*\}|\[+[^\]]*\]+|:\w+/g, "{}").replace(/(?<=\S)\/$/, "")}`;
}

export function score(labels: readonly string[], links: readonly Link[]): Score {
  const expected = new Set(labels);
  const distinct = [...new Map(links.map((link) => [link.key, link])).values()];
  const keys = new Set(distinct.map(({ key }) => key));
  return {
    found: distinct.filter(({ key }) => expected.has(key)),
    missed: [...expected].filter((key) => !keys.has(key)),
    wrong: distinct.filter(({ key }) => !expected.has(key)),
  };
}
