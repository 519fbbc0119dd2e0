import { isSecretNeighbour } from "./judge.js";
import { isName, NAME_CUE } from "./names.js";
import { REDACTED, type Rule } from "./rule.js";

const SEPARATORS = ["|", "\t", ",", ";"];
const MAX_HEADER_LENGTH = 500;
const HEADING = /^[\s"*`]*[^\d\s"*`=(){}:.]+(?: [^\d\s"*`=(){}:.]+){0,2}[\s"*`]*$|^\s*$/;
const NAME = { text: "", isPassword: false, isSure: true };

interface Table {
  separator: string;
  width: number;
  secretColumns: number[];
}

/** The cells below a heading such as `password`, in Markdown tables, CSV and the output of database clients. */
export const columns: Rule = {
  cue: NAME_CUE,
  apply(text) {
    let table: Table | undefined;
    const lines = text.split("\n").map((line) => {
      if (table && /^[\s|:+-]+$/.test(line)) return line;
      const cells = table && line.split(table.separator);
      if (table && cells?.length === table.width) return redactRow(cells, table);
      table = tableUnder(line);
      return line;
    });
    return lines.join("\n");
  },
};

function tableUnder(line: string): Table | undefined {
  const separator = SEPARATORS.find((each) => line.trim().includes(each));
  if (!separator || line.length > MAX_HEADER_LENGTH || !NAME_CUE.test(line)) return undefined;
  const cells = line.split(separator);
  if (!cells.every((cell) => HEADING.test(cell))) return undefined;
  const secretColumns = cells.flatMap((cell, at) => {
    const words = cell.replace(/["*`]/g, "").trim();
    return isName(words) || isName(words.replace(/^[a-z]+[ _-]/i, "")) ? at : [];
  });
  return secretColumns.length > 0 ? { separator, width: cells.length, secretColumns } : undefined;
}

function redactRow(cells: string[], { separator, secretColumns }: Table): string {
  const redacted = cells.map((cell, at) => {
    const value = secretColumns.includes(at) && /^["`*]{0,2}([^\s"`*(]+)["`*]{0,2}$/.exec(cell.trim())?.[1];
    return value && isSecretNeighbour(value, { name: NAME }) ? cell.replace(value, REDACTED) : cell;
  });
  return redacted.join(separator);
}
