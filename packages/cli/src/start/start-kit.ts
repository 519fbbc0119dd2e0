#!/usr/bin/env node
// The kit's `amk.js`.
import { isHook } from "./is-hook.js";

const entry = isHook(process.argv.slice(2)) ? "./hook.cjs" : "./command.cjs";
require(entry);
