import { gzipSync } from "node:zlib";
import { manyFiles, type Limit } from "./limit.js";

const SKILL = "---\nname: ship\ndescription: Ships it.\n---\n\nShip.\n";
const INIT = ["init", "--host", "claude-code", "--dry-run"];
const PLAN = ["tools", "plan", "npm:left-pad@1.0.0"];

/** An archive of one file. */
function archiveOf(name: string, content: string) {
  const header = Buffer.alloc(512);
  header.write(name);
  header.write(content.length.toString(8).padStart(11, "0"), 124);
  header.write("        0", 148);
  header.write("ustar\x0000", 257);
  const sum = header.reduce((total, byte) => total + byte, 0);
  header.write(`${sum.toString(8).padStart(6, "0")}\0`, 148);
  const end = Buffer.alloc(1024 + (-content.length & 511));
  return gzipSync(Buffer.concat([header, Buffer.from(content), end]), { level: 1 });
}

export const SETUP_LIMITS: Limit[] = [
  {
    name: "bytes of a hook's payload",
    edge: 32_000_000,
    trial: (size) => ({
      command: ["hook", "claude-code"],
      input: `${'{"hook_event_name":"SubagentStop","text":"'.padEnd(size - 2, "a")}"}`,
    }),
    says: /which is too many/,
    status: 0,
  },
  {
    name: "nested shells that the guard sees into",
    edge: 8,
    trial: (depth) => ({
      git: true,
      before: [["init", "--host", "claude-code", "--guard", "--yes"]],
      command: ["hook", "claude-code"],
      input: JSON.stringify({
        hook_event_name: "PreToolUse",
        tool_name: "Bash",
        tool_input: { command: `${"eval ".repeat(depth)}git push --force` },
      }),
    }),
    says: /^$/,
    status: 0,
  },
  {
    name: "the value of --limit",
    edge: 2 ** 31 - 1,
    trial: (limit) => ({ command: ["notes", "list", "--limit", `${limit}`] }),
    says: /too large/,
    status: 2,
  },
  {
    name: "bytes of the settings",
    edge: 8_000_000,
    trial: (size) => ({
      files: { ".agent/amk.json": { start: "{}", size } },
      command: ["remember", "A fact."],
    }),
    says: /amk\.json.*the limit is/,
    status: 1,
    isFileSize: true,
  },
  {
    name: "bytes of a file that init edits",
    edge: 16_000_000,
    trial: (size) => ({ files: { "AGENTS.md": { start: "# Mine\n", size } }, command: INIT }),
    says: /AGENTS\.md.*larger than 16000000 bytes/,
    status: 1,
    isFileSize: true,
  },
  {
    name: "bytes of a team's SKILL.md",
    edge: 200_000,
    trial: (size) => ({ files: { ".agent/skills/ship/SKILL.md": { start: SKILL, size } }, command: INIT }),
    says: /the limit is 200000/,
    status: 1,
    isFileSize: true,
  },
  {
    name: "files of a team's skill",
    edge: 200,
    trial: (count) => ({
      files: {
        ".agent/skills/ship/SKILL.md": SKILL,
        ...manyFiles(count - 1, (n) => `.agent/skills/ship/${n}.md`),
      },
      command: INIT,
    }),
    says: /201 files; the limit is 200/,
    status: 1,
  },
  {
    name: "bytes of a backup's manifest",
    edge: 64 * 2 ** 20,
    trial: (size) => ({
      files: { "a.tar.gz": archiveOf("manifest.json", "{}".padEnd(size)) },
      command: ["restore", "a.tar.gz", "--yes"],
    }),
    says: /over 64 MB/,
    status: 1,
    statusAtEdge: 1,
  },
  {
    name: "bytes of a policy",
    edge: 1_000_000,
    trial: (size) => ({ files: { "../home/policy.json": { start: '{"version":1}', size } }, command: PLAN }),
    says: /the limit is 1000000[^]*cannot be installed/,
    status: 0,
    isQuick: true,
    isFileSize: true,
  },
  {
    name: "days of a policy's minimum release age",
    edge: 3_650,
    trial: (days) => ({
      files: { "../home/policy.json": JSON.stringify({ version: 1, minimumReleaseAgeDays: days }) },
      command: PLAN,
    }),
    says: /from 0 to 3650[^]*cannot be installed/,
    status: 0,
  },
  {
    name: "characters of a package's spec",
    edge: 256,
    trial: (length) => ({ command: ["tools", "plan", `${"npm:".padEnd(length - 6, "a")}@1.0.0`] }),
    says: /exact version/,
    status: 2,
  },
];
