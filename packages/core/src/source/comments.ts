// Tells code from comments and strings without a parser, by one pattern for each group of languages.

export interface Dialect {
  name: string;
  /** Matches the next comment, as the group `comment`, or the next string. */
  token: RegExp;
}

// Every closing mark is optional, so that no text is read twice.
const DOUBLE = String.raw`"[^"\\\n]*(?:\\[^][^"\\\n]*)*"?`;
const SINGLE = String.raw`'[^'\\\n]*(?:\\[^][^'\\\n]*)*'?`;
const LONG_DOUBLE = String.raw`"[^"\\]*(?:\\[^][^"\\]*)*"?`;
const CHARACTER = String.raw`'(?:\\.[^'\n]{0,8}|[^'\\\n])'`;
const TRIPLE = String.raw`"""[^]*?(?:"""|$)|'''[^]*?(?:'''|$)`;
const TEMPLATE = "`[^`\\\\]*(?:\\\\[^][^`\\\\]*)*`?";
const RAW = "`[^`]*`?";
const RUST_RAW = String.raw`\br(?<fence>#*)"[^]*?(?:"\k<fence>|$)`;
const PATTERN = String.raw`/(?<=[=(,:[!&|?] ?/|^\s{0,40}/)(?:\\.|\[(?:\\.|[^\]\\\n]){0,200}\]|[^/\\\n[]){1,500}/`;

const SLASHES = String.raw`//.*|/\*[^]*?(?:\*/|$)`;
const HASH = String.raw`(?<![$\\{])#.*`;
const DASHES = String.raw`--.*|/\*[^]*?(?:\*/|$)`;
const MARKUP = String.raw`<!--[^]*?(?:-->|$)`;

const TABLE: [name: string, extensions: string, comments: string[], strings: string[]][] = [
  [
    "javascript",
    "js jsx mjs cjs ts tsx mts cts vue svelte astro",
    [SLASHES, MARKUP],
    [DOUBLE, SINGLE, TEMPLATE, PATTERN],
  ],
  ["python", "py pyi pyw", [HASH], [TRIPLE, DOUBLE, SINGLE]],
  ["go", "go", [SLASHES], [DOUBLE, CHARACTER, RAW]],
  ["rust", "rs", [SLASHES], [RUST_RAW, LONG_DOUBLE, CHARACTER]],
  ["php", "php phtml", [SLASHES, String.raw`#(?!\[).*`], [DOUBLE, SINGLE]],
  ["ruby", "rb rake gemspec ru jbuilder cr", [HASH], [DOUBLE, SINGLE]],
  ["elixir", "ex exs", [HASH], [TRIPLE, DOUBLE]],
  [
    "c",
    "c h cc cpp cxx hh hpp hxx inl ipp tcc m mm cs fs java kt kts scala swift zig sol proto d v",
    [SLASHES],
    [TRIPLE, DOUBLE, CHARACTER],
  ],
  ["dart", "dart groovy", [SLASHES], [TRIPLE, DOUBLE, SINGLE]],
  ["script", "sh bash zsh ps1 psm1 pl pm r jl nim tf hcl", [HASH], [DOUBLE, SINGLE]],
  ["sql", "sql lua", [DASHES], [DOUBLE, SINGLE]],
  ["haskell", "hs elm", [DASHES], [DOUBLE, CHARACTER]],
  ["erlang", "erl hrl", ["%.*"], [DOUBLE]],
  ["lisp", "clj cljs cljc el lisp scm", [";.*"], [LONG_DOUBLE]],
  ["ocaml", "ml mli", [String.raw`\(\*[^]*?(?:\*\)|$)`], [LONG_DOUBLE, CHARACTER]],
];

/** These have comments, but are no program. */
const OTHERS: typeof TABLE = [
  ["settings", "yml yaml toml ini cfg", [String.raw`(?<!\S)#.*`], [DOUBLE]],
  ["styles", "css scss less", [String.raw`/\*[^]*?(?:\*/|$)`], [DOUBLE, SINGLE]],
  ["markup", "html xml", [MARKUP], []],
];

function find(table: typeof TABLE, path: string): Dialect | undefined {
  const extension = /\.(\w+)$/.exec(path)?.[1]?.toLowerCase() ?? "";
  const row = table.find(([, extensions]) => extensions.split(" ").includes(extension));
  if (!row) return undefined;
  const [name, , comments, strings] = row;
  return { name, token: new RegExp([`(?<comment>${comments.join("|")})`, ...strings].join("|"), "g") };
}

/** `undefined` for a file in no programming language that is known here. */
export function dialectOf(path: string): Dialect | undefined {
  return find(TABLE, path);
}

/** Gives a file's lines twice: once with only its code left, and once with only its comments. Columns do not move. */
export function separateComments(path: string, text: string): { code: string[]; comments: string[] } {
  const blank = (part: string) => part.replace(/[^\n]+/g, (run) => " ".repeat(run.length));
  const dialect = dialectOf(path) ?? find(OTHERS, path);
  if (!dialect) return { code: [], comments: [] };

  let [code, comments, copied] = ["", "", 0];
  for (const { 0: token, index, groups } of text.matchAll(dialect.token)) {
    const between = text.slice(copied, index);
    code += between + blank(token);
    comments += blank(between) + (groups?.comment ?? blank(token));
    copied = index + token.length;
  }
  return { code: (code + text.slice(copied)).split("\n"), comments: comments.split("\n") };
}
