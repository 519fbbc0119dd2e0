import { flatten, proseOf, wholeText, type Block } from "../markdown/blocks.js";
import type { SpecFinding } from "../model.js";
import { parseDocument, type Document } from "../read/document.js";
import { leadingId } from "../read/ids.js";
import { isPutOff, saysNothing } from "../read/phrases.js";
import type { Section } from "../read/sections.js";
import { BUILT_IN, templateOf } from "../store/templates.js";
import { quoted } from "../wording.js";

const PLACEHOLDER = /\{\{[^{}]+\}\}/g;

/** The same however it was wrapped. */
const keyOf = (text: string) => text.replace(/\s/g, "").toLowerCase();

/** What is still the template's: a placeholder, a line or a section of its advice, or a bare "TODO". */
export function templateText(root: string, document: Document): SpecFinding[] {
  const { kind, path } = document;
  const source = templateOf(root, kind);
  const template = parseDocument(kind, path, source).sections.filter(({ heading }) => heading !== "");
  // Only the templates' own, since a spec may well be about `{{name}}`.
  const placeholders = new Set(`${source}${BUILT_IN[kind]}`.match(PLACEHOLDER)?.map(keyOf));
  const advice = new Set(
    template
      .filter(({ roles }) => roles.length > 0)
      .flatMap(adviceIn)
      .map(({ text }) => keyOf(text)),
  );

  const isUntouched = (block: Block) => {
    const text = leadingId(block.text)?.rest ?? block.text;
    return (
      (block.kind !== "code" && (isPutOff(text) || advice.has(keyOf(block.text)))) ||
      (proseOf(block).match(PLACEHOLDER) ?? []).some((found) => placeholders.has(keyOf(found)))
    );
  };
  const untouchedIn = (section: Section): Block[] => {
    const found = flatten(section.blocks).filter(isUntouched);
    const original = template.find(({ heading }) => keyOf(heading) === keyOf(section.heading));
    const isAsItWas = original && fingerprintOf(original) === fingerprintOf(section);
    return found.length === 0 && isAsItWas ? adviceIn(section).slice(0, 1) : found;
  };

  return document.sections.flatMap((section) =>
    untouchedIn(section).map(({ line, text }): SpecFinding => ({
      path,
      line,
      rule: "template-text",
      blocks: "ready",
      message: `${quoted(text, 50)} is unwritten.`,
      fix: "Replace it, or delete it if it does not apply.",
    })),
  );
}

/** A template's quotations, labels and defaults are meant to stay. */
function adviceIn({ blocks }: Section): Block[] {
  return flatten(blocks.filter(({ kind }) => kind !== "quote")).filter(
    ({ kind, text }) => kind !== "heading" && !saysNothing(text) && !/[:：]$/.test(text),
  );
}

function fingerprintOf({ blocks }: Section): string {
  return keyOf(wholeText(blocks)) + flatten(blocks).filter(({ box }) => box === "ticked").length;
}
