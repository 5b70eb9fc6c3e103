import type { Rule } from '../../core/model/analysis.ts';
import { locationOf } from '../../core/model/location.ts';
import { inWords } from '../../core/util/text.ts';
import { manualMethods, methodName, methodsOf } from './methods.ts';
import { badRecordProblem, dayOf } from './model.ts';

export const recordRules: Rule[] = [
  {
    name: 'record-invalid',
    severity: 'error',
    locked: true,
    summary: 'A record of manual verification cannot be used',
    explanation:
      'It is incomplete, damaged or dated in the future. It proves nothing, and while it may be the newest, no earlier pass stands.',
    check: ({ records, question }) =>
      [...records.byRequirement.values()]
        .flat()
        .filter(({ status }) => status === 'future')
        .map((record) =>
          badRecordProblem(
            record,
            `A record of ${record.requirement} is dated ${dayOf(record)}, and today is ${question.today}.`,
            'Correct its `date`, or delete it.',
          ),
        ),
  },
  {
    name: 'record-unknown',
    severity: 'error',
    summary: 'A record names no known requirement',
    explanation: 'A mistyped ID could hide a failure. Records of a retired requirement can stay.',
  },
  {
    name: 'record-method',
    severity: 'warning',
    summary: 'A requirement was checked by another method than it names',
    explanation:
      'Where it names one method, the record still decides its state. Any method meets a requirement that only says "manual".',
    check: ({ records, requirements }) =>
      requirements.flatMap((requirement) => {
        const [record] = records.byRequirement.get(requirement.id) ?? [];
        if (record?.status !== 'current' || !requirement.needsOwnProof) return [];
        const asked = manualMethods(methodsOf(requirement));
        if (asked.includes('manual') || asked.includes(record.method)) return [];
        return {
          subject: requirement.id,
          message: `${requirement.id} is verified by ${inWords(asked)}, but was checked by ${methodName(record.method)}.`,
          hint: 'Check it as it says and attest again, or change the method that it names.',
          ...locationOf(record),
        };
      }),
  },
];
