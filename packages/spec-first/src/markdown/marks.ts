// The check boxes and bullets that word processors, chat programs and note apps leave in pasted text.

const TICKED = String.raw`\[ ?[xX✓✔] ?\]|[［【][xXｘＸ✓✔][］】]|[☑☒✅✔✓🗹🗸🗷⊠⌧\uf0fc\uf0fe]`;
/** Boxes that are not ticked, and that amk cannot tick by writing one byte. */
const OTHER_BOX = String.raw`\[[-_~/]?\](?![([])|\[ {2,}\]|[(（［【] [)）］】]|[☐⬜⬛□▢◻◽▫❏❐❑❒⧠🔲🔳⚪❌❎✗✘\uf06f\uf071\uf0a8]`;

export const BOX = new RegExp(
  String.raw`^(?:(?<ticked>${TICKED})|(?<empty>\[ \])|${OTHER_BOX})[\ufe0e\ufe0f]?\s*`,
  "u",
);

/** Word pastes the bullets of its symbol fonts as private-use characters, or as a letter and a tab. */
const BULLET =
  /^(?:[•◦‣⁃⁌⁍∙⦁⦾⦿・･■-◿❖➢➣➤⬝⬤⬥⬦🔴🔵🔶-🔹\p{Co}]\ufe0f?\s*|[·–—−‐－＊＋]\s+|[oØüv§]\t\s*)(?=\S)/u;
/** An arrow or an emoji may start a wrapped line, so it is a bullet only before a box or a label. */
const SYMBOL = /^(?:(?!\p{ASCII})[\p{S}\p{Po}\p{Pd}\p{No}»›][\ufe0f\u200d]*)+\s*/u;
/** `AC2:` or `**FR-3**:`. */
export const LABEL = /^[*_]{0,2}\p{Lu}{1,12}[-_ ]?\p{Nd}[\p{Nd}.]*[a-z]?[*_]{0,2}[:：]/u;

/** What follows the bullet, if the text starts with one that Markdown does not know. */
export function afterBullet(text: string): string | undefined {
  if (BOX.test(text)) return undefined;
  if (BULLET.test(text)) return text.replace(BULLET, "");
  const rest = text.replace(SYMBOL, "");
  return rest !== text && (BOX.test(rest) || LABEL.test(rest)) ? rest : undefined;
}
