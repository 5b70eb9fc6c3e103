import { describe, expect, it } from 'vitest';
import { loadConfig } from '../../src/lib/core/load/config.ts';
import { Loader } from '../../src/lib/core/load/loader.ts';
import { isSample } from '../../src/lib/core/load/survey.ts';
import { doorstop } from '../../src/lib/formats/requirements/doorstop/index.ts';
import { registry } from '../../src/lib/registry.ts';
import { analyzeFiles, findingsOf, memoryRepository, statesOf } from '../support/project.ts';

const settings = (prefix, more = '') => `settings:\n  prefix: ${prefix}\n${more}`;
const analyze = (files, glob = '**/.doorstop.yml') =>
  analyzeFiles({ 'tracebook.yaml': `requirements: ["${glob}"]`, 'reqs/.doorstop.yml': settings('REQ'), ...files });
const faultsOf = (analysis) => findingsOf(analysis).filter((each) => !/ info |uncovered|nothing-linked/.test(each));

const FILES = {
  'reqs/REQ001.yml': "level: '1.10'\nheader: Last\nnormative: true\ntext: It shall stop.\nasil: B\nstatus: Draft\n",
  'reqs/REQ002.yml': 'level: 1.0\nnormative: false\ntext: |\n  Safety\n  About it.\n',
  'reqs/more/REQ003.yml': 'level: 1.2\nactive: false\ntext: It shall hum.\n',
  'reqs/notes.yml': 'colour: red\n',
  'reqs/sw/.doorstop.yml': settings('SW', '  parent: REQ\n  itemformat: markdown\n'),
  'reqs/sw/SW-brake.md':
    '--- \nlevel: 1\nnormative: true\nlinks:\n- req1: Ab-3_x=\n- REQ002\n---\n\n# Brake\n\nIt shall **brake**.\n',
  'reqs/sw/README.md': '# Software\n',
};

describe('DOOR-001: items', () => {
  it.each(['**/.doorstop.yml', 'reqs/**/{REQ,SW}*'])('reads those that %s lists', async (glob) => {
    const analysis = await analyze(FILES, glob);
    const byId = Object.fromEntries(analysis.requirements.map((each) => [each.id, each]));
    expect(statesOf(analysis)).toEqual({ REQ001: 'uncovered', REQ003: 'inactive', 'SW-brake': 'uncovered' });
    expect(byId.REQ001).toMatchObject({ title: 'Last', status: 'draft', ownFields: [{ name: 'asil', text: 'B' }] });
    expect(byId['SW-brake']).toMatchObject({
      file: 'reqs/sw/SW-brake.md',
      title: 'Brake',
      statement: 'It shall **brake**.',
      parents: ['REQ001'],
      ownFields: [{ name: 'links', text: 'REQ002' }],
    });
    expect(faultsOf(analysis)).toEqual([]);
  });

  it('reports each item that it cannot understand', async () => {
    const analysis = await analyze({
      'reqs/REQ001.yml': 'level: 1\ntext: a: b\n',
      'reqs/REQ002.yml': '',
      'reqs/REQ003.yml': 'text: It shall stop.\nnormative: maybe\nlinks: [REQ009]\n',
    });
    expect(faultsOf(analysis).sort()).toEqual([
      'reqs/REQ001.yml:2 error file-unreadable reqs/REQ001.yml',
      'reqs/REQ002.yml:1 error file-unreadable reqs/REQ002.yml',
      'reqs/REQ003.yml:2 error schema REQ003',
      'reqs/REQ003.yml:3 error id-unknown REQ009',
    ]);
  });
});

it('DOOR-002: shows a document as one page, by level', async () => {
  const { documents } = await analyze(FILES);
  expect(documents.map(({ file }) => file).sort()).toEqual(['reqs/.doorstop.yml', 'reqs/sw/.doorstop.yml']);
  expect(documents.find(({ file }) => file === 'reqs/.doorstop.yml').text).toBe(
    '# REQ\n\n## Safety\n\nAbout it.\n\n### REQ001: Last\n\nIt shall stop.\n',
  );
});

it('DOOR-003: links the tests that a reference points at', async () => {
  const references = [
    'references:\n- { type: file, path: tests/test_a.py }',
    'references:\n- { type: file, path: tests/test_a.py, keyword: test_stops }',
    'ref: STARTING',
    'ref: start',
    'references:\n- { type: file, path: src/a.py }',
    'references:\n- { type: file, path: tests/test_a.py, keyword: test_gone }',
    'references:\n- { type: file, path: tests/test_gone.py }',
  ];
  const analysis = await analyze({
    ...Object.fromEntries(references.map((each, at) => [`reqs/REQ00${at + 1}.yml`, `text: It shall.\n${each}\n`])),
    'src/a.py': 'def start():\n    return 1\n',
    'tests/test_a.py': '# STARTING\ndef test_starts():\n    assert start()\n\ndef test_stops():\n    assert stop()\n',
  });
  const names = analysis.requirements.map(({ tests }) => tests.map(({ test }) => test.path.at(-1)).join());
  expect(names).toEqual(['test_starts,test_stops', 'test_stops', 'test_starts', '', '', '', '']);
  expect(faultsOf(analysis).sort()).toEqual([
    'reqs/REQ006.yml:3 error test-not-found REQ006',
    'reqs/REQ007.yml:3 error test-file-not-found REQ007',
  ]);
});

it('DOOR-004: finds documents, less those that are skipped or are test data', async () => {
  const repository = memoryRepository({
    'reqs/.doorstop.yml': settings('REQ'),
    'old/.doorstop.yml': settings('OLD'),
    'old/.doorstop.skip': '',
    'tests/docs/.doorstop.yml': settings('TST', '  parent: REQ\n'),
    'tests/data/.doorstop.yml': settings('REQ'),
  });
  const loader = new Loader(repository, await loadConfig(repository, registry), new Map());
  expect(await doorstop.find(loader, (path) => !isSample(path))).toEqual([
    'reqs/.doorstop.yml',
    'tests/docs/.doorstop.yml',
  ]);
});
