import { resolve } from "node:path";
import { defineOperation, field } from "@amk/core/skill";
import * as v from "valibot";
import { MEND_HINT } from "./embedder.js";
import type { Coverage, Enabling, SemanticSearch } from "./semantic-search.js";

export const enable = defineOperation({
  name: "semantic enable",
  description: "Let recall, notes search, find and brief go by meaning too. Shows the download first.",
  effect: "needs-approval",
  input: {
    from: v.optional(field.text("A folder with the model's files, to copy instead of downloading them")),
    yes: field.flag("Download the model without asking"),
  },
  run: (search: SemanticSearch, { from, yes }, { cwd }) =>
    search.enable({ from: from && resolve(cwd, from), approved: yes }),
  awaitsApproval: ({ enabled }) => !enabled,
  render: (enabling) =>
    enabling.enabled
      ? `Search by meaning is on in all your projects, with ${enabling.model}.\n` +
        'Each search embeds a little more. To embed all of this project now, run "amk semantic index".'
      : describePlan(enabling),
});

function describePlan({ model, license, folder, downloads }: Enabling): string {
  return [
    `Search by meaning needs the model ${model} (${license}). This would download:`,
    ...downloads.map(
      ({ url, bytes, sha256 }) => `  ${url}\n    ${(bytes / 1e6).toFixed(1)} MB, SHA-256 ${sha256}`,
    ),
    `into ${folder}. The model runs on this machine, and nothing of yours is sent.`,
    "Nothing was downloaded. Pass --yes to approve, or --from FOLDER to use your own copy.",
  ].join("\n");
}

export const status = defineOperation({
  name: "semantic status",
  description: "Say whether search by meaning is on, check its model, and count what is embedded.",
  effect: "read",
  input: {},
  run: (search: SemanticSearch) => search.status(),
  ok: ({ enabled, modelState }) => !enabled || modelState === "ready",
  render({ enabled, model, folder, modelState, problem, vectors }) {
    if (!enabled) {
      const kept = modelState === "ready" ? `, with the model in ${folder}` : "";
      return `Search by meaning is off. "amk semantic enable" turns it on${kept}.`;
    }
    if (problem) return `Search by meaning is on, but searches go by words alone. ${problem} ${MEND_HINT}`;
    const isBehind = vectors.some(({ embedded, total }) => embedded < total);
    return [
      `Search by meaning is on, with ${model} in ${folder}. Its digests match.`,
      ...vectors.map(describeCoverage),
      ...(isBehind ? ['"amk semantic index" embeds the rest.'] : []),
    ].join("\n");
  },
});

export const index = defineOperation({
  name: "semantic index",
  description: "Embed all of this project that is not embedded yet. If interrupted, it goes on from there.",
  effect: "read",
  input: {},
  run: (search: SemanticSearch) => search.index(),
  render: ({ items }) =>
    items.length > 0 ? items.map(describeCoverage).join("\n") : "There is no project here to embed.",
});

function describeCoverage({ name, embedded, total }: Coverage): string {
  return `${embedded.toLocaleString("en")} of ${total.toLocaleString("en")} ${name} embedded`;
}

export const disable = defineOperation({
  name: "semantic disable",
  description: "Search by words alone again.",
  effect: "write",
  input: {
    purge: field.flag("Also delete the model, and the vectors of this project and your personal notes"),
  },
  async run(search: SemanticSearch, { purge }) {
    await search.disable({ purge });
    return { enabled: false, purged: purge };
  },
  render: ({ purged }) =>
    purged
      ? "Search by meaning is off. The model is deleted, as are the vectors of this project and your personal notes."
      : "Search by meaning is off. The model and the vectors stay; --purge deletes them.",
});
