import type { FieldSchema, Operation, Skill } from "@amk/core";
import { flagName, isNegatable, takesProgram } from "./arguments.js";

type Row = [term: string, meaning: string];

const GLOBAL_ROWS: Row[] = [
  ["--root DIR", "The project's folder (default: the enclosing repository)"],
  ["--json", "Print the result as JSON"],
];

const HEADING = [
  "amk: a map of the code and a memory of earlier work, for coding agents.",
  "Usage: amk COMMAND [OPTIONS]",
];

/** The commands of a day's work, worded to fit a terminal of 80 columns and 24 lines. */
const EVERYDAY = new Map([
  ["init", "Set this project up for agents"],
  ["brief", "Start a task: the code, notes and history that bear on it"],
  ["find", "Find code by plain words"],
  ["show", "Print one symbol's source"],
  ["uses", "List every use of a symbol, field or string"],
  ["impact", "List what depends on a symbol or a file"],
  ["why", "Give the commits that changed some code, and their reasons"],
  ["changed", "After editing: the tests to run, and what you forgot"],
  ["map", "Give an overview of the project"],
  ["recall", "Search earlier conversations"],
  ["remember", "Keep a fact for later conversations"],
  ["notes add", "Save a decision for the team"],
  ["recap", "Explain a finished change"],
  ["view", "Open a page of the code and the memory"],
  ["doctor", "Check that it all works"],
]);

/** One screen: the everyday commands that are installed. */
export function shortHelp(skills: readonly Skill[], missingPackages: readonly string[]): string {
  const operations = skills.flatMap((skill) => skill.operations);
  const rows = [...EVERYDAY].flatMap(([name, meaning]) =>
    operations
      .filter((operation) => operation.name === name)
      .map((operation): Row => [synopsis(operation), meaning]),
  );
  const more = `"amk help --all" lists all ${operations.length} commands; "amk help COMMAND" describes one.`;
  return [...HEADING, table(rows), [more, ...howToInstall(missingPackages)].join("\n")].join("\n\n");
}

export function fullHelp(skills: readonly Skill[], missingPackages: readonly string[]): string {
  const sections = [
    ...HEADING,
    ...skills.map((skill) => `${skill.description}\n${commandTable(skill.operations)}`),
    `Options for every command\n${table([...GLOBAL_ROWS, ["--help", "Describe the command"]])}`,
  ];
  return [...sections, ...howToInstall(missingPackages)].join("\n\n");
}

const howToInstall = (packages: readonly string[]) =>
  packages.length > 0 ? [`For more commands: npm install ${packages.join(" ")}`] : [];

export function groupHelp(group: string, operations: readonly Operation[]): string {
  return `Usage: amk ${group} COMMAND [OPTIONS]\n\n${commandTable(operations)}`;
}

export function operationHelp(operation: Operation): string {
  const fields = Object.entries(operation.inputSchema.properties);
  const rows = fields.map(([name, schema]): Row => {
    const term = operation.positionals.includes(name) ? placeholder(name) : flagUsage(name, schema);
    return [term, meaningOf(schema, term)];
  });
  const usage = `Usage: amk ${synopsis(operation, "[OPTIONS]")}`;
  return [usage, operation.description, table([...rows, ...GLOBAL_ROWS])].join("\n\n");
}

function commandTable(operations: readonly Operation[]): string {
  return table(operations.map((operation) => [synopsis(operation), firstSentence(operation.description)]));
}

function synopsis(operation: Operation, ...options: string[]): string {
  const { name, positionals, inputSchema } = operation;
  const words = positionals.map((field) => {
    const word = placeholder(field) + (inputSchema.properties[field]?.type === "array" ? "..." : "");
    return inputSchema.required.includes(field) ? word : `[${word}]`;
  });
  const parts = takesProgram(operation)
    ? [...words.slice(0, -1), ...options, "-- COMMAND..."]
    : [...words, ...options];
  return [name, ...parts].join(" ");
}

function flagUsage(name: string, schema: FieldSchema): string {
  const { type, enum: choices } = schema;
  if (isNegatable(schema)) return `--[no-]${flagName(name)}`;
  const flag = `--${flagName(name)}`;
  if (type === "boolean") return flag;
  if (choices && choices.length <= 3) return `${flag} ${choices.join("|")}`;
  return `${flag} ${type === "integer" || type === "number" ? "N" : placeholder(name)}`;
}

function meaningOf(
  { description, type, items, enum: own, default: fallback }: FieldSchema,
  term: string,
): string {
  const choices = own ?? items?.enum;
  const notes: string[] = [];
  if (choices && !term.endsWith(` ${choices.join("|")}`)) notes.push(choices.join(", "));
  if (type === "array") notes.push("one or more");
  if (fallback) notes.push(`default: ${JSON.stringify(fallback)}`);
  return notes.length > 0 ? `${description} (${notes.join("; ")})` : description;
}

const placeholder = (field: string) => flagName(field).toUpperCase();
const firstSentence = (text: string) => text.replace(/\.(\s.*)?$/s, "");

function table(rows: readonly Row[]): string {
  const width = Math.max(...rows.map(([term]) => term.length));
  return rows.map(([term, meaning]) => `  ${term.padEnd(width)}  ${meaning}`).join("\n");
}
