// Gives tests the StrictDoc and tracey markers in their comments.
import type { Citation, Test } from '../core/model/test.ts';
import {
  claimsProof,
  isAboutTests,
  type RelationMarker,
  relationMarkers,
  traceyReferences,
} from '../core/read/markers.ts';
import { commentAround, testsOfComment } from './owners.ts';
import type { Reading } from './reading.ts';
import { isRemark } from './remarks.ts';
import { isComment, lineOf, type Node } from './syntax.ts';

interface Placed {
  comment: Node;
  line: number;
}

export function readMarkers(root: Node, { text, found: { file, tests } }: Reading): void {
  if (tests.length === 0) return;
  function inComments<Marker extends { start: number; end: number }>(markers: Marker[]): (Marker & Placed)[] {
    return markers.flatMap((marker) => {
      const { start, end } = marker;
      const comment = commentAround(root.descendantForIndex(start, start + 1));
      if (!comment || isRemark(text, start, end)) return [];
      return {
        ...marker,
        comment,
        line: lineOf(comment) + text.slice(comment.startIndex, start).split('\n').length - 1,
      };
    });
  }

  const verifying = text.includes('[verify ') ? traceyReferences(text).filter(({ verb }) => verb === 'verify') : [];
  for (const { marker, comment, line } of inComments(verifying)) {
    const isAboutModule = !isComment(comment) || /^\/[/*]!/.test(comment.text);
    cite(testsOfComment(comment, tests, { mayOpenFile: isAboutModule }), { form: 'comment', text: marker, line });
  }

  const ranges: (RelationMarker & Placed)[] = [];
  for (const marker of inComments(relationMarkers(text))) {
    if (marker.scope === 'range_start') ranges.push(marker);
    else if (marker.scope !== 'range_end') citeRelation(marker, testsOfRelation(marker, file, tests));
    else {
      const start = ranges.pop();
      if (start?.ids.toSorted().join() === marker.ids.toSorted().join())
        citeRelation(start, testsOfRange(start, marker.line, file, tests));
    }
  }
}

function testsOfRelation({ scope, role, comment }: RelationMarker & Placed, file: string, tests: Test[]): Test[] {
  if (scope === 'file') return isAboutTests(file, role) ? tests : [];
  return testsOfComment(comment, tests, { mayOpenFile: false });
}

/** The tests that start in a range, and the one that it starts in. */
function testsOfRange({ line: first, role }: RelationMarker & Placed, last: number, file: string, tests: Test[]) {
  const takesTests = isAboutTests(file, role);
  return tests.filter(({ line, endLine }) => (line <= first ? first <= endLine : takesTests && line <= last));
}

function citeRelation({ ids, scope, role, line }: RelationMarker & Placed, tests: Test[]): void {
  // With no scope it may be another tool's, such as Prisma's, so a word that is like no ID is left alone.
  if (claimsProof(role)) cite(tests, { form: scope ? 'marker' : 'comment', text: ids.join(', '), line });
}

function cite(tests: Test[], citation: Citation): void {
  // Tests share the list that their suite gave them.
  for (const test of tests) test.citations = [...test.citations, citation];
}
