import type { FactsBuilder } from "../../facts/builder.js";
import type { Role } from "../../facts/model.js";
import type { Scope } from "../../facts/scope.js";
import { classOf, instance, self, shared, superOf, type Draft, type Term } from "../../facts/terms.js";
import { readingContext } from "../reading-context.js";
import { memberName } from "./keys.js";

/** One side of a class or module: its instances, or the class itself. */
export interface Side {
  type: string;
  isStatic: boolean;
}

/** The state at the current position in the file. */
export interface Context {
  /** The full names of the classes and modules that are open, the innermost first. */
  nesting: readonly string[];
  /** What `self` is. */
  receiver?: Side;
  /** The other values that `self` may be, because a method can run its block on another object. */
  otherReceivers: Term[];
  /** The side to which `def` adds a method. If there is none, the method is one of the `helpers`. */
  methods?: Side;
  /** The side to which `def self.name` adds a method. */
  classMethods?: Side;
  /** Functions at the top of the file, and those that a block defines for the blocks within it. */
  helpers: Scope;
  /** A bare `private` or `module_function` changes this for the rest of the class's body. */
  section: { modifier: string };
  method?: EnclosingMethod;
  /** In RSpec, the class that is being described. */
  described?: Term;
  /** The declarations that are made once and then extended from many places in the file. */
  readonly gathered: Map<string, Draft>;
}

export interface EnclosingMethod {
  name: string;
  side: Side | undefined;
  firstParameter: string | undefined;
  /** The arguments of each `yield`. */
  yields: Term[][];
}

export const { contextOf, withContext } = readingContext((build): Context => ({
  nesting: [],
  otherReceivers: [],
  helpers: build.moduleScope,
  section: { modifier: "public" },
  gathered: new Map(),
}));

export const instancesOf = (type: string): Side => ({ type, isStatic: false });
export const classItself = (type: string): Side => ({ type, isStatic: true });

/** The context of a class's body. */
export function insideClass(type: string): Partial<Context> {
  return {
    receiver: classItself(type),
    otherReceivers: [],
    methods: instancesOf(type),
    classMethods: classItself(type),
    section: { modifier: "public" },
    method: undefined,
  };
}

export function selfOn({ type, isStatic }: Side): Term {
  const value = self(shared([type]));
  return isStatic ? classOf(value) : value;
}

/** The value on which `super` looks a member up. */
export function superOn({ type, isStatic }: Side): Term {
  return superOf(isStatic ? shared([type]) : instance(shared([type])));
}

/** Each value that `self` may be, the likeliest first. */
export function receivers(build: FactsBuilder): Term[] {
  const { receiver, otherReceivers } = contextOf(build);
  return receiver ? [selfOn(receiver), ...otherReceivers] : otherReceivers;
}

export function shareMember(side: Side, name: string, role: Role, build: FactsBuilder): Draft {
  return build.share(build.declare(memberName(side.type, name, side.isStatic), role));
}

/** Returns this file's declaration of a member, and makes it on the first call. */
export function gather(side: Side, name: string, role: Role, build: FactsBuilder): Draft {
  const { gathered } = contextOf(build);
  const key = memberName(side.type, name, side.isStatic);
  const draft = gathered.get(key) ?? shareMember(side, name, role, build);
  gathered.set(key, draft);
  return draft;
}
