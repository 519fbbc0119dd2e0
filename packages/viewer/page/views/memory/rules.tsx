import type { Conversations } from "../../../src/snapshot.js";
import { lapseOf } from "../../model/entries.js";
import { hasWords } from "../../model/words.js";
import { Block, LeftOut, Remark } from "../../parts/blocks.js";
import { Command } from "../../parts/command.js";
import { counted, dotted, fullDay } from "../../parts/format.js";
import { Rows } from "../../parts/rows.js";

export function StandingRules({ rules, words }: { rules: Conversations["rules"]; words: readonly string[] }) {
  const standing = rules.items.filter((rule) => !lapseOf(rule));
  const lapsed = rules.items.length - standing.length;
  const matching = standing.filter(({ text }) => hasWords(words, text));
  if (rules.total === 0 || (words.length > 0 && matching.length === 0)) return null;
  return (
    <Block title="Standing rules" total={standing.length}>
      <Remark>
        amk gives these to the agent in later conversations. The command beside each drops it for good.
        {lapsed > 0 &&
          ` ${counted(lapsed, "other rule is", "other rules are")} superseded, expired or marked as wrong, and no longer given.`}
      </Remark>
      <Rows items={matching}>
        {({ id, text, at, host }) => (
          <div class="rule">
            <p>
              {text}
              <span class="quiet">{dotted(fullDay(at), host)}</span>
            </p>
            <Command words={["forget", id, "--yes"]} />
          </div>
        )}
      </Rows>
      <LeftOut
        list={rules}
        of="rules"
        words={["session", "list", "--kind", "rule", "--offset", String(rules.items.length)]}
      />
    </Block>
  );
}
