export { erasePhrase } from "./erase-phrase.js";
