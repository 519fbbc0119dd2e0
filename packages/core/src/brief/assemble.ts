import { AmkError, messageOf } from "../errors.js";
import { clip } from "../output/clip.js";
import { oneLine } from "../output/printable.js";
import { estimateTokens } from "../output/tokens.js";
import type { BriefSource, CodePlace } from "../skill/briefing.js";
import { renderBrief, type Brief, type BriefSection } from "./render.js";

/** A pasted log says no more about a task than its start does. */
const MAX_TASK_LENGTH = 8_000;
const MAX_FAILURE_LENGTH = 120;

interface Gathered {
  section: BriefSection;
  share: number;
}

/** Asks each source in turn, and keeps what fits `budget`. One that fails is named, and the rest go on. */
export async function assembleBrief(
  sources: readonly BriefSource[],
  task: string,
  budget: number,
): Promise<Brief> {
  if (task.trim() === "") {
    throw new AmkError("invalid_input", "The task is blank.", {
      kind: "usage",
      hint: 'Say what is to be done: amk brief "retry failed uploads".',
    });
  }
  const gathered: Gathered[] = [];
  const code: CodePlace[] = [];
  for (const source of sources.toSorted((a, b) => a.order - b.order)) {
    const section = await gather(source, task.slice(0, MAX_TASK_LENGTH), code);
    code.push(...section.items.flatMap((item) => item.code ?? []));
    gathered.push({ section, share: source.share });
  }
  return fit(gathered, budget);
}

async function gather(source: BriefSource, task: string, code: CodePlace[]): Promise<BriefSection> {
  const { skill, title } = source;
  try {
    const items = await source.gather({ task, code: [...code] });
    return { skill, title, items, total: items.length };
  } catch (error) {
    const failure = clip(oneLine(messageOf(error)), MAX_FAILURE_LENGTH);
    return { skill, title, items: [], total: 0, failure };
  }
}

/** The section that has had least for its share takes its next item, until none has one that fits. */
function fit(gathered: readonly Gathered[], budget: number): Brief {
  const claims = gathered.map(({ section, share }) => {
    const kept: BriefSection = { ...section, items: [] };
    return { kept, waiting: [...section.items], share, spent: 0 };
  });
  const sections = claims.map(({ kept }) => kept);
  const measure = () => estimateTokens(renderBrief({ sections }));

  let tokens = measure();
  for (;;) {
    const [claim] = claims
      .filter(({ waiting }) => waiting.length > 0)
      .sort((a, b) => a.spent / a.share - b.spent / b.share);
    const item = claim?.waiting.shift();
    if (!claim || !item) return { sections, tokens };

    const { excerpt, ...withoutExcerpt } = item;
    for (const form of excerpt ? [item, withoutExcerpt] : [item]) {
      claim.kept.items.push(form);
      const withItem = measure();
      if (withItem <= budget) {
        claim.spent += withItem - tokens;
        tokens = withItem;
        break;
      }
      claim.kept.items.pop();
    }
  }
}
