import type { Rule } from '../model/analysis.ts';
import { settingLocation } from '../model/config.ts';

export const inputRules: Rule[] = [
  {
    name: 'file-unreadable',
    severity: 'error',
    locked: true,
    summary: 'A file cannot be read',
    explanation: 'Nothing in the file counts, so the totals are not whole. Correct it, or leave it out in the config.',
  },
  {
    name: 'schema',
    severity: 'error',
    locked: true,
    summary: 'An entry has the wrong shape',
    explanation:
      'A field or row cannot be understood, and guessing could hide a gap. The finding says what is expected.',
  },
  {
    name: 'id-unread',
    severity: 'error',
    summary: 'An ID starts a block, but declares nothing',
    explanation:
      'The requirement is in no total. Broken markup hides it, or its form is not known. It is a warning if its prefix is not in use. See [what is accounted for](accounting.md).',
  },
  {
    name: 'table-unread',
    severity: 'error',
    summary: 'A table has rows that are not read',
    explanation:
      'Its IDs are declared nowhere. Its header is broken, or does not say which column is the ID and which the wording. It is a warning if their prefix is not in use.',
  },
  {
    name: 'id-undeclared',
    severity: 'warning',
    summary: 'A spec names an ID that nothing declares',
    explanation: 'The ID has a slip, or the requirement is gone, or it is written where it declares nothing.',
  },
  {
    name: 'file-unread',
    severity: 'warning',
    summary: 'A file holds requirements, but is not listed',
    explanation:
      'They are in no total. List the file under `requirements`, or leave it out there with `!`. It is an error beside the files that the defaults found.',
  },
  {
    name: 'left-out',
    severity: 'info',
    summary: "Part of another tool's file does not count",
    explanation:
      'It accounts for the headings, information objects, types of need, sheets, IDs and relations that were not used, so that the totals can be checked against the tool that wrote the file. It is a warning where a specification lists an object that the file lacks.',
  },
  {
    name: 'need-unread',
    severity: 'warning',
    summary: 'Only Sphinx can make or change some needs',
    explanation: 'Only Sphinx can run a filter or a service, so list the needs.json that it builds.',
  },
  {
    name: 'test-unread',
    severity: 'warning',
    summary: 'A test file is not read',
    explanation:
      'It is outside the usual test files, or in a language with no reader. Its tests count only through reports, where an ID in the name of a test cites the requirement.',
  },
  {
    name: 'duplicate-key',
    severity: 'warning',
    summary: 'A YAML key is repeated',
    explanation:
      'The last value replaces the others, which is seldom what the writer of the first one meant. Merge them.',
  },
  {
    name: 'glob-empty',
    severity: 'warning',
    summary: 'A configured path matches nothing',
    explanation:
      'Files have moved, or the pattern has a slip. It is an error where the missing files would hold promises, such as requirements or gates.',
  },
  {
    name: 'nothing-to-trace',
    severity: 'error',
    locked: true,
    summary: 'Nothing was found to trace',
    explanation: 'A check of nothing would always pass. Point the config at the requirements, gates or decisions.',
    check(assessment) {
      const { requirements, registry, config } = assessment;
      if (requirements.length > 0 || registry.features.some(({ count }) => count?.(assessment)[0])) return [];
      const message = 'No requirements, gates or decisions were found.';
      const hint = 'Run `tracebook init`, or list your files under `requirements` in tracebook.yaml.';
      return [{ subject: config.file, message, hint, ...settingLocation(config, 'requirements') }];
    },
  },
];
