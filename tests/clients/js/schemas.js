// Validation against the schemas inside the project's API documents.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";

import Ajv from "ajv";

import { projectRoot } from "../support/server.js";

export const readDocument = (path) => JSON.parse(readFileSync(join(projectRoot, path), "utf8"));

/** Gives `check(pointer, value)`, which throws unless the value fits the schema at that place in the document. */
export function checkerFor(document) {
  const formats = { "date-time": /^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d+)?(Z|[+-]\d\d:\d\d)$/ };
  const ajv = new Ajv({ strict: false, inlineRefs: false, formats }).addSchema(document, "document");
  return (pointer, value) => {
    const validate = ajv.getSchema(`document${pointer}`);
    assert.ok(validate, `the document has no ${pointer}`);
    if (validate(value)) return;
    const problems = validate.errors.map(
      ({ instancePath, message, params }) => `${instancePath} ${message} ${JSON.stringify(params)}`,
    );
    assert.fail(`not a ${pointer}: ${JSON.stringify(value).slice(0, 1000)}\n${problems.slice(0, 30).join("\n")}`);
  };
}

export const asyncApi = readDocument("protocol/asyncapi.json");
export const keysOf = (references) => references.map(({ $ref }) => $ref.split("/").at(-1));
const operations = Object.values(asyncApi.operations);
/** The keys in `messages` of what a client may send and receive. */
const allowed = {
  out: keysOf(operations.flatMap((operation) => (operation.action === "receive" ? operation.messages : []))),
  in: keysOf(operations.flatMap((operation) => operation.reply?.messages ?? operation.messages)),
};
export const checkWire = checkerFor(asyncApi);

/** `direction` is `in` or `out`, as the client sees it. Gives the message's key in the document. */
export function checkMessage(direction, message) {
  const key = allowed[direction].find((each) => asyncApi.components.messages[each].name === message.type);
  checkWire(`#/components/messages/${key}/payload`, message);
  return key;
}
