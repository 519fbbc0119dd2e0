import type { FactsBuilder } from "../../facts/builder.js";
import type { Label } from "../../facts/model.js";
import { UNKNOWN, member, superOf, valueOf, type Term } from "../../facts/terms.js";
import type { SyntaxNode } from "../../syntax/tree.js";
import { functionType, writtenOr, type LabelledParameter } from "../labelled/functions.js";
import { thisOf } from "../nominal/names.js";
import { select } from "../outline/select.js";
import { operandsIn } from "./operands.js";
import { typeIn } from "./types.js";

export interface DartParameter extends LabelledParameter {
  /** The field that `this.name` or `super.name` sets. */
  field?: Term;
}

/** Reads the parameters of a signature or a closure. */
export function readParameters(owner: SyntaxNode, build: FactsBuilder): DartParameter[] {
  const list = owner.child("formal_parameter_list");
  const optional = list?.child("optional_formal_parameters");
  const isNamed = optional?.has("{");

  return [...operandsIn(list), ...operandsIn(optional)].flatMap((node): DartParameter[] => {
    if (node.type !== "formal_parameter") {
      // This is a default value.
      if (node.type !== "optional_formal_parameters") build.read(node);
      return [];
    }
    const forwarded = select(node, "constructor_param|super_formal_parameter");
    const name = (forwarded ?? node).child("identifier");
    const self = thisOf(build, "self");
    const field = forwarded && name && member(forwarded.has("super") ? superOf(self) : self, name.text);
    if (field && name) build.use("write", field, name);
    else build.local(name);
    build.read(node.child("annotation"));

    const written = build.read(typeIn(forwarded ?? node));
    const type = node.has("formal_parameter_list")
      ? functionType(
          readParameters(node, build).map((each) => each.type),
          written,
          build,
        )
      : writtenOr(written, field ? valueOf(field) : UNKNOWN);
    const isOptional = node.parent?.index === optional?.index || undefined;
    const label: Label =
      isOptional && isNamed ? { name: name?.text, isOptional } : { isPositional: true, isOptional };
    // In the constructor's body, the name of `this.name` means the field.
    return [{ name: field ? undefined : name?.text, type, label, field }];
  });
}
