// Applies `needextend`, which changes the options of needs that are written elsewhere.
import type { Problem } from '../../../core/model/diagnostic.ts';
import type { Option } from '../rst-blocks.ts';
import { mayNameParents } from './declare.ts';
import type { Extension, Need } from './model.ts';

/** Changes the needs, which must be copies. Only an ID is followed: a filter is Python, and is reported. */
export function extendNeeds(needs: Need[], extensions: Extension[]): Problem[] {
  const byId = new Map(needs.map((need) => [need.id, need]));
  const skipped = extensions.filter(({ target, options }) => {
    const need = byId.get(/^(?:id *== *)?["'<]?([^"'<>\s]+)["'>]?$/.exec(target)?.[1] ?? '');
    if (need) need.options = options.reduce((all, option) => changed(all, option, need.line), need.options);
    return !need;
  });
  const weighty = skipped.filter(({ options }) =>
    options.map(({ name }) => ({ name: bare(name) })).some((each) => each.name === 'status' || mayNameParents(each)),
  );
  const [first] = [...weighty, ...skipped];
  if (!first) return [];
  const names = [...new Set(skipped.flatMap(({ options }) => options.map(({ name }) => bare(name))))];
  return [
    {
      rule: 'need-unread',
      severity: weighty.length > 0 ? 'warning' : 'info',
      subject: 'needextend',
      message: `\`needextend\` is followed only where it names one known ID, so ${skipped.length > 1 ? `${skipped.length} changes` : 'a change'} to ${names.join(', ')} did not apply.`,
      hint: 'To have them, build needs.json with `sphinx-build -b needs`, and list that in place of the sources.',
      file: first.file,
      line: first.line,
    },
  ];
}

/** `:+tags:` adds to an option, `:-tags:` empties it, and `:tags:` replaces it. */
function changed(options: Option[], { name, value }: Option, line: number): Option[] {
  const others = options.filter((option) => option.name !== bare(name));
  if (name.startsWith('-') || name === 'strict') return others;
  const kept = name.startsWith('+') ? options.find((option) => option.name === bare(name))?.value : undefined;
  return [...others, { name: bare(name), value: kept ? `${kept}, ${value}` : value, line }];
}

function bare(name: string): string {
  return name.replace(/^[+-]/, '');
}
