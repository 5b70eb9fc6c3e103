import { describe, expect, it } from 'vitest';
import { initIn, listing } from './support.ts';

const thrice = (write) => ['REQ-001', 'REQ-002', 'REQ-003'].map((id, n) => write(id, 'abc'[n])).join('\n');
const commented = (comment) => ({
  'tests/test_a.py': thrice((id, name) => `# ${comment.replace('ID', id)}\ndef test_${name}():\n    run()\n`),
});
const called = (call) => ({
  'a_test.go': `package a\n${thrice((id, name) => `func Test${name.toUpperCase()}(t *testing.T) {\n\t${call.replace('ID', id)}\n\trun(t)\n}\n`)}`,
});
const initWith = (tests) => initIn({ 'spec/a.md': listing('REQ'), ...tests });

describe('INIT-003 the patterns that init learns', () => {
  it.each([
    ['This test validates a fixed requirement ({ids})', commented('This test validates a fixed requirement (ID).')],
    ['@llr {ids}', commented('@llr ID')],
    ['Covers: {ids}', commented('Covers: ID')],
    ['Tests_{ids}', commented('Tests_ID: it works')],
    ['{ids}', commented('ID')],
    ['{ids}', commented('ID #2, the happy path')],
    ['{ids}', commented('ID (integration)')],
    ['{ids}', commented('ID adds an item')],
    ['{ids}:', commented('ID: it works')],
    ['[{ids}]', commented('[ID] it works')],
    ['trace.Req(t, "{ids}")', called('trace.Req(t, "ID")')],
    [
      'Spec(number = "{ids}")',
      {
        'src/test/ATest.java': `class ATest {\n${thrice((id, name) => `@Spec(number = "${id}", text = "x")\n@Test void ${name}() { run(); }`)}\n}`,
      },
    ],
  ])('writes %s', async (pattern, tests) => {
    const { config, said } = await initWith(tests);
    expect(config.citations.patterns.map((each) => each.replace(/^@(?=Spec)/, ''))).toEqual([pattern]);
    expect(said).toMatch(/3 linked to tests.*links 3 tests to 3 requirements, as at \S+:\d+: .*REQ-001/s);
  });

  it.each([
    ['a denial', commented('Does not cover ID')],
    ['a task', commented('TODO: verify ID')],
    ['a pointer', commented('See ID')],
    ['a step of the set-up', commented('ARRANGE: ID')],
    ['proof that lies elsewhere', commented('The token is validated by ID')],
    ['a relative', commented('Related requirement: ID')],
    ['an obstacle', commented('Blocked by ID')],
    ['an ID that starts a sentence', commented('ID was split last year')],
    ['the number of a document', commented('SPEC-006 ID')],
    ['an aside', commented('(ID): the budget is spent here')],
    ['the reason for silencing a linter', commented('noqa: S603 REQ:ID runs our own binary')],
    ['a pending citation', commented('spec: ID — PENDIENTE. Vive en el cliente')],
    ['a pending citation with a reason', commented('Covers ID (pending: needs a browser)')],
    ['data', called('db.GetRequirement("ID")')],
    ['a function under test', called('checkCoverage("ID")')],
    ['a word that only starts like a claim', called('tracker.Track("ID")')],
    ['a call whose result is kept', called('got := spec.Requirement("ID")')],
    [
      'a noun before one bracket',
      { 'tests/test_a.py': 'def test_a():\n    # A cheap check (REQ-001, REQ-002: the rest is slow)\n    run()\n' },
    ],
    ['a form that is used once', { 'tests/test_a.py': '# Covers REQ-001\ndef test_a():\n    run()\n' }],
  ])('writes none for %s', async (_, tests) => {
    const { config, said } = await initWith(tests);
    expect(config.citations).toBeUndefined();
    expect(said).toContain('0 linked to tests');
  });

  it('learns a list of IDs and criteria after an attribute, in any file of a test project', async () => {
    const method = (ids, name) => `[Fact] // ${ids}\npublic void ${name}() { Run(); }\n`;
    const { config, said } = await initIn({
      'spec/a.md': listing('L2'),
      'Shop.Tests/CartSpec.cs': `public class CartSpec {\n${method('L2-001 #1, L2-002 #4', 'A')}${method('L2-003 #2', 'B')}}`,
    });
    expect(config.citations.patterns).toEqual(['{ids}']);
    expect(said).toContain('3 linked to tests');
  });

  it('learns each wording of a claim, though it is used once', async () => {
    const wordings = { a: 'Covers ID', b: 'Requirement: ID', c: 'ID: it works' };
    const source = thrice((id, name) => `# ${wordings[name].replace('ID', id)}\ndef test_${name}():\n    run()\n`);
    const { config } = await initWith({ 'tests/test_a.py': source });
    expect(config.citations.patterns).toEqual(['Covers {ids}', 'Requirement: {ids}', '{ids}:']);
  });

  it('leaves a form whose words it does not know as a comment', async () => {
    const { config, said } = await initWith(commented('Belegt ID'));
    expect(config.citations).toBeUndefined();
    expect(said).toMatch(/Left as a comment: .*Belegt \{ids\} links 3 tests/);
  });
});

describe('INIT-003 IDs in comments that have no set wording', () => {
  const IDS = [1, 2, 3, 4].map((n) => `REQ-00${n}`);
  const MARKED = [1, 2, 3, 4, 5, 6, 7, 8, 9].map((n) => `REQ-10${n}`);
  const spec = { 'spec/a.md': [...IDS, ...MARKED].map((id) => `- **${id}**: It must work.\n`).join('') };
  const wordings = ['ID: adds', 'ID: sums', 'Pays by card (ID).', 'TC-1, for ID'];
  const free = IDS.map((id, n) => `def test_${n}():\n    """${wordings[n].replace('ID', id)}"""\n    run()\n`).join('');

  it('are only offered, with a count, but for those that lead a comment or tag its sentence', async () => {
    const { config, said } = await initIn({ ...spec, 'tests/test_a.py': free });
    expect(config.citations).toEqual({ patterns: ['{ids}:'], descriptions: true });
    expect(said).toMatch(/3 linked to tests.*Left as a comment: .*\.\.\. \{ids\} links 4 tests to 4 requirements/s);
  });

  it('link nothing where they are remarks in words that no list holds', async () => {
    const remarks = ['Distinct from ID', 'Narrowed from ID last year', 'Anders als ID', 'Lays the ground for ID'];
    const source = IDS.map((id, n) => `# ${remarks[n].replace('ID', id)}\ndef test_${n}():\n    run()\n`).join('');
    const { config, said } = await initIn({ ...spec, 'tests/test_a.py': source });
    expect(config.citations).toBeUndefined();
    expect(said).toContain('0 linked to tests');
  });

  it.each([
    ['one requirement is all that they link', 0],
    ['the tests of another family keep to a tag', 3],
  ])('are only offered as descriptions where %s', async (_, tagged) => {
    const tags = IDS.slice(0, tagged).map((id, n) => `# @llr ${id}\ndef test_${n}():\n    run()\n`);
    const described = [7, 8].map((n) => `def test_${n}():\n    """Works offline (NFR-001)."""\n    run()\n`);
    const { config, said } = await initIn({
      ...spec,
      'spec/quality.md': '- **NFR-001:** It must work offline.',
      'tests/test_a.py': [...tags, ...described].join(''),
    });
    expect(config.citations?.descriptions).toBeUndefined();
    expect(said).toMatch(/Left as a comment: .*descriptions: true links 2 tests/);
  });

  it('are learnt by their label, where all have one', async () => {
    const labelled = IDS.map((id, n) => `def test_${n}():\n    """:links: ${id}"""\n    run()\n`).join('');
    const { config, said } = await initIn({ ...spec, 'tests/test_a.py': labelled });
    expect(config.citations.patterns).toEqual(['links: {ids}']);
    expect(said).toContain('4 linked to tests');
  });

  it('are not learnt after "Requires:", which may name a precondition', async () => {
    const tests = [1, 2, 3, 4].map((n) => `def test_${n}():\n    """Requires: REQ-00${n}"""\n    run()\n`).join('');
    const { config } = await initIn({ ...spec, 'tests/test_a.py': tests });
    expect(config.citations).toBeUndefined();
  });

  it('are not learnt from a constructor that takes the ID as data', async () => {
    const tests = [1, 2, 3].map((n) => `def test_${n}():\n    assert render(Requirement(id="REQ-00${n}"))\n`).join('');
    expect((await initIn({ ...spec, 'tests/test_a.py': tests })).config.citations).toBeUndefined();
  });

  it('are learnt after the name of a Go test, whatever words that holds', async () => {
    const tests = ['Missing', 'Present'].map(
      (name, n) => `// Test${name} covers REQ-00${n + 1}.\nfunc Test${name}(t *testing.T) { run(t) }`,
    );
    const { config } = await initIn({ ...spec, 'a_test.go': `package a\n\n${tests.join('\n\n')}\n` });
    expect(config.citations.patterns).toEqual(['covers {ids}']);
  });

  it('are learnt as one form where each test has a number of its own', async () => {
    const tests = [1, 2, 3].map((n) => `# Test ${n} (REQ-00${n}): adds\ndef test_${n}():\n    run()\n`).join('');
    const { config, said } = await initIn({ ...spec, 'tests/test_a.py': tests });
    expect(config.citations.patterns).toEqual(['Test {n} ({ids})']);
    expect(said).toContain('3 linked to tests');
  });

  it('are all only offered where most tests have a marker', async () => {
    const marked = MARKED.map((id, n) => `@pytest.mark.requirement("${id}")\ndef test_${n}():\n    run()\n`).join('');
    const { config, said } = await initIn({ ...spec, 'tests/test_a.py': free, 'tests/test_b.py': marked });
    expect(config.citations).toBeUndefined();
    expect(said).toMatch(/9 linked to tests.*Left as a comment: .*\.\.\. \{ids\}/s);
  });

  it('are learnt where the marker is only for another family', async () => {
    const criteria = MARKED.map((id) => id.replace('REQ', 'AC'));
    const marked = criteria.map((id, n) => `@pytest.mark.requirement("${id}")\ndef test_${n}():\n    run()\n`).join('');
    const { config } = await initIn({
      'spec/a.md': spec['spec/a.md'].replaceAll('REQ-10', 'AC-10'),
      'tests/test_a.py': free,
      'tests/test_b.py': marked,
    });
    expect(config.citations.patterns).toEqual(['{ids}:']);
  });

  it('are only offered where they name more unknown IDs than known ones', async () => {
    const comments = ['REQ-001, REQ-200, REQ-201', 'REQ-001', 'REQ-001'];
    const tests = comments.map((ids, n) => `def test_${n}():\n    # ${ids}\n    run()\n`).join('');
    const { config, said } = await initIn({ ...spec, 'tests/test_a.py': tests });
    expect(config.citations).toBeUndefined();
    expect(said).toContain('add it: {ids} links');
  });

  it('are found in files that are marked as tests, and in no helper, where usual ones hold IDs too', async () => {
    const titled = (id) => `it('${id} adds', () => { expect(add()).toBe(1); });\n`;
    const { config, said } = await initIn({
      ...spec,
      'src/a.spec.ts': titled('REQ-001'),
      'src/b.spec.node.ts': titled('REQ-002'),
      'tests/helper.py': 'def test_req_003():\n    run() # REQ-003\n',
    });
    expect(config.tests[0]).toBe('**/*.spec.*.ts');
    expect(said).toContain('2 linked to tests');
  });

  it('are found in test files of any name, where no usual one holds an ID', async () => {
    const { config, said } = await initIn({ ...spec, 'tests/ut001_cart.py': free });
    expect(config.tests).toEqual(['tests/*.py']);
    expect(said).toContain('3 linked to tests');
  });
});

it("INIT-003 learns a label before OpenSpec's IDs", async () => {
  const { config, said } = await initIn({
    'openspec/specs/auth/spec.md': '### Requirement: Sign in\nIt SHALL.\n#### Scenario: Locked\n#### Scenario: Open\n',
    'a.test.js': ['locked', 'open'].map((name) => `// @covers auth/sign-in.${name}\nit('a', () => run());`).join('\n'),
  });
  expect(config.citations.patterns).toEqual(['@covers {ids}']);
  expect(said).toContain('2 linked to tests');
});

it('INIT-003 only offers a wordless comment that adds next to nothing to markers', async () => {
  const ids = Array.from({ length: 70 }, (_, n) => `REQ-${100 + n}`);
  const marked = ids.map((id, n) => `@pytest.mark.requirement("${id}")\ndef test_${n}(): run()`);
  const exempt = [1, 2].map((n) => `# CFG-00${n} はテスト免除\ndef test_stub_${n}(): run()`);
  const { config } = await initIn({
    'spec/a.md': listing('CFG') + ids.map((id) => `- **${id}**: It must work.`).join('\n'),
    'tests/test_a.py': [...marked, ...exempt].join('\n'),
  });
  expect(config.citations).toBeUndefined();
});
