// The grammar reads an `#if` only around whole declarations or statements. For any other `#if`, one branch is kept.
import { isUnlikely } from "./platforms.js";
import type { SourceEditor, Token } from "./tokens.js";

interface Branch {
  directive: Token;
  /** This includes the directives that are kept. */
  tokens: Token[];
}

interface Conditional {
  before: Token[];
  branches: Branch[];
}

const DIRECTIVE = /^#\s*(if|el|endif)(\w*)([^]*)/;
const BRACKETS: Record<string, number> = { "{": 1, "(": 1, "}": -1, ")": -1 };

/** Returns the tokens of the code that is left. */
export function chooseBranches(tokens: readonly Token[], editor: SourceEditor): Token[] {
  const open: Conditional[] = [];
  let current: Token[] = [];

  for (const [position, token] of tokens.entries()) {
    const kind = token.text.startsWith("#") ? DIRECTIVE.exec(token.text)?.[1] : undefined;
    if (kind === "if") open.push({ before: current, branches: [] });
    const conditional = kind && open.at(-1);

    if (!conditional) current.push(token);
    else if (kind !== "endif") conditional.branches.push({ directive: token, tokens: (current = []) });
    else {
      open.pop();
      current = conditional.before;
      for (const kept of settle(conditional, token, tokens[position + 1], editor)) current.push(kept);
    }
  }
  return [...(open[0]?.before ?? []), ...current].filter(isCode);
}

function settle(
  { before, branches }: Conditional,
  end: Token,
  next: Token | undefined,
  editor: SourceEditor,
): Token[] {
  const standsAlone = endsStatement(before.findLast(isCode), "{") && next?.text !== "else";
  const isReadable = standsAlone && branches.every((each) => isWhole(each) && !isDisabled(each));
  if (isReadable) return [...branches.flatMap(({ directive, tokens }) => [directive, ...tokens]), end];

  // If every branch holds whole statements or entries of a list, all of the branches can be kept in sequence.
  const live = branches.filter((branch) => !isDisabled(branch));
  const areEntries = live.every((branch) => isWhole(branch, ","));
  const likely = live.find((branch) => !isUnlikely(conditionOf(branch))) ?? live[0];
  const kept =
    areEntries && (standsAlone || before.findLast(isCode)?.text === ",") ? live : likely ? [likely] : [];

  editor.blank([...branches.map(({ directive }) => directive), end]);
  for (const branch of branches) if (!kept.includes(branch)) editor.blank(branch.tokens);
  return kept.flatMap(({ tokens }) => tokens);
}

function conditionOf({ directive }: Branch): string {
  const [, , suffix = "", condition = ""] = DIRECTIVE.exec(directive.text) ?? [];
  return suffix.endsWith("ndef") ? `!${condition}` : condition;
}

function isDisabled(branch: Branch): boolean {
  return /^\s*0\s*(\/|$)/.test(conditionOf(branch));
}

function isWhole({ tokens }: Branch, alsoAfter = ";"): boolean {
  const depth = tokens.reduce((sum, { text }) => sum + (text.length === 1 ? (BRACKETS[text] ?? 0) : 0), 0);
  const goesOn = /^(else|case|default|\}|\))$/.test(tokens.find(isCode)?.text ?? "");
  return depth === 0 && !goesOn && endsStatement(tokens.findLast(isCode), alsoAfter);
}

function endsStatement(token: Token | undefined, also: string): boolean {
  return !token || token.text === ";" || token.text === "}" || token.text === also;
}

function isCode({ text }: Token): boolean {
  return !text.startsWith("#");
}
