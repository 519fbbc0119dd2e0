import { createRequire } from "node:module";
import { join } from "node:path";
import { checkout } from "../support/run-amk.js";
import { CLIENTS, DECISION_RECORDS, FEEDS, LOST_REQUESTS, MIGRATIONS, STUDY } from "./extras.js";
import { EDITS, PDF, PROJECT, SPEC } from "./project.js";

const age = () => import(createRequire(join(checkout, "packages/cli/")).resolve("age-encryption"));
const lastIn = (printed: string, pattern: RegExp) => printed.match(pattern)?.at(-1);

/**
 * What the reader of each page brings to it.
 *
 * - `before`: what they have done by the time of the first command that starts with those words.
 * - `fill`: what they type in place of a word, given all that was printed so far.
 * - `statuses`: the commands that are not meant to exit 0, by their first words.
 * - `unrun`: those that cannot be run here, and why.
 */
export const READERS = {
  "README.md": { unrun: { "amk ": "The guide's first page runs the same commands." } },
  "docs/backups.md": {
    before: {
      "amk backup": async ({ run, write }) => {
        run("mkdir ~/backups");
        run('amk remember "Staging is rebuilt every Monday"');
        const { generateX25519Identity, identityToRecipient } = await age();
        const identity = await generateX25519Identity();
        write({ "key.txt": identity, "key.pub": await identityToRecipient(identity) });
      },
      "amk session import": ({ run }) => run("amk restore ~/backups/shop.tar.gz --yes"),
    },
    env: { AMK_BACKUP_PASSPHRASE: "several plain words" },
    fill: { "age1…": () => "$(cat key.pub)", TIME: () => "*" },
    statuses: { "amk restore": 3 },
  },
  "docs/brief.md": {
    before: {
      "amk brief": ({ run, write }) => {
        const body = "A fourth would outlast the client's own timeout.";
        run(
          `amk notes add --kind decision --title "Three tries" --anchor src/upload.ts#uploadFile --body "${body}"`,
        );
        run('amk remember "The gateway timeout for an upload is thirty seconds."');
        write({ "src/upload.ts": PROJECT["src/upload.ts"].replace("3", "4") });
      },
    },
  },
  "docs/enterprise.md": {
    unrun: { "tar ": "The release checks unpack the kit.", "node package/": "The release checks run it." },
  },
  "docs/guide/a-team.md": { statuses: { "amk notes check --since": 0, "amk notes check": 1 } },
  "docs/guide/from-another-tool.md": {
    before: { "amk notes import": ({ write }) => write(DECISION_RECORDS) },
    statuses: { "amk cite": 1 },
  },
  "docs/hand-offs.md": {
    fill: {
      ID: (printed) => lastIn(printed, /(?<=^(?:Sent|Began) )\w+/gm),
      LEASE: (printed) => lastIn(printed, /(?<=--lease )\w+/g),
    },
  },
  "docs/languages.md": {
    before: { "amk def": ({ write }) => write(MIGRATIONS), "amk callers": ({ write }) => write(STUDY) },
  },
  "docs/notes.md": { statuses: { "amk notes check": 1 } },
  "docs/questions.md": {
    before: {
      "amk changed": ({ write }) => write(EDITS),
      "amk drift": ({ write }) => write({ "src/http/cookies.ts": "export function parseCookie() {}\n" }),
    },
    statuses: { "echo ": 1 },
  },
  "docs/recap.md": { before: { "amk recap": ({ write }) => write(EDITS) } },
  "docs/routes.md": {
    before: {
      "amk routes": ({ write }) => write(CLIENTS),
      "amk routes POST": ({ write }) => write(LOST_REQUESTS),
    },
  },
  "docs/semantic-search.md": {
    fill: { enable: () => 'enable --from "$AMK_TEST_MODEL"' },
    unrun: process.env.AMK_TEST_MODEL ? {} : { "amk semantic": "AMK_TEST_MODEL is not set." },
  },
  "docs/specs.md": {
    before: { "amk spec": ({ write }) => write({ ".agent/work/retry-uploads/SPEC.md": SPEC }) },
  },
  "docs/tests.md": { before: { "amk changed": ({ write }) => write(EDITS) } },
  "docs/tools.md": {
    before: { "amk tools run": ({ write }) => write({ "report.pdf": PDF }) },
    fill: { DIGEST: (printed) => lastIn(printed, /(?<=--approve )\w+/g) },
    statuses: { "amk tools sweep": 3 },
    unrun: {
      "amk tools sync-policy": "Its address is an example. The package's tests serve a policy on loopback.",
    },
  },
  "docs/uses.md": { before: { "amk uses": ({ write }) => write(FEEDS) } },
};
