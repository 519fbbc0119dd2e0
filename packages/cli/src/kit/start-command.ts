// The kit's `command.cjs`.
import type * as cli from "../main.js";
import { keepCompiledCode, loadEntryPoint } from "./load-chunks.js";

const { main }: typeof cli = loadEntryPoint();
void main(process.argv.slice(2), keepCompiledCode).then((status) => (process.exitCode = status));
