import { useMemo } from "preact/hooks";
import type { Conversations } from "../../../src/snapshot.js";
import type { Atlas } from "../../model/atlas.js";
import { lapseOf, type Entry } from "../../model/entries.js";
import { useKeptText } from "../../model/visit.js";
import { hasWords, wordsOf } from "../../model/words.js";
import { Badge, Empty, Filter, Remark, Sheet } from "../../parts/blocks.js";
import { Command } from "../../parts/command.js";
import { Disclosure } from "../../parts/disclosure.js";
import { clock, counted, dotted, figure, longDay } from "../../parts/format.js";
import { Place } from "../../parts/place.js";
import { useStartOf } from "../../parts/rows.js";
import { StandingRules } from "./rules.js";

/** A conversation, or one fact that was remembered outside any. */
interface Thread {
  latest: Entry;
  /** The oldest first. */
  entries: Entry[];
}

const SPEAKERS: Record<Entry["kind"], string> = {
  prompt: "You",
  reply: "Agent",
  fact: "Remembered",
  rule: "Rule",
};

export function ConversationsView({
  atlas,
  conversations,
}: {
  atlas: Atlas | undefined;
  conversations: Conversations;
}) {
  const { items, total, rules, otherNamespaces } = conversations;
  const [filter, setFilter] = useKeptText("filter");
  const words = useMemo(() => wordsOf(filter), [filter]);
  const matching = useMemo(
    () => items.filter(({ text, files, tags }) => hasWords(words, text, ...files, ...tags)),
    [items, words],
  );
  const { shown, more } = useStartOf(
    threadsOf(matching.filter((entry) => entry.kind !== "rule" || lapseOf(entry))),
    25,
  );
  if (total === 0) {
    return (
      <Empty
        title="No conversations yet"
        command={[
          "init",
          "--hooks",
          "--host",
          { label: "Your agent's host", example: "claude-code, codex, cursor, copilot, gemini or opencode" },
        ]}
      >
        With hooks, amk keeps each prompt and reply on this machine, secrets removed.
      </Empty>
    );
  }

  const held = items.length < total ? `The latest ${figure(items.length)} of ` : "";
  const lead = `${held}${counted(total, "entry", "entries")} that the agent can recall. Each has the command that erases it, which asks first.`;
  return (
    <Sheet title="Conversations" lead={lead}>
      <Filter label="Search the conversations" value={filter} onChange={setFilter} />
      <StandingRules rules={rules} words={words} />
      {words.length > 0 && (
        <p class="remark" role="status">
          {counted(matching.length, "entry has", "entries have")} those words.
        </p>
      )}
      <ol class="timeline">
        {shown.map((thread, position) => {
          const [day, above] = [longDay(thread.latest.at), shown[position - 1]];
          return (
            <li key={`${thread.latest.id} ${words.length > 0}`}>
              <span class="day">{(!above || longDay(above.latest.at) !== day) && day}</span>
              <Conversation
                atlas={atlas}
                thread={thread}
                words={words}
                all={items}
                startsOpen={position === 0 || words.length > 0}
              />
            </li>
          );
        })}
      </ol>
      {more}
      {otherNamespaces.length > 0 && (
        <Remark>Other namespaces are not shown: {otherNamespaces.join(", ")}.</Remark>
      )}
    </Sheet>
  );
}

function threadsOf(latestFirst: readonly Entry[]): Thread[] {
  const threads = new Map<string | Entry, Thread>();
  for (const entry of latestFirst) {
    const key = entry.shortSession ?? entry;
    const thread = threads.get(key) ?? { latest: entry, entries: [] };
    thread.entries.unshift(entry);
    threads.set(key, thread);
  }
  return [...threads.values()];
}

interface Context {
  atlas: Atlas | undefined;
  words: readonly string[];
  all: readonly Entry[];
}

function Conversation({
  thread: { latest, entries },
  startsOpen,
  ...context
}: Context & { thread: Thread; startsOpen: boolean }) {
  const { at, host, branch, shortSession } = latest;
  const [opening = latest] = entries;
  const size = shortSession === null ? opening.kind : counted(entries.length, "entry", "entries");
  const lapses = entries.flatMap((entry) => lapseOf(entry) ?? []);
  const summary = (
    <summary>
      <span class={lapseOf(opening) ? "opening lapsed" : "opening"}>{opening.text.slice(0, 300)}</span>
      <span class="byline">
        {[...new Set(lapses)].map((lapse) => (
          <Badge key={lapse} tone="warn">
            {entries.length > 1 && `${lapses.filter((each) => each === lapse).length} `}
            {lapse}
          </Badge>
        ))}
        {dotted(clock(at), size, host, branch && `on ${branch}`)}
      </span>
    </summary>
  );
  // A search opens what it finds, whatever the reader had closed before it.
  const name = `${shortSession ?? latest.id} ${context.words.length > 0}`;
  return (
    <Disclosure name={name} class="thread" startsOpen={startsOpen} summary={summary}>
      <Turns entries={entries} {...context} />
      {shortSession !== null && (
        <footer>
          Forget the whole conversation: <Command words={["forget", "--session", shortSession]} />
        </footer>
      )}
    </Disclosure>
  );
}

function Turns({ entries, ...context }: Context & { entries: readonly Entry[] }) {
  const { shown, more } = useStartOf(entries, 20);
  return (
    <>
      {shown.map((entry) => (
        <Turn key={entry.id} entry={entry} {...context} />
      ))}
      {more}
    </>
  );
}

function Turn({ entry, atlas, words, all }: Context & { entry: Entry }) {
  const { id, kind, at, text, files, tags, isCut, supersededBy } = entry;
  const lapse = lapseOf(entry);
  const successor = all.find((other) => other.id === supersededBy);
  return (
    <article class="turn" data-kind={kind}>
      <header>
        <strong>{SPEAKERS[kind]}</strong>
        {lapse && <Badge tone="warn">{lapse}</Badge>}
        <span class="quiet">{dotted(clock(at), ...tags)}</span>
        <Command words={["forget", id]} />
      </header>
      <p class="said">{highlighted(text, words)}</p>
      {successor && <Remark>Now: {successor.text.slice(0, 300)}</Remark>}
      {isCut && (
        <Remark>
          For the rest: <Command words={["session", "show", id]} />
        </Remark>
      )}
      {files.length > 0 && (
        <p class="chips">
          {files.map((path) => (
            <Place key={path} atlas={atlas} spot={{ path }} />
          ))}
        </p>
      )}
    </article>
  );
}

function highlighted(text: string, words: readonly string[]) {
  if (words.length === 0) return text;
  const literals = words.map((word) => word.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&"));
  // With a group in the pattern, every second piece is a match.
  const pieces = text.split(new RegExp(`(${literals.join("|")})`, "i"));
  return pieces.map((piece, position) => (position % 2 === 1 ? <mark key={position}>{piece}</mark> : piece));
}
