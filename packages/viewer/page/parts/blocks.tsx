// The pieces that every view is set from.
import type { ComponentChildren } from "preact";
import type { Tone } from "../model/health.js";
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
      {children}
    </section>
  );
}

/** Says why there is nothing here, and what would change that. */
export function Empty({ title, command, children }: Titled & { command?: readonly string[] }) {
  return (
    <div class="empty">
      <h1>{title}</h1>
      <p>{children}</p>
      {command && <Command words={command} />}
    </div>
  );
}

export function Figures({ items }: { items: readonly (readonly [label: string, value: number | string])[] }) {
  return (
    <dl class="figures">
      {items.map(([label, value]) => (
        <div key={label}>
          <dt>{label}</dt>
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

export function Filter({ label, onChange }: { label: string; onChange: (text: string) => void }) {
  return (
    <input
      class="filter"
      type="search"
      aria-label={label}
      placeholder={label}
      spellcheck={false}
      onInput={(event) => onChange(event.currentTarget.value)}
    />
  );
}
