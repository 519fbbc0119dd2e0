#!/usr/bin/env node
import { createRequire } from "node:module";

const args = process.argv.slice(2);
const isHook = args[0] === "hook" && !args.includes("--help") && !args.includes("-h");

// A hook holds up the user at every prompt, so it loads nothing that it does not need.
if (!isHook) process.exitCode = await (await import("./main.js")).main(args);
else if (process.env.AMK_BUILD === "kit") createRequire(import.meta.url)("./hook.cjs");
else await (await import("./hook/run.js")).runHook(args.slice(1));
