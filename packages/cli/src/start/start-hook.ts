// `hook.cjs`.
import type * as hook from "../hook/run.js";
import { TRIAL_VARIABLE } from "../hook/trial.js";
import { Loader } from "./loader.js";
import { tuneForShortRun } from "./short-run.js";

/** The file that the entry point became. */
declare const FIRST_CHUNK: string;

// Reading stdin needs this module, which Node would have to compile afresh under other flags.
process.getBuiltinModule("node:net");
tuneForShortRun();
const loader = new Loader("hook", { isLazy: true });
const { runHook }: typeof hook = loader.require(`./${FIRST_CHUNK}`, __filename);
void runHook(process.argv.slice(3), {
  onReport: (kind) => loader.narrow(`hook-${kind}`),
  afterReply(response) {
    if (!process.env[TRIAL_VARIABLE]) loader.keep(`${response.name} ${response.text !== ""}`);
  },
});
