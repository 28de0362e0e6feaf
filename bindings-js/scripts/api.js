// Lists the public API from the built declarations, and fails if api/javascript.txt differs.
// With UPDATE_API=1 it writes that file instead.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { isIdentifier } from "typescript/ast/is";
import { API, ModuleKind, SymbolFlags } from "typescript/sync";

/** @import { Node } from "typescript/ast" */
/** @import { Symbol as TsSymbol } from "typescript/sync" */

const PACKAGE = new URL("../", import.meta.url);
const LISTING = new URL("../api/javascript.txt", PACKAGE);

/**
 * Each way to import the package, with its file of declarations if it has one.
 * @type {(entry: string, target: any) => [entry: string, types?: string][]}
 */
function entryPoints(entry, target) {
  if (typeof target === "string") return [[entry]];
  if (target.types) return [[entry, fileURLToPath(new URL(target.types, PACKAGE))]];
  return Object.entries(target).flatMap(([condition, inner]) => entryPoints(`${entry} ${condition}`, inner));
}

const { exports } = JSON.parse(readFileSync(new URL("package.json", PACKAGE), "utf8"));
const entries = Object.entries(exports).flatMap(([path, target]) =>
  entryPoints(`rollproof${path.slice(1)}`, target),
);
const api = new API({ cwd: fileURLToPath(PACKAGE) });
const program = api.createProgram(
  entries.flatMap(([, types]) => types ?? []),
  { module: ModuleKind.NodeNext, types: [] },
);
const { checker } = program.getProject();

/** @param {TsSymbol} symbol */
const resolved = (symbol) => (symbol.flags & SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol);

/** @param {TsSymbol} symbol */
const declarations = (symbol) => symbol.declarations.flatMap((handle) => handle.resolve() ?? []);

/** @param {string} file */
function exportsOf(file) {
  const module = checker.getSymbolOfSourceFile(file);
  assert(module, `${file} is not there: run \`make build-js\``);
  return checker.getExportsOfModule(module).map(resolved);
}

/** @type {(node: Node) => Node[]} */
function identifiers(node) {
  const found = isIdentifier(node) ? [/** @type {Node} */ (node)] : [];
  node.forEachChild((child) => void found.push(...identifiers(child)));
  return found;
}

/**
 * The package's own types that a declaration names.
 * @param {TsSymbol} symbol
 */
function named(symbol) {
  const symbols = checker.getSymbolAtLocation(declarations(symbol).flatMap(identifiers));
  return symbols
    .flatMap((found) => (found ? resolved(found) : []))
    .filter(({ flags }) => flags & (SymbolFlags.Interface | SymbolFlags.TypeAlias | SymbolFlags.Class))
    .filter(({ declarations }) => declarations.some(({ path }) => /\/dist\/(esm|cjs)\/types\//.test(path)));
}

/**
 * Prints declarations without comments, sorted by name. The CommonJS and ES module copies of one are the same.
 * @param {TsSymbol[]} symbols
 */
function printed(symbols) {
  const sorted = symbols.toSorted((a, b) => Number(a.name > b.name) - Number(a.name < b.name));
  const texts = sorted.flatMap(declarations).map((node) => node.getText());
  return [...new Set(texts)].map((text) =>
    text.replaceAll(/^ *\/\*\*.*?\*\/\n/gms, "").replace(/^(export )?(declare )?/, ""),
  );
}

const exported = new Set(entries.flatMap(([, types]) => (types ? exportsOf(types) : [])));
const reached = new Set(exported);
for (const symbol of reached) for (const type of named(symbol)) reached.add(type);

/** Entry points that export the same names share a section. @type {Map<string, string[]>} */
const sections = new Map();
for (const [entry, types] of entries) {
  const names = types ? exportsOf(types).map(({ name }) => name) : ["(a file)"];
  const body = names.sort().join("\n");
  sections.set(body, [...(sections.get(body) ?? []), entry]);
}
const listing = [
  ...[...sections].map(([names, heads]) => `${heads.map((head) => `# ${head}\n`).join("")}${names}\n`),
  "# The exports",
  ...printed([...exported]),
  "\n# Types that they name, and that are not exported",
  ...printed([...reached].filter((symbol) => !exported.has(symbol))),
  "",
].join("\n");
api.close();

if (process.env.UPDATE_API === "1") writeFileSync(LISTING, listing);
const advice =
  "the API differs from api/javascript.txt: `UPDATE_API=1 make api-js` writes it, and git shows how";
assert(readFileSync(LISTING, "utf8") === listing, advice);
