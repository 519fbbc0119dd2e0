// The kit's `hook.cjs`.
import type * as hook from "../hook/run.js";
import { TRIAL_VARIABLE } from "../hook/trial.js";
import { keepCompiledCode, loadEntryPoint } from "./load-chunks.js";

const { runHook }: typeof hook = loadEntryPoint();
void runHook(process.argv.slice(3), (response) => {
  if (!process.env[TRIAL_VARIABLE]) keepCompiledCode(`${response.name} ${response.text !== ""}`);
});
