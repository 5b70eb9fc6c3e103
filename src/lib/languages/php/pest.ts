// Pest's tests, which are calls with a chain of modifiers: `it('adds', function () { … })->with([…])->skip()`.

import { bodyTraits, unwrittenTraits } from '../body.ts';
import { verifiesAbove } from '../comments.ts';
import { allSteps, evaluate, inSequence, LITERALS_ONLY, type Step } from '../flow.ts';
import { applyFocus, focused } from '../focus.ts';
import { hollowTraits } from '../hollow/traits.ts';
import {
  addTest,
  combine,
  enter,
  FILE_SCOPE,
  markerCitations,
  type Reading,
  reachTraits,
  type Scope,
  setUpTraits,
  type Traits,
  titleTraits,
} from '../reading.ts';
import { field, type Node, partsOf } from '../syntax.ts';
import { IDIOMS } from './idioms.ts';
import {
  citingTags,
  firstString,
  isString,
  PHP,
  rowsIn,
  stringsAmong,
  tableTraits,
  titleOf,
  valuesOf,
} from './values.ts';

/** What only describes a test. Any other link in a chain is a step of a test that has no function. */
const MODIFIER = /^(skip\w*|only\w*|todo|wip|done|with|repeat|group|depends|covers\w*|issue|ticket|assignee|pr|note)$/;

interface Chain {
  name: string;
  call: Node;
  links: Node[];
  step: Step;
}

export function readPest(statements: Node[], reading: Reading): void {
  readSuite(statements, FILE_SCOPE, reading);
  applyFocus(reading.found, reading.found.tests, '->only()');
}

function readSuite(statements: Node[], outer: Scope, reading: Reading): void {
  const chains = inSequence(statements, LITERALS_ONLY)
    .flatMap(({ node, runs }) => allSteps(node, LITERALS_ONLY, runs))
    .flatMap((step) =>
      step.runs === false
        ? step.node.descendantsOfType('expression_statement').map((node) => ({ ...step, node }))
        : step,
    )
    .flatMap((step) => chainOf(step) ?? []);
  const hooks = chains.filter(({ name, step }) => /^(before(Each|All)|uses|pest)$/.test(name) && step.runs !== false);
  const scope = combine(outer, ...hooks.map((hook) => hookTraits(hook, reading)));
  for (const chain of chains) {
    const { name, call, links, step } = chain;
    const [first, callback] = valuesOf(call);
    if (!first || !(/^(it|test|todo|describe|arch)$/.test(name) || reading.settings.functions.includes(name))) continue;
    const title = titleOf(first);
    // Pest puts the name of a row in place of `:dataset`.
    if (title.text.includes(':dataset'))
      Object.assign(title, { text: title.text.replaceAll(':dataset', '$dataset'), templated: true });
    const own = [
      titleTraits(title),
      verifiesAbove(step.node, reading),
      reachTraits(step.runs),
      ...links.map((link) => linkTraits(link, reading)),
    ];
    const inner = enter(scope, name === 'it' ? `it ${title.text}` : title.text, ...own);
    const body = field(callback, 'body');
    if (name === 'describe')
      readSuite(body?.type === 'compound_statement' ? partsOf(body) : body ? [body] : [], inner, reading);
    else
      addTest(
        reading,
        combine(
          inner,
          callback ? callbackTraits(callback, reading) : hasSteps(chain) ? {} : { mode: 'todo' },
          body && !hasSteps(chain) ? hollowTraits(body, IDIOMS, reading) : {},
        ),
        step.node,
      );
  }
}

function chainOf(step: Step): Chain | undefined {
  const links: Node[] = [];
  let call = step.node.type === 'expression_statement' ? partsOf(step.node)[0] : step.node;
  for (; call && /^member_(call|access)_expression$/.test(call.type); call = field(call, 'object')) links.push(call);
  if (call?.type !== 'function_call_expression') return undefined;
  return { name: field(call, 'function')?.text.replace(/^\\/, '') ?? '', call, links: links.reverse(), step };
}

function hasSteps({ name, links }: Chain): boolean {
  return name !== 'todo' && links.some((link) => !MODIFIER.test(field(link, 'name')?.text ?? ''));
}

function callbackTraits(callback: Node, { settings }: Reading): Traits {
  const body = field(callback, 'body');
  if (!body) return {};
  if (body.type === 'compound_statement') return bodyTraits(body, PHP, settings.patterns);
  return (
    PHP.stopOf(body) ??
    unwrittenTraits(body, settings.patterns) ??
    (/^(null|true)$/.test(body.text) ? { mode: 'empty' } : {})
  );
}

/** `uses()->group(…)->in('Feature')` is about other files. */
function hookTraits({ call, links, step }: Chain, reading: Reading): Traits {
  if (links.some((link) => field(link, 'name')?.text === 'in')) return {};
  const [callback] = valuesOf(call);
  const traits = combine(
    callback ? setUpTraits(callbackTraits(callback, reading)) : {},
    ...links.map((link) => linkTraits(link, reading)),
  );
  return traits.mode && !step.runs ? { ...traits, mode: 'conditional' } : traits;
}

function linkTraits(link: Node, { settings }: Reading): Traits {
  const name = field(link, 'name') ?? link;
  const values = valuesOf(link);
  const [first] = values;
  if (settings.markers.includes(name.text)) return markerCitations(stringsAmong(values));
  if (/^(skipOn\w+|onlyOn\w+|skipLocally)$/.test(name.text)) return { mode: 'conditional', reason: name.text };
  switch (name.text) {
    case 'skip': {
      const condition = first?.type === 'arrow_function' ? field(first, 'body') : first;
      const holds = !first || isString(first) || evaluate(condition, LITERALS_ONLY);
      return holds === false ? {} : { mode: holds ? 'skipped' : 'conditional', reason: firstString(link) };
    }
    case 'todo':
      return { mode: 'todo' };
    case 'fails':
      return { mode: 'expected-failure' };
    case 'only':
      return focused(name);
    case 'group':
    case 'ticket':
      return citingTags(stringsAmong(values));
    case 'with':
      return combine({}, ...values.map((table) => tableTraits(rowsIn(table))));
    default:
      return {};
  }
}
