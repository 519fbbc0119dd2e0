// The pieces that every view is set from.
import type { ComponentChildren } from "preact";
import type { Tone } from "../model/health.js";
import { Scope, useScope } from "../model/visit.js";
import { CommandForm, type Blank } from "./command-form.js";
import { Command } from "./command.js";
import { figure } from "./format.js";

interface Titled {
  title: string;
  children?: ComponentChildren;
}

/** A view that reads from top to bottom. */
export function Sheet({ title, lead, children }: Titled & { lead?: string }) {
  return (
    <div class="sheet">
      <header>
        <h1>{title}</h1>
        {lead && <p class="lead">{lead}</p>}
      </header>
      {children}
    </div>
  );
}

export function Block({ title, total, children }: Titled & { total?: number }) {
  return (
    <section class="block" aria-label={title}>
      <h2>
        {title} {total !== undefined && <span class="total">{figure(total)}</span>}
      </h2>
      <Scope.Provider value={useScope(title)}>{children}</Scope.Provider>
    </section>
  );
}

/** A part of a block, under a small heading. */
export function Group({
  name,
  title,
  children,
}: {
  name: string;
  title: ComponentChildren;
  children: ComponentChildren;
}) {
  return (
    <div class="gaps">
      <h3>{title}</h3>
      <Scope.Provider value={useScope(name)}>{children}</Scope.Provider>
    </div>
  );
}

interface LeftOutProps {
  list: { items: readonly unknown[]; total: number };
  /** What the list holds. */
  of?: string;
  /** The command that has the rest. */
  words?: readonly string[];
}

/** Says that the page holds only the start of a list, if that is so. */
export function LeftOut({ list: { items, total }, of, words }: LeftOutProps) {
  if (items.length >= total) return null;
  return (
    <Remark>
      This page holds {figure(items.length)} of the {figure(total)}
      {of && ` ${of}`}. {words && ["For the rest: ", <Command key="rest" words={words} />]}
    </Remark>
  );
}

/** Says why there is nothing here, and what would change that. */
export function Empty({ title, command, children }: Titled & { command?: readonly (string | Blank)[] }) {
  return (
    <div class="empty">
      <h1>{title}</h1>
      <p>{children}</p>
      {command && <CommandForm name="first" words={command} />}
    </div>
  );
}

/** "files changed" becomes "file changed". */
const singular = (label: string) =>
  label.replace(/(ie)?s\b/, (_, ie) => (ie ? "y" : "")).replace(/^need /, "needs ");

export function Figures({ items }: { items: readonly (readonly [label: string, value: number | string])[] }) {
  return (
    <dl class="figures">
      {items.map(([label, value]) => (
        <div key={label}>
          <dt>{value === 1 ? singular(label) : label}</dt>
          <dd>{typeof value === "number" ? figure(value) : value}</dd>
        </div>
      ))}
    </dl>
  );
}

export function Badge({ tone, children }: { tone: Tone; children: ComponentChildren }) {
  return (
    <span class="badge" data-tone={tone}>
      {children}
    </span>
  );
}

export function Legend({ items }: { items: readonly (readonly [Tone, string])[] }) {
  return (
    <span class="legend">
      {items.map(([tone, label]) => (
        <Badge key={label} tone={tone}>
          {label}
        </Badge>
      ))}
    </span>
  );
}

export function Remark({ children }: { children: ComponentChildren }) {
  return <p class="remark">{children}</p>;
}

export function Filter({
  label,
  value,
  onChange,
}: {
  label: string;
  value: string;
  onChange: (text: string) => void;
}) {
  return (
    <input
      class="filter"
      type="search"
      aria-label={label}
      placeholder={label}
      value={value}
      spellcheck={false}
      onInput={(event) => onChange(event.currentTarget.value)}
    />
  );
}
