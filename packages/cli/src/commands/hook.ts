import { defineOperation, field } from "@amk/core/skill";
import { hookHostIds } from "../hosts/ids.js";

/** Here for the help. `amk.ts` starts a wired hook directly, without loading the rest of the command line. */
export const hook = defineOperation({
  name: "hook",
  description: "Handle a host's event, read from stdin. Hosts run this, and it always exits with 0.",
  effect: "write",
  input: {
    host: field.choice("The host that sends it", hookHostIds()),
  },
  positionals: ["host"],
  run: async (_engine, { host }, { root }) =>
    (await import("../hook/run.js")).runHook([host, "--root", root]),
  render: () => "",
});
