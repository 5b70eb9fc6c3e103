import type { Rule } from '../../core/model/analysis.ts';
import { settingLocation } from '../../core/model/config.ts';
import { plural } from '../../core/util/text.ts';

export const noRequirementsRule: Rule = {
  name: 'no-requirements',
  severity: 'error',
  summary: '`requirements` is set, and gives none',
  explanation:
    'Decision records alone would pass, though no test was compared with anything. It is not raised where there are gates, or where `sources` ties the decisions to code.',
  check({ config, requirements, gates, decisions }) {
    const isTraced = requirements.length > 0 || gates.all.length > 0 || config.sources;
    // With no decision either, `nothing-to-trace` says so.
    if (isTraced || !config.requirements || decisions.all.length === 0) return [];
    const message = `No requirement was read, so nothing was checked but ${plural(decisions.all.length, 'decision')}.`;
    const hint =
      'List your specs under `requirements`. To trace decisions alone, set `no-requirements: off` under `rules`.';
    return [{ subject: config.file, message, hint, ...settingLocation(config, 'requirements') }];
  },
};
