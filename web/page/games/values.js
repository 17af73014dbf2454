// TOML as people save it: whatever has only one meaning is accepted.

import { InputError, TomlParser } from "./toml.js";

/** @import { TomlValue } from "./toml.js" */

export const MOST_BYTES = 1 << 20;

/** One spelling for all the ways to type a word. @param {string} word */
export function plain(word) {
  const parts = word
    .toLowerCase()
    .split(/[-_ \t]/)
    .filter(Boolean);
  return parts.map((part) => part.replace(/^center$/, "centre").replace(/^color$/, "colour")).join("-");
}

/** @param {string} word */
const letters = (word) => plain(word).replaceAll("-", "");

/** @param {string} one @param {string} other */
export const same = (one, other) => one === other || letters(one) === letters(other);

/** @param {string[]} words */
export const oneOf = (words) =>
  words
    .map((it) => `\`${it}\``)
    .join(", ")
    .replace(/, (?=[^,]*$)/, " or ");

/** UTF-8, or UTF-16 with a byte-order mark. @param {Uint8Array} bytes */
export function parseDocument(bytes) {
  if (bytes.length > MOST_BYTES) throw new InputError("the file is larger than the limit of 1 MiB", 1);
  const mark = 256 * bytes[0] + bytes[1];
  const encoding = mark === 0xfffe ? "utf-16le" : mark === 0xfeff ? "utf-16be" : "utf-8";
  const text = new TextDecoder(encoding).decode(bytes).replace(/\r\n?/g, "\n");
  let fault = text.indexOf("\0");
  try {
    new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    fault = text.indexOf("\ufffd");
  }
  if (fault >= 0) {
    const line = text.slice(0, fault).split("\n").length;
    throw new InputError("this is not UTF-8 text; save the file as UTF-8", line);
  }
  return new TomlParser(text).file();
}

/** @param {TomlValue} at @param {string} cause */
export const faultOf = (at, cause) => new InputError(`\`${at.key}\`: ${cause}`, at.line);

/** @param {TomlValue} at @param {string} wanted */
export function unlike(at, wanted) {
  if (at.type === "list" || at.type === "table") return faultOf(at, `expected ${wanted}, found a ${at.type}`);
  const found = at.type === "text" ? `the text ${JSON.stringify(at.value)}` : at.value;
  return faultOf(at, `expected ${wanted}, found ${found}`);
}

/** @param {TomlValue} at */
export function asText(at) {
  if (at.type !== "text") throw unlike(at, "text in quotes");
  return at.value;
}

/** @param {TomlValue} at */
export const asWord = (at) => asText(at).trim().toLowerCase();

/** @param {string[]} words @returns {(at: TomlValue) => string} */
export const asOneOf = (words) => (at) => {
  const found = words.find((word) => same(asWord(at), word));
  if (!found) throw unlike(at, oneOf(words));
  return found;
};

/** @param {TomlValue} at */
export function asBoolean(at) {
  const word = typeof at.value === "string" ? plain(at.value) : "";
  if (word !== "true" && word !== "false") throw unlike(at, "true or false");
  return word === "true";
}

/** @param {number} least @param {number} most @returns {(at: TomlValue) => number} */
export const asNumber =
  (least, most, wanted = `a whole number from ${least} to ${most}`) =>
  (at) => {
    const text = typeof at.value === "string" ? at.value.trim().replaceAll("_", "") : "";
    if (/^\+?\d+([,. ']\d{3})+$/.test(text)) {
      throw faultOf(at, `write ${text.replace(/\D/g, "")}, without commas, points or spaces between the digits`);
    }
    const isNumber = at.type === "number" || /^\+?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i.test(text);
    const number = Number(text) + 0;
    if (!isNumber || !Number.isInteger(number) || number < least || number > most) throw unlike(at, wanted);
    return number;
  };

/** @param {TomlValue} at */
export function asList(at) {
  if (at.type !== "list") throw unlike(at, "a list in [ ]");
  return at.value;
}

/** A list, or a single item without the brackets. @param {TomlValue} at */
export const oneOrMore = (at) => (at.type === "list" ? at.value : [at]);

/** A table whose keys match however they are typed. */
export class Fields {
  /** @param {TomlValue} at */
  constructor(at) {
    if (at.type !== "table") throw unlike(at, "a table in { }");
    this.line = at.line;
    this.values = Array.from(at.value.values(), (value) => ({ key: letters(value.key), value }));
  }

  /** @param {string[]} keys @param {string[]} [outer] keys that belong at the top of the file. */
  allowOnly(keys, outer = []) {
    const known = keys.map(letters);
    const stray = this.values.find(({ key }) => !known.includes(key))?.value;
    if (!stray) return this;
    const cure = outer.some((key) => same(key, stray.key)) ? "move it to the top" : `expected ${oneOf(keys)}`;
    throw new InputError(`unknown key \`${stray.key}\`; ${cure}`, stray.line);
  }

  /** Every spelling of a key. @param {string} wanted */
  all(wanted) {
    const bare = wanted.replaceAll("_", "");
    return this.values.filter(({ key }) => key === bare).map(({ value }) => value);
  }

  /** @template T @param {string} key @param {(at: TomlValue) => T} read */
  get(key, read) {
    const [first, second] = this.all(key);
    if (second) throw faultOf(second, "this key is given twice");
    return first ? read(first) : undefined;
  }

  /** @param {string} cause */
  fault(cause) {
    return new InputError(cause, this.line);
  }
}
