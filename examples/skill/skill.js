import { SKILL_API_VERSION } from "@amk/core";
import { listProjectFiles } from "@amk/core/files";
import { page, renderPage } from "@amk/core/output";
import { defineOperation, field } from "@amk/core/skill";
import { readProjectText } from "@amk/core/text";

const todos = defineOperation({
  name: "todos",
  description: "List the project's TODO comments.",
  effect: "read",
  input: field.paging(20),
  async run(_engine, input, { root }) {
    const { files } = await listProjectFiles(root);
    return page(
      files.flatMap(({ path }) => todosIn(root, path)),
      input,
    );
  },
  render: (found, { offset }) =>
    renderPage(found, ({ path, line, text }) => `${path}:${line}  ${text}`, { offset }).join("\n") ||
    "No TODOs.",
});

/**
 * @param {string} root
 * @param {string} path
 */
function todosIn(root, path) {
  try {
    return readProjectText(root, path)
      .split("\n")
      .flatMap(
        (content, at) => content.match(/\bTODO\b.*/)?.map((text) => ({ path, line: at + 1, text })) ?? [],
      );
  } catch {
    // An image or a huge file has no comments.
    return [];
  }
}

/** @type {import("@amk/core").Skill} */
export const skill = {
  apiVersion: SKILL_API_VERSION,
  name: "todos",
  description: "The project's TODO comments",
  operations: [todos],
  serving: { defaults: ["todos"] },
  open: async () => ({ close() {} }),
};
