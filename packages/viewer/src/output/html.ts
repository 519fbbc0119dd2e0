import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { shippedFile } from "@amk/core";
import type { Snapshot } from "../snapshot.js";

/** How every page begins, and so how one is told from a file of the user's. */
export const SIGNATURE = '<!doctype html>\n<html lang="en" data-amk-view=';
const FORMAT = 1;

/**
 * The whole page. The project's text is in it only as compressed JSON in base64, which cannot hold markup, and
 * the policy lets nothing run or load but the one script and the one style sheet.
 */
export function toHtml(snapshot: Snapshot): string {
  const [script, style] = [readAsset("page.js"), readAsset("page.css")];
  // Whoever passes the page on passes on its libraries and fonts, whose licences ask for this.
  const notices = readAsset("THIRD-PARTY-NOTICES.txt").replace(/<(?=[!/])/g, "< ");
  const policy = [
    "default-src 'none'",
    `script-src '${digestOf(script)}'`,
    `style-src '${digestOf(style)}'`,
    "font-src data:",
    "base-uri 'none'",
    "form-action 'none'",
    "require-trusted-types-for 'script'",
    "trusted-types 'none'",
  ];

  return `${SIGNATURE}"${FORMAT}">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy.join("; ")}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>amk view</title>
<style>${style}</style>
</head>
<body>
<noscript>This page draws itself with JavaScript. Download it, and open it in a browser.</noscript>
<script type="application/gzip" id="snapshot">${gzipSync(JSON.stringify(snapshot)).toString("base64")}</script>
<script>${script}</script>
<script type="text/plain" id="licenses">
${notices}
</script>
</body>
</html>
`;
}

function readAsset(name: string): string {
  return readFileSync(shippedFile("@amk/viewer", import.meta.url, `assets/viewer/${name}`), "utf8");
}

function digestOf(text: string): string {
  return `sha256-${createHash("sha256").update(text).digest("base64")}`;
}
