/** Where the code of a `<script>` block lies. */
interface Script {
  codeStart: number;
  codeEnd: number;
  attributes: string;
}

/** An attribute's value may hold a `>`, as in `generic="T extends Array<string>"`. */
const OPENING = /<!--|<(\/?)(svelte:head|template|script|style)(?=[\s>/])((?:"[^"]*"|'[^']*'|[^<>"'])*)>/g;
/** Matches the attributes of a script that is JavaScript or TypeScript. */
export const IS_CODE =
  /^(?![^]*\btype=["']?(?!module|(?:text|application)\/(?:javascript|typescript))[\w/])(?![^]*\blang=["']?(?![jt]sx?\b|typescript|javascript)\w)/;

export interface Parts {
  scripts: Script[];
  /** The file with its scripts, styles and comments blanked. */
  markup: string;
}

export function partsOf(source: string): Parts {
  const scripts: Script[] = [];
  let markup = "";
  // A script inside the template is for the browser, and is not a part of the component.
  let depth = 0;

  OPENING.lastIndex = 0;
  for (let tag; (tag = OPENING.exec(source));) {
    const [, slash, name, attributes = ""] = tag;
    if (attributes.endsWith("/")) continue;
    if (name === "template" || name === "svelte:head") depth = Math.max(0, depth + (slash ? -1 : 1));
    else if (!slash) {
      const codeStart = OPENING.lastIndex;
      const closing = source.indexOf(name ? `</${name}` : "-->", codeStart);
      const codeEnd = closing < 0 ? source.length : closing;
      const end = source.indexOf(">", codeEnd) + 1 || source.length;
      if (name === "script" && depth === 0 && IS_CODE.test(attributes))
        scripts.push({ codeStart, codeEnd, attributes });
      markup += source.slice(markup.length, tag.index).padEnd(end - markup.length);
      OPENING.lastIndex = end;
    }
  }
  return { scripts, markup: markup + source.slice(markup.length) };
}

/** The file with everything but its scripts blanked. Semicolons separate them, and make the tree span the whole file. */
export function embeddedScripts(source: string): { code: string; grammar: string } {
  const { scripts } = partsOf(source);
  let code = source === "" ? "" : ";";
  for (const { codeStart, codeEnd } of scripts) {
    code = `${code.padEnd(codeStart)}${source.slice(codeStart, codeEnd)}\n;`;
  }
  code = `${code.padEnd(source.trimEnd().length - 1)};`.padEnd(source.length).slice(0, source.length);
  const hasJsx = scripts.some(({ attributes }) => /\blang=["']?[jt]sx/.test(attributes));
  return { code, grammar: hasJsx ? "tsx" : "typescript" };
}
