import { words } from "../words.js";

export const PRIMITIVES = words("bool char str f32 f64 i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize");

const each = (names: string, declare: (name: string) => string) => [...words(names)].map(declare).join("\n");
const methods = (names: string, signature: string) => each(names, (name) => `fn ${name}${signature};`);
const aliases = (names: string, definition: string) => each(names, (name) => `type ${name}${definition};`);

/**
 * Declares only what passes the project's own values along. `PROTOCOL` explains names such as `_element_`.
 * Every type is written as a trait, because a trait can extend its type parameter, which models `Deref`.
 */
export const PRELUDE = `
${[...PRIMITIVES].map((name) => `trait ${name} {}`).join("\n")}
trait String: str { fn new() -> String; fn as_str(&self) -> str; }

trait Deref<T>: T {}
trait Future<T> { const _awaited_: T; fn poll(&self) -> Poll<T>; }
trait Index<I, T> { const _item_: T; }
trait Into<T> { fn into(self) -> T; }
trait TryInto<T> { fn try_into(self) -> Result<T>; }
trait AsRef<T> { ${methods("as_ref as_mut borrow borrow_mut", "(&self) -> T")} }
${aliases("AsMut Borrow BorrowMut", "<T> = AsRef<T>")}

trait _pointer_<T>: T {
  ${methods("clone as_ref as_mut deref deref_mut", "(&self) -> Self")}
}
${each(
  "Box Rc Arc Pin ManuallyDrop",
  (name) => `trait ${name}<T>: _pointer_<T> {
    ${methods("new new_unchecked pin from clone downgrade into_inner make_mut leak", `<V>(value: V) -> ${name}<V>`)}
    fn upgrade(&self) -> Option<${name}<T>>;
  }`,
)}
trait Cow<T>: _pointer_<T> { ${methods("to_mut into_owned", "(&self) -> T")} }
${aliases("Weak", "<T> = Arc<T>")}
${aliases("Ref RefMut MutexGuard RwLockReadGuard RwLockWriteGuard Lazy LazyLock LazyCell", "<T> = Deref<T>")}

// A standard lock returns its guard in a Result. Other locks return the guard itself, or a future of it.
trait _guard_<T>: T {
  const _element_: T;
  const _awaited_: T;
  ${methods("unwrap expect unwrap_or_else", "(self) -> T")}
  ${methods("ok map_err", "(self) -> Option<T>")}
}
trait Mutex<T> {
  fn new(value: T) -> Mutex<T>;
  ${methods("lock try_lock read write get_mut into_inner", "(&self) -> _guard_<T>")}
}
type RwLock<T> = Mutex<T>;
trait RefCell<T> {
  fn new(value: T) -> RefCell<T>;
  ${methods("borrow borrow_mut get get_mut take replace into_inner", "(&self) -> T")}
}
${aliases("Cell UnsafeCell", "<T> = RefCell<T>")}
trait OnceLock<T> { fn get(&self) -> Option<T>; fn get_or_init(&self) -> T; }
type OnceCell<T> = OnceLock<T>;
trait NonNull<T> { ${methods("as_ref as_mut as_ptr", "(&self) -> T")} }

trait _wrapper_<T> {
  const _element_: T;
  ${methods("unwrap expect unwrap_or unwrap_or_else unwrap_or_default unwrap_unchecked", "(self) -> T")}
  ${methods("as_ref as_mut as_deref as_deref_mut as_pin_mut cloned copied or or_else xor take replace", "(self) -> Self")}
  ${methods("filter inspect take_if", "(self, f: fn(T)) -> Self")}
  ${methods("is_some_and is_none_or is_ok_and", "(self, f: fn(T))")}
  ${methods("iter iter_mut into_iter", "(self) -> Iterator<T>")}
  ${methods("ok_or ok_or_else context with_context", "(self) -> Result<T>")}
  ${methods("map_or map_or_else", "<U>(self, otherwise: _, f: fn(T) -> U) -> U")}
  fn and_then<U>(self, f: fn(T) -> U) -> U;
  fn flatten(self) -> T;
}
trait Option<T>: _wrapper_<T> {
  fn map<U>(self, f: fn(T) -> U) -> Option<U>;
  fn zip<U>(self, other: Option<U>) -> Option<(T, U)>;
  ${methods("insert get_or_insert get_or_insert_with get_or_insert_default", "(self) -> T")}
}
trait Result<T, E>: _wrapper_<T> {
  const _error_: E;
  fn map<U>(self, f: fn(T) -> U) -> Result<U, E>;
  fn map_err<U>(self, f: fn(E) -> U) -> Result<T, U>;
  fn unwrap_or_else(self, f: fn(E)) -> T;
  ${methods("or_else inspect_err", "(self, f: fn(E)) -> Self")}
  fn ok(self) -> Option<T>;
  fn err(self) -> Option<E>;
  ${methods("unwrap_err expect_err", "(self) -> E")}
}
type Poll<T> = Option<T>;
fn Some<T>(value: T) -> Option<T>;
fn Ok<T>(value: T) -> Result<T>;

trait IntoIterator<T> { const _element_: T; fn into_iter(self) -> Iterator<T>; }
trait Iterator<T>: IntoIterator<T> {
  ${methods("next next_back last nth peek peek_mut min max", "(self) -> Option<T>")}
  ${methods("rev cloned copied skip take step_by chain peekable fuse cycle by_ref sorted", "(self) -> Iterator<T>")}
  ${methods("filter take_while skip_while inspect", "(self, f: fn(T)) -> Iterator<T>")}
  ${methods("find rfind next_if min_by_key max_by_key min_by max_by reduce", "(self, f: fn(T, T)) -> Option<T>")}
  ${methods("any all position rposition for_each try_for_each", "(self, f: fn(T))")}
  ${methods("filter_map flat_map map_while", "<U>(self, f: fn(T) -> IntoIterator<U>) -> Iterator<U>")}
  fn map<U>(self, f: fn(T) -> U) -> Iterator<U>;
  fn find_map<U>(self, f: fn(T) -> U) -> U;
  fn fold<U>(self, start: U, f: fn(U, T)) -> U;
  fn try_fold<U>(self, start: U, f: fn(U, T)) -> Result<U>;
  fn flatten(self) -> Iterator<T::_element_>;
  fn enumerate(self) -> Iterator<(usize, T)>;
  fn zip<U>(self, other: IntoIterator<U>) -> Iterator<(T, U)>;
  fn partition(self, f: fn(T)) -> (Vec<T>, Vec<T>);
  fn collect<B>(self) -> B + Vec<T>;
}
${aliases("DoubleEndedIterator ExactSizeIterator Iter IterMut IntoIter Drain", "<T> = Iterator<T>")}
${aliases("Peekable Rev Fuse", "<I> = Iterator<I::_element_>")}
type Enumerate<I> = Iterator<(usize, I::_element_)>;

trait _slice_<T>: IntoIterator<T> {
  const _item_: T;
  ${methods("iter iter_mut drain", "(&self) -> Iterator<T>")}
  ${methods("get get_mut first first_mut last last_mut pop pop_front pop_back front front_mut back back_mut peek", "(&self) -> Option<T>")}
  ${methods("remove swap_remove get_unchecked get_unchecked_mut", "(&self) -> T")}
  ${methods("as_slice as_mut_slice as_ref as_mut to_vec into_vec into_boxed_slice split_off", "(&self) -> Self")}
  ${methods("windows chunks chunks_mut chunks_exact", "(&self) -> Iterator<Self>")}
  ${methods("split_first split_last", "(&self) -> Option<(T, Self)>")}
  ${methods("split_at split_at_mut", "(&self) -> (Self, Self)")}
  ${methods("retain retain_mut sort_by sort_by_key sort_unstable_by sort_unstable_by_key dedup_by dedup_by_key binary_search_by partition_point", "(&self, f: fn(T, T))")}
  ${methods("push push_back push_front", "(&self, value: T)")}
  fn len(&self) -> usize;
}
trait Vec<T>: _slice_<T> { ${methods("new with_capacity", "() -> Vec<T>")} }
${aliases("VecDeque LinkedList BinaryHeap HashSet BTreeSet IndexSet FxHashSet Slab", "<T> = Vec<T>")}
type SmallVec<A> = Vec<A::_element_>;

trait HashMap<K, V>: IntoIterator<(K, V)> {
  const _item_: V;
  ${methods("new with_capacity", "() -> HashMap<K, V>")}
  ${methods("get get_mut insert remove shift_remove swap_remove", "(&self) -> Option<V>")}
  ${methods("iter iter_mut drain range", "(&self) -> Iterator<(K, V)>")}
  ${methods("keys into_keys", "(&self) -> Iterator<K>")}
  ${methods("values values_mut into_values", "(&self) -> Iterator<V>")}
  ${methods("get_key_value remove_entry", "(&self) -> Option<(K, V)>")}
  fn retain(&self, f: fn(K, V));
  fn entry(&self) -> _entry_<V>;
}
${aliases("BTreeMap IndexMap FxHashMap", "<K, V> = HashMap<K, V>")}
trait _entry_<V> {
  ${methods("or_insert or_insert_with or_default", "(self) -> V")}
  fn and_modify(self, f: fn(V)) -> Self;
}

${methods("take replace min max", "<T>(value: T) -> T")}
${methods("once repeat", "<T>(value: T) -> Iterator<T>")}
`;

export const PRELUDE_NAMES: ReadonlySet<string> = new Set(
  [...PRELUDE.matchAll(/^(?:trait|type) ([A-Z]\w*)/gm)]
    .map(([, name = ""]) => name)
    .concat("take", "replace", "min", "max", "once", "repeat"),
);
