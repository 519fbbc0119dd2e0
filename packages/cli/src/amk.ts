#!/usr/bin/env node
const args = process.argv.slice(2);

// A hook holds up the user at every prompt, so it loads nothing that it does not need.
if (args[0] === "hook" && !args.includes("--help") && !args.includes("-h")) {
  await (await import("./hook/run.js")).runHook(args.slice(1));
}
process.exitCode = await (await import("./main.js")).main(args);

export {};
