import { expect } from "vitest";
import { project, sources } from "./project.js";

/**
 * Checks that the certain and the possible uses of some symbols are exactly those that the sources mark, so every other
 * place with such a name must be left out. `‹write›` before a name marks a certain use in that role, and `‹write?›` a
 * possible one. A mark is for the target that has the name after it, unless it names its target: `‹write Cart.size›`.
 */
export async function expectMarkedUses(targets: string, marked: Record<string, string>) {
  const wanted = targets.split(" ");
  const files: Record<string, string> = {};
  const expected: string[] = [];
  const unmarked = (text: string) => text.replace(/‹.*?›/g, "");
  for (const [path, text] of Object.entries(sources(marked))) {
    files[path] = unmarked(text);
    for (const [index, line] of text.split("\n").entries()) {
      for (const { 1: mark, index: at } of line.matchAll(/‹(.*?)›/g)) {
        const name = /^@*\w+/.exec(unmarked(line.slice(at)))[0];
        const [role, target = wanted.find((each) => `.${each}`.endsWith(`.${name}`))] = mark.split(" ");
        expected.push(`${target} ${path}:${index + 1}:${unmarked(line.slice(0, at)).length + 1} ${role}`);
      }
    }
  }

  const { memory } = await project(files);
  expect((await memory.index()).problems).toBe(0);
  const found: string[] = [];
  for (const target of wanted) {
    const { definitions, items, possible } = await memory.uses(target, { limit: 200 });
    if (definitions.total === 0) found.push(`${target} is not a symbol`);
    const describe = ({ path, line, column, role }) => `${target} ${path}:${line}:${column} ${role}`;
    found.push(...items.map(describe), ...possible.items.map((each) => `${describe(each)}?`));
  }
  expect(found.toSorted()).toEqual(expected.toSorted());
  return memory;
}

/** The places where a target's other spellings led, each as `path:line`. */
export async function mentionsOf(memory, target: string) {
  const { mentions } = await memory.uses(target);
  return mentions.items.map(({ path, line }) => `${path}:${line}`);
}
