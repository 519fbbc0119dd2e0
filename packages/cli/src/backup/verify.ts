import type { Archive } from "./archive.js";
import { areSame, digestOf, type Digest } from "./digest.js";
import { entryName, MANIFEST_NAME, notABackup, parseManifest, type Manifest } from "./manifest.js";

export interface Problem {
  path: string;
  problem: "missing" | "extra" | "altered";
}

export interface Verification {
  manifest: Manifest;
  problems: Problem[];
}

/** Room for about 250,000 files. */
const MAX_MANIFEST_BYTES = 64 * 2 ** 20;

/** Compares every entry with the manifest. It writes nothing. */
export async function verify(archive: Archive): Promise<Verification> {
  const found = new Map<string, Digest>();
  const extra: string[] = [];
  let manifestText: string | undefined;

  await archive.read(async ({ name, isFile, content }) => {
    const isManifest = name === MANIFEST_NAME;
    const isRepeat = isManifest ? manifestText !== undefined : found.has(name);
    if (!isFile || isRepeat) extra.push(name);
    else if (isManifest) manifestText = await readManifest(content, archive);
    else found.set(name, await digestOf(content));
  });

  const manifest = parseManifest(manifestText, archive.file);
  const problems: Problem[] = [];
  for (const item of manifest.items) {
    for (const listed of item.files) {
      const path = entryName(item.name, listed.path);
      const digest = found.get(path);
      if (!digest || !areSame(digest, listed))
        problems.push({ path, problem: digest ? "altered" : "missing" });
      found.delete(path);
    }
  }
  for (const path of [...found.keys(), ...extra]) problems.push({ path, problem: "extra" });
  return { manifest, problems };
}

async function readManifest(content: AsyncIterable<Uint8Array>, archive: Archive): Promise<string> {
  const chunks: Uint8Array[] = [];
  let bytes = 0;
  for await (const chunk of content) {
    bytes += chunk.length;
    if (bytes > MAX_MANIFEST_BYTES) throw notABackup(archive.file, `its ${MANIFEST_NAME} is over 64 MB`);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks).toString();
}
