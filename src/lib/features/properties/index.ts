import type { Feature } from '../../core/feature.ts';
import { linkProperties } from './link.ts';
import { loadProperties } from './read.ts';

export const properties = {
  name: 'properties',
  load: loadProperties,
  link: linkProperties,
  inputs: ({ properties }) => properties.map(({ file }) => file),
} satisfies Feature<'properties'>;
