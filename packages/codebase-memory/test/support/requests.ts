import type { project } from "./project.js";

type Memory = Awaited<ReturnType<typeof project>>["memory"];

/** Each link as `place route`, with a question mark if it is only possible. */
export async function links(memory: Memory): Promise<string[]> {
  const { items } = await memory.routes();
  return items
    .flatMap(({ method, route, requests }) =>
      requests.items.map(
        ({ path, line, certain }) => `${path}:${line} ${method} ${route}${certain ? "" : " ?"}`,
      ),
    )
    .sort();
}

/** The links that the files' own comments ask for: `// => GET /users`, or `# => …`, with `;` between several. */
export function wanted(files: Record<string, string>): string[] {
  return Object.entries(files)
    .flatMap(([path, text]) =>
      text.split("\n").flatMap((line, at) => {
        const routes = /(?:\/\/|#) => (.*)$/.exec(line)?.[1]?.split("; ") ?? [];
        return routes.map((route) => `${path}:${at + 1} ${route}`);
      }),
    )
    .sort();
}
