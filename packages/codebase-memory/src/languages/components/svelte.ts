import { componentSyntax } from "./component.js";
import { attributesOf, elementsIn, type Element } from "../templates/elements.js";
import type { Pattern, Scan, Span } from "../templates/template.js";

const COMPONENT_TAG = /^([A-Z][\w.]*|\w+\.[\w.]+)$/;
const ACTION = /^(?:use|transition|in|out|animate):([\w.$]+)/;

/** Each matches a block that declares variables: the code before them, the keyword, the variables, and more code. */
const DECLARING = [
  /^(#each\s[^]*?)(\sas\s)([^(]*)([^]*)$/,
  /^(#await\s[^]*?)(\s(?:then|catch)\s)([^]*)()$/,
  /^()(:(?:then|catch)\s)([^]*)()$/,
  /^()(@const\s)([^=]*)([^]*)$/,
  /^()(#snippet\s+[\w$]+)([^]*)()$/,
];

function scan(markup: string): Scan {
  const found: Scan = { snippets: [], patterns: [], props: [] };
  /** For each block that is open, the patterns whose variables last until it closes. */
  const blocks: Pattern[][] = [];
  let tags = "";

  for (const code of bracedIn(markup)) {
    const { text, start } = code;
    // The braces are hidden from the search for tags, since code may hold a `>`. A lone name may be a prop.
    const isShorthand = /^[\w$]+$/.test(text) && /\s/.test(markup[start - 2] ?? "");
    tags += markup.slice(tags.length, start - 1) + (isShorthand ? ` ${text} ` : "\0".repeat(text.length + 2));

    if (text.startsWith("#")) blocks.push([]);
    if (/^[:/]\w/.test(text)) for (const pattern of blocks.at(-1)?.splice(0) ?? []) pattern.until = start;
    if (/^\/\w/.test(text)) blocks.pop();
    const pattern = scanCode(code, markup, found);
    if (pattern) blocks.at(-1)?.push(pattern);
  }
  for (const element of elementsIn(tags + markup.slice(tags.length))) scanElement(element, markup, found);
  return found;
}

/** The code in each outermost pair of braces. */
function bracedIn(markup: string): Span[] {
  const found: Span[] = [];
  let depth = 0;
  let start = 0;
  for (const { 0: brace, index } of markup.matchAll(/[{}]/g)) {
    if (brace === "{") {
      if (depth++ === 0) start = index + 1;
    } else if (depth > 0 && --depth === 0) found.push({ text: markup.slice(start, index), start });
  }
  return found;
}

/** Returns the pattern that the code declares, if it has one. */
function scanCode({ text, start }: Span, markup: string, found: Scan): Pattern | undefined {
  const withoutKeyword = (code: string) =>
    code.replace(/^\s*[#:@/]\w+/, (keyword) => " ".repeat(keyword.length));
  const parts = DECLARING.map((form) => form.exec(text)).find((match) => match !== null);
  if (!parts) {
    const before = markup.slice(Math.max(0, start - 60), start);
    // `let:item={row}` declares `row`.
    if (/\slet:\w+=\{$/.test(before)) return undefined;
    const role = /\son:?[\w|]+="?\{$/.test(before)
      ? "call"
      : /\sbind:\w+="?\{$/.test(before)
        ? "write"
        : undefined;
    found.snippets.push({ text: withoutKeyword(text), start, role });
    return undefined;
  }

  const [, head = "", keyword = "", declared = "", tail = ""] = parts;
  const source = { text: withoutKeyword(head), start };
  const from = start + head.length + keyword.length;
  const collection = head.startsWith("#each") ? source : undefined;
  const pattern = { text: declared, start: from, from, until: markup.length, collection };
  found.snippets.push(source, { text: tail, start: from + declared.length });
  found.patterns.push(pattern);
  return pattern;
}

function scanElement(element: Element, markup: string, found: Scan): void {
  const { tag, closingName } = element;
  const isComponent = COMPONENT_TAG.test(tag);
  if (isComponent) found.snippets.push({ text: tag, start: element.start + 1, role: "render" });
  if (isComponent && closingName) found.snippets.push({ text: tag, start: closingName, role: "close" });

  for (const { name, start } of attributesOf(element)) {
    const afterColon = { text: name.replace(/^\w+:/, ""), start: start + name.indexOf(":") + 1 };
    const end = start + name.length;
    const action = ACTION.exec(name)?.[1];
    if (action) found.snippets.push({ text: action, start: afterColon.start, role: "call" });
    else if (name.startsWith("let:")) {
      const renamed = markup.startsWith("={", end) && {
        text: markup.slice(end + 2, markup.indexOf("}", end)),
        start: end + 2,
      };
      found.patterns.push({ ...(renamed || afterColon), from: element.start, until: element.end });
    } else if (/^(bind|class|style):/.test(name) && markup[end] !== "=") {
      // `bind:value` is short for `bind:value={value}`.
      found.snippets.push({ ...afterColon, role: name.startsWith("bind") ? "write" : "read" });
    }
    if (isComponent && /^(bind:)?[\w$]+$/.test(name))
      found.props.push({ tag, name: afterColon.text, start: afterColon.start });
  }
}

export const svelteSyntax = componentSyntax({
  scan,
  declaresProps: "$props",
  // `$cart` is the value of the store `cart`.
  meaning: (name, inScript) => inScript(name.replace(/^\$(?=\w)/, "")),
});
