import { functions } from "../../languages/nominal/prelude-text.js";
import type { FrameworkTypes } from "../descriptor.js";

export const types: FrameworkTypes = {
  isAmbient: true,
  declarations: `
    class Substitute { static T For<T>(params object[] any); }
    class Arg { static T Any<T>(); static T Is<T>(Action<T> test); }
    static class SubstituteExtensions {
      ${functions("static T", "DidNotReceive DidNotReceiveWithAnyArgs Received ReceivedWithAnyArgs", "this T mock, int times = 0").replaceAll("(", "<T>(")}
    }`,
};
