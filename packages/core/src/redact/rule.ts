export const REDACTED = "[REDACTED]";

/**
 * One kind of secret. To stay linear, a pattern bounds each repeat that can be followed by a failure, or starts
 * only where a run of its own characters starts.
 */
export interface Rule {
  /** Cheap, and found in any text that the rule would change. */
  cue: RegExp;
  apply(text: string): string;
}

export type Groups = Partial<Record<string, string>>;

/** A rule whose pattern ends with a group named `value`, which is replaced when `isSecret` agrees. */
export function valueRule(
  cue: RegExp,
  pattern: RegExp,
  isSecret: (value: string, groups: Groups, following: string) => boolean,
): Rule {
  return {
    cue,
    apply(text) {
      let result = "";
      let copied = 0;
      pattern.lastIndex = 0;
      for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
        const groups: Groups = match.groups ?? {};
        const { value = "" } = groups;
        const end = match.index + match[0].length;
        if (isSecret(value, groups, text.slice(end, end + 2))) {
          result += text.slice(copied, end - value.length) + REDACTED;
          copied = end;
        }
      }
      return result + text.slice(copied);
    },
  };
}
