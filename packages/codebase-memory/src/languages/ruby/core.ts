// Describes how Ruby's own methods pass the project's values along. An array is a tuple whose one item stands for every
// element.
import { UNKNOWN, classOf, elementOf, instance, tuple, valueOf, type Term } from "../../facts/terms.js";
import { words } from "../words.js";

/** Every object has these methods, and few classes redefine them. */
export const OBJECT_METHODS = words(`
  class equal? extend freeze frozen? instance_eval instance_exec instance_of? instance_variable_defined?
  instance_variable_get instance_variable_set is_a? itself kind_of? nil? object_id public_send respond_to? send
  singleton_class tap then __send__`);

/** These methods can be called without a receiver, either anywhere or in a class's body. */
export const KERNEL_METHODS = words(`
  Array Complex Float Hash Integer Rational String __dir__ __method__ abort alias_method allocate at_exit
  attr_accessor attr_reader attr_writer autoload binding block_given? caller caller_locations catch class_eval
  const_defined? const_get const_set define_method dup eval exit fail format gets include instance_method lambda
  load loop method method_defined? module_eval p pp print printf private private_class_method private_constant
  proc protected public puts raise rand remove_method require require_relative sleep sprintf system throw trap
  undef_method warn`);

const ITERATORS = words(`
  all? any? collect count delete_if detect each each_with_index each_with_object filter filter_map find find_all
  find_each flat_map group_by index_by keep_if map map! max_by min_by none? partition reject reject! reverse_each
  select select! sort_by sort_by! sum uniq`);
const KEEP_RECEIVER = words("clone dup freeze itself presence tap");
const KEEP_ELEMENTS = words(
  "compact drop each filter find_all reject reverse select sort sort_by take to_a uniq",
);
const TAKE_ELEMENT = words("detect find first last max_by min_by pop sample shift");
const TRANSFORM = words("collect filter_map map");

export function coreBlockParameter(method: string, receiver: Term, position: number): Term {
  if (position > 0) return UNKNOWN;
  if (method === "tap" || method === "then") return receiver;
  return ITERATORS.has(method) ? valueOf(elementOf(receiver)) : UNKNOWN;
}

export function coreResult(
  method: string,
  receiver: Term,
  { blockValue, hasArguments }: { blockValue: Term; hasArguments: boolean },
): Term {
  if (method === "new" || method === "allocate" || method === "instance") return instance(receiver);
  if (method === "class") return classOf(receiver);
  if (method === "then") return blockValue;
  if (KEEP_RECEIVER.has(method)) return receiver;
  if (TRANSFORM.has(method)) return arrayOf(blockValue);

  const element = receiver === UNKNOWN ? UNKNOWN : valueOf(elementOf(receiver));
  if (KEEP_ELEMENTS.has(method)) return arrayOf(element);
  return TAKE_ELEMENT.has(method) && !hasArguments ? element : UNKNOWN;
}

export function arrayOf(element: Term): Term {
  return element === UNKNOWN ? UNKNOWN : tuple([element]);
}
