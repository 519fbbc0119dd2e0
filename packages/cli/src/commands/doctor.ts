import { page } from "@amk/core/output";
import { defineOperation } from "@amk/core/skill";

export const doctor = defineOperation({
  name: "doctor",
  description:
    "Check the setup, and say how to mend it. It tries the wired hooks and MCP server, and stores nothing.",
  effect: "read",
  input: {},
  run: async (_engine, _input, { root }) => page(await (await import("../doctor/doctor.js")).diagnose(root)),
  ok: ({ items }) => items.every(({ status }) => status !== "FAIL"),
  render({ items }) {
    const width = Math.max(...items.map(({ name }) => name.length));
    const row = (status: string, name: string, text: string) =>
      `${status.padEnd(4)}  ${name.padEnd(width)}  ${text}`;
    return items
      .flatMap(({ status, name, detail, fix }) => [
        row(status, name, detail),
        ...(fix ? [row("", "", `Fix: ${fix}`)] : []),
      ])
      .join("\n");
  },
});
