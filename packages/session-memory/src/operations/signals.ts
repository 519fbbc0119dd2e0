import { counted, renderPage } from "@amk/core/output";
import { defineOperation, field } from "@amk/core/skill";
import * as v from "valibot";
import { alterations, quoted } from "../describe.js";
import { SIGNAL_FILTERS, type Signal } from "../hand-off.js";
import type { SessionMemory } from "../memory.js";
import { isSettled } from "../scrub.js";
import { optionalText, scope } from "./fields.js";
import {
  by,
  excerpt,
  facts,
  inNamespace,
  key,
  lines,
  moment,
  NOT_ORDERS,
  renderErasure,
  yes,
} from "./hand-offs.js";

const signalsOf = async (memory: SessionMemory) => (await memory.handOffs()).signals;

const signalId = field.text("The signal's id");
const holding = { id: signalId, lease: field.text("The lease that your claim returned"), ...scope };
const duration = v.optional(field.text("How long from now the lease lasts, such as 90s or 2h"), "5m");

const send = defineOperation({
  name: "signal send",
  description: "Leave work for another agent to claim.",
  effect: "write",
  input: {
    text: field.text("What is to be done, in words that make sense alone"),
    topic: optionalText("What kind of work it is, or whom it is for"),
    expiresIn: optionalText("Drop it if it is not done within this time, such as 2h or 7d"),
    by,
    key,
    ...scope,
  },
  positionals: ["text"],
  run: async (memory: SessionMemory, { text, ...options }) => (await signalsOf(memory)).send(text, options),
  render({ id, state, text, created, expiresAt }, input) {
    if (!created) return `Already sent as ${id}, which is ${state}.`;
    return lines(
      `Sent ${id}.${expiresAt ? ` It expires at ${moment(expiresAt)}.` : ""}`,
      ...alterations(text, input.text),
    );
  },
});

const list = defineOperation({
  name: "signal list",
  description: "List signals, or give one in full.",
  effect: "read",
  input: {
    id: optionalText("Only this signal, in full"),
    state: v.optional(field.choice("Only these; open is pending or claimed", SIGNAL_FILTERS), "open"),
    topic: optionalText("Only this topic"),
    ...field.paging(20),
    ...scope,
  },
  positionals: ["id"],
  async run(memory: SessionMemory, { id, ...options }) {
    const signals = await signalsOf(memory);
    if (id === undefined) return signals.list(options);
    return { items: [await signals.show(id, { namespace: options.namespace })], total: 1 };
  },
  render(found, { id, state, topic, offset }) {
    if (found.total === 0) return `No ${state === "all" ? "" : `${state} `}signal${onTopic(topic)}.`;
    const rows =
      id === undefined
        ? renderPage(found, (signal) => describe(signal, excerpt), { offset, narrow: "narrow with --topic" })
        : found.items.map((signal) => describe(signal, quoted));
    return lines(...rows, NOT_ORDERS);
  },
});

const claim = defineOperation({
  name: "signal claim",
  description: "Take the signal that has waited longest. No one else can have it while your lease lasts.",
  effect: "write",
  input: {
    id: optionalText("Take this signal instead"),
    topic: optionalText("Take the next of this topic"),
    duration,
    by,
    ...scope,
  },
  positionals: ["id"],
  async run(memory: SessionMemory, options) {
    const claimed = await (await signalsOf(memory)).claim(options);
    return claimed ? { claimed: true as const, ...claimed } : { claimed: false as const };
  },
  render(signal, input) {
    if (!signal.claimed) return `No signal is waiting${onTopic(input.topic)}.`;
    const flags = `--lease ${signal.lease}${inNamespace(input)}`;
    return lines(
      describe(signal, quoted),
      NOT_ORDERS,
      signal.claims > 1 && "It was claimed before, so check how much of it is done.",
      `When it is done: amk signal ack ${signal.id} ${flags} "RESULT"`,
      'Before the lease ends, "signal extend" gives more time, and "signal release" gives it back.',
    );
  },
});

const extend = defineOperation({
  name: "signal extend",
  description: "Keep a claimed signal for longer.",
  effect: "write",
  input: { ...holding, duration },
  positionals: ["id"],
  run: async (memory: SessionMemory, { id, lease, ...options }) =>
    (await signalsOf(memory)).extend({ id, lease }, options),
  render: ({ id, leaseEndsAt, expiresAt }) =>
    `You hold ${id} until ${moment(leaseEndsAt ?? "")}${leaseEndsAt === expiresAt ? ", when it expires" : ""}.`,
});

const ack = defineOperation({
  name: "signal ack",
  description: "Say that a signal which you hold is done.",
  effect: "write",
  input: { ...holding, result: optionalText("What came of it, for the sender") },
  positionals: ["id", "result"],
  run: async (memory: SessionMemory, { id, lease, ...options }) =>
    (await signalsOf(memory)).ack({ id, lease }, options),
  render: ({ id, result }, input) =>
    lines(`Acknowledged ${id}.`, ...(input.result ? alterations(result ?? "", input.result) : [])),
});

const release = defineOperation({
  name: "signal release",
  description: "Give a claimed signal back undone.",
  effect: "write",
  input: holding,
  positionals: ["id"],
  run: async (memory: SessionMemory, { id, lease, ...options }) =>
    (await signalsOf(memory)).release({ id, lease }, options),
  render: ({ id }) => `Released ${id}. Anyone can claim it now.`,
});

const forget = defineOperation({
  name: "signal forget",
  description: "Erase a signal for good. Shows it first.",
  effect: "needs-approval",
  input: { id: signalId, ...scope, yes },
  positionals: ["id"],
  async run(memory: SessionMemory, { id, namespace, yes: isApproved }) {
    const signals = await signalsOf(memory);
    if (isApproved) return { id, forgotten: true, ...(await signals.forget(id, { namespace })) };
    return { id, forgotten: false, signal: await signals.show(id, { namespace }) };
  },
  awaitsApproval: ({ forgotten }) => !forgotten,
  ok: (result) => !("scrubbed" in result) || isSettled(result),
  render: (result) => renderErasure(result, result.signal ? describe(result.signal, excerpt) : ""),
});

export const signalOperations = [send, list, claim, extend, ack, release, forget];

function onTopic(topic: string | undefined): string {
  return topic === undefined ? "" : ` on the topic ${quoted(topic)}`;
}

function describe(signal: Signal, quote: (text: string) => string): string {
  const { id, state, topic, sentBy, sentAt, branch, expiresAt, claims, claimedBy, leaseEndsAt, result } =
    signal;
  const holder = (state === "claimed" || state === "acked") && claimedBy ? ` by ${quoted(claimedBy)}` : "";
  const heading = facts(
    `${id} ${state}${holder}${leaseEndsAt ? ` until ${moment(leaseEndsAt)}` : ""}`,
    topic && `topic ${quoted(topic)}`,
    `sent ${moment(sentAt)}${sentBy ? ` by ${quoted(sentBy)}` : ""}`,
    branch && `on ${branch}`,
    state !== "acked" && expiresAt && `${state === "expired" ? "expired" : "expires"} ${moment(expiresAt)}`,
    claims > (state === "pending" || state === "expired" ? 0 : 1) && counted(claims, "claim"),
  );
  return lines(heading, `  ${quote(signal.text)}`, result && `  result: ${quote(result)}`);
}
