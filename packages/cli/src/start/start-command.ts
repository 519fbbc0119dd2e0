// The kit's `command.cjs`.
import { TRIAL_VARIABLE } from "../hook/trial.js";
import type * as cli from "../main.js";
import { Loader } from "./loader.js";

/** The file that the entry point became. */
declare const FIRST_CHUNK: string;

const args = process.argv.slice(2);
const word = args.find((each, at) => /^[a-z]{1,20}$/.test(each) && args[at - 1] !== "--root");
const loader = new Loader(`command-${word ?? ""}`);
const { main }: typeof cli = loader.require(`./${FIRST_CHUNK}`, __filename);
const keep = (name: string) => {
  if (!process.env[TRIAL_VARIABLE]) loader.keep(name);
};
void main(args, keep).then((status) => (process.exitCode = status));
