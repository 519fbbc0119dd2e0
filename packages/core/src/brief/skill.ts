import * as v from "valibot";
import { SKILL_API_VERSION, type Engine, type Skill } from "../skill/contract.js";
import { defineOperation } from "../skill/define-operation.js";
import { field } from "../skill/fields.js";
import { assembleBrief } from "./assemble.js";
import { renderBrief, type Brief } from "./render.js";

const DEFAULT_TOKENS = 1_500;
const MIN_TOKENS = 200;

interface Briefer extends Engine {
  brief(task: string, budget: number): Promise<Brief>;
}

const brief = defineOperation({
  name: "brief",
  description:
    "Start a task with this: the relevant code with its callers and tests, and what memory holds on it.",
  effect: "read",
  input: {
    task: field.text("The task, in the user's words"),
    budget: v.optional(field.integer("Most tokens to return", MIN_TOKENS), DEFAULT_TOKENS),
  },
  positionals: ["task"],
  run: (briefer: Briefer, { task, budget }) => briefer.brief(task, budget),
  render: renderBrief,
});

/** Compose it with other skills, and it joins whatever they know about a task. */
export const briefSkill: Skill<Briefer> = {
  apiVersion: SKILL_API_VERSION,
  name: "brief",
  description: "Starting a task",
  operations: [brief],
  serving: {
    defaults: ["brief"],
    listed: {
      brief: {
        description: "Call first: the code, tests, notes and history that bear on a task.",
        fields: { task: "In the user's words" },
      },
    },
  },
  open: async ({ services }) => ({
    brief: async (task, budget) => assembleBrief(await services.briefSources(), task, budget),
    close() {},
  }),
};
