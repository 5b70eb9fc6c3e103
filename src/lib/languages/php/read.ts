import { addHelper } from '../reading.ts';
import type { SharingReading } from '../shared.ts';
import { field, type Node, partsOf } from '../syntax.ts';
import { readPest } from './pest.ts';
import { type Names, readClass } from './phpunit.ts';

export function findTests(root: Node, reading: SharingReading): void {
  const statements = partsOf(root).flatMap((node) =>
    node.type === 'namespace_definition' ? [node, ...partsOf(field(node, 'body'))] : node,
  );
  let names: Names = { namespace: '', imports: new Map() };
  for (const node of statements) {
    if (node.type === 'namespace_definition')
      names = { namespace: field(node, 'name')?.text ?? '', imports: new Map() };
    else if (node.type === 'namespace_use_declaration') addImports(node, names);
    else if (node.type === 'class_declaration' || node.type === 'trait_declaration') readClass(node, names, reading);
    else if (node.type === 'function_definition') addHelper(reading, [field(node, 'name')?.text ?? ''], node);
  }
  readPest(statements, reading);
}

/** `use A\B;`, `use A\B as C;` and `use A\{B, C};`. */
function addImports(declaration: Node, { imports }: Names): void {
  const prefix = partsOf(declaration).find(({ type }) => type === 'namespace_name')?.text;
  for (const clause of declaration.descendantsOfType('namespace_use_clause')) {
    const name = partsOf(clause)[0]?.text.replace(/^\\/, '') ?? '';
    imports.set(field(clause, 'alias')?.text ?? name.replace(/.*\\/, ''), prefix ? `${prefix}\\${name}` : name);
  }
}
