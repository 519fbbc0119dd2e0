import { ensureBuilt } from "./ensure-built.mjs";

ensureBuilt({ withTypes: process.argv.includes("--types") });
