import { functions } from "../../languages/nominal/prelude-text.js";
import type { FrameworkTypes } from "../descriptor.js";

const ANY = "Object... any";

export const types: FrameworkTypes = {
  modules: /^com\.baomidou\.mybatisplus\./,
  declarations: `
    class IPage<T> { List<T> getRecords(); <R> IPage<R> convert(Function<T, R> change); }
    class Page<T> extends IPage<T> {}
    class BaseMapper<T> {
      ${functions("T", "selectById selectOne", ANY)}
      ${functions("List<T>", "selectBatchIds selectByIds selectByMap selectList", ANY)}
      Page<T> selectPage(${ANY});
    }
    class IService<T> {
      ${functions("T", "getById getOne", ANY)}
      ${functions("List<T>", "list listByIds listByMap", ANY)}
      Page<T> page(${ANY});
    }
    class ServiceImpl<M, T> extends IService<T> { M baseMapper; M getBaseMapper(); }`,
};
