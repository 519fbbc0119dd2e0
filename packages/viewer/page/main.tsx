import { render } from "preact";
import type { Snapshot } from "../src/snapshot.js";
import { openProject } from "./model/project.js";
import { App } from "./shell/app.js";
import { applyChosenTheme } from "./shell/theme-switch.js";

/** The build that wrote this script also wrote the snapshot, from data that it had validated. */
async function readSnapshot(): Promise<Snapshot> {
  const packed = atob(document.getElementById("snapshot")?.textContent ?? "");
  const bytes = new Uint8Array(packed.length);
  for (let at = 0; at < packed.length; at++) bytes[at] = packed.charCodeAt(at);
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
}

applyChosenTheme();
const stage = document.body.appendChild(document.createElement("div"));
readSnapshot()
  .then((snapshot) => render(<App project={openProject(snapshot)} />, stage))
  .catch((error: unknown) => {
    stage.textContent = `This page cannot be drawn. Use a current browser, or run "amk view" again. ${String(error)}`;
  });
