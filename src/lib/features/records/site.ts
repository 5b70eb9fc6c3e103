import type { Requirement } from '../../core/model/requirement.ts';
import { commitUrl, shortHash } from '../../core/model/revision.ts';
import { daysBetween } from '../../core/util/dates.ts';
import { compareText, inWords } from '../../core/util/text.ts';
import { firstOf } from '../../site/html.ts';
import { repositorySource, requirementRef, sourceOf } from '../../site/refs.ts';
import type { Label, Panels, SiteData } from '../../site/site.ts';
import { requirementsUrl } from '../../site/urls.ts';
import { methodName, unrecordedMethods } from './methods.ts';
import { dayOf, type VerificationRecord } from './model.ts';
import { isForWording } from './status.ts';
import { attestCommand, describeHistory, describeRecord, recordLabel } from './words.ts';

export const panels: Panels = {
  requirement: [{ component: 'records/components/RequirementPanel.astro', order: 38, view: requirementPanel }],
  dashboard: [{ component: 'records/components/DashboardSection.astro', order: 35, view: dashboardSection }],
};

export function requirementPanel(site: SiteData, requirement: Requirement) {
  const { id, needsOwnProof } = requirement;
  const records = site.analysis.records.byRequirement.get(id) ?? [];
  if (records.length === 0 && !needsOwnProof) return undefined;
  const awaited = unrecordedMethods(requirement, records);
  return {
    awaited: awaited[0] && {
      methods: inWords(awaited.map(methodName)),
      command: attestCommand(requirement, awaited[0]),
    },
    records: firstOf(records, 50, 'the output of `tracebook check --format json`', (record) =>
      recordView(site, record, requirement),
    ),
  };
}

function recordView(site: SiteData, record: VerificationRecord, requirement: Requirement) {
  const { revision } = site.analysis;
  const { note, expires, commit, wording, fields = [], evidence = [], changedEvidence, added } = record;
  return {
    label: recordLabel(record),
    sentence: `${describeRecord(record)}.`,
    note,
    expires,
    checked: commit ? { name: shortHash(commit), href: commitUrl(revision, commit) } : undefined,
    wording: isForWording(record, requirement) ? 'As above' : [wording, ...fields].join(' — '),
    evidence: evidence.map(({ file }) => ({
      source: repositorySource(site, { file }),
      isChanged: changedEvidence.includes(file),
    })),
    history: { text: describeHistory(record), href: commitUrl(revision, added?.commit) },
    source: sourceOf(revision, record),
  };
}

const NOTICE_DAYS = 30;

export function dashboardSection(site: SiteData) {
  const { requirements, records, question, summary } = site.analysis;
  const manual = requirements.filter(({ needsOwnProof, hasRecord }) => needsOwnProof || hasRecord);
  if (manual.length === 0) return undefined;
  const due = manual.flatMap((requirement): { id: string; label: Label; day: string }[] => {
    const { id, state, needsOwnProof } = requirement;
    const all = records.byRequirement.get(id) ?? [];
    const [record] = all;
    if (!record || (record.result === 'pass' && unrecordedMethods(requirement, all).length > 0))
      return state === 'process' ? [] : [{ id, label: { label: 'No record', tone: 'warning' }, day: '' }];
    // Its tests prove it, and nothing asks for the record.
    if (!needsOwnProof && (state === 'tested' || state === 'verified')) return [];
    const { status, result } = record;
    const [expires] = all.flatMap((each) => (each.status === 'current' && each.expires) || []).sort();
    if (status !== 'current' || result === 'fail') return [{ id, label: recordLabel(record), day: dayOf(record) }];
    if (!expires || daysBetween(question.today, expires) > NOTICE_DAYS) return [];
    return [{ id, label: { label: `Holds until ${expires}`, tone: 'neutral' }, day: expires }];
  });
  const isFailure = ({ label }: { label: Label }) => Number(label.tone === 'bad');
  due.sort((a, b) => isFailure(b) - isFailure(a) || compareText(a.day, b.day));
  return {
    attested: {
      value: summary.byState.attested ?? 0,
      label: "attested, on a person's word",
      href: requirementsUrl({ state: 'attested' }),
    },
    waiting: { value: due.length, label: `to check now or within ${NOTICE_DAYS} days` },
    due: firstOf(due, 6, 'the list of requirements', ({ id, label }) => ({
      id,
      href: requirementRef(site, id)?.href,
      label,
    })),
  };
}
