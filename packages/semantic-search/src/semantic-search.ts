import { resolve } from "node:path";
import {
  AmkError,
  checkArguments,
  checkCalls,
  type Reporter,
  type VectorCoverage,
  type Vectors,
} from "@amk/core";
import { page, type Page } from "@amk/core/output";
import { amkHome } from "@amk/core/project";
import { download, urlOf } from "./download.js";
import { createEmbedder, type LocalEmbedder } from "./embedder.js";
import { Installation } from "./installation.js";
import { MODEL, readChecked, type ModelFile } from "./model.js";
import { METHODS, OPTIONS } from "./signatures.js";

export interface SemanticSearchOptions extends Reporter {
  /** Where the model is kept. Defaults to `$AMK_HOME`. */
  home?: string;
  /** The model hub. Defaults to `$HF_ENDPOINT`, or else Hugging Face. */
  endpoint?: string;
  /** For the model. Defaults to half the cores, and at most four. */
  threads?: number;
  /** The engines' vectors, for `status` and `index` to look after, or for `disable` to erase. */
  vectors?: (purpose: "embed" | "erase") => Promise<Vectors[]>;
}

export interface EnableOptions {
  /** A folder that holds the model's files, to copy instead of downloading them. */
  from?: string;
  /** Without this, a download is only planned. */
  approved?: boolean;
}

export interface Enabling {
  /** False when this is only the plan. */
  enabled: boolean;
  model: string;
  license: string;
  folder: string;
  downloads: (ModelFile & { url: string })[];
}

export interface Coverage extends VectorCoverage {
  name: string;
}

export interface Status {
  enabled: boolean;
  model: string;
  folder: string;
  modelState: "ready" | "missing" | "damaged";
  /** What is wrong with the model, if anything. */
  problem?: string;
  /** Empty while it is disabled. */
  vectors: Coverage[];
}

/** The user's embedding model. Only an approved `enable` uses the network. */
export interface SemanticSearch {
  /** What engines take as their `embedder` option. It has none while search by meaning is disabled. */
  embedder: () => Promise<LocalEmbedder | undefined>;
  /** Gets whichever of the model's files are missing or damaged, and switches it on. */
  enable(options?: EnableOptions): Promise<Enabling>;
  /** Checks the model's files against their digests. */
  status(): Promise<Status>;
  /** Embeds all that has no vector yet. */
  index(): Promise<Page<Coverage>>;
  /** `purge` also deletes the model and the vectors. */
  disable(options?: { purge?: boolean }): Promise<void>;
  close(): Promise<void>;
}

export async function openSemanticSearch(options: SemanticSearchOptions = {}): Promise<SemanticSearch> {
  checkArguments("openSemanticSearch", arguments, [OPTIONS]);
  const { endpoint, threads, vectors = async () => [] } = options;
  const installation = new Installation(resolve(options.home ?? amkHome()));
  const folder = installation.modelFolder;
  const embedder = createEmbedder({ folder, threads });

  async function coverageAfter(work: (each: Vectors) => Promise<VectorCoverage>): Promise<Coverage[]> {
    const found: Coverage[] = [];
    for (const each of await vectors("embed")) found.push({ name: each.of, ...(await work(each)) });
    return found;
  }

  return checkCalls<SemanticSearch>(METHODS, {
    embedder: async () => (installation.isEnabled ? embedder : undefined),

    async enable({ from, approved = false } = {}) {
      installation.refuseNewer();
      if (from !== undefined) copyModel(resolve(from), installation);
      const downloads = installation.faults().map(({ file }) => ({ ...file, url: urlOf(file, endpoint) }));
      const plan = { model: MODEL.name, license: MODEL.license, folder, downloads };
      if (downloads.length > 0 && !approved) return { enabled: false, ...plan };

      for (const file of downloads) installation.store(file, await download(file.url, file, options));
      installation.enable();
      return { enabled: true, ...plan };
    },

    async status() {
      const error = installation.faults()[0]?.error;
      const enabled = installation.isEnabled;
      return {
        enabled,
        model: MODEL.name,
        folder,
        modelState: !error ? "ready" : error.code === "model_damaged" ? "damaged" : "missing",
        problem: error?.message,
        vectors: enabled ? await coverageAfter((each) => each.coverage()) : [],
      };
    },

    async index() {
      if (installation.isEnabled) return page(await coverageAfter((each) => each.fill()));
      throw new AmkError("semantic_search_disabled", "Search by meaning is off.", {
        hint: 'Run "amk semantic enable" first.',
      });
    },

    async disable({ purge = false } = {}) {
      installation.refuseNewer();
      installation.disable();
      await embedder.close();
      if (!purge) return;
      installation.remove();
      for (const each of await vectors("erase")) await each.erase();
    },

    close: () => embedder.close(),
  });
}

function copyModel(from: string, installation: Installation): void {
  const hint = `The folder needs ${MODEL.files.map(({ path }) => path).join(" and ")} of ${MODEL.name}, unaltered.`;
  const checked = MODEL.files.map((file) => ({ file, content: readChecked(from, file, hint) }));
  for (const { file, content } of checked) installation.store(file, content);
}
