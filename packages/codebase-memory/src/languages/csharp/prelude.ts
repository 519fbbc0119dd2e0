import { functions, subtypesWith } from "../nominal/prelude-text.js";

const subtypes = subtypesWith(":");
const taking = (result: string, names: string) => functions(result, names, "Action<T> each = null");

/**
 * Declares only what passes the project's own values along. `PROTOCOL` explains names such as `_element_`.
 * LINQ's extensions are written as members.
 */
export const PRELUDE = `
delegate void Action<T>(T value);
delegate void Action<T, U>(T first, U second);
delegate bool Predicate<T>(T value);
delegate R Func<R>();
delegate R Func<T, R>(T value);
delegate R Func<T, U, R>(T first, U second);
delegate void EventHandler<T>(object sender, T args);

class Task<T> { T _awaited_; T Result; Task<T> ConfigureAwait(bool resume); }
class ValueTask<T> : Task<T> {}
class Lazy<T> { T Value; }
class ThreadLocal<T> { T Value; }
class KeyValuePair<K, V> { K Key; V Value; }
class IEnumerator<T> { T Current; }

class IEnumerable<T> {
  T _element_;
  IEnumerator<T> GetEnumerator();
  IEnumerable<R> Select<R>(Func<T, R> change);
  IEnumerable<R> SelectMany<R>(Func<T, IEnumerable<R>> change);
  IEnumerable<IGrouping<K, T>> GroupBy<K>(Func<T, K> key);
  Dictionary<K, T> ToDictionary<K>(Func<T, K> key);
  Dictionary<K, V> ToDictionary<K, V>(Func<T, K> key, Func<T, V> value);
  IQueryable<T> AsQueryable();
  T ElementAt(int index);
  ${functions("IEnumerable<T>", "Append Concat Except Intersect Prepend Union", "object other")}
  IEnumerable<R> Cast<R>();
  IEnumerable<R> OfType<R>();
  IEnumerable<T> Skip(int count);
  IEnumerable<T> Take(int count);
  List<T> ToList();
  T[] ToArray();
  ${taking("IEnumerable<T>", "AsEnumerable AsReadOnly Distinct DistinctBy FindAll OrderBy OrderByDescending Reverse")}
  ${taking("IEnumerable<T>", "SkipWhile TakeWhile ThenBy ThenByDescending ToHashSet Where")}
  ${taking("T", "Find First FirstOrDefault Last LastOrDefault MaxBy MinBy Single SingleOrDefault")}
  ${taking("void", "All Any Average Count Exists ForEach Max Min RemoveAll Sum")}
}
class IGrouping<K, T> : IEnumerable<T> { K Key; }
class List<T> : IEnumerable<T> { T _item_; }
class Queue<T> : IEnumerable<T> { T Dequeue(); T Peek(); }
class Stack<T> : IEnumerable<T> { T Pop(); T Peek(); }
class Dictionary<K, V> : IEnumerable<KeyValuePair<K, V>> {
  V _item_;
  IEnumerable<K> Keys;
  IEnumerable<V> Values;
  bool TryGetValue(K key, out V value);
  bool TryRemove(K key, out V value);
  V GetOrAdd(K key, Func<K, V> make);
  V GetValueOrDefault(K key);
}
${subtypes("List<T>", "Array Collection IList IReadOnlyList ImmutableArray ObservableCollection ReadOnlySpan Span")}
${subtypes("IEnumerable<T>", "HashSet IAsyncEnumerable ICollection IReadOnlyCollection ISet LinkedList")}
${subtypes("Dictionary<K, V>", "ConcurrentDictionary IDictionary IReadOnlyDictionary SortedDictionary")}
`;
