// Runs without an account. For real answers, pass your provider's model to `ask` instead.
import { findProjectRoot } from "@amk/core/project";
import { ask } from "./agent.js";
import { scriptedModel } from "./scripted-model.js";

const [symbol = "openTools", folder] = process.argv.slice(2);
const model = scriptedModel([{ name: "codebase_callers", args: { symbol } }]);
console.log(await ask(model, findProjectRoot(folder), `What calls ${symbol}?`));
