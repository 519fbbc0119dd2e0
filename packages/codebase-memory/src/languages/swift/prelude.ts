import { each } from "../nominal/prelude-text.js";

/** The standard types through which a project's values pass. An optional is read as the type that it wraps. */
export const PRELUDE = `
class Sequence<Element> {
  var _element_: Element
  var lazy: Array<Element>
  func map<R>(_ change: (Element) -> R) -> Array<R> {}
  func compactMap<R>(_ change: (Element) -> R) -> Array<R> {}
  func flatMap<R>(_ change: (Element) -> Sequence<R>) -> Array<R> {}
  func reduce<R>(_ start: R, _ next: (R, Element) -> R) -> R {}
  func reduce<R>(into start: R, _ next: (R, Element) -> Void) -> R {}
  func sorted(by order: (Element, Element) -> Bool = x) -> Array<Element> {}
  func filter(_ test: (Element) -> Bool) -> Array<Element> {}
  func enumerated() -> Array<(Int, Element)> {}
  ${each("forEach allSatisfy", (name) => `func ${name}(_ action: (Element) -> Void) {}`)}
  ${each("first last", (name) => `func ${name}(where test: (Element) -> Bool) -> Element {}`)}
  ${each("min max", (name) => `func ${name}(by order: (Element, Element) -> Bool = x) -> Element {}`)}
  ${each("contains firstIndex lastIndex removeAll count", (name) => `func ${name}(where test: (Element) -> Bool) {}`)}
  ${each("contains append insert", (name) => `func ${name}(_ element: Element, at index: Int = x) {}`)}
  ${each("reversed shuffled prefix suffix dropFirst dropLast", (name) => `func ${name}(_ count: Int = x) -> Array<Element> {}`)}
}
class Collection<Element>: Sequence<Element> {
  var _item_: Element
  var first: Element
  var last: Element
  func sort(by order: (Element, Element) -> Bool) {}
  func remove(at index: Int) -> Element {}
  ${each("removeFirst removeLast popLast randomElement", (name) => `func ${name}() -> Element {}`)}
}
${each("Array ArraySlice Set", (name) => `class ${name}<Element>: Collection<Element> { init(_ all: Sequence<Element>) {} }`)}
${each("AsyncStream AsyncThrowingStream", (name) => `class ${name}<Element>: Sequence<Element> {}`)}
class Dictionary<Key, Value>: Sequence<(Key, Value)> {
  var _item_: Value
  var _key_: Key
  var keys: Array<Key>
  var values: Array<Value>
  func removeValue(forKey key: Key) -> Value {}
  func mapValues<R>(_ change: (Value) -> R) -> Dictionary<Key, R> {}
}
class Result<Success, Failure> {
  func success(_ value: Success) -> Result<Success, Failure> {}
  func failure(_ error: Failure) -> Result<Success, Failure> {}
  func get() -> Success {}
  func map<R>(_ change: (Success) -> R) -> Result<R, Failure> {}
}
class Task<Success, Failure> {
  var value: Success
  init(priority: Any = x, operation: () -> Success) {}
}
${each("ForEach List", (name) => `class ${name}<Element>: View { init(_ data: Sequence<Element>, id: (Element) -> Any = x, selection: Any = x, content: (Element) -> Void) {} }`)}

class _modifiers_ {
  ${each("sheet fullScreenCover popover navigationDestination", (name) => `func ${name}<T>(item: T, onDismiss: Any = x, content: (T) -> Void) {}`)}
  func navigationDestination<T>(for type: T, destination: (T) -> Void) {}
  func onChange<T>(of value: T, initial: Bool = x, _ action: (T, T) -> Void) {}
}
`;
