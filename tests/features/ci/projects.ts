// A small project of each kind. `setUp` is what its owner ran before `init`, to make the lock file.
import { lines } from '../../support/project.ts';

const SPEC = {
  'tracebook.yaml': 'title: App\nrequirements: [spec/**/*.md]\n',
  'spec/a.md': '- **REQ-001:** It works.\n- **REQ-002:** It stays.\n',
  // Each of these would lose or damage a stored Tracebook of the obvious kind.
  '.gitignore': lines('node_modules', '*.tgz', '*.tar.gz', 'dist', '.yarn', '.pnp.*'),
  '.gitattributes': '* text eol=lf\n',
};

const TEST = "it('REQ-001 REQ-002', () => assert.equal(add(1, 1), 2));\n";
const CODE = { 'add.js': 'module.exports = (a, b) => a + b;\n' };
const manifest = (fields) => JSON.stringify({ name: 'app', private: true, ...fields });
const mocha = (fields) => ({
  ...SPEC,
  'package.json': manifest({ devDependencies: { mocha: '11.7.5' }, ...fields }),
  ...CODE,
  'test/a.test.js': `const assert = require('node:assert');\nconst add = require('../add.js');\n${TEST}`,
});

const PYTEST_REPORT = '<testsuite><testcase classname="tests.test_a" name="test_works_REQ_001_REQ_002"/></testsuite>';
const GO_REPORT = [
  { Action: 'run', Test: 'TestWorks_REQ_001_REQ_002' },
  { Action: 'pass', Test: 'TestWorks_REQ_001_REQ_002' },
  { Action: 'pass' },
]
  .map((event) => JSON.stringify({ ...event, Package: 'example.com/app' }))
  .join('\n');

/** `standIns` take the place of a toolchain that npm cannot supply, unless all the real ones are asked for. */
export const PROJECTS = {
  /** With no dependency to install, it is the quickest to play. */
  'node:test': {
    files: {
      ...SPEC,
      'package.json': manifest({ scripts: { test: 'node --test' } }),
      ...CODE,
      'a.test.js': `const assert = require('node:assert');\nconst { it } = require('node:test');\nconst add = require('./add.js');\n${TEST}`,
    },
  },
  npm: { files: mocha(), setUp: 'npm install --package-lock-only' },
  pnpm: {
    files: mocha({ packageManager: 'pnpm@10.18.0' }),
    setUp: 'npx --yes pnpm@10.18.0 install --lockfile-only',
  },
  'Yarn 4': {
    files: mocha({ packageManager: 'yarn@4.19.0' }),
    setUp: 'npx --yes --package=@yarnpkg/cli-dist@4.19.0 yarn install --mode=update-lockfile',
  },
  Bun: {
    files: {
      ...SPEC,
      'package.json': manifest({
        packageManager: 'bun@1.5.0',
        scripts: { test: 'bun test' },
        dependencies: { ms: '2.1.3' },
      }),
      'a.test.js':
        "import { expect, it } from 'bun:test';\nimport ms from 'ms';\nit('REQ-001 REQ-002', () => expect(ms('1s')).toBe(1000));\n",
    },
    setUp: 'npx --yes bun@1.5.0 install --lockfile-only',
  },
  Python: {
    files: {
      ...SPEC,
      'pyproject.toml': lines(
        '[project]',
        'name = "app"',
        'version = "1"',
        '[project.optional-dependencies]',
        'test = ["pytest"]',
      ),
      'app/__init__.py': 'TWO = 2\n',
      'tests/test_a.py': lines('from app import TWO', 'def test_works_REQ_001_REQ_002():', '    assert TWO == 2'),
    },
    standIns: {
      python3: `case "$2" in
        venv) mkdir -p "$3/bin" && cp "$0" "$3/bin/python" ;;
        pip) case "$*" in *' -e '*) echo 'Multiple top-level packages discovered in a flat-layout'; exit 1 ;; esac ;;
        pytest) mkdir -p reports && echo '${PYTEST_REPORT}' > "\${3#--junitxml=}" ;;
      esac`,
    },
  },
  Go: {
    files: {
      ...SPEC,
      'go.mod': 'module example.com/app\n\ngo 1.21\n',
      'a.go': 'package app\n\nfunc Two() int { return 2 }\n',
      'a_test.go': lines(
        'package app',
        'import "testing"',
        'func TestWorks_REQ_001_REQ_002(t *testing.T) {',
        '\tif Two() != 2 { t.Fatal() }',
        '}',
      ),
    },
    standIns: { go: `echo '${GO_REPORT}'` },
  },
};
