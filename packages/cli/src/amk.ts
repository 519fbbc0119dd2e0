#!/usr/bin/env node
import { createRequire } from "node:module";
import { isHook } from "./start/is-hook.js";

const args = process.argv.slice(2);
if (isHook(args)) createRequire(import.meta.url)("./hook.cjs");
else process.exitCode = await (await import("./main.js")).main(args);
