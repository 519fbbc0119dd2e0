import { AmkError, messageOf, type Reporter } from "@amk/core";
import { isGenuine, MODEL, type ModelFile } from "./model.js";

const HUB = "https://huggingface.co";
const MAX_SILENCE_MS = 60_000;
const HINT =
  "Try again, or name a mirror in HF_ENDPOINT, or fetch the files another way and run " +
  '"amk semantic enable --from FOLDER".';

/** The digest pins a file, so any mirror will do and its main branch is as good as a revision. */
export function urlOf(file: ModelFile, endpoint = process.env.HF_ENDPOINT || HUB): string {
  const base = URL.canParse(endpoint) ? new URL(endpoint) : undefined;
  // The address is printed, so it must hold no password.
  if (!base || !["https:", "http:"].includes(base.protocol) || base.username || base.password) {
    throw new AmkError("invalid_input", "The model hub's address must be an HTTP URL without a password.", {
      kind: "usage",
      hint: `Correct HF_ENDPOINT, or unset it to use ${HUB}.`,
    });
  }
  return `${base.origin}${base.pathname.replace(/\/+$/, "")}/${MODEL.name}/resolve/main/${file.path}`;
}

/** The file's bytes, if they are the pinned ones. Nothing is written. */
export async function download(url: string, file: ModelFile, reporter: Reporter): Promise<Buffer> {
  const content = await receive(url, file, reporter).catch((error: unknown) => {
    // `fetch` says only "fetch failed", and keeps the reason as its cause.
    const reason = messageOf(error instanceof Error && error.cause ? error.cause : error);
    throw new AmkError("download_failed", `${url} could not be downloaded (${reason}).`, {
      hint: HINT,
      cause: error,
    });
  });
  if (isGenuine(file, content)) return content;
  throw new AmkError("model_damaged", `${url} is not the file that amk expects, so it was not kept.`, {
    hint: HINT,
  });
}

async function receive(url: string, file: ModelFile, { onProgress }: Reporter): Promise<Buffer> {
  const abort = new AbortController();
  const silence = setTimeout(() => abort.abort(new Error("the server fell silent")), MAX_SILENCE_MS);
  try {
    const response = await fetch(url, { signal: abort.signal });
    if (!response.ok || !response.body) throw new Error(`HTTP status ${response.status}`);

    const chunks: Uint8Array[] = [];
    let done = 0;
    for await (const chunk of response.body) {
      silence.refresh();
      chunks.push(chunk);
      done += chunk.length;
      // It cannot be the right file, and might never end.
      if (done > file.bytes) break;
      onProgress?.({ step: `Downloading ${file.path}`, done, total: file.bytes });
    }
    return Buffer.concat(chunks);
  } finally {
    clearTimeout(silence);
    abort.abort();
  }
}
