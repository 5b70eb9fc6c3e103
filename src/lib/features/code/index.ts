import type { Feature } from '../../core/feature.ts';

export const code = { name: 'code', site: () => import('./site.ts') } satisfies Feature<'code'>;
