import { posix } from 'node:path';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { commitUrl, editUrl, newIssueUrl, sourceUrl } from '../../src/lib/core/model/revision.ts';
import { sourceLink } from '../../src/lib/site/marks.ts';
import { sourceOf } from '../../src/lib/site/refs.ts';
import { fromTop, pageSet, relativeTo, siteUrl } from '../../src/lib/site/urls.ts';

describe('pages', () => {
  it('SITE-005 are named by their IDs, folder and all', () => {
    const ids = ['REQ-001', '001-login/REQ-028a', 'gate.store.crash_safe', 'über/REQ-1'];
    expect(ids.map((id) => fromTop(pageSet('x', ids).url(id)))).toEqual([
      'x/REQ-001.html',
      'x/001-login/REQ-028a.html',
      'x/gate.store.crash_safe.html',
      'x/%C3%BCber/REQ-1.html',
    ]);
  });

  it('SITE-005 differ for IDs that a file system would confuse, in whatever order they come', () => {
    const ids = ['req-1', 'a b/REQ-1', 'REQ-1', 'a-b/REQ-1'];
    for (const order of [ids, ids.toReversed()])
      expect(ids.map(pageSet('x', order).slug)).toEqual(['req-1~2', 'a-b/REQ-1~2', 'REQ-1', 'a-b/REQ-1']);
  });

  it('SITE-005 fit in a file name, however long the number', () => {
    const id = `REQ-${'1'.repeat(300)}`;
    expect(pageSet('x', [id]).slug(id)).toHaveLength(240);
  });

  it('SITE-005 stay inside their folder and apart, whatever the IDs', () => {
    const piece = fc.constantFrom('..', '.', '/', '\\', 'a', 'A', '~2', '%2e', '#', '?', ' ', 'é', 'e\u0301', 'con');
    fc.assert(
      fc.property(fc.uniqueArray(fc.string({ unit: piece, maxLength: 5 })), (ids) => {
        const pages = pageSet('x', ids);
        const files = ids.map((id) => `x/${pages.slug(id)}.html`);
        expect(files.map(posix.normalize)).toEqual(files);
        expect(new Set(files.map((file) => file.normalize().toLowerCase())).size).toBe(ids.length);
        const reached = ids.map((id) => new URL(fromTop(pages.url(id)), 'https://host/').pathname.slice(1));
        expect(reached.map(decodeURIComponent)).toEqual(files);
      }),
    );
  });

  it('SITE-001 find their way to the top', () => {
    expect(['index.html', 'a/b.html', 'a/b/c.html'].map((path) => relativeTo(siteUrl(path), siteUrl('')))).toEqual([
      './',
      '../',
      '../../',
    ]);
  });
});

describe('source links', () => {
  const at = (remote) => ({ remote, commit: 'abc', branch: 'fix/it', prefix: 'app/' });
  const place = { file: 'tests/a #1.py', line: 3, endLine: 9 };

  it.each([
    [
      'https://github.com/o/r',
      'blob/abc/app/tests/a%20%231.py#L3-L9',
      'commit/abc',
      'edit/fix/it/app/a.md',
      'issues/new?title=T&body=B',
    ],
    [
      'https://gitlab.example.com/o/sub/r',
      '-/blob/abc/app/tests/a%20%231.py#L3-9',
      '-/commit/abc',
      '-/edit/fix/it/app/a.md',
      '-/issues/new?issue%5Btitle%5D=T&issue%5Bdescription%5D=B',
    ],
    [
      'https://bitbucket.org/o/r',
      'src/abc/app/tests/a%20%231.py#lines-3:9',
      'commits/abc',
      'src/fix/it/app/a.md?mode=edit',
      'issues/new?title=T&content=B',
    ],
  ])('SITE-006 take the form of %s', (remote, ...paths) => {
    const revision = at(remote);
    const urls = [
      sourceUrl(revision, place),
      commitUrl(revision, 'abc'),
      editUrl(revision, 'a.md'),
      newIssueUrl(revision, 'T', 'B'),
    ];
    expect(urls).toEqual(paths.map((path) => `${remote}/${path}`));
  });

  it('SITE-006 ask for the source of Markdown, where lines have anchors', () => {
    expect(sourceUrl(at('https://github.com/o/gitlab'), { file: 'a.md', line: 3 })).toBe(
      'https://github.com/o/gitlab/blob/abc/app/a.md?plain=1#L3',
    );
  });

  it('SITE-006 are plain text with no remote, no commit, or a file outside the root', () => {
    const whole = at('https://github.com/o/r');
    for (const revision of [
      { ...whole, remote: undefined },
      { ...whole, commit: undefined },
    ])
      expect(sourceLink(sourceOf(revision, place)).html).toBe('<span class="source">tests/a #1.py:3</span>');
    expect(sourceUrl(whole, { file: '../run.xml' })).toBeUndefined();
  });
});
