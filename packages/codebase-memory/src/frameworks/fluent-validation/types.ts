import { functions } from "../../languages/nominal/prelude-text.js";
import type { FrameworkTypes } from "../descriptor.js";

export const types: FrameworkTypes = {
  isAmbient: true,
  declarations: `
    class AbstractValidator<T> {
      ${functions("void", "RuleFor RuleForEach Unless When", "Action<T> each, object more = null")}
    }`,
};
