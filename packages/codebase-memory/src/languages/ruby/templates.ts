import { blank } from "../blank.js";

const TAG = /(<%%|<%[=-]?=?)([^]*?)(-?%>|$)/g;

/** Converts an ERB template to Ruby of the same length. Its text is blanked out, and each tag ends a statement. */
export function codeOfTemplate(template: string): string {
  let code = "";
  for (const { 0: tag, 1: open = "", 2: inside = "", 3: close = "", index } of template.matchAll(TAG)) {
    code += blank(template.slice(code.length, index));
    const isCode = open !== "<%%" && !inside.startsWith("#") && close !== "";
    // A line break is used because a semicolon would not end a comment. Line numbers come from the original template.
    code += isCode ? blank(open) + inside + "\n".padEnd(close.length) : blank(tag);
  }
  return code + blank(template.slice(code.length));
}
