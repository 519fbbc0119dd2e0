// The three ways to ask amk a question. Each fails if the question does, since a failure cannot be timed.
import { skill as codebase } from "@amk/codebase-memory/skill";
import { AmkError } from "@amk/core";
import { briefSkill } from "@amk/core/brief";
import { openTools } from "@amk/core/tools";
import { skill as recap } from "@amk/dev-recap/skill";
import { connect } from "../mcp/session.js";
import { measure } from "../speed/process.js";
import { amkCommand } from "../tools/amk.js";
import type { Project } from "./project.js";
import type { Question } from "./questions.js";

export interface Asker {
  /** Resolves to the milliseconds that the answer took. */
  ask(question: Question): Promise<number>;
  close(): unknown;
}

export const INTERFACES: Record<string, (project: Project) => Asker | Promise<Asker>> = {
  CLI: ({ root, folder }) => ({
    async ask({ operation, input: { text, ...positionals } }) {
      const words = [...Object.values(positionals), ...(text === undefined ? [] : ["--text", text])];
      return (await measure(amkCommand(root, folder, operation, ...words))).seconds * 1000;
    },
    close() {},
  }),

  async MCP({ root, folder }) {
    const toolbox = await toolsOn(root);
    const session = await connect(amkCommand(root, folder, "mcp", "--tools", "all"));
    return {
      ask: async ({ operation, input }) =>
        (await session.call({ name: toolbox.toolFor(operation).name, arguments: input })).ms,
      close: () => Promise.all([session.close(), toolbox.close()]),
    };
  },

  async Library({ root }) {
    const toolbox = await toolsOn(root);
    return {
      async ask({ operation, input }) {
        const start = performance.now();
        const { text, isError } = await toolbox.toolFor(operation).execute(input);
        if (isError) throw failure(operation, text);
        return performance.now() - start;
      },
      close: toolbox.close,
    };
  },
};

async function toolsOn(root: string) {
  const toolbox = await openTools({ root, skills: [briefSkill, codebase, recap], tools: ["all"] });
  return {
    toolFor(operation: string) {
      const tool = toolbox.tools.find((each) => each.operation === operation);
      if (!tool) throw failure(operation, "it has no tool");
      return tool;
    },
    close: () => toolbox.close(),
  };
}

function failure(operation: string, cause: string): AmkError {
  return new AmkError("call_failed", `${operation} failed: ${cause}`, {
    hint: "A failed call cannot be timed.",
  });
}
