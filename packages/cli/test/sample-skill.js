// Installed under a known skill's name, so that the CLI can be tested without any real skill.
import { AmkError, SKILL_API_VERSION } from "@amk/core";
import { defineOperation, field } from "@amk/core/skill";
import * as v from "valibot";

const operation = (name, definition = {}) =>
  defineOperation({
    name,
    description: `Run ${name}.`,
    effect: "read",
    input: {},
    run: () => name,
    render: String,
    ...definition,
  });

const operations = [
  operation("echo", {
    description: "Print the input. It changes nothing.",
    input: {
      first: field.text("One word"),
      rest: v.optional(field.text("The other words")),
      maxDepth: v.optional(field.integer("How deep"), 2),
      mode: v.optional(field.choice("Which way", ["on", "off"])),
      tag: field.list("A label"),
      exact: field.flag("Whole words"),
      wrap: v.optional(v.pipe(v.boolean(), v.description("Wrap lines")), true),
    },
    positionals: ["first", "rest"],
    run: (_, input) => input,
    render: ({ first }) => first,
  }),
  operation("launch", {
    input: { name: field.text("A name"), command: field.list("A program") },
    positionals: ["name", "command"],
    run: (_, { command }) => command.join(" "),
  }),
  operation("place", { run: (_engine, _input, { root, cwd }) => ({ root, cwd }) }),
  operation("check", { ok: () => false }),
  operation("wipe", {
    input: { yes: field.flag("Go ahead") },
    run: (_, { yes }) => (yes ? "wiped" : "would wipe"),
    awaitsApproval: (result) => result !== "wiped",
  }),
  operation("check deep"),
  operation("group one"),
  operation("group two"),
  operation("odd", { run: () => "\u001b[2J\ud800" }),
  operation("flood", {
    run(engine) {
      engine.onProgress({ step: "Flooding", done: 1, total: 2 });
      engine.onWarning("this is long");
      return "line\n".repeat(200_000);
    },
  }),
  operation("fail", {
    input: { how: field.choice("How", ["failure", "refusal", "bug", "close"]) },
    positionals: ["how"],
    run(engine, { how }) {
      if (how === "bug") throw new TypeError("a bug");
      const error = new AmkError("it_failed", "It failed.", {
        hint: "Mend it.",
        kind: how === "refusal" ? how : "failure",
      });
      if (how !== "close") throw error;
      engine.close = () => Promise.reject(error);
    },
  }),
];

export const skill = {
  apiVersion: SKILL_API_VERSION,
  name: "sample",
  description: "Sample commands",
  operations,
  open: async ({ onProgress, onWarning }) => ({ onProgress, onWarning, close() {} }),
};
