import { functions } from "../../languages/nominal/prelude-text.js";
import type { FrameworkTypes } from "../descriptor.js";

export const types: FrameworkTypes = {
  isAmbient: true,
  declarations: `
    class Mock<T> {
      T Object;
      ${functions("void", "Setup SetupGet SetupSequence SetupSet Verify VerifyGet VerifySet", "Action<T> call, params object[] more")}
    }
    class Mock {
      static T Of<T>(Action<T> setup = null);
      static Mock<T> Get<T>(T mocked);
    }
    class It { static T Is<T>(Action<T> test); static T IsAny<T>(); }`,
};
