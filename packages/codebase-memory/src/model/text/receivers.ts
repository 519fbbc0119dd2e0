// Whether a match that was not traced is at least written as a member of something.
import type { Context } from "./context.js";
import type { Match } from "./search.js";

const IN_EXPRESSION = /(\{\{|\{%|<%|<\?|[$#]\{)(?:(?!\}|%>|\?>).)*$/;
const MARKUP =
  /\.(html?|xhtml|erb|haml|slim|pug|jade|twig|j2|jinja2?|njk|liquid|hbs|ejs|tmpl|tpl|gohtml|templ|jsp|heex|eex|xaml)$/;

/** The name before `.member` or `->member`. It is empty if there is none, as in `{{ .Title }}` and `first().title`. */
export function receiverAt({ file, offset, line }: Match, context: Context): string | undefined {
  if (context === "comment" || context === "prose") return undefined;
  const before = file.text.slice(Math.max(file.startOfLine(line), offset - 200), offset);
  const mark = /(?:[?!&]?(?<!\.)\.|->)$/.exec(before);
  if (!mark) return undefined;
  const head = before.slice(0, mark.index);
  if (context !== "code") {
    const isExpression = IN_EXPRESSION.test(head) || (context === "file" && MARKUP.test(file.path));
    // A quoted name with dots is a key or a path, unless it is the value of an attribute.
    if (!isExpression || /(?<!=)["'][\w./-]*$|\/[\w.-]*$/.test(head)) return undefined;
  }
  return /\w*$/.exec(head)?.[0];
}

const folded = (name: string) => name.replaceAll("_", "").toLowerCase();

/** `feeding`, `last_feeding` and `feed` are all likely names for a `Feeding`. */
export function isNamedLike(receiver: string, owner: string): boolean {
  const [name, type] = [folded(receiver), folded(owner)];
  return (
    name.length >= 3 && type !== "" && (name.endsWith(type) || type.startsWith(name) || type.endsWith(name))
  );
}
