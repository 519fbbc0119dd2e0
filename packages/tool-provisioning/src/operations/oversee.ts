import { page } from "@amk/core/output";
import { defineOperation, field } from "@amk/core/skill";
import * as v from "valibot";
import { auditToMarkdown } from "../audit/markdown.js";
import type { ToolProvisioning } from "../provisioning.js";

export const audit = defineOperation({
  name: "tools audit",
  description:
    "Report every tool, package, licence and event, and check them against the ledger and the policy.",
  effect: "read",
  input: {
    format: v.optional(field.choice("The report's form", ["markdown", "json", "cyclonedx"]), "markdown"),
  },
  async run(tools: ToolProvisioning, { format }) {
    const report = await tools.audit();
    return format === "cyclonedx" ? (await import("../audit/cyclonedx.js")).auditToCycloneDx(report) : report;
  },
  render: (data, { format }) =>
    "ok" in data && format === "markdown" ? auditToMarkdown(data) : JSON.stringify(data, null, 2),
  // An SBOM is an inventory, not a check.
  ok: (data) => !("ok" in data) || data.ok,
});

export const doctor = defineOperation({
  name: "tools doctor",
  description:
    "Check the package managers, their proxies and mirrors, and whether their registries answer. Downloads nothing.",
  effect: "read",
  input: { offline: field.flag("Check only amk's own files") },
  run: async (tools: ToolProvisioning, options) => page(await tools.doctor(options)),
  render: ({ items }) =>
    items
      .map(({ status, name, detail, fix }) => `${status} ${name}: ${detail}${fix ? `\n     ${fix}` : ""}`)
      .join("\n"),
  ok: ({ items }) => items.every(({ status }) => status !== "FAIL"),
});

export const syncPolicy = defineOperation({
  name: "tools sync-policy",
  description:
    "Download an organisation's policy. It applies beside the system's, and so can only tighten it.",
  effect: "write",
  input: {
    url: field.text("The policy's HTTPS address"),
    sha256: v.optional(field.text("The SHA-256 that the file must have")),
  },
  positionals: ["url"],
  run: (tools: ToolProvisioning, { url, sha256 }) => tools.syncPolicy(url, { sha256 }),
  render: ({ url, path, sha256 }) => `Saved ${url} as ${path}\nIts SHA-256 is ${sha256}`,
});
