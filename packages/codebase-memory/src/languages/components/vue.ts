import { componentKey } from "../../facts/model.js";
import { UNKNOWN, first, free, member } from "../../facts/terms.js";
import { words } from "../words.js";
import { componentSyntax } from "./component.js";
import { NATIVE_TAGS } from "./native-tags.js";
import { attributesOf, elementsIn, type Attribute, type Element } from "../templates/elements.js";
import { pascalCase, type Scan } from "../templates/template.js";

const BUILT_IN = words("Component KeepAlive Slot Suspense Teleport Transition TransitionGroup");

const COMPONENT_TAG = /^([A-Z][\w.]*|[A-Za-z]\w*(-\w+)+|[a-z][a-z\d]*)$/;
const INTERPOLATION = /\{\{((?:[^{}]|\{(?!\{)|\}(?!\}))*)\}\}/g;
const OWN_DIRECTIVE = /^v-(?!(?:if|else|for|show|bind|on|model|slot|html|text|once|memo|pre|cloak)\b)[\w-]+/;
/** Matches an attribute that sets a prop: the directive before the prop's name, and that name. */
const PROP = /^(:|v-bind:|v-model:|(?!v-))([A-Za-z][\w-]*)/;

function scan(markup: string): Scan {
  const found: Scan = { snippets: [], patterns: [], props: [] };
  // The code in `{{ a <b }}` is not markup.
  const tags = markup.replace(INTERPOLATION, (all, text: string, index: number) => {
    found.snippets.push({ text, start: index + 2 });
    return " ".repeat(all.length);
  });

  for (const element of elementsIn(tags)) {
    const tag = pascalCase(element.tag);
    const isComponent =
      COMPONENT_TAG.test(element.tag) && !BUILT_IN.has(tag) && !NATIVE_TAGS.has(element.tag);
    if (isComponent) found.snippets.push({ text: tag, start: element.start + 1, role: "render" });
    if (isComponent && element.closingName)
      found.snippets.push({ text: tag, start: element.closingName, role: "close" });

    for (const attribute of attributesOf(element)) {
      const [, directive = "", prop] = PROP.exec(attribute.name) ?? [];
      const name = prop?.replace(/-(\w)/g, (_, letter: string) => letter.toUpperCase());
      const start = attribute.start + directive.length;
      if (isComponent && name) found.props.push({ tag, name, start });
      // `:size` is short for `:size="size"`.
      if (directive && name && attribute.value === undefined) found.snippets.push({ text: name, start });
      if (/^(v-|[:@#])/.test(attribute.name)) scanDirective(attribute, element, found);
    }
  }
  return found;
}

function scanDirective({ name, start, value, valueStart }: Attribute, element: Element, found: Scan): void {
  // `v-focus` is `vFocus` in the script.
  const own = OWN_DIRECTIVE.exec(name)?.[0];
  if (own) found.snippets.push({ text: `v${pascalCase(own.slice(2))}`, start });
  if (!value) return;

  const loop = name === "v-for" ? /\s(?:in|of)\s/.exec(value) : null;
  if (loop) {
    const offset = loop.index + loop[0].length;
    const collection = { text: value.slice(offset), start: valueStart + offset };
    const declared = { text: value.slice(0, loop.index), start: valueStart };
    found.snippets.push(collection);
    found.patterns.push({ ...declared, from: element.start, until: element.end, collection });
  } else if (/^(#|v-slot)/.test(name)) {
    const from = element.attributesStart + element.attributes.length;
    found.patterns.push({ text: value, start: valueStart, from, until: element.end });
  } else {
    const role = /^(@|v-on:)/.test(name) ? "call" : name.startsWith("v-model") ? "write" : undefined;
    const isRendered = /^(v-bind)?:is$/.test(name) && pascalCase(element.tag) === "Component";
    found.snippets.push({ text: value, start: valueStart, role: isRendered ? "render" : role });
  }
}

export const vueSyntax = componentSyntax({
  scan,
  declaresProps: "defineProps",
  // Without `<script setup>`, a name is one of the component's methods, or is registered elsewhere.
  meaning(name, inScript, props) {
    // A registered component hides a global of its name, such as `Image`.
    const otherwise = /^[A-Z]/.test(name) ? first(free(componentKey(name)), free(name)) : undefined;
    return first(member(UNKNOWN, name), { ...inScript(name), otherwise }, member(props, name));
  },
});
