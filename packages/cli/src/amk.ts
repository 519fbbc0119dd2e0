#!/usr/bin/env node
import { createRequire } from "node:module";

const args = process.argv.slice(2);
// A hook holds up the user at every prompt, so it has an entry point that loads nothing else.
const isHook = args[0] === "hook" && !args.includes("--help") && !args.includes("-h");

if (process.env.AMK_BUILD === "kit") createRequire(import.meta.url)(isHook ? "./hook.cjs" : "./command.cjs");
else if (isHook) await (await import("./hook/run.js")).runHook(args.slice(1));
else process.exitCode = await (await import("./main.js")).main(args);
