// The bridge as a library, serving skills that are not amk's. Its one argument is its options, as JSON.
import { setTimeout as sleep } from "node:timers/promises";
import { SKILL_API_VERSION } from "@amk/core";
import { defineOperation } from "@amk/core/skill";
import { serveMcp } from "@amk/mcp-bridge";

const operation = (name, run, effect = "read") =>
  defineOperation({ name, description: `Run ${name}.`, effect, input: {}, run, render: String });

const skill = (name, operations, serving, prompts = []) => ({
  apiVersion: SKILL_API_VERSION,
  name,
  description: name,
  operations,
  serving: { defaults: operations.map((each) => each.name), ...serving },
  guidance: async () => ({
    contract: [],
    document: { name: `about-${name}`, description: `About ${name}.`, body: `Use ${name}.` },
  }),
  prompts: async () => prompts,
  open: async (context) => ({ ...context, close: () => console.error(`closed ${name}`) }),
});

const demo = skill(
  "demo",
  [
    operation("noisy", (engine) => {
      console.log("chatter");
      process.stdout.write("more chatter\n");
      engine.onWarning("take care");
      return "done";
    }),
    operation("slow", async (engine) => {
      for (const step of ["Reading", "Reading", "Linking"]) {
        engine.onProgress({ step, done: 1, total: 2 });
        await sleep(300);
      }
      return "done";
    }),
    operation("bug", () => Promise.reject(new TypeError("a bug"))),
    operation("add", () => "added", "write"),
    operation("remove", () => "removed", "write"),
    operation("install", () => "installed", "needs-approval"),
  ],
  { additive: ["add"] },
  [
    {
      name: "start-task",
      description: "Start a task.",
      argument: { name: "task", description: "The task" },
      body: "Begin with $ARGUMENTS, briefly.",
    },
  ],
);

const diary = skill("diary", [operation("read", () => "dear diary")], {
  isPrivate: true,
  resources: [{ operation: "read", title: "The diary" }],
});

await serveMcp({ root: process.cwd(), skills: [demo, diary], ...JSON.parse(process.argv[2] ?? "{}") });
