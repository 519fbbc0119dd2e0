import { AmkError, type Operation } from "@amk/core";
import { listed } from "@amk/core/output";
import { defineOperation, field } from "@amk/core/skill";
import * as v from "valibot";
import { HOST_IDS, type HostId } from "../hosts/ids.js";
import { RECEIPT_FILES } from "../setup/choices.js";
import type { InitReport } from "../setup/init.js";
import {
  describeKitPlan,
  describeStaleClaims,
  paragraphs,
  problemLines,
  stepLines,
} from "../setup/report.js";
import type { Terminal } from "../terminal.js";

/** On, off with `--no-`, or left as it was. */
const toggle = (description: string) => v.optional(v.pipe(v.boolean(), v.description(description)));

const names = (lists: string[] | undefined) => lists?.flatMap((list) => list.split(/[\s,]+/)).filter(Boolean);

export const init = (terminal: Terminal): Operation =>
  defineOperation({
    name: "init",
    description:
      "Set this project up for agents: the index, the contract and the skills. Running it again keeps earlier choices.",
    effect: "write",
    input: {
      hooks: toggle("Wire hooks, which record conversations and recall them"),
      mcp: toggle("Register the MCP server"),
      guard: toggle("Check tool calls, and refuse the destructive ones"),
      subfolders: toggle("Add the user-level files without which some hosts ignore amk in a subfolder"),
      host: field.list(`A host to set up instead of those detected: ${HOST_IDS.join(", ")}`),
      skills: field.list('An installed skill to use, leaving out the others; or "all"'),
      private: field.flag("Change no tracked file, and hide the new ones from git"),
      migrate: toggle("Import the Python agent-memory-kit's memory, and retire that kit"),
      dryRun: field.flag("Print the diff, and change nothing"),
      check: field.flag("Change nothing, and exit 1 if a generated file is out of date"),
      yes: field.flag("Ask no questions. It accepts --migrate"),
    },
    async run(_engine, { host, skills, private: isPrivate, dryRun, check, yes, ...features }, { root }) {
      const { initProject } = await import("../setup/init.js");
      const mayAsk = terminal.isInteractive && !yes && !check;
      return initProject(root, {
        ...features,
        migrate: features.migrate ?? (yes || undefined),
        mode: check ? "check" : dryRun ? "dry-run" : "apply",
        hosts: names(host)?.map(hostNamed),
        skills: names(skills),
        isPrivate,
        ask: mayAsk ? (question, usual) => terminal.ask(question, usual) : undefined,
        onProgress: (progress) => terminal.progress(progress),
        onWarning: (warning) => terminal.message(`amk: ${warning}`),
      });
    },
    ok: ({ mode, total, problems }) => problems.length === 0 && (mode !== "check" || total === 0),
    render: (report) =>
      paragraphs(
        report.diff ? [report.diff.trimEnd()] : [],
        [headline(report), ...stepLines(report.items)],
        kitLines(report),
        report.index ? [report.index] : [],
        problemLines("Left alone, as you asked:", report.withheld),
        problemLines("Left alone:", report.problems),
        problemLines("No longer true, and left for you to edit:", describeStaleClaims(report.stale ?? [])),
        report.notes,
        report.total > 0 ? ignoredLines(report) : [],
        report.mode === "apply" && report.total > 0 ? nextSteps(report) : [],
      ),
  });

function kitLines({ pythonKit, mode }: InitReport): string[] {
  if (!pythonKit) return [];
  const heading = !pythonKit.isAccepted
    ? 'This project has the Python agent-memory-kit. "amk init --migrate" would:'
    : mode === "apply"
      ? 'Took over from the Python agent-memory-kit. "amk uninstall" puts it back:'
      : "It would also take over from the Python agent-memory-kit:";
  return [heading, ...describeKitPlan(pythonKit)];
}

function ignoredLines({ ignored }: InitReport): string[] {
  if (!ignored) return [];
  const fix = ignored.includes(RECEIPT_FILES.shared)
    ? 'To share the setup, stop ignoring them. To keep it to yourself, run "amk uninstall" and "amk init --private".'
    : 'Each teammate gets them by running "amk init".';
  return [`git ignores ${listed(ignored, 4)}, which a commit will leave out. ${fix}`];
}

function hostNamed(name: string): HostId {
  const id = HOST_IDS.find((each) => each === name);
  if (id) return id;
  throw new AmkError("invalid_input", `amk knows no host called "${name}".`, {
    kind: "usage",
    hint: `Choose from: ${HOST_IDS.join(", ")}.`,
  });
}

function headline({ mode, total, isPrivate, pythonKit }: InitReport): string {
  if (total === 0 && pythonKit?.isAccepted) return "amk's own files are up to date.";
  if (total === 0)
    return mode === "check" ? "The generated files are up to date." : "There is nothing to change.";
  if (mode === "check") return `Out of date. "amk init${isPrivate ? " --private" : ""}" would:`;
  if (mode === "dry-run") return "Nothing was changed. Without --dry-run, amk would:";
  return isPrivate ? "Set amk up for you alone:" : "Set amk up:";
}

function nextSteps({ choices, index, problems, isPrivate, ignored }: InitReport): string[] {
  const unwired = (["hooks", "mcp"] as const).filter((feature) => choices[feature].length === 0);
  // With no host found, the same command would only fail again.
  const host = problems.some(({ path }) => unwired.some((feature) => path === `--${feature}`))
    ? " --host HOST"
    : "";
  const steps = [
    index && ["amk map", "see the project as your agent will"],
    unwired.length > 0 && [`amk init --${unwired.join(" --")}${host}`, "wire amk into your hosts"],
    ["amk doctor", "check that it all works"],
    !isPrivate &&
      !ignored?.includes(RECEIPT_FILES.shared) && [
        "git add, git commit",
        "share the setup; a teammate without amk sees no error",
      ],
    ["amk uninstall", "undo it"],
  ].filter((step) => Array.isArray(step));
  const width = Math.max(...steps.map(([command = ""]) => command.length));
  return ["Next:", ...steps.map(([command = "", why]) => `  ${command.padEnd(width)}  ${why}`)];
}
