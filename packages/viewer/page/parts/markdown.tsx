// Markdown becomes elements, never a string of HTML. Tags stay text, and links and images lead nowhere.
import { Lexer, type MarkedToken, type Token, type Tokens } from "marked";
import type { ComponentChildren } from "preact";

export function Markdown({ text }: { text: string }) {
  return <div class="prose">{drawAll(Lexer.lex(text))}</div>;
}

/** Only an extension makes other tokens, and none is in use. */
const isBuiltIn = (token: Token): token is MarkedToken => "raw" in token;

const drawAll = (tokens: readonly Token[]): ComponentChildren => tokens.filter(isBuiltIn).map(draw);

function draw(token: MarkedToken): ComponentChildren {
  switch (token.type) {
    case "space":
      return null;
    case "heading":
      return <h3>{drawAll(token.tokens)}</h3>;
    case "paragraph":
      return <p>{drawAll(token.tokens)}</p>;
    case "blockquote":
      return <blockquote>{drawAll(token.tokens)}</blockquote>;
    case "list": {
      const items = token.items.map((item, position) => <li key={position}>{drawAll(item.tokens)}</li>);
      return token.ordered ? <ol start={token.start || 1}>{items}</ol> : <ul>{items}</ul>;
    }
    case "table":
      return <Grid {...token} />;
    case "code":
      return <pre>{token.text}</pre>;
    case "hr":
      return <hr />;
    case "br":
      return <br />;
    case "strong":
      return <strong>{drawAll(token.tokens)}</strong>;
    case "em":
      return <em>{drawAll(token.tokens)}</em>;
    case "del":
      return <del>{drawAll(token.tokens)}</del>;
    case "codespan":
      return <code>{token.text}</code>;
    case "link":
      return token.text === token.href ? token.href : [drawAll(token.tokens), ` (${token.href})`];
    case "escape":
      return token.text;
    case "text":
      return token.tokens ? drawAll(token.tokens) : token.raw;
    default:
      return token.raw;
  }
}

function Grid({ header, rows }: Pick<Tokens.Table, "header" | "rows">) {
  return (
    <table>
      <tbody>
        {[header, ...rows].map((cells, row) => (
          <tr key={row}>
            {cells.map(({ tokens }, column) => {
              const Cell = row === 0 ? "th" : "td";
              return <Cell key={column}>{drawAll(tokens)}</Cell>;
            })}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
