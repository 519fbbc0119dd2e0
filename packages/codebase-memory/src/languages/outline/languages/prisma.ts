// The published grammar rejects valid schemas, such as an enum with `@@map`. The language is only blocks of lines, so
// it is parsed here.
import type { SyntaxNode, SyntaxTree } from "../../../syntax/tree.js";
import type { Definition, Outline } from "../description.js";
import { TreeWriter } from "../../../syntax/tree-writer.js";

const TYPES = ["program", "block", "member", "comment", "string", "word", "mark"] as const;
const VOCABULARY = { types: TYPES, fields: [""] };
const TOKEN = /(\/\/.*|\/\*[^]*?(?:\*\/|$))|("(?:[^"\\\n]|\\.)*"?)|([\p{L}\d_]+)|\S/gu;

function parsePrisma(source: string): SyntaxTree {
  const tokens = [...source.matchAll(TOKEN)];
  const writer = new TreeWriter(source, VOCABULARY, 1 + 2 * tokens.length);
  let [brackets, lastEnd] = [0, 0];
  let isInBody = false;

  writer.open("program", 0);
  for (const { 0: text, 1: comment, 2: string, 3: word, index: start } of tokens) {
    const isLineOver = brackets === 0 && (comment || source.slice(lastEnd, start).includes("\n"));
    if (writer.openType === "member" && (isLineOver || text === "}")) writer.close();
    if (!comment && writer.openType === "program") writer.open("block", start);
    else if (!comment && isInBody && writer.openType === "block" && text !== "}")
      writer.open("member", start);

    lastEnd = start + text.length;
    const type = comment ? "comment" : string ? "string" : word ? "word" : "mark";
    writer.token({ type, start, end: lastEnd });
    if (text === "(" || text === "[") brackets++;
    else if (text === ")" || text === "]") brackets = Math.max(0, brackets - 1);
    else if (text === "{") isInBody = true;
    else if (text === "}") {
      writer.close();
      [brackets, isInBody] = [0, false];
    }
  }
  while (writer.openType !== "program") writer.close();
  writer.close(source.length);
  return writer.tree;
}

const KINDS = new Map<string | undefined, Definition["kind"]>([
  ["model", "struct"],
  ["view", "struct"],
  ["type", "struct"],
  ["enum", "enum"],
]);

function readBlock(block: SyntaxNode): Definition | undefined {
  const [keyword, name, body] = block.children;
  const kind = KINDS.get(keyword?.text);
  return kind && name?.type === "word" ? { kind, name, body } : undefined;
}

function readMember({ first, parent }: SyntaxNode): Definition | undefined {
  const owner = KINDS.get(parent?.first?.text);
  if (!owner || first?.type !== "word") return undefined;
  return { kind: owner === "enum" ? "constant" : "property", name: first };
}

export const outline: Outline = {
  parse: parsePrisma,
  definitions: { block: readBlock, member: readMember },
  calls: {},
  strings: ["string"],
};
