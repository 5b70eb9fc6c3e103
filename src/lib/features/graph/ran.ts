// Links from what tests ran. They change with every report, so they are no part of the graph that is exported.
import type { Analysis } from '../../core/model/analysis.ts';
import { indexById } from '../../core/model/requirement.ts';
import { codeRunFor, overlaps } from '../proof/lines.ts';
import { codeNode, graphOf } from './graph.ts';
import { type Explanation, nodeKey, RELATIONS } from './model.ts';

type Links = Explanation['links'];

const RUNS = { relation: 'runs', provenance: 'derived' } as const;

/** The files that a requirement's tests ran. */
export function filesRunFor(analysis: Analysis, id: string): Links {
  const requirement = indexById(analysis).get(id);
  const files = requirement ? [...codeRunFor(analysis)(requirement).keys()].sort() : [];
  return files.map((file) => ({ ...RUNS, direction: 'out', phrase: RELATIONS.runs[0], node: codeNode(file) }));
}

/** The requirements whose tests ran any of the wanted files, or that line of one. `near` says which. */
export function requirementsRunning(analysis: Analysis, isWanted: (file: string) => boolean, line?: number): Links {
  const { nodes } = graphOf(analysis);
  const runFor = codeRunFor(analysis, isWanted);
  return analysis.requirements.flatMap((requirement) => {
    const node = nodes.get(nodeKey('requirement', requirement.id));
    return [...runFor(requirement)].flatMap(([file, ran]): Links => {
      if (!node || (line !== undefined && !overlaps(ran, [line, line]))) return [];
      const near = line === undefined ? file : `${file}:${line}`;
      return [{ ...RUNS, direction: 'in', phrase: RELATIONS.runs[1], node, near }];
    });
  });
}
