import { pathToFileURL } from "node:url";
import { checkout, ensureBuilt, kitEntry } from "./ensure-built.mjs";

ensureBuilt();

// npm moves into the checkout, but paths are meant from where the command was typed.
process.chdir(process.env.INIT_CWD ?? process.cwd());
if (process.argv.length === 2) process.argv.push("map", "--root", checkout);
await import(pathToFileURL(kitEntry).href);
