// Reads TOML 1.1, but for dates, which no test game has. Each value keeps its line.

/** @typedef {Map<string, TomlValue>} TomlTable */
/** @typedef {{ key: string, line: number, start: number, isClosed?: boolean } & (
 *   { type: "text" | "number" | "boolean", value: string } |
 *   { type: "list", value: TomlValue[] } | { type: "table", value: TomlTable })} TomlValue */

/** Input that cannot be used. Its message is for the visitor. */
export class InputError extends Error {
  /** @param {string} message @param {number} [line] */
  constructor(message, line) {
    super(message);
    this.line = line;
  }
}

const DEEPEST = 32;
const DIGITS = String.raw`\d(_?\d)*`;
const NUMBER = new RegExp(
  `^([+-]?((0|[1-9](_?\\d)*)(\\.${DIGITS})?([eE][+-]?${DIGITS})?|inf|nan)` +
    "|0x[\\da-fA-F](_?[\\da-fA-F])*|0o[0-7](_?[0-7])*|0b[01](_?[01])*)$",
);
/** @type {Record<string, string | undefined>} */
const ESCAPES = { b: "\b", t: "\t", n: "\n", f: "\f", r: "\r", e: "\u001b", '"': '"', "\\": "\\" };

export class TomlParser {
  /** @param {string} text with `\n` for every line end. */
  constructor(text) {
    this.text = text;
    this.at = 0;
    this.line = 1;
    /** How each name in a `[[heading]]` was first spelt. @type {Map<string, string>} */
    this.spellings = new Map();
  }

  /** @returns {TomlValue} */
  file() {
    const root = this.newTable("");
    let table = root;
    for (this.skipBlank(); this.at < this.text.length; this.skipBlank()) {
      if (this.take(/\[\[/y)) table = this.heading(root, true);
      else if (this.take(/\[/y)) table = this.heading(root, false);
      else this.pair(table, 0);
      if (this.take(/[ \t]*(#.*)?(\n|$)/y) === undefined) this.fail("expected the end of the line");
    }
    return root;
  }

  /** @param {RegExp} pattern which is sticky. */
  take(pattern) {
    pattern.lastIndex = this.at;
    const found = pattern.exec(this.text)?.[0];
    if (found) {
      this.at += found.length;
      this.line += found.split("\n").length - 1;
    }
    return found;
  }

  skipBlank() {
    while (this.take(/[ \t\n]+|#[^\n]*/y));
  }

  /** @param {string} cause @returns {never} */
  fail(cause) {
    const rest = this.text.slice(this.at, this.at + 40);
    let hint = "";
    if (/^ *[\u2018\u2019\u201c\u201d]/.test(rest)) hint = "; these are curly quotes, so retype them";
    if (/^ *\u00a0/.test(rest)) hint = "; this is a no-break space, so retype it";
    if (/^(,| |\d{0,3})\d{3}\b|^ *[,}]/.test(rest) && /\d[, ]?\d*$/.test(this.text.slice(0, this.at).slice(-9))) {
      hint = "; write a number without commas or spaces";
    }
    throw new InputError(cause + hint, this.line);
  }

  /** @param {string} key @returns {TomlValue & { type: "table" }} */
  newTable(key) {
    return { key, line: this.line, start: this.at, type: "table", value: new Map() };
  }

  keys() {
    const keys = [];
    do {
      this.take(/[ \t]*/y);
      keys.push(this.take(/[\w-]+/y) ?? this.string() ?? this.fail("expected a key"));
      if (keys.length > DEEPEST) this.fail("this is nested too deeply");
    } while (this.take(/[ \t]*\./y));
    this.take(/[ \t]*/y);
    return keys;
  }

  /** The table that dotted keys lead to. @param {TomlValue & { type: "table" }} from @param {string[]} keys */
  descend(from, keys) {
    let table = from;
    for (const key of keys) {
      const found = table.value.get(key) ?? this.newTable(key);
      table.value.set(key, found);
      const inner = found.type === "list" ? found.value.at(-1) : found;
      if (found.isClosed || inner?.type !== "table") this.fail(`duplicate key \`${key}\``);
      table = inner;
    }
    return table;
  }

  /** @param {TomlValue & { type: "table" }} root @param {boolean} isList */
  heading(root, isList) {
    const keys = this.keys().map((key) => {
      if (isList && !this.spellings.has(key.toLowerCase())) this.spellings.set(key.toLowerCase(), key);
      return (isList && this.spellings.get(key.toLowerCase())) || key;
    });
    if (!this.take(isList ? /\]\]/y : /\]/y)) this.fail("this heading is not closed");
    const table = this.newTable(keys.pop() ?? "");
    const siblings = this.descend(root, keys).value;
    const known = siblings.get(table.key);
    if (!known) {
      siblings.set(table.key, isList ? { ...table, type: "list", value: [table] } : table);
    } else if (isList && known.type === "list" && !known.isClosed) {
      known.value.push(table);
    } else {
      this.fail(`duplicate key; for a list, write \`[[${table.key}]]\`, with double brackets`);
    }
    return table;
  }

  /** @param {TomlValue & { type: "table" }} table @param {number} depth */
  pair(table, depth) {
    const keys = this.keys();
    if (!this.take(/=[ \t]*/y)) this.fail("expected `=` after the key");
    const key = keys.pop() ?? "";
    const siblings = this.descend(table, keys).value;
    if (siblings.has(key)) this.fail(`duplicate key \`${key}\``);
    siblings.set(key, this.value(key, depth));
  }

  /** @param {string} key @param {number} depth @returns {TomlValue} */
  value(key, depth) {
    if (depth > DEEPEST) this.fail("this is nested too deeply");
    const table = { ...this.newTable(key), isClosed: true };
    if (this.take(/\{/y)) {
      this.items(/\}/y, () => this.pair(table, depth + 1));
      return table;
    }
    if (this.take(/\[/y)) {
      /** @type {TomlValue[]} */
      const value = [];
      this.items(/\]/y, () => value.push(this.value(key, depth + 1)));
      return { ...table, type: "list", value };
    }
    const text = this.string();
    if (text !== undefined) return { ...table, type: "text", value: text };
    const word = this.take(/[\w.:+-]+/y) ?? this.fail("expected a value");
    if (/^(true|false)$/i.test(word)) return { ...table, type: "boolean", value: word };
    if (word.length > 400 || !NUMBER.test(word)) this.fail(`\`${word}\` is no number; text must be quoted`);
    return { ...table, type: "number", value: word };
  }

  /** @param {RegExp} closing @param {() => void} item */
  items(closing, item) {
    for (this.skipBlank(); !this.take(closing); this.skipBlank()) {
      item();
      this.skipBlank();
      if (this.take(closing)) return;
      if (!this.take(/,/y)) this.fail("expected a comma or a closing bracket");
    }
  }

  string() {
    const quote = this.take(/"""|'''|"|'/y);
    if (!quote) return undefined;
    const isLong = quote.length === 3;
    if (isLong) this.take(/\n/y);
    const closing = new RegExp(isLong ? `${quote[0]}{3,5}` : quote, "y");
    for (let text = ""; ;) {
      const end = this.take(closing);
      if (end) return text + end.slice(quote.length);
      if (quote[0] === '"' && this.take(/\\/y)) {
        text += isLong && this.take(/[ \t]*\n[ \t\n]*/y) ? "" : this.escape();
      } else {
        const piece = this.take(isLong ? /[^"'\\]+|[^]/y : /[^"'\\\n]+|[^\n]/y);
        text += piece ?? this.fail("this text has no closing quote");
      }
    }
  }

  escape() {
    const hex = this.take(/x[\da-fA-F]{2}|u[\da-fA-F]{4}|U00(0[\da-fA-F]|10)[\da-fA-F]{4}/y);
    if (hex) return String.fromCodePoint(parseInt(hex.slice(1), 16));
    return ESCAPES[this.take(/./y) ?? ""] ?? this.fail("a backslash starts an escape; write it twice");
  }
}
