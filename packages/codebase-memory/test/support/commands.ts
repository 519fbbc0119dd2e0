import { skill } from "../../dist/skill.js";
import { project } from "./project.js";

/** Runs operations as the CLI does, on a project that `make` sets up. */
export async function commandsOn(files, make = project) {
  const folder = await make(files);
  const { memory, root } = folder;
  const context = { root, cwd: root, engine: async () => memory };
  const run = (name: string, input = {}) =>
    skill.operations.find((operation) => operation.name === name).execute(input, context);
  return { ...folder, run, text: async (name: string, input = {}) => (await run(name, input)).text };
}
