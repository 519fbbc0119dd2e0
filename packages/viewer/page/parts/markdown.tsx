// Markdown becomes elements, never a string of HTML. Tags stay text, and links and images lead nowhere.
import MarkdownIt, { type Token } from "markdown-it";
import { h, type ComponentChild } from "preact";

const parser = new MarkdownIt({ html: false });
// A link is only shown as text, so any target is safe, and it should read as it was written.
parser.validateLink = () => true;
parser.normalizeLink = (target) => target;

export function Markdown({ text }: { text: string }) {
  return <div class="prose">{drawAll(parser.parse(text, {}))}</div>;
}

/** The parser gives a flat list, in which a pair of tokens opens and closes each element. */
function drawAll(tokens: readonly Token[]): ComponentChild[] {
  const outer: { opening: Token; siblings: ComponentChild[] }[] = [];
  let children: ComponentChild[] = [];
  for (const token of tokens) {
    const closed = token.nesting < 0 ? outer.pop() : undefined;
    if (closed) {
      closed.siblings.push(drawElement(closed.opening, children));
      children = closed.siblings;
    } else if (token.nesting > 0) {
      outer.push({ opening: token, siblings: children });
      children = [];
    } else children.push(drawLeaf(token));
  }
  return children;
}

/** The tag is the parser's own choice, and never the author's. */
function drawElement(opening: Token, children: ComponentChild[]): ComponentChild {
  if (opening.hidden) return children;
  switch (opening.type) {
    case "heading_open":
      return <h3>{children}</h3>;
    case "ordered_list_open":
      return <ol start={Number(opening.attrGet("start") ?? 1)}>{children}</ol>;
    case "link_open":
      return opening.markup === "autolink" ? children : [children, ` (${opening.attrGet("href")})`];
    default:
      return h(opening.tag, null, children);
  }
}

function drawLeaf(token: Token): ComponentChild {
  switch (token.type) {
    case "inline":
      return drawAll(token.children ?? []);
    case "fence":
    case "code_block":
      return <pre>{token.content.replace(/\n$/, "")}</pre>;
    case "code_inline":
      return <code>{token.content}</code>;
    case "hr":
      return <hr />;
    case "hardbreak":
      return <br />;
    case "softbreak":
      return "\n";
    case "image":
      return `![${token.content}](${token.attrGet("src")})`;
    default:
      return token.content;
  }
}
