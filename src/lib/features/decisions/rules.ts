import type { Rule } from '../../core/model/analysis.ts';
import { fieldLocation } from '../../core/model/requirement.ts';
import { findCycles } from '../../core/util/collections.ts';
import { inWords, nearest } from '../../core/util/text.ts';
import { type Decision, type HistoryRow, statusNamed, WRITTEN_STATUSES } from './model.ts';

export const decisionRules: Rule[] = [
  {
    name: 'decision-duplicate',
    severity: 'error',
    summary: 'Two decisions have one ID',
    explanation:
      'It happens when two branches each take the next number. An annotation could mean either; only the first is used until one is renumbered.',
  },
  {
    name: 'decision-status-unknown',
    severity: 'error',
    summary: "A decision's status is not a known word",
    explanation:
      'Nobody can tell whether the decision holds, and a mistyped `superseded` would let code go on citing it. For a sentence in place of a status, this is a warning.',
    check: ({ decisions }) =>
      decisions.all.flatMap(({ id, status, file, record }) => {
        const [stated] = record.statuses;
        if (status !== 'unknown' || !stated) return [];
        const meant = nearest(/\p{L}+/u.exec(stated.text)?.[0] ?? '', WRITTEN_STATUSES, 2);
        const hint = meant ? `Did you mean ${meant}?` : `Start it with ${inWords(WRITTEN_STATUSES, 9, 'or')}.`;
        const message = `${id} has the status "${stated.text.slice(0, 60)}".`;
        // A sentence in place of a status is a way of writing, and no slip that could hide a `superseded`.
        const isProse = stated.text.split(' ').length > 5 && !meant && !/super[sc]e/i.test(stated.text);
        return { subject: id, severity: isProse ? 'warning' : undefined, message, hint, file, line: stated.line };
      }),
  },
  {
    name: 'decision-status-missing',
    severity: 'info',
    summary: 'A decision states no status',
    explanation: 'Some templates leave the status out. The decision is shown as unstated, and code may cite it.',
    check: ({ decisions }) =>
      decisions.all
        .filter(({ status }) => status === 'unstated')
        .map(({ id, file, line }) => ({
          subject: id,
          message: `${id} does not say whether it holds.`,
          hint: 'Add a line such as "Status: Accepted" under its title.',
          file,
          line,
        })),
  },
  {
    name: 'decision-status-conflict',
    severity: 'warning',
    summary: 'A decision has two statuses',
    explanation: 'One place was updated and another was not. The front matter counts until they agree.',
    check({ decisions }) {
      const accepted = new Set(decisions.all.filter(({ status }) => status === 'accepted').map(({ id }) => id));
      return decisions.all.flatMap(({ id, status, supersededBy, file, record }) => {
        const [first, second] = record.statuses;
        const other = second && statusNamed(second.text);
        const successor = status === 'accepted' && supersededBy.find((named) => accepted.has(named));
        const conflict = (fault: string, line = 1) => ({
          subject: id,
          message: `${id} is ${status} ${fault}.`,
          hint: 'Correct the one that is out of date.',
          file,
          line,
        });
        if (other && other !== 'unknown' && other !== status)
          return conflict(`in its front matter, but ${other} here`, second.line);
        return successor ? conflict(`by its status, but says that ${successor} supersedes it`, first?.line) : [];
      });
    },
  },
  {
    name: 'decision-successor-missing',
    severity: 'error',
    summary: 'A superseded decision has no successor',
    explanation:
      'A reader learns that it no longer holds, but not what does. If nothing replaces it, its status is `deprecated`.',
    check: ({ decisions }) =>
      decisions.all
        .filter(
          ({ status, supersededBy, record }) => status === 'superseded' && !supersededBy[0] && !record.successors[0],
        )
        .map(({ id, file, record }) => ({
          subject: id,
          message: `${id} is superseded, but no record says by what.`,
          hint: 'Write "Superseded by" and the decision that replaces it, or mark it deprecated.',
          file,
          line: record.statuses[0]?.line ?? 1,
        })),
  },
  {
    name: 'decision-not-superseded',
    severity: 'warning',
    summary: 'A decision supersedes one that does not say so',
    explanation:
      'The older record keeps its own status, so its readers and the code that names it go on as before. While the newer one is only proposed, this is a note.',
  },
  {
    name: 'decision-succession-unknown',
    severity: 'warning',
    summary: 'A decision replaces, or is partly replaced by, an unknown one',
    explanation:
      'The number has a slip, or the record is not among `decisions`. Where the field holds only prose, this is a note.',
  },
  {
    name: 'decision-successor-circular',
    severity: 'error',
    summary: 'Decisions supersede each other',
    explanation: 'Following the successors never reaches a decision that holds.',
    check: ({ decisions }) =>
      successorCycles(decisions.all).map(([{ id, file, record }, ...others]) => ({
        subject: id,
        message: `${id} is superseded by ${others.length > 0 ? `${inWords(others.map((other) => other.id))}, which leads back to it` : 'itself'}.`,
        hint: 'Remove the successor from the decision that holds today.',
        file,
        line: (record.successors[0] ?? record.statuses[0])?.line ?? 1,
      })),
  },
  {
    name: 'source-superseded',
    severity: 'warning',
    summary: 'An active requirement comes from a decision that no longer holds',
    explanation: 'Its reason is gone, so it may be obsolete too. Name the successor as its source, or retire it.',
    check({ decisions, requirements }) {
      const gone = decisions.all.filter(({ status }) => status === 'superseded' || status === 'rejected');
      const byId = new Map(gone.length > 0 ? requirements.map((requirement) => [requirement.id, requirement]) : []);
      return gone.flatMap(({ id, status, supersededBy, requirements: sourced }) =>
        sourced.flatMap((subject) => {
          const requirement = byId.get(subject);
          if (!requirement || requirement.state === 'inactive') return [];
          return {
            subject,
            detail: id,
            message: `${subject} comes from ${id}, which is ${status}.`,
            hint: `${supersededBy[0] ? `Check it against ${inWords(supersededBy)}` : 'Give it a source that holds'}, or retire it.`,
            ...fieldLocation(requirement, 'source'),
          };
        }),
      );
    },
  },
  {
    name: 'decision-version-mismatch',
    severity: 'error',
    summary: "A decision's versions disagree",
    explanation:
      'The front matter, the summary table and the newest history row must give one version, or an amendment was only half recorded.',
    check: ({ decisions }) =>
      decisions.all.flatMap(({ id, file, record: { versions, history } }) => {
        const newest = history.toSorted((a, b) => compareVersions(a.version, b.version)).at(-1);
        const stated = newest ? [...versions, { place: 'history', text: newest.version, line: newest.line }] : versions;
        const [oldest, ...later] = stated.toSorted((a, b) => compareVersions(a.text, b.text));
        const latest = later.at(-1);
        if (!oldest || !latest || compareVersions(oldest.text, latest.text) === 0) return [];
        return {
          subject: id,
          message: `${id} is at version ${oldest.text} in its ${oldest.place}, but ${latest.text} in its ${latest.place} (line ${latest.line}).`,
          hint: oldest.place === 'history' ? `Add a row for ${latest.text}.` : `Write ${latest.text} in every place.`,
          file,
          line: oldest.line,
        };
      }),
  },
  {
    name: 'decision-history-order',
    severity: 'error',
    summary: "A decision's history is out of order",
    explanation:
      'Versions must rise from row to row, as numbers: 1.10 follows 1.9. A project may list the newest first, if most of its histories do.',
    check({ decisions }) {
      const trend = decisions.all.reduce((sum, { record }) => sum + directionOf(record.history), 0);
      const direction = trend < 0 ? -1 : 1;
      return decisions.all.flatMap(({ id, file, record: { history } }) => {
        const index = history.findIndex((row, at) => {
          const above = history[at - 1];
          return above !== undefined && compareVersions(row.version, above.version) * direction <= 0;
        });
        const [above, row] = [history[index - 1], history[index]];
        if (!above || !row) return [];
        return {
          subject: id,
          message: `The history of ${id} lists ${row.version} after ${above.version}.`,
          hint: `List each version once, ${direction > 0 ? 'oldest' : 'newest'} first.`,
          file,
          line: row.line,
        };
      });
    },
  },
  {
    name: 'decision-modified-stale',
    severity: 'error',
    summary: 'A decision was changed after its last-modified date',
    explanation: 'Its own history has a later row, so a reader would take it to be older than it is.',
    check: ({ decisions }) =>
      decisions.all.flatMap(({ id, file, record: { lastModified, history } }) => {
        const days = history.flatMap(({ date }) => date ?? []);
        const newest = days.sort().at(-1);
        if (!lastModified || !newest || lastModified.text >= newest) return [];
        const message = `${id} was last modified on ${lastModified.text}, but its history goes on to ${newest}.`;
        return { subject: id, message, hint: `Write ${newest} or later.`, file, line: lastModified.line };
      }),
  },
  {
    name: 'annotation-unknown',
    severity: 'error',
    summary: 'An annotation names no decision',
    explanation: 'The record was removed or renumbered, or the number has a slip.',
  },
  {
    name: 'annotation-inactive',
    severity: 'error',
    summary: 'Code follows a decision that no longer holds',
    explanation:
      'The decision was rejected or superseded. Bring the code in line with what replaced it, then move the annotation. For a deprecated decision this is a warning.',
    check: ({ decisions }) =>
      decisions.all
        .filter(({ status }) => status === 'rejected' || status === 'superseded' || status === 'deprecated')
        .flatMap(({ id, status, supersededBy, annotations }) =>
          annotations.map(({ file, line }) => ({
            severity: status === 'deprecated' ? 'warning' : undefined,
            subject: id,
            detail: file,
            message: `A comment names ${id}, which is ${status}.`,
            hint: supersededBy[0]
              ? `Check the code against ${inWords(supersededBy)}, and name that instead.`
              : 'Change the code, or record the decision that it does follow.',
            file,
            line,
          })),
        ),
  },
  {
    name: 'annotation-unread',
    severity: 'warning',
    summary: 'An annotation is in a language with no grammar, or in a file that does not parse',
    explanation:
      'Only a syntax tree can tell a comment from a string, so the annotation is neither linked nor checked.',
  },
  {
    name: 'code-link-broken',
    severity: 'error',
    summary: 'A link into the code is broken',
    explanation:
      'The file or symbol of a `[[path#Symbol]]` link is gone, so the document describes code that has changed. Check that what it says still holds, then correct the link.',
  },
  {
    name: 'code-link-unchecked',
    severity: 'warning',
    summary: 'A linked symbol cannot be looked for',
    explanation:
      'The file exists, but its language has no grammar here, so a rename would go unseen. Link the file alone.',
  },
  {
    name: 'link-broken',
    severity: 'warning',
    summary: 'A link in a document leads nowhere',
    explanation:
      'A Markdown link or image names a file or heading that does not exist. Links to other hosts are not checked.',
  },
];

function successorCycles(decisions: Decision[]): [Decision, ...Decision[]][] {
  const byId = new Map(decisions.map((decision) => [decision.id, decision]));
  const rings = findCycles(byId.keys(), (id) => byId.get(id)?.supersededBy ?? []);
  return rings.map((ring) => ring.map((id) => byId.get(id)) as [Decision, ...Decision[]]);
}

/** Part by part, as numbers. `1` is `1.0`. */
function compareVersions(a: string, b: string): number {
  const [left, right] = [a.split('.'), b.split('.')];
  const parts = Array.from(
    { length: Math.max(left.length, right.length) },
    (_, at) => Number(left[at] ?? 0) - Number(right[at] ?? 0),
  );
  return parts.find((difference) => difference !== 0) ?? 0;
}

/** 1 if most rows rise, -1 if most fall. */
function directionOf(history: HistoryRow[]): number {
  const steps = history.slice(1).map((row, at) => Math.sign(compareVersions(row.version, history[at]?.version ?? '')));
  return Math.sign(steps.reduce((sum, step) => sum + step, 0));
}
