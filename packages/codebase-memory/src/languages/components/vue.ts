import { UNKNOWN, first, member } from "../../facts/terms.js";
import { words } from "../words.js";
import { componentSyntax } from "./component.js";
import { pascalCase, type Snippet } from "./template.js";

const BUILT_IN = words("Component KeepAlive Slot Suspense Teleport Transition TransitionGroup");

const TAG = /<([A-Z][\w.]*(?![\w-])|[A-Za-z]\w*(?:-\w+)+)/g;
const DIRECTIVE = /\s((?:v-|[:@#])[^\s="'<>]*)(?:\s*=\s*(?:"([^"]*)"|'([^']*)'))?/g;
const INTERPOLATION = /\{\{((?:[^{}]|\{(?!\{)|\}(?!\}))*)\}\}/g;
const OWN_DIRECTIVE = /^v-(?!(?:if|else|for|show|bind|on|model|slot|html|text|once|memo|pre|cloak)\b)[\w-]+/;

function snippets(markup: string): Snippet[] {
  const found: Snippet[] = [];
  for (const { 1: tag = "", index } of markup.matchAll(TAG)) {
    const text = pascalCase(tag);
    if (!BUILT_IN.has(text)) found.push({ text, start: index + 1, role: "render" });
  }
  for (const { 1: name = "", 2: double, 3: single, index, 0: all } of markup.matchAll(DIRECTIVE)) {
    // `v-focus` is `vFocus` in the script.
    const own = OWN_DIRECTIVE.exec(name)?.[0];
    if (own) found.push({ text: `v${pascalCase(own.slice(2))}`, start: index + 1 });

    // A slot's value declares names, where the others use them.
    const text = /^(#|v-slot)/.test(name) ? undefined : (double ?? single);
    if (text)
      found.push({
        text,
        start: index + all.length - text.length - 1,
        role: /^(@|v-on:)/.test(name) ? "call" : undefined,
      });
  }
  for (const { 1: text = "", index } of markup.matchAll(INTERPOLATION))
    found.push({ text, start: index + 2 });
  return found;
}

export const vueSyntax = componentSyntax({
  snippets,
  // Without `<script setup>`, a name is one of the component's methods, or is registered elsewhere.
  meaning: (name, inScript) => first(member(UNKNOWN, name), inScript(name)),
});
