import { existsSync } from "node:fs";
import { isAbsolute, join, posix } from "node:path";
import type { BriefItem, BriefRequest } from "@amk/core";
import { clip } from "@amk/core/output";
import { tokenize } from "@amk/core/search";
import type { Context } from "../context.js";
import { quoted } from "../describe.js";
import { purposefulCommands } from "../store/commands.js";
import { PURPOSES, type CommandRecord, type Purpose } from "../command.js";
import { stepsOf, type Step } from "./script.js";

const VERBS: Record<Purpose, string> = { test: "tested", build: "built", check: "checked" };
const MANIFESTS =
  `package.json pyproject.toml setup.py go.mod Cargo.toml pom.xml build.gradle build.gradle.kts
  composer.json Gemfile pubspec.yaml Package.swift mix.exs`.split(/\s+/);
const SELECTS_PACKAGE =
  /(?:^| )(?:--filter|--workspace|--package|--prefix|--dir|workspace|-F|-w|-p|-pl|-C)[ =]["']?([^\s"']+)| :([\w-]+):/;
/** A brief's first places are the ones that the task is about. */
const PLACES_READ = 3;
const SHOWN_LENGTH = 200;

interface Run {
  record: CommandRecord;
  step: Step;
  /** The step, with what prepared the shell for it. */
  text: string;
}

/** The commands that last tested, built and checked the part of the project that a task is about. */
export async function commandItems(
  { store, namespace, root }: Context,
  { task, code }: BriefRequest,
): Promise<BriefItem[]> {
  const runs = (await store.read((database) => purposefulCommands(database, namespace))).flatMap(
    ({ record }) => runsOf(record),
  );
  if (runs.length === 0) return [];
  const named = (task.match(/[\w.@-]+(?:\/[\w.@-]+)+/g) ?? []).filter(
    (path) => root && existsSync(join(root, path)),
  );
  const paths = [...new Set([...named, ...code.map(({ path }) => path)])].slice(0, PLACES_READ);
  const closeness = (run: Run) =>
    paths.length === 0
      ? closenessToWords(run, task)
      : Math.max(...paths.map((path, place) => closenessToPath(root, run, path) / 4 ** place));

  return PURPOSES.flatMap((purpose) => {
    // The runs come latest first, and the sort keeps that order among equals.
    const [best] = runs
      .filter(({ step, record }) => step.purpose === purpose && record.outcome === "passed")
      .map((run) => ({ run, score: closeness(run) }))
      .filter(({ score }) => score > 0)
      .sort((a, b) => b.score - a.score);
    return best ? itemOf(best.run, VERBS[purpose], runs) : [];
  });
}

function runsOf(record: CommandRecord): Run[] {
  if (isAbsolute(record.folder)) return [];
  const steps = stepsOf(record.command);
  return steps.flatMap((step, index) => {
    const setUp = steps.slice(0, index).filter(({ role }) => role === "set-up");
    return step.purpose ? { record, step, text: [...setUp, step].map(({ text }) => text).join(" && ") } : [];
  });
}

function itemOf({ record, text }: Run, verb: string, runs: readonly Run[]): BriefItem {
  const latest = runs.find((run) => run.text === text && run.record.folder === record.folder)?.record;
  const failure = latest?.outcome === "failed" ? latest : undefined;
  return {
    place: `${record.id} ${record.at.slice(0, 10)} command`,
    freshness: "unanchored",
    text: `last ${verb} with ${quoted(clip(text, SHOWN_LENGTH))}${record.folder && ` in ${quoted(record.folder)}`}`,
    details: failure
      ? [`it failed on ${failure.at.slice(0, 10)}${failure.error ? `: ${quoted(failure.error)}` : ""}`]
      : [],
  };
}

/** Zero for a run that did not cover `path`. The less else it covered, the higher. */
function closenessToPath(root: string | undefined, { record, step, text }: Run, path: string): number {
  const home = packageOf(root, path);
  const selected = SELECTS_PACKAGE.exec(step.text)
    ?.slice(1)
    .join("")
    .replace(/\.*\/?$/, "");
  if (selected && step.program !== "pytest")
    return path.split("/").includes(posix.basename(selected)) ? 4 : 0;

  const folder = posix.join(
    record.folder,
    ...[...text.matchAll(/(?:^|&& )cd (\S+)/g)].map((cd) => cd[1] ?? ""),
  );
  const targets = step.operands
    .filter((operand) => /[/.]/.test(operand) && !/^(?:-|manage\.py$)/.test(operand))
    .map((operand) => posix.join(folder, operand.replace(/\.\.\.$|::.*/, "")));
  const scores = (targets.length > 0 ? targets : [folder]).map((target) => {
    if (isWithin(path, target)) return 2 + depthOf(target) + (packageOf(root, target) === home ? 1 : -1.5);
    if (packageOf(root, target) !== home) return 0;
    return tokenize(posix.basename(target)).includes(tokenize(posix.parse(path).name).at(-1) ?? "") ? 10 : 1;
  });
  return Math.max(...scores);
}

/** Where no code is known, a run whose folder or targets the task names comes before one of the whole project. */
function closenessToWords({ record, step }: Run, task: string): number {
  const words = new Set(tokenize(task));
  const targets = step.operands.filter((operand) => operand.includes("/"));
  const own = tokenize([record.folder, ...targets].join(" ")).filter(
    (word) => !/^(?:test|src|spec)$/.test(word),
  );
  return own.some((word) => words.has(word)) ? 3 : own.length === 0 ? 2 : 1;
}

/** The nearest folder, from `path` up, that has a manifest. */
function packageOf(root: string | undefined, path: string): string {
  const folder = path.replace(/\/$/, "");
  if (root === undefined || depthOf(folder) === 0 || /^(?:\/|\.\.)/.test(folder)) return ".";
  return MANIFESTS.some((name) => existsSync(join(root, folder, name)))
    ? folder
    : packageOf(root, posix.dirname(folder));
}

const depthOf = (folder: string) => folder.split("/").filter((part) => part !== "" && part !== ".").length;

const isWithin = (path: string, folder: string) =>
  depthOf(folder) === 0 || `${path}/`.startsWith(posix.join(folder, "/"));
