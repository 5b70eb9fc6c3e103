import type { Versions } from '../../lib/site/versions.ts';

declare global {
  var tracebookVersions: Versions | undefined;
}

/** Adds the switch between the current site and those of releases. The list is set at the end of this script's file. */
export function setUpVersions(brand: HTMLElement): void {
  addEventListener('DOMContentLoaded', () => {
    if (!globalThis.tracebookVersions) return;
    const { release = '', releases, hasCurrent } = globalThis.tracebookVersions;
    const root = new URL('.', (brand as HTMLAnchorElement).href);
    const top = release ? new URL('../../', root) : root;
    const select = Object.assign(document.createElement('select'), { className: 'versions', ariaLabel: 'Version' });
    for (const name of hasCurrent ? ['', ...releases] : releases)
      select.add(new Option(name || 'Current', name, name === release, name === release));
    select.addEventListener('change', async () => {
      const other = select.value ? new URL(`releases/${select.value}/`, top) : top;
      const samePage = new URL(`./${location.href.slice(root.href.length)}`, other);
      // The page may be of a requirement that the other version lacks.
      const response = await fetch(samePage, { method: 'HEAD' }).catch(() => undefined);
      // The Back button can restore this page as it was left.
      select.value = release;
      location.assign(response?.ok ? samePage : new URL('index.html', other));
    });
    brand.after(select);
  });
}
