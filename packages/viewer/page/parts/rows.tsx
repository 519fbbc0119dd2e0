import type { ComponentChildren } from "preact";
import { useKeptNumber } from "../model/visit.js";
import { figure } from "./format.js";

interface Listing<Item> {
  items: readonly Item[];
  /** How many to draw at first. */
  first?: number;
  children: (item: Item) => ComponentChildren;
}

const MORE = 200;

/** Draws the start of a long list, and the rest when asked. */
export function useStartOf<Item>(items: readonly Item[], first: number, name = "shown") {
  const [limit, setLimit] = useKeptNumber(name, first);
  // A button in place of one row would save nothing.
  const shown = items.length <= limit + 1 ? items : items.slice(0, limit);
  const rest = items.length - shown.length;
  const more = rest > 0 && (
    <button type="button" class="more" onClick={() => setLimit(limit + MORE)}>
      {rest <= MORE ? `Show ${rest} more` : `Show ${MORE} more of ${figure(rest)}`}
    </button>
  );
  return { shown, more };
}

export function Rows<Item>({ items, first = 8, children: draw }: Listing<Item>) {
  const { shown, more } = useStartOf(items, first);
  return (
    <>
      <ul class="rows">
        {shown.map((item, position) => (
          <li key={position}>{draw(item)}</li>
        ))}
      </ul>
      {more}
    </>
  );
}

interface RowProps {
  name: string;
  /** Whether the name is a sentence, and not code. */
  isProse?: boolean;
  detail?: string;
  href?: string;
  /** From 0 to 1, drawn as a bar. */
  share?: number;
  /** Set at the row's end. */
  children?: ComponentChildren;
}

export function Row({ name, isProse, detail, href, share, children }: RowProps) {
  const Tag = href === undefined ? "div" : "a";
  return (
    <Tag class="row" href={href}>
      <span class={isProse ? "name" : "name code"}>{isProse ? name : breakable(name)}</span>
      <span class="end">{children}</span>
      {detail && <span class="detail">{breakable(detail)}</span>}
      {share !== undefined && <span class="share" style={{ "--share": share }} />}
    </Tag>
  );
}

/** Lets a long path or name wrap between its parts, and not in the middle of a word. */
export function breakable(text: string): ComponentChildren {
  return text.split(/(?<=[/#])|(?=\.\w{5})/).map((piece, at) => (at > 0 ? [<wbr key={at} />, piece] : piece));
}

interface TableProps<Item> extends Listing<Item> {
  /** A title that starts with `#` heads a column of numbers. */
  columns: readonly string[];
}

export function Table<Item>({ columns, items, first = 100, children: cells }: TableProps<Item>) {
  const { shown, more } = useStartOf(items, first);
  return (
    <div class="table">
      <table>
        <thead>
          <tr>
            {columns.map((title) => (
              <th key={title} scope="col" class={title.startsWith("#") ? "number" : undefined}>
                {title.replace(/^#/, "")}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {shown.map((item, position) => (
            <tr key={position}>{cells(item)}</tr>
          ))}
        </tbody>
      </table>
      {more}
    </div>
  );
}
