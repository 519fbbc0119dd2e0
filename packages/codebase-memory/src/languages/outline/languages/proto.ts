import type { Outline } from "../description.js";
import { define } from "../select.js";

const field = define("property", "identifier");

export const outline: Outline = {
  definitions: {
    message: define("struct", "message_name", "message_body"),
    enum: define("enum", "enum_name", "enum_body"),
    enum_field: define("constant", "identifier"),
    service: define("interface", "service_name", "{"),
    rpc: define("method", "rpc_name", "{"),
    field,
    map_field: field,
    oneof_field: field,
  },
  calls: {},
  strings: ["string"],
};
