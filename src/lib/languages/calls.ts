// The grammars of Kotlin and Swift write a call alike: what is called, then a suffix with arguments and a lambda.
import { childOfType, type Node, partsOf } from './syntax.ts';

export interface Call {
  callee: Node;
  arguments: Argument[];
  /** The lambda that follows the parentheses. */
  lambda?: Node;
}

export interface Argument {
  key?: string;
  value: Node;
}

export function callOf(node: Node | undefined): Call | undefined {
  const [callee, suffix] = node?.type === 'call_expression' ? partsOf(node) : [];
  if (!callee || !suffix) return undefined;
  const lambda = childOfType(childOfType(suffix, 'annotated_lambda') ?? suffix, 'lambda_literal');
  return { callee, arguments: argumentsIn(suffix), lambda };
}

export function argumentsIn(node: Node | undefined): Argument[] {
  return partsOf(childOfType(node, 'value_arguments')).flatMap((argument) => {
    const [first, second] = partsOf(argument);
    return first ? [second ? { key: first.text, value: second } : { value: first }] : [];
  });
}

/** The node whose children are the statements of a function's body or a lambda. */
export function statementsIn(body: Node): Node {
  return childOfType(body, 'statements') ?? body;
}
