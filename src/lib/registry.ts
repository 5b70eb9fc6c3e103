import { Registry } from './core/feature.ts';
import { baseline } from './features/baseline/index.ts';
import { ci } from './features/ci/index.ts';
import { claims } from './features/claims/index.ts';
import { code } from './features/code/index.ts';
import { debt } from './features/debt/index.ts';
import { decisions } from './features/decisions/index.ts';
import { diff } from './features/diff/index.ts';
import { gates } from './features/gates/index.ts';
import { graph } from './features/graph/index.ts';
import { history } from './features/history/index.ts';
import { implementations } from './features/implementations/index.ts';
import { imports } from './features/imports/index.ts';
import { firstRun, init } from './features/init/index.ts';
import { levels } from './features/levels/index.ts';
import { lifecycle } from './features/lifecycle/index.ts';
import { links } from './features/links/index.ts';
import { drafts } from './features/new/index.ts';
import { onboarding } from './features/onboarding/index.ts';
import { peers } from './features/peers/index.ts';
import { proof } from './features/proof/index.ts';
import { properties } from './features/properties/index.ts';
import { records } from './features/records/index.ts';
import { report } from './features/report/index.ts';
import { results } from './features/results/index.ts';
import { tags } from './features/tags/index.ts';
import { reportFormats, requirementFormats } from './formats/index.ts';
import { languages } from './languages/index.ts';

/** A feature comes after those whose part of the analysis it uses. */
export const features = [
  init,
  diff,
  history,
  peers,
  gates,
  decisions,
  tags,
  results,
  links,
  properties,
  imports,
  records,
  proof,
  code,
  levels,
  implementations,
  baseline,
  debt,
  lifecycle,
  claims,
  graph,
  report,
  drafts,
  onboarding,
  ci,
  firstRun,
] as const;

/** Everything that Tracebook ships with. */
export const registry = new Registry({ languages, requirementFormats, reportFormats, features });
