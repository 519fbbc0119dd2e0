import { functions } from "../../languages/nominal/prelude-text.js";
import type { FrameworkTypes } from "../descriptor.js";

const ANSWERS = "doAnswer doCallRealMethod doNothing doReturn doThrow";

export const types: FrameworkTypes = {
  modules: /^org\.mockito\./,
  declarations: `
    class Stubber {
      ${functions("Stubber", ANSWERS, "Object... any")}
      ${functions("<T> T", "given when", "T mock")}
    }
    class InOrder { <T> T verify(T mock, Object... mode); }
    class Mockito {
      ${functions("static Stubber", ANSWERS, "Object... any")}
      static <T> T verify(T mock, Object... mode);
      static InOrder inOrder(Object... mocks);
    }
    class _then_<T> { T should(Object... mode); }
    class BDDMockito extends Mockito {
      ${functions("static Stubber", "willAnswer willDoNothing willReturn willThrow", "Object... any")}
      static <T> _then_<T> then(T mock);
    }
    class ArgumentCaptor<T> {
      static <V> ArgumentCaptor<V> forClass(Class<V> type);
      ${functions("T", "capture getValue", "")}
      List<T> getAllValues();
    }`,
};
