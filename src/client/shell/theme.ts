import { create } from './dom.ts';

const SYSTEM_DARK = matchMedia('(prefers-color-scheme: dark)');

function isDark(): boolean {
  const { theme } = document.documentElement.dataset;
  return theme ? theme === 'dark' : SYSTEM_DARK.matches;
}

export function onThemeChange(listener: () => void): void {
  SYSTEM_DARK.addEventListener('change', listener);
  new MutationObserver(listener).observe(document.documentElement, { attributeFilter: ['data-theme'] });
}

/** The present value of a colour token such as `--state-failing`, for drawing on a canvas. */
export function themeColor(token: string): string {
  const probe = document.body.appendChild(document.createElement('i'));
  probe.style.color = `var(${token})`;
  const { color } = getComputedStyle(probe);
  probe.remove();
  return color;
}

export function themeButton(): HTMLElement {
  const button = create('button', { class: 'theme icon', type: 'button', 'aria-label': 'Dark theme' });
  const show = () => button.setAttribute('aria-pressed', String(isDark()));
  show();
  onThemeChange(show);
  button.addEventListener('click', () => {
    const theme = isDark() ? 'light' : 'dark';
    document.documentElement.dataset.theme = theme;
    try {
      localStorage.setItem('tracebookTheme', theme);
    } catch {
      // With storage blocked, the choice lasts for this page.
    }
  });
  return button;
}
