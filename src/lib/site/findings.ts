import { type Diagnostic, type Severity, unfolded } from '../core/model/diagnostic.ts';
import type { FindingGroup } from '../core/report/text.ts';
import { groupBy } from '../core/util/collections.ts';
import { type Html, html, linkToAll } from './html.ts';
import { sourceLink } from './marks.ts';
import { linkedText } from './prose/ids.ts';
import { renderMarkdown } from './prose/markdown.ts';
import { repositorySource } from './refs.ts';
import { type Label, perSite, type SiteData } from './site.ts';
import { findingsUrl, ruleUrl } from './urls.ts';

export type FindingList = NonNullable<ReturnType<typeof findingList>>;

export const MOST_LISTED = 10;

/** Undefined when there are no findings. Given a page that has them all, a long list is cut short and links there. */
export function findingList(site: SiteData, findings: readonly Diagnostic[], allHref?: string) {
  if (findings.length === 0) return undefined;
  const more = allHref && findings.length > MOST_LISTED ? linkToAll(findings.length, allHref, 'findings') : undefined;
  const items = more ? findings.slice(0, MOST_LISTED) : findings;
  return { findings: items.map((each) => ({ severity: severityLabel(each), body: findingBody(site, each) })), more };
}

export const SEVERITY_MARKS: Record<Severity | 'off', Label> = {
  error: { label: 'Error', tone: 'bad' },
  warning: { label: 'Warning', tone: 'warning' },
  info: { label: 'Note', tone: 'info' },
  off: { label: 'Off', tone: 'neutral' },
};

const bySubject = perSite(({ analysis }) => groupBy(unfolded(analysis.diagnostics), ({ subject }) => subject));

/** The findings about an ID or a file. */
export function findingsAbout(site: SiteData, subject: string): Diagnostic[] {
  return bySubject(site).get(subject) ?? [];
}

export function severityLabel({ severity, accepted }: Pick<Diagnostic, 'severity' | 'accepted'>): Label {
  return accepted ? { ...SEVERITY_MARKS[severity], label: 'Debt' } : SEVERITY_MARKS[severity];
}

/** The message, the remedy, the place and the rule. The list of findings has the browser draw this too. */
export function findingBody(site: SiteData, finding: Diagnostic): Html {
  const { message, hint, rule, file, accepted } = finding;
  const debt = accepted && html` <span>Accepted by ${accepted.owner} until ${accepted.until}</span>`;
  const meta = html`${sourceLink(repositorySource(site, finding))} <a href="${ruleUrl(rule)}">${rule}</a>${debt}`;
  return html`<p>${sentence(site, message, file)}</p><p class="muted">${sentence(site, hint, file)}</p><p class="meta">${meta}</p>`;
}

/** Plain text in which backticks mark code, as in a finding, with its IDs linked. */
function sentence(site: SiteData, text: string, file: string): Html {
  const parts = text.split(/`([^`]+)`/);
  return html`${parts.map((part, index) => (index % 2 === 1 ? html`<code>${part}</code>` : linkedText(site, part, file)))}`;
}

export type Tally = ReturnType<typeof findingTally>;

/** One line for each rule, with the number of its findings and a link to them. */
export function findingTally(groups: FindingGroup[]) {
  return groups.map(({ rule, severity, diagnostics }) => ({
    severity: SEVERITY_MARKS[severity],
    summary: rule.summary,
    count: diagnostics.length,
    href: findingsUrl({ severity, rule: rule.name }),
  }));
}

/** Every rule, with the severity that it has in this repository and what it found here. */
export function ruleGroups(site: SiteData) {
  const { diagnostics, config } = site.analysis;
  const found = groupBy(diagnostics, ({ rule }) => rule);
  return [...site.analysis.registry.ruleGroups]
    .filter(([, rules]) => rules.length > 0)
    .map(([text, rules], index) => ({
      heading: { depth: 2, id: `group-${index + 1}`, text },
      rules: rules.map(({ name, summary, explanation, severity, locked }) => {
        const setting = config.rules[name] ?? found.get(name)?.find(({ accepted }) => !accepted)?.severity ?? severity;
        return {
          name,
          summary,
          locked,
          severity: SEVERITY_MARKS[setting],
          explanation: renderMarkdown(site, explanation, ''),
          count: found.get(name)?.length ?? 0,
          href: findingsUrl({ rule: name }),
        };
      }),
    }));
}
