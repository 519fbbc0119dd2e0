import { AmkError, messageOf } from "@amk/core";
import { Checkout, describeAnchor, locateAll } from "@amk/core/anchors";
import { clip } from "@amk/core/output";
import { projectPath } from "@amk/core/project";
import { parseDuration, type Duration } from "@amk/core/text";
import { examine } from "../check/examine.js";
import type { Context } from "../context.js";
import {
  checkoutMark,
  replaceableRecords,
  reviseRecords,
  type EvidenceRecord,
  type StampedAnchor,
} from "../evidence/records.js";
import { runCommand, spellCommand, type Run } from "../evidence/run.js";
import { compareAnchors, stampCode, stampTests } from "../evidence/stamps.js";
import { tick } from "../markdown/tick.js";
import type { Spec } from "../model.js";
import type { WrittenCriterion } from "../read/criteria.js";
import { keyOf } from "../read/ids.js";
import { readSpec, type WrittenSpec } from "../read/spec.js";
import { findFolder } from "../store/folder.js";

export interface VerifyRequest {
  /** The ids of the criteria that the command shows to be met. */
  criteria: readonly string[];
  /** The program and its arguments. It must be the caller's own: never take it from a file or a model. */
  command: readonly string[];
  /** The code that meets them: `path#symbol`, a file or a glob. Defaults to that of their earlier evidence. */
  anchors?: readonly string[];
  /** The tests that the command runs, in the same forms and with the same default. */
  tests?: readonly string[];
  /** Where the command runs, and relative paths start. Defaults to the root. */
  cwd?: string;
  /** How long the command may take. Defaults to ten minutes. */
  timeout?: Duration;
}

export interface Verification {
  /** Whether evidence was recorded. */
  ok: boolean;
  /** Why no evidence was recorded. */
  reason?: string;
  criteria: string[];
  command: string;
  /** The last lines that it printed. */
  output: string;
  /** The spec after the run. */
  spec: Spec;
}

/** What a success would record for one criterion. */
interface Claim {
  criterion: WrittenCriterion;
  anchors: StampedAnchor[];
  tests: StampedAnchor[];
}

const DEFAULT_TIMEOUT = "10m";
const MAX_TIMEOUT_MS = 86_400_000;
const RECORDED_LINES = 10;
const SHOWN_LINES = 40;

export async function verify(context: Context, name: string, request: VerifyRequest): Promise<Verification> {
  const { root } = context;
  const { cwd = root, timeout = DEFAULT_TIMEOUT } = request;
  if (!request.command[0]?.trim())
    throw invalid("There is no command to run.", 'Put it after "--", as in: -- npm test');
  const timeoutMs = readTimeout(timeout);

  const written = readSpec(root, findFolder(context, name));
  const readings = replaceableRecords(root, written);
  const claims: Claim[] = [];
  for (const criterion of pick(written, request.criteria))
    claims.push(await claimFor(context, criterion, readings.get(criterion)?.record, request));

  // Outside the project, as with --root, the root is the only place that the evidence could name.
  const folder = projectPath(root, cwd);
  const command = spellCommand(request.command);
  const run = await runCommand(request.command, { root, cwd: folder === undefined ? root : cwd, timeoutMs });
  const output = run.output.replaceAll(root, ".");
  const ran = { command, folder: folder ?? "", at: new Date(context.now()).toISOString() };

  // The spec is read again, because it may have changed while the command ran.
  const after = { ...context, checkout: new Checkout(root) };
  const current = readSpec(root, findFolder(context, name));
  const claimOn = ({ id }: WrittenCriterion) => claims.find(({ criterion }) => criterion.id.key === id.key);
  const reason = faultOf(run) ?? (await changedMeanwhile(after, current, claims));
  if (run.failure) {
    reviseRecords(
      root,
      current,
      (criterion, earlier) => claimOn(criterion) && { wording: criterion.wording, ...earlier, failed: ran },
    );
  } else if (reason === undefined) {
    const passed = { ...ran, checkout: checkoutMark(root), output: lastLines(output, RECORDED_LINES) };
    reviseRecords(root, current, (criterion) => {
      const claim = claimOn(criterion);
      return (
        claim && {
          wording: criterion.wording,
          passed: { ...passed, anchors: claim.anchors, tests: claim.tests },
        }
      );
    });
    tickAll(root, current, current.criteria.filter(claimOn));
  }

  return {
    ok: reason === undefined,
    reason,
    criteria: claims.map(({ criterion }) => criterion.id.written),
    command,
    output: lastLines(output, reason === undefined ? RECORDED_LINES : SHOWN_LINES),
    spec: await examine(after, findFolder(context, name)),
  };
}

function faultOf({ failure, untested }: Run): string | undefined {
  if (failure) return `The command ${failure}`;
  return untested && `The command exited with status 0, but ${untested}`;
}

function readTimeout(timeout: Duration): number {
  const milliseconds = parseDuration(timeout);
  const given = `The timeout ${JSON.stringify(timeout)}`;
  if (milliseconds === undefined)
    throw invalid(`${given} is not a duration.`, "Give a number and a unit, such as 90s, 15m or 2h.");
  if (milliseconds <= 0 || milliseconds > MAX_TIMEOUT_MS)
    throw invalid(`${given} is out of range.`, "Give more than zero, and up to 24h.");
  return milliseconds;
}

function pick({ criteria, folder }: WrittenSpec, ids: readonly string[]): WrittenCriterion[] {
  if (ids.length === 0) throw invalid("No criterion is named.", "Give its id, such as AC1.");
  const see = `See "amk spec check ${folder.slug}".`;
  // Two criteria with one id would share a file of evidence.
  const twin = criteria.find(({ id }, at) => criteria.findIndex((each) => each.id.key === id.key) < at);
  if (twin) throw invalid(`${folder.slug} has more than one criterion ${twin.id.written}.`, see);

  const picked = ids.map((typed) => {
    const criterion = criteria.find(({ id }) => id.key === keyOf(typed.trim()));
    if (criterion) return criterion;
    const known = clip(criteria.map(({ id }) => id.written).join(", "), 200);
    const message = `${folder.slug} has no criterion ${JSON.stringify(typed)}.`;
    throw new AmkError("unknown_criterion", message, {
      kind: "usage",
      hint: known ? `It has: ${known}.` : see,
    });
  });
  return [...new Set(picked)];
}

/** Stamps the code before the command runs, so that a mistyped anchor is reported at once. */
async function claimFor(
  context: Context,
  criterion: WrittenCriterion,
  earlier: EvidenceRecord | undefined,
  request: VerifyRequest,
): Promise<Claim> {
  const named = async (field: "anchors" | "tests", advice: string): Promise<string[]> => {
    // Test runners spell a symbol as `path::Class::name`.
    const given = (request[field] ?? []).map((each) => each.replace("::", "#").replaceAll("::", "."));
    const anchors =
      given.length > 0
        ? await locateAll(context, given, request.cwd)
        : await follow(context, earlier?.passed?.[field]);
    if (anchors.length === 0) throw invalid(`${criterion.id.written} has no ${field} yet.`, advice);
    return anchors;
  };
  const anchors = await named("anchors", "Name the code that meets it: --anchor path#symbol.");
  const tests = await named("tests", "Name the test that the command runs: --test PATH.");
  return { criterion, anchors: await stampCode(context, anchors), tests: await stampTests(context, tests) };
}

/** The earlier anchors, updated for code that has moved. */
async function follow(context: Context, earlier: readonly StampedAnchor[] = []): Promise<string[]> {
  const states = (await compareAnchors(context, earlier))(earlier);
  return states.map(({ anchor, movedTo = [] }) => (movedTo.length === 1 && movedTo[0]) || anchor);
}

/** A passing run is no evidence for code, or for a criterion, that was edited during the run. */
async function changedMeanwhile(
  context: Context,
  { criteria }: WrittenSpec,
  claims: readonly Claim[],
): Promise<string | undefined> {
  const opening = "The command passed, but while it ran,";
  for (const { criterion } of claims) {
    const now = criteria.find(({ id }) => id.key === criterion.id.key);
    if (now?.wording !== criterion.wording) return `${opening} ${criterion.id.written} was reworded`;
  }
  const stamped = claims.flatMap(({ anchors, tests }) => [...anchors, ...tests]);
  const changed = (await compareAnchors(context, stamped))(stamped).find(({ state }) => state !== "current");
  return changed && `${opening} ${describeAnchor(changed)}`;
}

function tickAll(root: string, { requirements }: WrittenSpec, criteria: readonly WrittenCriterion[]): void {
  if (!requirements) return;
  const { path } = requirements;
  for (const { line } of criteria.filter(({ box }) => box === "empty")) {
    try {
      tick(root, { path, line });
    } catch (error) {
      const message = `The evidence is recorded, but the box at ${path}:${line} could not be ticked: ${messageOf(error)}`;
      throw new AmkError("write_failed", message, {
        hint: "Make the file writable, and tick it.",
        cause: error,
      });
    }
  }
}

function lastLines(output: string, count: number): string {
  const lines = output.split(/[\r\n]+/).filter((line) => line.trim() !== "");
  return lines
    .slice(-count)
    .map((line) => clip(line.trimEnd(), 200))
    .join("\n");
}

function invalid(message: string, hint: string): AmkError {
  return new AmkError("invalid_input", message, { kind: "usage", hint });
}
