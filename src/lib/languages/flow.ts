// Which code can run. The grammars of all the languages name the parts of branches and loops alike.
import { field, type Node, partsOf } from './syntax.ts';

/** Undefined when only running the code would tell. */
export type Truth = boolean | undefined;

/** What one language knows of the expressions that are not literals, such as the names of constants. */
export interface Constants {
  truthOf(node: Node): Truth;
  isEmpty?(list: Node): boolean;
  /** Whether the `#if` lines around a statement leave it in, where the tree does not nest it in them. */
  isCompiled?(statement: Node): Truth;
}

/** A piece of code, and whether it runs when the code around it does. */
export interface Step {
  node: Node;
  runs: Truth;
}

export const LITERALS_ONLY: Constants = { truthOf: () => undefined };

export const not = (a: Truth): Truth => (a === undefined ? undefined : !a);
export const and = (a: Truth, b: Truth): Truth => (a === false || b === false ? false : a && b);
export const or = (a: Truth, b: Truth): Truth => not(and(not(a), not(b)));

const NUMBER = /^\d+(\.\d+)?$/;
const COMPARISON = /^(\d+) *([<>]=?|[=!]==?) *(\d+)$/;

export function evaluate(node: Node | undefined, constants: Constants): Truth {
  if (!node) return undefined;
  const { type, text } = node;
  if (/^(true|false|boolean(_literal)?)$/.test(type)) return /^true$/i.test(text);
  if (/^(null|nil|none|undefined)$/.test(type)) return false;
  if (NUMBER.test(text)) return Number(text) !== 0;
  const [, left, comparison, right] = COMPARISON.exec(text) ?? [];
  if (comparison) return compare(Number(left), comparison, Number(right));
  if (/^parenthesized_(expression|statements)$/.test(type)) return evaluate(partsOf(node).at(-1), constants);
  if (/unary((_op)?_expression)?$|^(not_operator|prefix_expression)$/.test(type) && /^(!|not\b)/.test(text)) {
    return not(evaluate(partsOf(node)[0], constants));
  }
  const join = logicOf(node);
  if (join) return join(evaluate(field(node, 'left'), constants), evaluate(field(node, 'right'), constants));
  return constants.truthOf(node);
}

function compare(left: number, operator: string, right: number): boolean {
  if (operator.startsWith('!')) return left !== right;
  return operator.includes(left < right ? '<' : left > right ? '>' : '=');
}

function logicOf(node: Node): typeof and | undefined {
  if (!/^(binary(_expression)?|boolean_operator)$/.test(node.type)) return undefined;
  const operator = field(node, 'operator')?.text;
  return operator === '&&' || operator === 'and' ? and : operator === '||' || operator === 'or' ? or : undefined;
}

const BLOCK =
  /^(program|module|block|statement_block|statement_list|statements|control_structure_body|function_body|else_clause|arrow_expression_clause|compound_statement|colon_block|body_statement|block_body|then|else|do)$/;
const CHOICE =
  /^(if_statement|(elif|else_if)_clause|(if|ternary|conditional)_expression|(if|unless)(_modifier)?|elsif|conditional)$/;
/** An `else if` that stands beside the other alternatives, and not around them. */
const ELSE_IF = /^(elif|else_if)_clause$/;
const DIRECTIVE = /^preproc_(if|elif|else)$/;
const LOOP = /^(enhanced_)?(for|for_in|foreach|while)_(statement|expression)$|^(while|for_range_loop)$/;
/** Its body runs although it is written after a `return`. */
const HOISTED = /function_(declaration|item)$|^local_function_statement$/;
const JUMP =
  /^(return|throw|raise|break|continue|jump|control_transfer)_(statement|expression)$|^(return|break|next|exit_statement)$/;
const EXIT = /^(process|sys|os|System|Environment)\.[eE]xit$/;
/** Most statements have none of these words, and their text is far quicker to read than their nodes. */
const MAY_LEAVE = /return|throw|raise|break|continue|next|[eE]xit/;
/** Its blocks may be cut short by an exception. */
const GUARDED = /^(try|try_with_resources|with|using)_statement$/;

/** The parts of a block, a branch, a loop or an `&&`. Undefined for any other code. */
export function stepsIn(node: Node, constants: Constants): Step[] | undefined {
  const { type } = node;
  if (BLOCK.test(type)) return inSequence(node.namedChildren, constants);
  if (CHOICE.test(type)) return branchesOf(node, constants);
  if (DIRECTIVE.test(type)) return compiledPartsOf(node);
  if (LOOP.test(type)) {
    const runs = isNeverEntered(node, constants) ? false : undefined;
    return partsOf(node).map((part) => ({ node: part, runs }));
  }
  const join = logicOf(node);
  const [left, right] = join ? [field(node, 'left'), field(node, 'right')] : [];
  if (!left || !right) return undefined;
  const holds = evaluate(left, constants);
  return [
    { node: left, runs: true },
    { node: right, runs: join === and ? holds : not(holds) },
  ];
}

export function inSequence(statements: Node[], constants: Constants): Step[] {
  let reached: Truth = true;
  return statements.map((node, index) => {
    // A `goto` may lead here.
    if (reached === false && node.type === 'labeled_statement') reached = undefined;
    const runs = reached !== true && HOISTED.test(node.type) ? true : reached;
    const isCompiled = constants.isCompiled ? constants.isCompiled(node) : true;
    if (index < statements.length - 1) reached = and(reached, not(and(isCompiled, leaves(node, constants))));
    return { node, runs: and(runs, isCompiled) };
  });
}

function branchesOf(choice: Node, constants: Constants): Step[] | undefined {
  const consequence = field(choice, 'consequence') ?? field(choice, 'body') ?? swiftConsequenceOf(choice);
  if (!consequence) return undefined;
  const condition = field(choice, 'condition');
  const value = evaluate(condition, constants);
  const holds = choice.type.startsWith('unless') ? not(value) : value;
  let otherwise = not(holds);
  return partsOf(choice).map((node) => {
    if (node.id === consequence.id) return { node, runs: holds };
    if (node.startIndex < consequence.startIndex || node.id === condition?.id) return { node, runs: true };
    const runs = otherwise;
    if (ELSE_IF.test(node.type)) otherwise = and(otherwise, not(evaluate(field(node, 'condition'), constants)));
    return { node, runs };
  });
}

/** The statements that follow a lone condition. */
function swiftConsequenceOf(choice: Node): Node | undefined {
  const [, second] = partsOf(choice);
  return second?.type === 'statements' && choice.childrenForFieldName('condition').length === 1 ? second : undefined;
}

/** C#'s `#if`, whose lines stand between its condition and its alternative. */
function compiledPartsOf(directive: Node): Step[] {
  const [condition, alternative] = [field(directive, 'condition'), field(directive, 'alternative')];
  const holds = condition ? evaluate(condition, LITERALS_ONLY) : true;
  const parts = partsOf(directive).filter(({ id }) => id !== condition?.id);
  return parts.map((node) => ({ node, runs: node.id === alternative?.id ? not(holds) : holds }));
}

/** `[]`, `()`, `{}`, `range(0)`, `[]Row{}`, `new Row[] {}`, `new Row[0]`, `List.of()` and `Array.Empty<Row>()`. */
const EMPTY_LIST =
  /^(\[\s*\]|\(\s*\)|((\[\]|map\[|new )[\w.*[\] ]+)?\{\s*\}|range\(0\)|0|new [\w.]+\[0\]|(List|Set)\.of\(\)|\w+\.Empty<\w+>\(\))$/;
/** `i = 0; i < 0;` */
const COUNTER = /^[^{;]*\b(\w+) *:?= *(\d+); *\1 *(<=?) *(\d+);/;

export function isEmptyList(list: Node, constants: Constants): boolean {
  return EMPTY_LIST.test(list.text) || constants.isEmpty?.(list) === true;
}

function isNeverEntered(loop: Node, constants: Constants): boolean {
  // Go keeps the head of a loop in a node of its own, which may be a bare condition.
  const first = loop.firstNamedChild ?? loop;
  const head = /^(for|range)_clause$/.test(first.type) ? first : loop;
  const list =
    field(head, 'right') ??
    field(head, 'value') ??
    field(head, 'collection') ??
    (loop.type === 'foreach_statement' && first);
  if (list) return isEmptyList(list, constants);
  const [, , from, comparison, to] = COUNTER.exec(loop.text) ?? [];
  if (comparison) return !compare(Number(from), comparison, Number(to));
  return evaluate(field(head, 'condition') ?? (loop.namedChildCount === 2 ? first : undefined), constants) === false;
}

/** Whether the statements after this one are passed over. */
function leaves(statement: Node, constants: Constants): Truth {
  if (!MAY_LEAVE.test(statement.text)) return false;
  const { type } = statement;
  if (type === 'expression_statement') {
    const expression = statement.firstNamedChild;
    return (
      expression !== null && (EXIT.test(field(expression, 'function')?.text ?? '') || leaves(expression, constants))
    );
  }
  if (JUMP.test(type)) return true;
  if (BLOCK.test(type)) return statement.namedChildren.map((each) => leaves(each, constants)).reduce(or, false);
  const branches = CHOICE.test(type) ? branchesOf(statement, constants) : undefined;
  if (!branches) return /_(statement|clause)$/.test(type) && /\breturn\b/.test(statement.text) ? undefined : false;
  const leaving = branches.map(({ node }) => leaves(node, constants));
  // The parts are a condition and two branches, which both leave.
  if (branches.length === 3 && leaving[1] && leaving[2] && !ELSE_IF.test(branches[2]?.node.type ?? '')) return true;
  return branches.map(({ runs }, index) => and(runs, leaving[index])).reduce(or, false);
}

/** Each simple statement and condition of a body, in order. Functions inside it are not entered. */
export function allSteps(node: Node, constants: Constants, runs: Truth, found: Step[] = []): Step[] {
  const inner = node.type === 'expression_statement' ? node.firstNamedChild : node;
  const guarded = GUARDED.test(node.type) ? partsOf(node).map((part) => ({ node: part, runs: undefined })) : undefined;
  const steps = inner && runs !== false ? (guarded ?? stepsIn(inner, constants)) : undefined;
  if (!steps) found.push({ node, runs });
  else for (const step of steps) if (!step.node.isExtra) allSteps(step.node, constants, and(runs, step.runs), found);
  return found;
}

/** `const ready = false`, `const READY: bool = false;` or `static final boolean READY = false;`. */
const FLAG = /^[ \t\w]*\b(?:const|final) (?:bool |boolean )?(\w+)(?::? bool)? = (true|false)(?:;|\s*$| *\/\/)/gm;
const flagsByTree = new WeakMap<Node['tree'], Map<string, boolean>>();

/** The boolean constants of a file in Go, Rust, Java or C#. */
export const FLAGS: Constants = {
  truthOf(node) {
    if (node.type !== 'identifier') return undefined;
    const flags = flagsByTree.get(node.tree) ?? flagsIn(node.tree.rootNode.text);
    flagsByTree.set(node.tree, flags);
    return flags.get(node.text);
  },
};

function flagsIn(text: string): Map<string, boolean> {
  const flags = new Map<string, boolean>();
  for (const [, name = '', value] of text.matchAll(FLAG)) {
    // A second declaration or a parameter may hide the constant.
    const declaration = new RegExp(
      String.raw`\b${name}(?=:? bool\b| *:?=(?!=)|,[\w, ]*:=)|(?<=\bbool(ean)? )${name}\b`,
      'g',
    );
    if (text.match(declaration)?.length === 1) flags.set(name, value === 'true');
  }
  return flags;
}
